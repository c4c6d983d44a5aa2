#include "solver/geometry.h"

#include <stdlib.h>

#include "base/memory.h"
#include "solver/shapes.h"

static void upload(const Solver *solver, cl_mem buffer, const void *data, size_t bytes) {
    if (bytes > 0) {
        device_write(solver->device, buffer, 0, bytes, data, device_error(solver->device));
    }
}

static void upload_shapes(const Solver *solver) {
    const Scene *scene = solver->scene;
    VoxelShape *shapes = allocate(scene->emitter_count + scene->collider_count, sizeof *shapes);
    for (size_t i = 0; i < scene->emitter_count; i++) {
        shapes[i] = emitter_in_voxels(scene, &scene->emitters[i]);
    }
    upload(solver, solver->workspace.emitters, shapes, scene->emitter_count * sizeof *shapes);
    for (size_t i = 0; i < scene->collider_count; i++) {
        shapes[i] = collider_in_voxels(scene, &scene->colliders[i]);
    }
    upload(solver, solver->workspace.colliders, shapes, scene->collider_count * sizeof *shapes);
    free(shapes);
}

static void voxelize(const Solver *solver) {
    const Box box = level_stored_solids(solver_level(solver, 0));
    const VoxelizeConstants constants = {*solver_level(solver, 0),
                                         (int)solver->scene->collider_count};
    const Work work = {.width = (box.high[0] - box.low[0]) / VECTOR,
                       .rows = (box.high[1] - box.low[1]) / 2,
                       .first = box.low[2] / 2,
                       .end = box.high[2] / 2,
                       .operands = {solids_operand(solver, 0, 0, -1)},
                       .buffer = solver->workspace.colliders,
                       WORK_CONSTANTS(constants)};
    pass_run(&solver->passes.voxelize, &work);
}

static void count_solids(const Solver *solver) {
    const Level *level = solver_level(solver, 0);
    const Box box = level->near_solids;
    const Work work = {.width = (box.high[0] - box.low[0]) / VECTOR,
                       .rows = box.high[1] - box.low[1],
                       .first = box.low[2],
                       .end = box.high[2],
                       .operands = {solids_operand(solver, 0, 1, 0)},
                       WORK_CONSTANTS(*level)};
    pass_run(&solver->passes.count_solids, &work);
}

static void coarsen(const Solver *solver, int depth) {
    const Box box = level_stored_solids(solver_level(solver, depth));
    const LevelPair levels = levels_pair(&solver->workspace.levels, depth - 1);
    const Work work = {
        .width = box.high[0] - box.low[0],
        .rows = box.high[1] - box.low[1],
        .first = box.low[2],
        .end = box.high[2],
        .operands = {solids_operand(solver, depth - 1, 2, -1), solids_operand(solver, depth, 0, 0)},
        WORK_CONSTANTS(levels)};
    pass_run(&solver->passes.coarsen, &work);
}

void geometry_upload(const Solver *solver) {
    const Levels *levels = &solver->workspace.levels;
    upload_shapes(solver);
    if (levels_have_solids(levels)) {
        voxelize(solver);
        count_solids(solver);
        for (int depth = 1; depth < levels->count; depth++) {
            coarsen(solver, depth);
        }
    }
}
