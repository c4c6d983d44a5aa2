// Colliders on the grid, stored only within each level's box. Level 0 has a bit for each solid
// voxel. Coarser levels have the open share of each cell's three lower faces.
#ifndef SOLVER_SOLIDS_CL
#define SOLVER_SOLIDS_CL

#include "grid/volume.cl"
#include "solver/shared.h"

#ifndef SOLIDS
#define SOLIDS 1
#endif

typedef struct {
    Volume volume;
    Box box;
} Solids;

INLINE Solids make_solids(Volume volume, Box box) {
    const Solids solids = {volume, box};
    return solids;
}

// Whether a face of this cell, or of one of the `count` from it along x, may be blocked.
INLINE bool near_solids(const Solids *solids, int x, int count, int y, int z) {
    Box grown = solids->box;
    grown.low[0] -= count;
    grown.low[1] -= 1;
    grown.low[2] -= 1;
    return SOLIDS && box_holds(grown, x, y, z);
}

INLINE global uchar *solid_byte(const Solids *solids, int x, int y, int z) {
    const Box box = solids->box;
    const int row_bytes = (box.high[0] - box.low[0]) / VECTOR;
    return volume_plane(solids->volume, z, row_bytes * (box.high[1] - box.low[1])) +
           (y - box.low[1]) * row_bytes + (uint)(x - box.low[0]) / VECTOR;
}

// Bit i is set if voxel i of the vector that holds x is solid.
INLINE int solid_bits(const Solids *solids, int x, int y, int z) {
    return SOLIDS && box_holds(solids->box, x, y, z) ? *solid_byte(solids, x, y, z) : 0;
}

INLINE bool is_solid(const Solids *solids, int x, int y, int z) {
    return (solid_bits(solids, x, y, z) >> (x & (VECTOR - 1)) & 1) != 0;
}

// Likewise for the lower faces along `axis`, of which those of solid voxels are blocked.
INLINE int blocked_bits(const Solids *solids, int axis, int x, int y, int z) {
    const int own = solid_bits(solids, x, y, z);
    if (axis == 0) {
        return own | own << 1 | solid_bits(solids, x - VECTOR, y, z) >> (VECTOR - 1);
    }
    return own | solid_bits(solids, x, y - (axis == 1), z - (axis == 2));
}

INLINE global ushort *openness_at(const Solids *solids, int axis, int x, int y, int z) {
    const Box box = solids->box;
    const int pitch = box.high[0] - box.low[0];
    const int rows = box.high[1] - box.low[1];
    return (global ushort *)volume_plane(solids->volume, z, 3 * rows * pitch * 2) +
           ((axis * rows + y - box.low[1]) * pitch + x - box.low[0]);
}

// The open share of the lower faces of four cells, from an x that four divides.
INLINE float4 openness4(const Solids *solids, bool is_fine, int axis, int x, int y, int z) {
    if (is_fine) {
        const int blocked = blocked_bits(solids, axis, x, y, z) >> (x & 4);
        return select((float4)(1.0f), (float4)(0.0f), (blocked & (int4)(1, 2, 4, 8)) != 0);
    }
    if (!box_holds(solids->box, x, y, z)) {
        return (float4)(1.0f);
    }
    const ushort4 stored = *(global const ushort4 *)openness_at(solids, axis, x, y, z);
    return convert_float4(stored) * (1.0f / FULLY_OPEN);
}

#endif
