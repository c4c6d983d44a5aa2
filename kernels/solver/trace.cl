// Where the air at a voxel's centre was one step ago, by the midpoint rule.
#ifndef SOLVER_TRACE_CL
#define SOLVER_TRACE_CL

#include "solver/sample.cl"
#include "solver/solids.cl"

// Ends a path before the first solid voxel on it, so that no smoke jumps a wall.
INLINE void stop_at_solids(const Solids *solids, const int *voxel, float *path, int reach) {
    bool may_hit = SOLIDS;
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        may_hit = may_hit && in_range(voxel[axis], solids->near.low[axis] - reach,
                                      solids->near.high[axis] + reach);
    }
    if (!may_hit) {
        return;
    }
    const float longest = fmax(fmax(fabs(path[0]), fabs(path[1])), fabs(path[2]));
    const int steps = convert_int_rtp(fmin(longest, (float)(reach - 1)));
    const float stride = native_recip(fmax((float)steps, longest));
#pragma unroll 1
    for (int step = 1; step <= steps; step++) {
        const float share = (float)step * stride;
        int at[3];
#pragma unroll
        for (int axis = 0; axis < 3; axis++) {
            // A path that leaves the domain is sampled on its side, so it slides along that.
            at[axis] = clamp_index(voxel[axis] + convert_int_sat_rte(share * path[axis]), 0,
                                   SIZE(axis) - 1);
        }
        if (is_solid(solids, at[0], at[1], at[2])) {
            for (int axis = 0; axis < 3; axis++) {
                path[axis] *= (float)(step - 1) * stride;
            }
            return;
        }
    }
}

INLINE void trace_back(const Fields *fields, const Solids *solids, const int *voxel,
                       AdvectConstants constants, float *path) {
    const int x = voxel[0], y = voxel[1], z = voxel[2];
    float halfway[3];
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        const float lower = load1(field_at(fields, axis, x, y, z));
        const float upper =
            load1(field_at(fields, axis, x + (axis == 0), y + (axis == 1), z + (axis == 2)));
        halfway[axis] = (lower + upper) * (-0.25f * constants.voxels_per_speed);
    }
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        float offset[3] = {halfway[0], halfway[1], halfway[2]};
        offset[axis] += 0.5f;
        const Spot spot = locate(axis, voxel, offset, constants.reach);
        path[axis] = sample(fields, axis, voxel, &spot).value * -constants.voxels_per_speed;
    }
    stop_at_solids(solids, voxel, path, constants.reach);
}

#endif
