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

#ifndef OWN
#define OWN 1.0f
#endif

#define TILE_WIDTH 32
#define TILE_HEIGHT (GROUP / TILE_WIDTH)
// The tile's voxels, then the row before it and the column before it.
#define TRACES (GROUP + TILE_WIDTH + TILE_HEIGHT)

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
INLINE bool is_inner(int field, int axis, const int index[3]) {
    return index[axis] > 0 && index[axis] < SIZE(axis) - (field == axis ? 0 : 1);
}

// `here` holds load_differences() at the index, and `along_z` their second differences.
INLINE float advect_value(const Fields *fields, int field, const int index[3], const Spot *spot,
                          float4 here, float4 along_z) {
    float spread[3];
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        const float t = spot->fraction[axis];
        spread[axis] = is_inner(field, axis, index) ? MAD(-t, t, t) : 0.0f;
    }
    const float4 filtered = MAD((float4)(spread[2]), along_z, here);
    const float blur = MAD(spread[1], MAD(spread[0], filtered.w, filtered.z),
                           MAD(spread[0], filtered.y, spread[2] * along_z.x));
    const Sample upstream = sample(fields, field, spot);
    // Adding 0 clears the sign of a zero, which could depend on what lies in the padding.
    return min(max(MAD(-0.5f, blur, upstream.value), upstream.least), upstream.most) + 0.0f;
}

// Air from beyond an open side is clear and cold.
INLINE float share_from_inside(const int index[3], const float path[3]) {
    float share = 1.0f;
#ifndef NO_FADE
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

// A face moves with the mean of the paths of its two voxels. Along its own axis that mean smooths
// the face's speed, which `own_curvature` undoes.
INLINE Spot locate_face(int axis, const int index[3], const float path[3], const float before[3],
                        float own_curvature, AdvectConstants constants) {
    float offset[3];
#pragma unroll
    for (int i = 0; i < 3; i++) {
        offset[i] = 0.5f * (path[i] + before[i]);
    }
    if (is_inner(axis, axis, index)) {
        offset[axis] = MAD(OWN * 0.25f * constants.voxels_per_speed, own_curvature, offset[axis]);
    }
    return locate(axis, index, offset, constants.reach);
}

KERNEL advect(FIELD_ARGUMENTS, VOLUME_ARGUMENTS(window), VOLUME_ARGUMENTS(solids),
              constant Level *levels, Span span, AdvectConstants constants) {
    // Two sets, used in turn, save a barrier.
    local float paths[2][3][TRACES];
    const Fields fields = ALL_FIELDS;
    const Solids solids = make_solids(VOLUME(solids), levels[0].solids);
    span.tile_width = TILE_WIDTH;
    const Item item = tile_item(span, 0, 0);
    const int column = item.self % TILE_WIDTH;
    const int row = item.self / TILE_WIDTH;
    const int west = column > 0 ? item.self - 1 : GROUP + TILE_WIDTH + row;
    const int south = row > 0 ? item.self - TILE_WIDTH : GROUP + column;
    const bool writes = item.x < NX + IS_OPEN(0, 1) && item.y < NY + IS_OPEN(1, 1);

    float4 here[FIELDS], rise[FIELDS];
#pragma unroll
    for (int field = 0; field < FIELDS; field++) {
        here[field] = rise[field] = (float4)(0.0f);
    }
    float path[3] = {0.0f, 0.0f, 0.0f};
    for (int z = item.first - 2; z < item.end; z++) {
        local float(*traced)[TRACES] = paths[z & 1];
#pragma unroll 1
        for (int slot = item.self; z >= item.first - 1 && slot < TRACES; slot += GROUP) {
            const int extra = slot - GROUP;
            const int dx = extra < 0 ? column : extra < TILE_WIDTH ? extra : -1;
            const int dy = extra < 0 ? row : extra < TILE_WIDTH ? -1 : extra - TILE_WIDTH;
            const int voxel[3] = {clamp_index(item.x - column + dx, 0, NX - 1),
                                  clamp_index(item.y - row + dy, 0, NY - 1),
                                  clamp_index(z, 0, NZ - 1)};
            float found[3];
            trace_back(&fields, &solids, voxel, constants, found);
            for (int axis = 0; axis < 3; axis++) {
                traced[axis][slot] = found[axis];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (writes) {
            float before[3][3];
#pragma unroll
            for (int axis = 0; axis < 3; axis++) {
                before[U][axis] = traced[axis][west];
                before[V][axis] = traced[axis][south];
                before[W][axis] = path[axis];
                path[axis] = traced[axis][item.self];
            }
            const int index[3] = {item.x, item.y, z};
#pragma unroll
            for (int field = 0; field < FIELDS; field++) {
                const float4 above = load_differences(&fields, field, item.x, item.y, z + 1);
                const float4 next_rise = above - here[field];
                const float4 along_z = next_rise - rise[field];
                if (z >= item.first) {
                    const float curvature = field == U   ? here[U].y
                                            : field == V ? here[V].z
                                                         : along_z.x;
                    const Spot spot =
                        field <= W ? locate_face(field, index, path, before[min(field, (int)W)],
                                                 curvature, constants)
                                   : locate(DENSITY, index, path, constants.reach);
                    const float value =
                        advect_value(&fields, field, index, &spot, here[field], along_z);
                    *window_at(VOLUME(window), field, item.x, item.y, z) =
                        field <= W ? value : value * share_from_inside(index, path);
                }
                here[field] = above;
                rise[field] = next_rise;
            }
        }
    }
}
