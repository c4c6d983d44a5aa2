// The air that comes in by open sides.
#ifndef SOLVER_OUTSIDE_CL
#define SOLVER_OUTSIDE_CL

#include "solver/fields.cl"

// The share of a voxel's air that does not come from beyond one of `sides`.
INLINE float share_from_inside(int sides, const int *index, const float *path) {
    float share = 1.0f;
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        if (sides >> 2 * axis & 1) {
            share *= clamp((float)(index[axis] + 1) + path[axis], 0.0f, 1.0f);
        }
        if (sides >> 2 * axis & 2) {
            share *= clamp((float)max(SIZE(axis) - index[axis], 1) - path[axis], 0.0f, 1.0f);
        }
    }
    return share;
}

// Air from outside is clear and cold, and moves with the domain's mean. If it took after the air
// next to it, a jet that comes in would feed itself.
INLINE void mix_in_outside_air(global const VoxelShape *shapes, const int *index, const float *path,
                               float *values) {
    const float inside = share_from_inside(OPEN_SIDES, index, path);
    const float smoky = inside * share_from_inside(INLETS, index, path);
#pragma unroll
    for (int field = 0; field < FIELDS; field++) {
        values[field] *= field <= W ? inside : smoky;
    }
    if (CAN_DRIFT(OPEN_SIDES | INLETS) && inside < 1.0f) {
        while (shapes->form != FORM_END) {
            shapes++;
        }
#pragma unroll
        for (int axis = 0; axis < 3; axis++) {
            values[axis] = MAD(1.0f - inside, shapes->velocity[axis], values[axis]);
        }
    }
}

#endif
