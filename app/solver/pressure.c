#include "solver/pressure.h"

#include <float.h>
#include <math.h>

#include "base/sizes.h"
#include "solver/krylov.h"
#include "solver/multigrid.h"
#include "solver/sweep.h"

enum { RHS_BANK, FIRST_PRESSURE_BANK, MAX_CYCLES = 60 };

// The divergence that rounding leaves, per unit of the norm of what is rounded.
static const double pressure_noise = 2.5 * FLT_EPSILON;
static const double velocity_noise = 1.25 * FLT_EPSILON;
static const double stalled_gain = 1.02;

// Sweeps cannot work in place, so the pressure moves between two banks.
typedef struct {
    const Bank *current, *spare;
    bool is_zero;
} Iterate;

bool pressure_prepare(const Solver *solver, Measure *measure, Error *error) {
    const Sweep sweep = {.kind = SWEEP_DIVERGENCE,
                         .result = &solver->workspace.banks[RHS_BANK].black};
    Totals totals;
    device_use_account(solver->device, STAGE_DIVERGENCE);
    const bool ok = sweep_sum(solver, sweep, &totals, error);
    const double *sums = totals.sums;
    *measure = (Measure){.divergence = sqrt(sums[SUM_RESIDUAL]),
                         .velocity = sqrt(sums[SUM_UNKNOWNS]),
                         .top_speed = totals.peak,
                         .mean_surplus = sums[SUM_AIR] > 0 ? -sums[SUM_RHS] / sums[SUM_AIR] : 0};
    return ok;
}

static Sweep fine_sweep(const Solver *solver, const Iterate *iterate, int kind, float weight) {
    return (Sweep){.kind = kind,
                   .weight = weight,
                   .rhs = &solver->workspace.banks[RHS_BANK].black,
                   .black = &iterate->current->black,
                   .result = &iterate->spare->black};
}

// Adds level 1's solution and smooths. The residual is left as level 1's next right-hand side.
static bool correct(const Solver *solver, Iterate *iterate, int sweeps, Totals *totals,
                    Error *error) {
    device_use_account(solver->device, STAGE_SMOOTH);
    multigrid_prolong(solver, 0, &iterate->current->black, !iterate->is_zero);
    for (int i = 0; i < sweeps; i++) {
        sweep_run(solver,
                  fine_sweep(solver, iterate, SWEEP_SMOOTH, smoothing_weight(0, i, sweeps)));
        *iterate = (Iterate){.current = iterate->spare, .spare = iterate->current};
    }
    return sweep_sum(solver, fine_sweep(solver, iterate, SWEEP_RESIDUAL, 0), totals, error);
}

// The fewest that gain what is wanted, in one cycle or else in two.
static int sweeps_for(double gain_wanted) {
    const double gain = gain_wanted > 200 ? sqrt(gain_wanted) : gain_wanted;
    return 1 + (gain >= 3) + (gain >= 12) + (gain >= 32);
}

// After a slow cycle, conjugate gradients take over level 2, which costs little, and then level 1.
static int next_krylov_depth(const Solver *solver, int depth, int sweeps, double gain) {
    if (depth == 0 && gain < 2.5 * sweeps) {
        return int_min(2, solver->workspace.levels.count - 1);
    }
    return depth > 0 && gain < fmin(1.5 * sweeps, 4) ? 1 : depth;
}

// Level 1, by a V-cycle or with conjugate gradients on the level at `krylov_depth`, if that is not
// 0.
static bool solve_coarse(const Solver *solver, int krylov_depth, const Bank *spare, Effort *effort,
                         Error *error) {
    device_use_account(solver->device, STAGE_COARSE);
    if (krylov_depth == 0) {
        multigrid_cycle(solver, 1);
        effort->cycles++;
        return true;
    }
    multigrid_descend(solver, 1, krylov_depth);
    const bool ok = krylov_solve(solver, krylov_depth, &spare->krylov, effort, error);
    multigrid_ascend(solver, krylov_depth, 1);
    return ok;
}

bool pressure_solve(const Solver *solver, const Measure *measure, double target, Pressure *pressure,
                    Effort *effort, Error *error) {
    const Bank *banks = &solver->workspace.banks[FIRST_PRESSURE_BANK];
    Iterate iterate = {&banks[0], &banks[1], .is_zero = true};
    double residual = measure->divergence;
    int krylov_depth = 0;
    for (int cycle = 0; cycle < MAX_CYCLES; cycle++) {
        if (!solve_coarse(solver, krylov_depth, iterate.spare, effort, error)) {
            return false;
        }
        if (effort->is_stuck) {
            break;
        }
        const int sweeps = sweeps_for(residual / target);
        Totals totals;
        if (!correct(solver, &iterate, sweeps, &totals, error)) {
            return false;
        }
        const double gain = residual / sqrt(totals.sums[SUM_RESIDUAL]);
        residual = sqrt(totals.sums[SUM_RESIDUAL]);
        const double noise = hypot(pressure_noise * sqrt(totals.sums[SUM_UNKNOWNS]),
                                   velocity_noise * measure->velocity);
        *pressure = (Pressure){&iterate.current->black, hypot(residual, noise)};
        const bool at_round_off = residual < 3 * noise && (noise > 0.9 * target || gain < 1.3);
        if (!(pressure->divergence > target) || at_round_off ||
            (krylov_depth == 1 && gain < stalled_gain && residual < 100 * noise)) {
            break;
        }
        krylov_depth = next_krylov_depth(solver, krylov_depth, sweeps, gain);
    }
    return true;
}
