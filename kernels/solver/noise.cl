// Smooth random values: two octaves on a lattice, which drift apart so that their sum changes.
#ifndef SOLVER_NOISE_CL
#define SOLVER_NOISE_CL

#include "grid/common.cl"
#include "solver/shapes.h"

// One hash has ten bits for each of three values, which lie between 2 and 4.
INLINE float4 lattice_values(uint seed, int x, int y, int z) {
    const int last = NOISE_CELLS - 1;
    const uint cell = (uint)(((z & last) * NOISE_CELLS + (y & last)) * NOISE_CELLS + (x & last));
    const uint bits = scramble(cell ^ seed);
    return as_float4(((uint4)(bits << 13, bits << 3, bits >> 7, 0) & 0x7fe000U) | 0x40001000U);
}

INLINE float4 between(float4 a, float4 b, float share) {
    return MAD((float4)(share), b - a, a);
}

INLINE float4 noise_octave(uint seed, float4 point) {
    const int x = round_down(point.x);
    const int y = round_down(point.y);
    const int z = round_down(point.z);
    const float4 t = point - (float4)((float)x, (float)y, (float)z, 0.0f);
    const float4 eased = t * t * MAD((float4)(-2.0f), t, (float4)(3.0f));
    float4 rows[4];
#pragma unroll
    for (int row = 0; row < 4; row++) {
        rows[row] = between(lattice_values(seed, x, y + (row & 1), z + (row >> 1)),
                            lattice_values(seed, x + 1, y + (row & 1), z + (row >> 1)), eased.x);
    }
    return between(between(rows[0], rows[1], eased.y), between(rows[2], rows[3], eased.y),
                   eased.z) -
           3.0f;
}

// Three independent values between -1 and 1.
INLINE float4 noise_at(VoxelNoise noise, float4 point) {
    const float4 cells = point * noise.cells_a_voxel;
    const float4 drift = noise.drift * (float4)(0.5f, 0.25f, -0.75f, 0.0f);
    return MAD((float4)(2.0f / 3), noise_octave(noise.seed, cells + drift),
               1.0f / 3 * noise_octave(~noise.seed, 2.0f * (cells - drift) + 0.37f));
}

#endif
