#include "solver/seep.h"

#include <stdlib.h>

#include "base/memory.h"

// Joined cells in a row, and at the root of a set, all the air that they are connected to.
typedef struct {
    uint32_t parent;
    bool is_open;
    double rhs, faces;
} Run;

// Level 1 on the host.
typedef struct {
    size_t strides[3], count;
    uint32_t *cells; // as the device describes them, and then the numbers of their runs
    float *values;   // the right-hand side, and then its share for one face
} Cells;

bool seep_can_be_needed(const Solver *solver) {
    const Workspace *workspace = &solver->workspace;
    return levels_have_solids(&workspace->levels) &&
           (scene_burns(solver->scene) || workspace->cast.movers > 0 ||
            scene_inlets(solver->scene));
}

static uint32_t root_of(Run *runs, uint32_t run) {
    while (runs[run].parent != run) {
        run = runs[run].parent = runs[runs[run].parent].parent;
    }
    return run;
}

static void join(Run *runs, uint32_t first, uint32_t second) {
    first = root_of(runs, first);
    second = root_of(runs, second);
    if (first != second) {
        runs[second].parent = first;
        runs[first].is_open = runs[first].is_open || runs[second].is_open;
        runs[first].rhs += runs[second].rhs;
        runs[first].faces += runs[second].faces;
    }
}

// From the cell at `start` to the end of its run, which it returns.
static size_t add_run(const Cells *cells, Run *runs, uint32_t run, size_t start) {
    size_t end = start;
    runs[run].parent = run;
    do {
        runs[run].is_open = runs[run].is_open || cells->cells[end] & CELL_IS_OPEN;
        runs[run].faces += cells->cells[end] >> CELL_FACES_SHIFT;
        runs[run].rhs += cells->values[end];
    } while (++end < cells->count && cells->cells[end] & 1);

    for (int axis = 1; axis < 3; axis++) {
        uint32_t joined = run;
        for (size_t i = start; i < end; i++) {
            if (cells->cells[i] >> axis & 1 && cells->cells[i - cells->strides[axis]] != joined) {
                joined = cells->cells[i - cells->strides[axis]];
                join(runs, joined, run);
            }
        }
    }
    for (size_t i = start; i < end; i++) {
        cells->cells[i] = run;
    }
    return end;
}

static void find_shares(const Cells *cells) {
    size_t run_count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        run_count += !(cells->cells[i] & 1);
    }
    Run *runs = allocate(run_count, sizeof *runs);
    uint32_t run = 0;
    for (size_t start = 0; start < cells->count; run++) {
        start = add_run(cells, runs, run, start);
    }
    float share = 0;
    for (size_t i = 0; i < cells->count; i++) {
        if (cells->cells[i] != run) {
            run = cells->cells[i];
            const Run *air = &runs[root_of(runs, run)];
            share = air->is_open || air->faces == 0 ? 0 : (float)(air->rhs / air->faces);
        }
        cells->values[i] = share;
    }
    free(runs);
}

bool seep(Solver *solver, Error *error) {
    const Level *level = solver_level(solver, 1);
    const LevelVolumes *volumes = &solver->workspace.at[1];
    const Box padded = {.high = {LEVEL_PITCH(level), LEVEL_ROWS(level), level->size[2]}};
    const Work describe = {
        WORK_OVER(padded),
        .operands = {{.volume = &volumes->solution}, solids_operand(solver, 0, 2, -1)},
        WORK_CONSTANTS(*level)};
    const Box voxels = level_box(solver_level(solver, 0));
    const Work apply = {WORK_OVER(voxels),
                        .operands = {velocity_operand(solver, 1, UNCOUNTED),
                                     {&volumes->solution, .scale = 1},
                                     solids_operand(solver, 0, 1, 0)},
                        WORK_CONSTANTS(*level)};

    const size_t plane = (size_t)padded.high[0] * (size_t)padded.high[1];
    const size_t count = plane * (size_t)padded.high[2];
    const Cells cells = {{1, (size_t)padded.high[0], plane},
                         count,
                         allocate(count, sizeof(uint32_t)),
                         allocate(count, sizeof(float))};
    passes_build_seeping(&solver->passes, &solver->workspace);
    pass_run(&solver->passes.describe_cells, &describe);
    bool ok = volume_read(&volumes->solution, solver->device, cells.cells, error) &&
              volume_read(&volumes->rhs, solver->device, cells.values, error);
    if (ok) {
        find_shares(&cells);
        ok = volume_write(&volumes->solution, solver->device, cells.values, error);
        pass_run(&solver->passes.seep, &apply);
    }
    free(cells.cells);
    free(cells.values);
    return ok;
}
