// Subtracts the pressure gradient from the velocity, in place.
//
// Every inner face belongs to exactly one red voxel. A work-item takes one: it finds the pressure
// that leaves the voxel no divergence, and updates its six faces, which no one else reads.
#include "grid/tile.cl"
#include "grid/totals.cl"
#include "solver/fields.cl"
#include "solver/poisson.cl"

#define BLACK_PITCH ((NX + VECTOR - 1) / VECTOR * VECTOR / 2)

INLINE float black_pressure(Volume black, int x, int y, int z) {
    const Box domain = {{0, 0, 0}, {NX, NY, NZ}};
    return box_holds(domain, x, y, z) ? volume_row(black, BLACK_PITCH, NY, y, z)[x >> 1] : 0.0f;
}

INLINE int4 step_along(int axis, int length) {
    return (int4)(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0, 0);
}

INLINE global Stored *face_at(const Fields *fields, int4 voxel, int side) {
    const int4 face = voxel + step_along(side >> 1, side & 1);
    return field_at(fields, side >> 1, face.x, face.y, face.z);
}

INLINE int face_index(int4 voxel, int side) {
    return (side < 2 ? voxel.x : side < 4 ? voxel.y : voxel.z) + (side & 1);
}

INLINE void project_red(const Fields *fields, Volume black, const Solids *solids, int4 voxel,
                        Totals *totals) {
    const Level level = {{NX, NY, NZ}, 0, {1.0f, 1.0f, 1.0f}, OPEN_SIDES};
    float weights[6], pressures[6], faces[6];
#pragma unroll
    for (int side = 0; side < 6; side++) {
        const int4 next = voxel + step_along(side >> 1, side & 1 ? 1 : -1);
        weights[side] = conductance(&level, true, side >> 1, face_index(voxel, side));
        pressures[side] = black_pressure(black, next.x, next.y, next.z);
        faces[side] = load1(face_at(fields, voxel, side));
    }
    if (near_solids(solids, voxel.x, 1, voxel.y, voxel.z)) {
        const bool solid = is_solid(solids, voxel.x, voxel.y, voxel.z);
#pragma unroll
        for (int side = 0; side < 6; side++) {
            const int4 next = voxel + step_along(side >> 1, side & 1 ? 1 : -1);
            weights[side] = solid || is_solid(solids, next.x, next.y, next.z) ? 0 : weights[side];
        }
    }

    // Pressures are taken from one neighbour's, so that their size costs no precision.
    const float base = voxel.x & 1 ? pressures[0] : pressures[1];
    float inflow = (faces[0] - faces[1]) + (faces[2] - faces[3]) + (faces[4] - faces[5]);
    float weight_sum = 0.0f;
#pragma unroll
    for (int side = 0; side < 6; side++) {
        pressures[side] -= base;
        inflow = MAD(weights[side], pressures[side], inflow);
        weight_sum += weights[side];
    }
    const float own = weight_sum > 0.0f ? inflow * native_recip(weight_sum) : 0.0f;
#pragma unroll
    for (int side = 0; side < 6; side++) {
        const float drop = side & 1 ? own - pressures[side] : pressures[side] - own;
        add_to_peak(totals,
                    store1(face_at(fields, voxel, side), MAD(weights[side], drop, faces[side])));
    }
}

// A black voxel's faces on open sides have no red voxel.
INLINE void project_black(const Fields *fields, Volume black, const Solids *solids, int4 voxel,
                          Totals *totals) {
#pragma unroll
    for (int side = 0; side < 6; side++) {
        if (IS_OPEN(side >> 1, side & 1) &&
            face_index(voxel, side) == (side & 1 ? SIZE(side >> 1) : 0) &&
            !is_solid(solids, voxel.x, voxel.y, voxel.z)) {
            global Stored *face = face_at(fields, voxel, side);
            const float pressure = black_pressure(black, voxel.x, voxel.y, voxel.z);
            add_to_peak(totals, store1(face, load1(face) + (side & 1 ? 2.0f : -2.0f) * pressure));
        }
    }
}

KERNEL gradient(VELOCITY_ARGUMENTS, VOLUME_ARGUMENTS(black), VOLUME_ARGUMENTS(solids),
                constant Level *levels, global Totals *partials, Span span) {
    local Totals shared[GROUP];
    const Fields fields = VELOCITY_FIELDS;
    const Solids solids = make_solids(VOLUME(solids), levels[0].solids);
    const Item item = tile_item(span, 0, 0);
    Totals totals = no_totals();
    for (int z = item.first; item.owns && item.y < NY && z < item.end; z++) {
        const int red_x = 2 * item.x + ((item.y + z) & 1);
        if (red_x < NX) {
            project_red(&fields, VOLUME(black), &solids, (int4)(red_x, item.y, z, 0), &totals);
        }
        if ((red_x ^ 1) < NX) {
            project_black(&fields, VOLUME(black), &solids, (int4)(red_x ^ 1, item.y, z, 0),
                          &totals);
        }
    }
    store_totals(totals, shared, partials);
}
