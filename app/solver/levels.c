#include "solver/levels.h"

#include <math.h>

#include "base/sizes.h"

static Level level_at(const Scene *scene, Box solid_voxels, int depth) {
    int64_t counts[3];
    scene_grid(scene, counts);
    const int width = 1 << depth;
    Level level = {.open_sides = scene_outlets(scene)};
    for (int axis = 0; axis < 3; axis++) {
        level.size[axis] = divide_up((int)counts[axis], width);
        level.extent[axis] = ldexpf((float)counts[axis], -depth);
        if (solid_voxels.high[axis] > 0) {
            const int unit = axis == 0 ? VECTOR : 2;
            level.near_solids.low[axis] =
                int_max(solid_voxels.low[axis] / width - 1, 0) / unit * unit;
            level.near_solids.high[axis] =
                round_up(divide_up(solid_voxels.high[axis], width) + 1, unit);
        }
    }
    return level;
}

static bool is_bottom(const Level *level) {
    const int *size = level->size;
    return int_max(size[0], int_max(size[1], size[2])) <= BOTTOM_SIDE &&
           size[0] * size[1] * size[2] <= BOTTOM_CELLS;
}

Levels levels_of_scene(const Scene *scene, Box solid_voxels) {
    // Voxelizing may fill any voxel of a block that a collider touches.
    for (int axis = 0; axis < 3; axis++) {
        solid_voxels.low[axis] -= solid_voxels.low[axis] % 2;
        solid_voxels.high[axis] += solid_voxels.high[axis] % 2;
    }
    Levels levels = {0};
    while (levels.count < 2 || !is_bottom(&levels.at[levels.count - 1])) {
        levels.at[levels.count] = level_at(scene, solid_voxels, levels.count);
        levels.count++;
    }
    return levels;
}

LevelPair levels_pair(const Levels *levels, int finer_depth) {
    return (LevelPair){levels->at[finer_depth], levels->at[finer_depth + 1], finer_depth};
}

static bool has_solids(const Level *level) {
    return level->near_solids.high[0] > 0;
}

Box level_stored_solids(const Level *level) {
    Box box = level->near_solids;
    for (int axis = 0; has_solids(level) && axis < 3; axis++) {
        box.low[axis] -= SOLIDS_GUARD(axis);
        box.high[axis] += SOLIDS_GUARD(axis);
    }
    return box;
}

bool levels_have_solids(const Levels *levels) {
    return has_solids(&levels->at[0]);
}

int level_extent(const Level *level, int axis) {
    return level->size[axis] + (level->open_sides >> (2 * axis + 1) & 1);
}

Box level_box(const Level *level) {
    return (Box){.high = {level->size[0], level->size[1], level->size[2]}};
}

Box with_upper_faces(Box cells) {
    for (int axis = 0; axis < 3; axis++) {
        cells.high[axis]++;
    }
    return cells;
}
