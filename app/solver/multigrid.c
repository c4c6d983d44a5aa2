#include "solver/multigrid.h"

#include <math.h>
#include <stdlib.h>

#include "base/sizes.h"
#include "solver/sweep.h"

float smoothing_weight(int index, int count) {
    // With the red cells eliminated, those waves have eigenvalues from 5/9 to 1. More sweeps can
    // afford to reach lower, where the coarse correction is least exact.
    double lowest = 0.7 - 0.1 * count;
    if (getenv("T_LOW"))
        lowest += atof(getenv("T_LOW")); // TUNING
    return (float)(2 / (1 + lowest - (1 - lowest) * cos(M_PI * (index + 0.5) / count)));
}

static void restrict_rhs(const Solver *solver, int depth) {
    const Workspace *workspace = &solver->workspace;
    const Level *level = solver_level(solver, depth);
    const Work work = {.width = divide_up(level->size[0], 4),
                       .rows = level->size[1],
                       .end = level->size[2],
                       .operands = {{&workspace->at[depth - 1].rhs, .scale = -1},
                                    {.volume = &workspace->at[depth].rhs}},
                       .buffers = {workspace->level_table},
                       WORK_CONSTANTS(depth)};
    pass_run(&solver->passes.restrict_rhs, &work);
}

static void smooth(const Solver *solver, int depth) {
    const LevelVolumes *level = &solver->workspace.at[depth];
    const int count = getenv("T_COARSE") ? atoi(getenv("T_COARSE")) : 3; // TUNING
    for (int i = 0; i < count; i++) {
        // The solution's own memory is the second of the two that sweeps take turns on.
        const bool ends_in_solution = (count - i) % 2 == 1;
        sweep_run(solver, (Sweep){.depth = depth,
                                  .kind = i == 0           ? SWEEP_START
                                          : i == count - 1 ? SWEEP_FINISH
                                                           : SWEEP_SMOOTH,
                                  .weight = smoothing_weight(i, count),
                                  .rhs = &level->rhs,
                                  .black = ends_in_solution ? &level->black : &level->solution,
                                  .result = ends_in_solution ? &level->solution : &level->black});
    }
}

void multigrid_cycle(const Solver *solver, int depth) {
    const int bottom = solver->workspace.levels.count - 1;
    for (int below = depth + 1; below <= bottom; below++) {
        restrict_rhs(solver, below);
    }
    // The last level is one red cell, which one sweep solves.
    const LevelVolumes *cell = &solver->workspace.at[bottom];
    sweep_run(solver, (Sweep){bottom, SWEEP_FINISH, 1, &cell->rhs, &cell->black, &cell->solution});
    for (int above = bottom - 1; above >= depth; above--) {
        smooth(solver, above);
    }
}
