#include "solver/levels.h"

#include <math.h>

#include "base/sizes.h"
#include "solver/shapes.h"

// Whole vectors along x, and whole blocks of 2 x 2 x 2.
static Box aligned(Box box) {
    for (int axis = 0; axis < 3; axis++) {
        const int unit = axis == 0 ? VECTOR : 2;
        box.low[axis] = box.low[axis] / unit * unit;
        box.high[axis] = round_up(box.high[axis], unit);
    }
    return box;
}

static Level level_at(const Scene *scene, Box solid_voxels, int depth) {
    int64_t counts[3];
    scene_grid(scene, counts);
    const int width = 1 << depth;
    Level level = {0};
    for (int axis = 0; axis < 3; axis++) {
        level.size[axis] = divide_up((int)counts[axis], width);
        const int last_voxels = (int)counts[axis] - (level.size[axis] - 1) * width;
        level.last_width[axis] = ldexpf((float)last_voxels, -depth);
        if (solid_voxels.high[axis] > 0) {
            level.solids.low[axis] = solid_voxels.low[axis] / width;
            // A cell stores its lower faces, so the box takes in one cell more.
            level.solids.high[axis] = divide_up(solid_voxels.high[axis], width) + 1;
        }
    }
    for (int side = 0; side < SIDES; side++) {
        level.open_sides |= scene->open[side] << side;
    }
    level.pitch = round_up(level.size[0], VECTOR);
    level.solids = aligned(level.solids);
    return level;
}

static bool is_one_cell(const Level *level) {
    return level->size[0] == 1 && level->size[1] == 1 && level->size[2] == 1;
}

Levels levels_of_scene(const Scene *scene) {
    Box solid_voxels = collider_bounds(scene);
    // Voxelizing may fill any voxel of a block that a collider touches.
    for (int axis = 0; axis < 3; axis++) {
        solid_voxels.low[axis] -= solid_voxels.low[axis] % 2;
        solid_voxels.high[axis] += solid_voxels.high[axis] % 2;
    }
    Levels levels = {0};
    while (levels.count < 2 || !is_one_cell(&levels.at[levels.count - 1])) {
        levels.at[levels.count] = level_at(scene, solid_voxels, levels.count);
        levels.count++;
    }
    return levels;
}

bool levels_have_solids(const Levels *levels) {
    return levels->at[0].solids.high[0] > 0;
}

int level_extent(const Level *level, int axis) {
    return level->size[axis] + (level->open_sides >> (2 * axis + 1) & 1);
}
