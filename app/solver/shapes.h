// A scene's emitters and colliders in voxels, as the kernels take them.
#pragma once

#include "scene/scene.h"
#include "solver/shared.h"

VoxelShape emitter_in_voxels(const Scene *scene, const Emitter *emitter);
VoxelShape collider_in_voxels(const Scene *scene, const Shape *collider);

// The voxels that colliders can make solid; empty if there are none in the domain.
Box collider_bounds(const Scene *scene);
