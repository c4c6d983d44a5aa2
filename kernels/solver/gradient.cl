// Subtracts the pressure gradient from the velocity, in place.
//
// Every inner face belongs to exactly one red voxel. A work-item takes one: it finds the pressure
// that leaves the voxel no divergence, and updates its six faces, which no one else reads.
#include "grid/tile.cl"
#include "grid/totals.cl"
#include "solver/level.cl"
#include "solver/swelling.cl"

#define PLANES_AT_ONCE 2

INLINE bool is_on_side(int4 voxel, int side) {
    return (side < 2   ? voxel.x
            : side < 4 ? voxel.y
                       : voxel.z) == (side & 1 ? SIZE(side >> 1) - 1 : 0);
}

typedef struct {
    float faces[6], pressures[6];
    float swelling;
} Red;

INLINE Red load_red(const Fields *fields, Volume black, int4 voxel, Swelling swelling) {
    const Level level = VOXEL_LEVEL;
    Red red;
    red.swelling = swelling.everywhere;
#if FIRE
    red.swelling += swelling.per_fuel * load1(field_at(fields, FUEL, voxel.x, voxel.y, voxel.z));
#endif
#pragma unroll
    for (int side = 0; side < 6; side++) {
        const int4 next = beyond(voxel, side);
        global const float *pressure = black_at(black, &level, next.x, next.y, next.z);
        red.pressures[side] = is_on_side(voxel, side) ? 0.0f : *pressure;
        red.faces[side] = load1(face_at(fields, voxel, side));
    }
    return red;
}

// The low bits of a change are as good as random. No change gives no noise, so walls keep their 0.
INLINE void change_face(global Stored *face, float value, float weight, float drop,
                        Totals *totals) {
    const uint random = as_uint(weight * drop) * 0x3c6ef372U + 0x80000000U;
    add_to_peak(totals, store1(face, dither(MAD(weight, drop, value), random)));
}

INLINE void project_red(const Fields *fields, const Solids *solids, int4 voxel, Red red,
                        Totals *totals) {
    float weights[6];
#pragma unroll
    for (int side = 0; side < 6; side++) {
        weights[side] = !is_on_side(voxel, side)       ? 1.0f
                        : IS_OPEN(side >> 1, side & 1) ? 2.0f
                                                       : 0.0f;
    }
    if (near_solids(solids, voxel.x, voxel.y, voxel.z)) {
#pragma unroll
        for (int side = 0; side < 6; side++) {
            const uint blocked = blocked_bits(solids, side, voxel.x, voxel.y, voxel.z);
            weights[side] = blocked >> (voxel.x & 7) & 1 ? 0.0f : weights[side];
        }
    }

    // Pressures are taken from one neighbour's, so that their size costs no precision.
    const float base = red.pressures[0] != 0.0f ? red.pressures[0] : red.pressures[1];
    const float *faces = red.faces;
    float inflow = (faces[0] - faces[1]) + (faces[2] - faces[3]) + (faces[4] - faces[5]);
    inflow = SWELLS ? inflow + red.swelling : inflow;
    float weight_sum = 0.0f;
#pragma unroll
    for (int side = 0; side < 6; side++) {
        red.pressures[side] -= base;
        inflow = MAD(weights[side], red.pressures[side], inflow);
        weight_sum += weights[side];
    }
    const float own = weight_sum > 0.0f ? inflow * native_recip(weight_sum) : 0.0f;
#pragma unroll
    for (int side = 0; side < 6; side++) {
        const float drop = side & 1 ? own - red.pressures[side] : red.pressures[side] - own;
        change_face(face_at(fields, voxel, side), faces[side], weights[side], drop, totals);
    }
}

// A black voxel's faces on open sides have no red voxel. If it is solid, its pressure is 0.
INLINE void project_black(const Fields *fields, Volume black, int4 voxel, Totals *totals) {
    const Level level = VOXEL_LEVEL;
#pragma unroll
    for (int side = 0; side < 6; side++) {
        if (IS_OPEN(side >> 1, side & 1) && is_on_side(voxel, side)) {
            global Stored *face = face_at(fields, voxel, side);
            const float pressure = *black_at(black, &level, voxel.x, voxel.y, voxel.z);
            change_face(face, load1(face), side & 1 ? 2.0f : -2.0f, pressure, totals);
        }
    }
}

// Only a row of odd length ends within a work-item's pair of voxels.
INLINE bool is_within(int4 voxel, int end) {
    return NX % 2 == 0 ? voxel.z < end : voxel.z < end && voxel.x < NX;
}

KERNEL gradient(FLOW_ARGUMENTS, VOLUME_ARGUMENTS(black), VOLUME_ARGUMENTS(solids),
                global Totals *partials, Span span, Swelling swelling) {
    local Totals shared[GROUP];
    const Level level = VOXEL_LEVEL;
    const Fields fields = FLOW_FIELDS;
    const Solids solids = make_solids(VOLUME(solids), &level);
    const Item item = tile_item(span, 0, 0);
    const bool owns = item.owns && 2 * item.x < NX && item.y < NY;
    Totals totals = no_totals();
    // All loads of a batch come before its stores, which keeps more of them in flight.
    for (int first = item.first; owns && first < item.end; first += PLANES_AT_ONCE) {
        int4 voxels[PLANES_AT_ONCE];
        Red reds[PLANES_AT_ONCE];
#pragma unroll
        for (int i = 0; i < PLANES_AT_ONCE; i++) {
            const int z = first + i;
            voxels[i] = (int4)(2 * item.x + ((item.y + z) & 1), item.y, z, 0);
            if (is_within(voxels[i], item.end)) {
                reds[i] = load_red(&fields, VOLUME(black), voxels[i], swelling);
            }
        }
#pragma unroll
        for (int i = 0; i < PLANES_AT_ONCE; i++) {
            const int4 voxel = voxels[i];
            if (is_within(voxel, item.end)) {
                project_red(&fields, &solids, voxel, reds[i], &totals);
            }
            if (is_within(voxel ^ (int4)(1, 0, 0, 0), item.end)) {
                project_black(&fields, VOLUME(black), voxel ^ (int4)(1, 0, 0, 0), &totals);
            }
        }
    }
    store_totals(totals, shared, partials);
}
