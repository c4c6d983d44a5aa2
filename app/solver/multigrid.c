#include "solver/multigrid.h"

#include <math.h>

#include "base/sizes.h"
#include "solver/sweep.h"

enum { COARSE_SWEEPS = 3 };

float smoothing_weight(int depth, int index, int count) {
    // With the red cells eliminated, those waves have eigenvalues from 5/9 to 1. More sweeps can
    // afford to reach lower, where the coarse correction is least exact. The ends are measured.
    const double lowest = (depth == 0 ? 0.78 : 0.62) - 0.1 * count;
    const double highest = depth == 0 ? 0.94 : 1;
    return (float)(2 / (highest + lowest - (highest - lowest) * cos(M_PI * (index + 0.5) / count)));
}

static void restrict_rhs(const Solver *solver, int depth) {
    const Workspace *workspace = &solver->workspace;
    const Level *level = solver_level(solver, depth);
    const LevelPair levels = levels_pair(&workspace->levels, depth - 1);
    const Work work = {.width = divide_up(level->size[0], 4),
                       .rows = level->size[1],
                       .end = level->size[2],
                       .operands = {{&workspace->at[depth - 1].rhs, .scale = -1},
                                    {.volume = &workspace->at[depth].rhs}},
                       WORK_CONSTANTS(levels)};
    pass_run(&solver->passes.restrict_rhs, &work);
}

void multigrid_prolong(const Solver *solver, int depth, const Volume *black, bool adds) {
    const Workspace *workspace = &solver->workspace;
    const ProlongConstants constants = {levels_pair(&workspace->levels, depth), adds};
    const Level *coarser = &constants.levels.coarser;
    const Work work = {.width = divide_up(coarser->size[0], 4),
                       .rows = coarser->size[1],
                       .end = coarser->size[2],
                       .operands = {{&workspace->at[depth + 1].solution, .halo = 1},
                                    solids_operand(solver, depth + 1, 1, 0),
                                    {black, .scale = -1, .traffic = adds ? 2 : 1},
                                    solids_operand(solver, depth, 0, -1)},
                       WORK_CONSTANTS(constants)};
    pass_run(&solver->passes.prolong, &work);
}

static void solve_bottom(const Solver *solver, int depth) {
    const LevelVolumes *volumes = &solver->workspace.at[depth];
    const Level *level = solver_level(solver, depth);
    const int side = int_max(level->size[0], int_max(level->size[1], level->size[2]));
    // The best weight for the slowest wave, a quarter of which spans a closed side and an open one.
    const BottomConstants constants = {*level, 3 * side + 4, (float)(2 / (1 + 1.0 / side))};
    const Work work = {.end = level->size[2],
                       .operands = {{.volume = &volumes->rhs},
                                    {.volume = &volumes->solution},
                                    solids_operand(solver, depth, 0, 0)},
                       WORK_CONSTANTS(constants)};
    pass_run_alone(&solver->passes.bottom, &work);
}

// Sweeps cannot work in place, so they take turns on `black` and on the solution's own memory.
static void correct(const Solver *solver, int depth) {
    const LevelVolumes *level = &solver->workspace.at[depth];
    const Volume *turns[2] = {&level->solution, &level->black};
    multigrid_prolong(solver, depth, turns[COARSE_SWEEPS % 2], false);
    for (int left = COARSE_SWEEPS; left > 0; left--) {
        sweep_run(solver,
                  (Sweep){.depth = depth,
                          .kind = left > 1 ? SWEEP_COARSE : SWEEP_FINISH,
                          .weight = smoothing_weight(depth, COARSE_SWEEPS - left, COARSE_SWEEPS),
                          .rhs = &level->rhs,
                          .black = turns[left % 2],
                          .result = turns[(left - 1) % 2]});
    }
}

void multigrid_descend(const Solver *solver, int from, int to) {
    for (int depth = from + 1; depth <= to; depth++) {
        restrict_rhs(solver, depth);
    }
}

void multigrid_ascend(const Solver *solver, int from, int to) {
    for (int depth = from - 1; depth >= to; depth--) {
        correct(solver, depth);
    }
}

void multigrid_cycle(const Solver *solver, int depth) {
    const int bottom = solver->workspace.levels.count - 1;
    multigrid_descend(solver, depth, bottom);
    solve_bottom(solver, bottom);
    multigrid_ascend(solver, bottom, depth);
}
