// Trilinear samples of the fields, at an offset in voxels from a grid index. Working in offsets
// keeps the precision the same all over a large grid.
#ifndef SOLVER_SAMPLE_CL
#define SOLVER_SAMPLE_CL

#include "solver/fields.cl"

// The cube of eight values around a point, and where in it the point lies.
typedef struct {
    int corner[3];
    float fraction[3];
} Spot;

typedef struct {
    float value, least, most;
} Sample;

// The offsets from a grid index that stay within a field, for values at centres and on faces. Along
// z they also stay within `reach`, as a sound velocity does: whatever the fields hold, no access
// leaves the planes of this launch.
typedef struct {
    int index[3];
    float low[3], high[3][2];
} Anchor;

// Just below the whole number, so that a point at a field's end still lies in its last cube.
INLINE float just_below(int whole) {
    return MAD((float)abs(whole), -0x1p-23f, (float)whole - 0x1p-60f);
}

INLINE Anchor make_anchor(int x, int y, int z, int reach) {
    Anchor anchor = {{x, y, z}};
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        const int most = axis == 2 ? reach - 1 : INT_MAX;
        anchor.low[axis] = (float)-min(anchor.index[axis], most);
        anchor.high[axis][0] = just_below(min(SIZE(axis) - 1 - anchor.index[axis], most));
        anchor.high[axis][1] = just_below(min(SIZE(axis) - anchor.index[axis], most));
    }
    return anchor;
}

INLINE Spot locate(int field, const Anchor *anchor, const float offset[3]) {
    Spot spot;
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        const bool is_flat = SIZE(axis) == 1 && field != axis;
        const float inside =
            fmin(fmax(offset[axis], anchor->low[axis]), anchor->high[axis][field == axis]);
        const int whole = convert_int_rtn(inside);
        spot.corner[axis] = is_flat ? 0 : anchor->index[axis] + whole;
        spot.fraction[axis] = is_flat ? 0.0f : inside - (float)whole;
    }
    return spot;
}

// Exact at both ends.
INLINE float blend(float a, float b, float share) {
    return MAD(share, b, MAD(-share, a, a));
}

INLINE Sample sample(const Fields *fields, int field, const Spot *spot) {
    const int east = NX > 1 || field == U ? 1 : 0;
    const int north = NY > 1 || field == V ? PITCH : 0;
    const int up = NZ > 1 || field == W ? 1 : 0;
    float planes[2];
    Sample result;
#pragma unroll
    for (int i = 0; i < 2; i++) {
        global const Stored *at =
            field_at(fields, field, spot->corner[0], spot->corner[1], spot->corner[2] + i * up);
        const float a = load1(at), b = load1(at + east);
        const float c = load1(at + north), d = load1(at + north + east);
        planes[i] = blend(blend(a, b, spot->fraction[0]), blend(c, d, spot->fraction[0]),
                          spot->fraction[1]);
        const float least = min(min(a, b), min(c, d));
        const float most = max(max(a, b), max(c, d));
        result.least = i ? min(result.least, least) : least;
        result.most = i ? max(result.most, most) : most;
    }
    result.value = blend(planes[0], planes[1], spot->fraction[2]);
    return result;
}

#endif
