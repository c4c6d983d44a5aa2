// Raises four voxels' density and temperature to what the emitters give them.
#ifndef SOLVER_EMITTERS_CL
#define SOLVER_EMITTERS_CL

#include "grid/common.cl"
#include "solver/shared.h"

INLINE bool shape_meets(global const VoxelShape *shape, int axis, int low, int count) {
    return (shape->high[axis] > (float)low) & (shape->low[axis] - (float)low < (float)count);
}

// The first and past the last emitter that meets a work-item's column.
INLINE int2 emitters_near(global const VoxelShape *emitters, int count, int x, int y, int first,
                          int end) {
    int2 range = (int2)(count, 0);
#pragma unroll 1
    for (int i = 0; i < count; i++) {
        if (shape_meets(emitters + i, 2, first, end - first) &&
            shape_meets(emitters + i, 1, y, 1) && shape_meets(emitters + i, 0, x, 4)) {
            range = (int2)(min(range.x, i), i + 1);
        }
    }
    return range;
}

#define OVERLAP(shape, axis, start, lanes)                                                         \
    clamp(fmin((shape)->high[axis] - (float)(start) - (lanes), 1.0f) -                             \
              fmax((shape)->low[axis] - (float)(start) - (lanes), 0.0f),                           \
          0.0f, 1.0f)

// Exact for a box. A sphere's surface counts as flat within a voxel.
INLINE float4 covered_share(global const VoxelShape *shape, int x, int y, int z) {
    const float4 lanes = (float4)(0.0f, 1.0f, 2.0f, 3.0f);
    if (shape->radius == 0.0f) {
        return OVERLAP(shape, 0, x, lanes) *
               (OVERLAP(shape, 1, y, 0.0f) * OVERLAP(shape, 2, z, 0.0f));
    }
    const float4 dx = (float)x - shape->center[0] + (lanes + 0.5f);
    const float dy = (float)y - shape->center[1] + 0.5f;
    const float dz = (float)z - shape->center[2] + 0.5f;
    const float4 distance = native_sqrt(MAD(dx, dx, (float4)(MAD(dy, dy, dz * dz))));
    return clamp(shape->radius - distance + 0.5f, 0.0f, 1.0f);
}

// Voxels that an emitter does not touch keep their value, a negative one too.
INLINE float4 raise(float4 values, float4 share, float level) {
    const float4 emitted = share * level;
    return select(values, max(values, emitted), emitted > 0.0f);
}

INLINE void emit(global const VoxelShape *emitters, int2 range, int x, int y, int z,
                 float4 *density, float4 *temperature) {
#pragma unroll 1
    for (int i = range.x; i < range.y; i++) {
        if (shape_meets(emitters + i, 2, z, 1) & shape_meets(emitters + i, 1, y, 1) &
            shape_meets(emitters + i, 0, x, 4)) {
            const float4 share = covered_share(emitters + i, x, y, z);
            *density = raise(*density, share, emitters[i].density);
            *temperature = raise(*temperature, share, emitters[i].temperature);
        }
    }
}

#endif
