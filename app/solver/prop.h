// One emitter or collider in voxels, as the kernels take it.
#pragma once

#include "scene/scene.h"
#include "solver/shared.h"

typedef struct {
    const Scene *scene;
    const Shape *shape;
    const Emitter *emitter; // null for a collider
} Prop;

// As it stands at time 0.
VoxelShape prop_in_voxels(Prop prop);
// Brings it to a step between two times. An emitter that is off then touches nothing.
void prop_place(Prop prop, double from, double to, VoxelShape *shape);

// From its origin to its farthest point, in voxels.
double prop_radius(const VoxelShape *shape);

// 0 unless it is a mesh. The bits start as zeros.
uint64_t prop_mask_bytes(const VoxelShape *shape);
void prop_fill_mask(Prop prop, const VoxelShape *shape, uint8_t *bits);

VoxelNoise noise_in_voxels(const Scene *scene, const Noise *noise, double time);
