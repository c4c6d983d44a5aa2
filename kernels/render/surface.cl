// A smooth surface around the solid voxels, whatever shape they came from.
#ifndef RENDER_SURFACE_CL
#define RENDER_SURFACE_CL

#include "render/cells.cl"
#include "solver/solids.cl"

// Below a half, so that a slanted wall of single voxels has no holes.
#define SURFACE_LEVEL 0.36f

INLINE float spline_weight(int offset, float from_centre) {
    const float side = 0.5f + (float)offset * from_centre;
    return offset == 0 ? 0.75f - from_centre * from_centre : 0.5f * side * side;
}

// The solid voxels under a quadratic B-spline: 0 in the air, 1 deep inside.
INLINE float solidity(const Solids *solids, int4 voxel, float4 point) {
    const float4 from_centre = point - convert_float4(voxel) - 0.5f;
    float sum = 0.0f;
    for (int z = -1; z <= 1; z++) {
        for (int y = -1; y <= 1; y++) {
            const float weight = spline_weight(y, from_centre.y) * spline_weight(z, from_centre.z);
            for (int x = -1; x <= 1; x++) {
                if (is_solid(solids, voxel.x + x, voxel.y + y, voxel.z + z)) {
                    sum += weight * spline_weight(x, from_centre.x);
                }
            }
        }
    }
    return sum;
}

// Away from the solid voxels within `radius`, which evens out their steps. Not of unit length.
INLINE float4 away_from_solids(const Solids *solids, int4 voxel, float4 point, int radius) {
    const float4 from_centre = point - convert_float4(voxel) - (float4)(0.5f, 0.5f, 0.5f, 0.0f);
    const float scale = 1.0f / ((float)radius + 0.5f);
    float4 sum = 0.0f;
    for (int z = -radius; z <= radius; z++) {
        for (int y = -radius; y <= radius; y++) {
            for (int x = -radius; x <= radius; x++) {
                const float4 away = (from_centre - (float4)(x, y, z, 0)) * scale;
                const float nearness = 1.0f - dot(away, away);
                if (nearness > 0.0f && is_solid(solids, voxel.x + x, voxel.y + y, voxel.z + z)) {
                    sum += away * (nearness * nearness);
                }
            }
        }
    }
    return sum;
}

#endif
