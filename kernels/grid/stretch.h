// What a launch that follows rays is told. Valid as C and as OpenCL C.
#ifndef GRID_STRETCH_H
#define GRID_STRETCH_H

// A work-group covers a tile of rays that is this wide.
#define RAY_TILE 8

typedef struct {
    int first, end;        // the planes at hand
    int is_first, is_last; // of the launches that these rays get
} Stretch;

#endif
