// Decay, emitters, buoyancy, vorticity confinement and colliders in one pass, from the window back
// into the fields.
//
// A work-item holds four voxels along x and marches along z. Confinement is a chain of stencils:
// centre velocity, curl, force, mean on the faces. Each takes its neighbours along x and y from
// local memory, and along z from the planes before. At the domain's sides a voxel is its own
// neighbour.
#include "grid/tile.cl"
#include "solver/emitters.cl"
#include "solver/fields.cl"
#include "solver/solids.cl"

#ifndef CONFINES
#define CONFINES 1
#endif

#define FOUR_LANES ((int4)(0, 1, 2, 3))

typedef struct {
    float4 x, y, z;
} Vector;

// 0 for walls and padding, which advection leaves unwritten.
INLINE float4 load_advected(Volume window, int field, int x, int y, int z) {
    const float4 none = (float4)(0.0f);
    if (x < 0 || x >= PITCH || !IS_FREE(field, 1, y) || !IS_FREE(field, 2, z)) {
        return none;
    }
    const float4 values = *(global const float4 *)window_at(window, field, x, y, z);
    return select(none, values, IS_FREE(field, 0, x + FOUR_LANES));
}

INLINE Vector centre_velocity(Volume window, int x, int y, int any_z) {
    const int z = clamp_index(any_z, 0, NZ - 1);
    const float4 u = load_advected(window, U, x, y, z);
    const bool has_next = x >= 0 && IS_FREE(U, 0, x + 4) && IS_FREE(U, 1, y);
    const float next_u = has_next ? *window_at(window, U, x + 4, y, z) : 0.0f;
    const Vector twice = {u + (float4)(u.y, u.z, u.w, next_u),
                          load_advected(window, V, x, y, z) + load_advected(window, V, x, y + 1, z),
                          load_advected(window, W, x, y, z) +
                              load_advected(window, W, x, y, z + 1)};
    return twice;
}

INLINE float4 from_west(local const float4 *plane, const Item *item, float4 own) {
    const float beyond = item->x > 0 ? ((local const float *)plane)[4 * item->west + 3] : own.x;
    return (float4)(beyond, own.x, own.y, own.z);
}

INLINE float4 change_along_x(local const float4 *plane, const Item *item, float4 own) {
    const float4 east = (float4)(own.y, own.z, own.w, ((local const float *)plane)[4 * item->east]);
    return select(east, own, 4 * item->x + FOUR_LANES == NX - 1) - from_west(plane, item, own);
}

INLINE float4 change_along_y(local const float4 *plane, const Item *item) {
    return plane[item->y < NY - 1 ? item->north : item->self] -
           plane[item->y > 0 ? item->south : item->self];
}

INLINE float4 length_squared(Vector a, float4 least) {
    return MAD(a.x, a.x, MAD(a.y, a.y, MAD(a.z, a.z, least)));
}

INLINE Vector confinement(Vector slope, Vector curl, float strength) {
    const float4 scale = strength * native_rsqrt(length_squared(slope, (float4)(1e-20f)));
    const Vector force = {scale * MAD(slope.y, curl.z, -slope.z * curl.y),
                          scale * MAD(slope.z, curl.x, -slope.x * curl.z),
                          scale * MAD(slope.x, curl.y, -slope.y * curl.x)};
    return force;
}

// The sum over a face's two voxels. On an open side there is one, which counts twice.
#define FACE_SUM(axis, index, before, own)                                                         \
    (select(before, own, (int4)(IS_OPEN(axis, 0) ? -1 : 0) && (int4)(index) == 0) +                \
     select(own, before, (int4)(IS_OPEN(axis, 1) ? -1 : 0) && (int4)(index) == SIZE(axis)))

INLINE void store_field(const Fields *fields, const Solids *solids, int field, int x, int y, int z,
                        float4 values, uint seed) {
    int4 is_free = IS_FREE(field, 0, x + FOUR_LANES);
    if (!IS_FREE(field, 1, y) || !IS_FREE(field, 2, z)) {
        is_free = (int4)(0);
    }
    if (near_solids(solids, x, 4, y, z)) {
        const int blocked =
            field <= W ? blocked_bits(solids, field, x, y, z) : solid_bits(solids, x, y, z);
        is_free &= (blocked >> (x & 4) & (int4)(1, 2, 4, 8)) == 0;
    }
    store4(field_at(fields, field, x, y, z), select((float4)(0.0f), values, is_free),
           seed + (uint)field * 0x9e3779b9U);
}

KERNEL forces(VOLUME_ARGUMENTS(window), FIELD_ARGUMENTS, VOLUME_ARGUMENTS(solids),
              constant Level *levels, global const VoxelShape *emitters, Span span,
              ForceConstants constants) {
    const Volume window = VOLUME(window);
    const Fields fields = ALL_FIELDS;
    const Solids solids = make_solids(VOLUME(solids), levels[0].solids);
    const Item item = tile_item(span, CONFINES, CONFINES ? FORCES_HALO : 0);
    const int x = 4 * item.x;
    const int y = item.y;
    const bool writes = item.owns && x < NX + IS_OPEN(0, 1) && y < NY + IS_OPEN(1, 1);
    const int2 nearby =
        emitters_near(emitters, constants.emitter_count, x, y, item.first - 1, item.end);

    // Suffixes count planes from z.
    const float4 none = (float4)(0.0f);
    float4 temperature_below = none;
#if CONFINES
    local float4 shared_u[GROUP], shared_v[GROUP], shared_w[GROUP], shared_strength[GROUP];
    Vector centre = centre_velocity(window, x, y, item.first - 3);
    Vector centre_1 = centre_velocity(window, x, y, item.first - 2);
    Vector curl = {none, none, none};
    float4 strength_below = none, strength = none, force_below = none;
#endif
    for (int z = item.first - (CONFINES ? 3 : 1); z < item.end; z++) {
        float4 values[FIELDS];
#pragma unroll
        for (int field = 0; field < FIELDS; field++) {
            const bool needed = writes && z >= item.first - (field == TEMPERATURE);
            values[field] = needed ? load_advected(window, field, x, y, z) : none;
        }
#if CONFINES
        const Vector centre_2 = centre_velocity(window, x, y, z + 2);
        shared_u[item.self] = centre_1.x;
        shared_v[item.self] = centre_1.y;
        shared_w[item.self] = centre_1.z;
        shared_strength[item.self] = strength;
        barrier(CLK_LOCAL_MEM_FENCE);

        // Four times the curl, in units of the voxel: both its means and its differences are
        // doubled.
        const Vector curl_1 = {
            change_along_y(shared_w, &item) - (centre_2.y - centre.y),
            (centre_2.x - centre.x) - change_along_x(shared_w, &item, centre_1.z),
            change_along_x(shared_v, &item, centre_1.y) - change_along_y(shared_u, &item)};
        const float4 strength_1 = native_sqrt(length_squared(curl_1, none));
        const Vector slope = {change_along_x(shared_strength, &item, strength),
                              change_along_y(shared_strength, &item),
                              (z < NZ - 1 ? strength_1 : strength) -
                                  (z > 0 ? strength_below : strength)};
        const Vector force = confinement(slope, curl, 0.125f * constants.confinement);
        barrier(CLK_LOCAL_MEM_FENCE);
        shared_u[item.self] = force.x;
        shared_v[item.self] = force.y;
        barrier(CLK_LOCAL_MEM_FENCE);
        values[U] += FACE_SUM(0, x + FOUR_LANES, from_west(shared_u, &item, force.x), force.x);
        values[V] += FACE_SUM(1, y, shared_v[item.south], force.y);
        values[W] += FACE_SUM(2, z, force_below, force.z);
        barrier(CLK_LOCAL_MEM_FENCE);

        centre = centre_1;
        centre_1 = centre_2;
        curl = curl_1;
        strength_below = strength;
        strength = strength_1;
        force_below = force.z;
#endif
        if (writes && z >= item.first - 1) {
            values[DENSITY] *= constants.density_kept;
            values[TEMPERATURE] *= constants.temperature_kept;
            emit(emitters, nearby, x, y, z, &values[DENSITY], &values[TEMPERATURE]);
            values[W] = MAD(FACE_SUM(2, z, temperature_below, values[TEMPERATURE]),
                            (float4)(0.5f * constants.buoyancy), values[W]);
            temperature_below = values[TEMPERATURE];
        }
        if (writes && z >= item.first) {
            const uint seed =
                scramble(constants.seed + (uint)z * 0x85ebca6bU) + (uint)(y * PITCH + x);
#pragma unroll
            for (int field = 0; field < FIELDS; field++) {
                store_field(&fields, &solids, field, x, y, z, values[field], seed);
            }
        }
    }
}
