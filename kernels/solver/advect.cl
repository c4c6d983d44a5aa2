// Limited MacCormack advection of all five fields in one pass, from the fields into the window.
//
// MacCormack's scheme samples upstream, carries the result back, and adds half of what the round
// trip lost. With one displacement for both ways, that round trip is the filter
//
//     product over the axes of (1 + t (1 - t) x second difference),
//
// t being the displacement's fraction, so the loss is known without a second pass.
#include "grid/tile.cl"
#include "solver/trace.cl"

#ifndef BOUND
#define BOUND 0.5f
#endif

#ifndef EARLY
#define EARLY 1
#endif
#ifndef TOUCH
#define TOUCH 2
#endif
#ifndef TOUCH_HALO
#define TOUCH_HALO 2
#endif
#ifndef OWN
#define OWN 0.0f
#endif
#ifndef BOUNDED
#define BOUNDED W
#endif
#define TILE_WIDTH 32
#define TILE_HEIGHT (GROUP / TILE_WIDTH)
// The row before a tile and the column before it.
#define RIM (TILE_WIDTH + TILE_HEIGHT)
#ifndef RIMS_AT_ONCE
#define RIMS_AT_ONCE (GROUP > RIM ? GROUP / RIM : 1)
#endif

// Two sets of each, used in turn, save a barrier.
#define PATH_SLOTS (2 * GROUP + 2 * RIMS_AT_ONCE * RIM)

// A value, and its second differences along x, along y, and along both.
INLINE float4 load_differences(const Fields *fields, int field, int x, int y, int z) {
    global const Stored *at = field_at(fields, field, x, y, clamp_index(z, 0, NZ));
    float values[3], along_x[3];
#pragma unroll
    for (int row = 0; row < 3; row++) {
        global const Stored *centre = at + (row - 1) * PITCH;
        values[row] = load1(centre);
        along_x[row] = MAD(-2.0f, values[row], load1(centre - 1) + load1(centre + 1));
    }
    return (float4)(values[1], along_x[1], MAD(-2.0f, values[1], values[0] + values[2]),
                    MAD(-2.0f, along_x[1], along_x[0] + along_x[2]));
}

// At a field's ends the second difference reaches into padding, and is left out.
INLINE bool is_inner(int field, int axis, const int *index) {
    return SIZE(axis) > 1 && in_range(index[axis], 1, SIZE(axis) - (field == axis ? 0 : 1));
}

// The part of the filter along x and y, less the value itself.
INLINE float add_blur(float sum, float4 differences, const float *spread) {
    return MAD(spread[1], MAD(spread[0], differences.w, differences.z),
               MAD(spread[0], differences.y, sum));
}

// `here` holds load_differences() at the index, and `along_z` their second differences along z.
INLINE float advect_value(const Fields *fields, int field, const int *index, const Spot *spot,
                          float4 here, float4 along_z) {
    float spread[3];
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        const float t = spot->fraction[axis];
        spread[axis] = is_inner(field, axis, index) ? MAD(-t, t, t) : 0.0f;
    }
    float blur =
        MAD(spread[2], add_blur(along_z.x, along_z, spread), add_blur(0.0f, here, spread));
    const Sample upstream = sample(fields, field, index, spot);
    if (field <= BOUNDED) {
        // Where curvature outweighs slope the flow is noise, which a full correction would feed.
        const float most =
            BOUND * (spread[0] + spread[1] + spread[2]) * (upstream.most - upstream.least);
        blur = min(max(blur, -most), most);
    }
    // Adding 0 clears the sign of a zero, which could depend on what lies in the padding.
    return min(max(MAD(-0.5f, blur, upstream.value), upstream.least), upstream.most) + 0.0f;
}

// Air from beyond an open side is clear and cold.
INLINE float share_from_inside(const int *index, const float *path) {
    float share = 1.0f;
#ifdef FADE
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        if (IS_OPEN(axis, 0)) {
            share *= clamp((float)(index[axis] + 1) + path[axis], 0.0f, 1.0f);
        }
        if (IS_OPEN(axis, 1)) {
            share *= clamp((float)(SIZE(axis) - index[axis]) - path[axis], 0.0f, 1.0f);
        }
    }
#endif
    return share;
}

// A face moves with the mean of the paths of its two voxels.
INLINE Spot locate_face(int axis, const int *index, const float *path, const float *before, float own_curvature,
                        AdvectConstants constants) {
    float offset[3];
#pragma unroll
    for (int i = 0; i < 3; i++) {
        offset[i] = 0.5f * (path[i] + before[i]);
    }
    if (OWN != 0.0f && is_inner(axis, axis, index)) {
        offset[axis] = MAD(OWN * 0.25f * constants.voxels_per_speed, own_curvature, offset[axis]);
    }
    return locate(axis, index, offset, constants.reach);
}

// Walls get their zeros here, so that the forces can read the window without checks.
INLINE void store_advected(Volume window, int field, const int *index, float value) {
    global float *at = window_at(window, field, index[0], index[1], index[2]);
    *at = field <= W && !IS_OPEN(field, 0) && index[min(field, (int)W)] == 0 ? 0.0f : value;
    if (field <= W && !IS_OPEN(field, 1) && index[min(field, (int)W)] == SIZE(field) - 1) {
        *window_at(window, field, index[0] + (field == U), index[1] + (field == V),
                   index[2] + (field == W)) = 0.0f;
    }
}

typedef struct {
    float along[3][PATH_SLOTS];
} SharedPaths;

INLINE void trace_and_share(const Fields *fields, const Solids *solids, int x, int y, int z,
                            AdvectConstants constants, local SharedPaths *shared, int slot,
                            float *path) {
    const int voxel[3] = {x, y, z};
    trace_back(fields, solids, voxel, constants, path);
    for (int axis = 0; axis < 3; axis++) {
        shared->along[axis][slot] = path[axis];
    }
}

KERNEL advect(FIELD_ARGUMENTS, VOLUME_ARGUMENTS(window), VOLUME_ARGUMENTS(solids), Span span,
              AdvectConstants constants) {
    local SharedPaths shared;
    volatile local float touched[GROUP];
    const Level level = VOXEL_LEVEL;
    const Fields fields = ALL_FIELDS;
    const Solids solids = make_solids(VOLUME(solids), &level);
    span.tile_width = TILE_WIDTH;
    const Item item = tile_item(span, 0, 0);
    const int column = item.self % TILE_WIDTH;
    const int row = item.self / TILE_WIDTH;
    const bool writes = item.x < NX + IS_OPEN(0, 1) && item.y < NY + IS_OPEN(1, 1);
    const int x = min(item.x, NX - !IS_OPEN(0, 1));
    const int y = min(item.y, NY - !IS_OPEN(1, 1));
    const int touch_x = clamp_index(item.x - column - 4 + item.self % 16 * 5 / 2, 0, NX);
    const int touch_y = clamp_index(item.y - row - TOUCH_HALO + min(item.self / 16, TILE_HEIGHT + 2 * TOUCH_HALO - 1), 0, NY);

    float4 here[FIELDS], under[FIELDS];
#pragma unroll
    for (int field = 0; field < FIELDS; field++) {
        here[field] = load_differences(&fields, field, x, y, item.first - 1);
        under[field] = (float4)(0.0f);
    }
    float path[3] = {0.0f, 0.0f, 0.0f};
    float ahead[FIELDS] = {0.0f};
    int rim_turn = 2 * RIMS_AT_ONCE - 1;
#ifdef UNROLL
#pragma unroll 2
#endif
    for (int z = item.first - 1; z < item.end; z++) {
        const int rim = 2 * GROUP + rim_turn * RIM;
        if (z >= item.first && (rim_turn == 0 || rim_turn == RIMS_AT_ONCE)) {
#pragma unroll 1
            for (int i = item.self; i < min(RIMS_AT_ONCE, item.end - z) * RIM; i += GROUP) {
                const int place = i % RIM;
                const int dx = place < TILE_WIDTH ? place : -1;
                const int dy = place < TILE_WIDTH ? -1 : place - TILE_WIDTH;
                float unused[3];
                trace_and_share(&fields, &solids, clamp_index(item.x - column + dx, 0, NX - 1),
                                clamp_index(item.y - row + dy, 0, NY - 1), min(z + i / RIM, NZ - 1),
                                constants, &shared, rim + i, unused);
            }
        }
        rim_turn = rim_turn + 1 < 2 * RIMS_AT_ONCE ? rim_turn + 1 : 0;
        float4 above[FIELDS];
#if EARLY
#pragma unroll
        for (int field = 0; field < FIELDS; field++) {
            above[field] = load_differences(&fields, field, x, y, z + 1);
        }
#endif
        const float below[3] = {path[0], path[1], path[2]};
        const int own = (z & 1) * GROUP + item.self;
        trace_and_share(&fields, &solids, IS_OPEN(0, 1) ? min(x, NX - 1) : x,
                        IS_OPEN(1, 1) ? min(y, NY - 1) : y, clamp_index(z, 0, NZ - 1), constants,
                        &shared, own, path);
#if TOUCH && !defined(TOUCH_LATE)
        touched[item.self] = (ahead[0] + ahead[1]) + (ahead[2] + ahead[3]) + ahead[4];
#pragma unroll
        for (int field = 0; field < FIELDS; field++) {
            ahead[field] = load1(field_at(&fields, field, touch_x, touch_y, min(z + TOUCH, min(item.end, NZ))));
        }
#endif
        barrier(CLK_LOCAL_MEM_FENCE);
#if !EARLY
#pragma unroll
        for (int field = 0; field < FIELDS; field++) {
            above[field] = load_differences(&fields, field, x, y, z + 1);
        }
#endif
        if (writes && z >= item.first) {
            const int west = column > 0 ? own - 1 : rim + TILE_WIDTH + row;
            const int south = row > 0 ? own - TILE_WIDTH : rim + column;
            float before[3][3];
#pragma unroll
            for (int axis = 0; axis < 3; axis++) {
                before[U][axis] = shared.along[axis][west];
                before[V][axis] = shared.along[axis][south];
                before[W][axis] = below[axis];
            }
            const int index[3] = {x, y, z};
            float values[FIELDS];
#pragma unroll
            for (int field = 0; field < FIELDS; field++) {
                const float curvature = field == U ? here[U].y : field == V ? here[V].z : under[W].x + above[W].x;
                const Spot spot = field <= W ? locate_face(field, index, path,
                                                           before[min(field, (int)W)], curvature, constants)
                                             : locate(DENSITY, index, path, constants.reach);
                const float value =
                    advect_value(&fields, field, index, &spot, here[field], under[field] + above[field]);
                values[field] = field <= W ? value : value * share_from_inside(index, path);
            }
#pragma unroll
            for (int field = 0; field < FIELDS; field++) {
                store_advected(VOLUME(window), field, index, values[field]);
            }
        }
#if TOUCH && defined(TOUCH_LATE)
        touched[item.self] = (ahead[0] + ahead[1]) + (ahead[2] + ahead[3]) + ahead[4];
#pragma unroll
        for (int field = 0; field < FIELDS; field++) {
            ahead[field] = load1(field_at(&fields, field, touch_x, touch_y, min(z + 3, min(item.end, NZ))));
        }
#endif
#pragma unroll
        for (int field = 0; field < FIELDS; field++) {
            under[field] = MAD((float4)(-2.0f), above[field], here[field]);
            here[field] = above[field];
        }
    }
}
