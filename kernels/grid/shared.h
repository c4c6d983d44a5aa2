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
    int first, end, segment;
    short tile_width, tile_height; // in work-items, without the halo
    int tiles_across;
} Span;

typedef struct {
    int low[3], high[3]; // `high` is past the last
} Box;

// One grid of the multigrid hierarchy. Level 0 is the voxels; each further one has cells twice as
// wide, but for the last along an axis, which ends where the domain does.
typedef struct {
    int size[3];
    int pitch;           // cells in a padded row
    float last_width[3]; // as a share of a full cell
    int open_sides;      // bit 2 * axis for the lower side, the next for the upper
    Box solids;          // holds every solid cell and blocked face; whole vectors along x
} Level;

// What a pass sums; each kernel names the entries that it uses.
#define SUM_COUNT 4

#endif
