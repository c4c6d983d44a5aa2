// Plain data that the host and the kernels both read. Valid as C and as OpenCL C.
#ifndef GRID_SHARED_H
#define GRID_SHARED_H

// Rows are padded to whole vectors of this many voxels.
#define VECTOR 8

// The planes that three consecutive slabs of a volume hold.
typedef struct {
    int first, thickness;
} SlabMap;

// The planes of one launch. A work-group marches through one segment of them over one tile.
typedef struct {
    int first, end;
    int tiles_across;
    unsigned char segment, tile_width; // tiles are counted in work-items, without the halo
    unsigned short tile_height;
} Span;

typedef struct {
    int low[3], high[3]; // `high` is past the last
} Box;

// What a pass sums; each kernel names the entries that it uses.
#define SUM_COUNT 4

#endif
