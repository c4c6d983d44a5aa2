// The grids of the multigrid hierarchy, from the voxels down to one that fits a work-group.
#pragma once

#include "scene/scene.h"
#include "solver/shared.h"

// Floats tell the centres of this many voxels apart.
enum { MAX_SIDE_BITS = 23, MAX_SIDE = 1 << MAX_SIDE_BITS, MAX_LEVELS = MAX_SIDE_BITS + 1 };

typedef struct {
    Level at[MAX_LEVELS];
    int count; // at least 2
} Levels;

// No side of the scene's grid may exceed MAX_SIDE. `solid_voxels` are those that ever can be.
Levels levels_of_scene(const Scene *scene, Box solid_voxels);

// The level at `finer_depth`, and the next.
LevelPair levels_pair(const Levels *levels, int finer_depth);

// The cells for which colliders are stored.
Box level_stored_solids(const Level *level);
bool levels_have_solids(const Levels *levels);
// Values along an axis that a step can change: the cells, and the last face if that side is open.
int level_extent(const Level *level, int axis);

Box level_box(const Level *level);
// The indices of the cells and of all their faces.
Box with_upper_faces(Box cells);
