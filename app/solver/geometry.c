#include "solver/geometry.h"

#include <stdlib.h>

#include "base/memory.h"

static void upload(const Solver *solver, uint64_t offset, uint64_t bytes, const void *data) {
    device_write(solver->device, solver->workspace.shapes, offset, bytes, data,
                 device_error(solver->device));
}

static void upload_shapes(const Solver *solver) {
    const Cast *cast = &solver->workspace.cast;
    upload(solver, 0, (uint64_t)cast->count * sizeof *cast->shapes, cast->shapes);
}

static void upload_masks(const Solver *solver) {
    const Cast *cast = &solver->workspace.cast;
    for (int i = 0; i < cast->count; i++) {
        const uint64_t bytes = prop_mask_bytes(&cast->shapes[i]);
        if (bytes > 0) {
            uint8_t *bits = allocate(bytes, 1);
            prop_fill_mask(cast->props[i], &cast->shapes[i], bits);
            upload(solver, cast->shapes[i].mask_start, bytes, bits);
            free(bits);
        }
    }
}

static void voxelize(const Solver *solver) {
    const Level *level = solver_level(solver, 0);
    const Box box = level_stored_solids(level);
    const Work work = {.width = (box.high[0] - box.low[0]) / VECTOR,
                       .rows = (box.high[1] - box.low[1]) / 2,
                       .first = box.low[2] / 2,
                       .end = box.high[2] / 2,
                       .operands = {solids_operand(solver, 0, 0, -1)},
                       .buffer = solver->workspace.shapes,
                       WORK_CONSTANTS(*level)};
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
        WORK_OVER(box),
        .operands = {solids_operand(solver, depth - 1, 2, -1), solids_operand(solver, depth, 0, 0)},
        WORK_CONSTANTS(levels)};
    pass_run(&solver->passes.coarsen, &work);
}

static void find_solids(const Solver *solver) {
    const Levels *levels = &solver->workspace.levels;
    if (levels_have_solids(levels)) {
        voxelize(solver);
        count_solids(solver);
        for (int depth = 1; depth < levels->count; depth++) {
            coarsen(solver, depth);
        }
    }
}

void geometry_upload(Solver *solver) {
    cast_place(&solver->workspace.cast, 0, 0);
    upload_shapes(solver);
    upload_masks(solver);
    find_solids(solver);
}

void geometry_move(Solver *solver, double from, double to) {
    Cast *cast = &solver->workspace.cast;
    if (cast_place(cast, from, to)) {
        upload_shapes(solver);
        if (cast->movers > 0) {
            find_solids(solver);
        }
    }
}
