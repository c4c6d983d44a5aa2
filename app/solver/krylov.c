#include "solver/krylov.h"

#include <math.h>

#include "base/sizes.h"
#include "solver/multigrid.h"

enum { MAX_ITERATIONS = 500, PATIENCE = 50, SUSPICIOUS_ITERATIONS = 10 };

// About what one cycle gains on level 0, so that more would be wasted.
static const double gain_wanted = 30;

static bool run_phase(const Solver *solver, int depth, const Volume *vectors,
                      KrylovConstants constants, Totals *totals, Error *error) {
    const Workspace *workspace = &solver->workspace;
    const Level *level = solver_level(solver, depth);
    const Work work = {.width = LEVEL_PITCH(level) / VECTOR,
                       .rows = level->size[1],
                       .end = level->size[2],
                       .operands = {{.volume = &workspace->at[depth].rhs},
                                    {&workspace->at[depth].solution, .halo = 1},
                                    {.volume = vectors},
                                    solids_operand(solver, depth, 1, 0)},
                       WORK_CONSTANTS(constants)};
    return pass_sum(&solver->passes.krylov, &work, &workspace->partials, totals, error);
}

bool krylov_solve(const Solver *solver, int depth, const Volume *vectors, Effort *effort,
                  Error *error) {
    KrylovConstants constants = {.level = *solver_level(solver, depth), .is_first = true};
    double goal = 0;
    double energy = 1; // of the direction d: d . A d
    Totals totals;
    // In sealed air, round-off leaves a part that no pressure removes, so it goes on only for as
    // long as the residual keeps falling.
    double best = INFINITY;
    for (int iteration = 0, end = PATIENCE; iteration < end; iteration++) {
        if (effort->suspects_seal && iteration == SUSPICIOUS_ITERATIONS) {
            effort->is_stuck = true;
            break;
        }
        multigrid_cycle(solver, depth);
        effort->cycles++;
        constants.phase = KRYLOV_MEASURE;
        if (!run_phase(solver, depth, vectors, constants, &totals, error)) {
            return false;
        }
        goal = constants.is_first ? totals.sums[SUM_R_R] / (gain_wanted * gain_wanted) : goal;
        const double carry = -totals.sums[SUM_Z_A_D] / energy;
        energy = totals.sums[SUM_Z_A_Z] + carry * totals.sums[SUM_Z_A_D];
        if (!(energy > 1e-6 * totals.sums[SUM_Z_A_Z])) {
            effort->is_stuck = effort->suspects_seal;
            break; // nothing is left of the new direction but round-off
        }
        constants.phase = KRYLOV_STEP;
        constants.carry = (float)carry;
        constants.step = (float)(totals.sums[SUM_Z_R] / energy);
        if (!run_phase(solver, depth, vectors, constants, &totals, error)) {
            return false;
        }
        constants.is_first = false;
        if (!(totals.sums[SUM_R_R] > goal)) {
            break;
        }
        if (totals.sums[SUM_R_R] < best / 2) {
            best = totals.sums[SUM_R_R];
            end = int_min(2 * iteration + PATIENCE, MAX_ITERATIONS);
        }
    }
    constants.phase = KRYLOV_DELIVER;
    return run_phase(solver, depth, vectors, constants, &totals, error);
}
