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

// Points beyond the field's ends move to them. So do points beyond `reach`, which a sound velocity
// never gives: whatever the fields hold, no access leaves the planes of this launch.
INLINE Spot locate(int field, const int index[3], const float offset[3], int reach) {
    Spot spot;
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        const int last = SIZE(axis) - (field == axis ? 0 : 1);
        int low = -index[axis];
        int high = last - index[axis];
        if (axis == 2) {
            low = max(low, 1 - reach);
            high = min(high, reach - 1);
        }
        const float inside = fmin(fmax(offset[axis], (float)low), (float)high);
        const int whole = min(convert_int_rtn(inside), high - 1);
        spot.corner[axis] = last == 0 ? 0 : index[axis] + whole;
        spot.fraction[axis] = last == 0 ? 0.0f : inside - (float)whole;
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
