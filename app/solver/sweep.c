#include "solver/sweep.h"

// The volumes in the order of the kernel's arguments.
static Work sweep_work(const Solver *solver, const Sweep *sweep, const SweepConstants *constants) {
    const Workspace *workspace = &solver->workspace;
    const Level *level = solver_level(solver, sweep->depth);
    const LevelVolumes *coarser = &workspace->at[sweep->depth] + 1;
    const int kind = sweep->kind;
    Work work = {.width = LEVEL_PITCH(level) / VECTOR,
                 .rows = LEVEL_ROWS(level) / 2,
                 .end = level->size[2],
                 WORK_CONSTANTS(*constants)};
    Operand *next = work.operands;
    if (kind == SWEEP_DIVERGENCE) {
        *next++ = velocity_operand(solver, 2, 1);
        *next++ = fuel_operand(solver, 1);
        work.constants = &solver->swelling;
        work.constants_bytes = sizeof solver->swelling;
    } else {
        *next++ = (Operand){sweep->rhs, .halo = 1};
        *next++ = (Operand){sweep->black, .halo = 2};
    }
    if (kind != SWEEP_RESIDUAL) {
        *next++ = (Operand){.volume = sweep->result};
    }
    if (kind == SWEEP_DIVERGENCE || kind == SWEEP_RESIDUAL) {
        *next++ = (Operand){&coarser->rhs, .scale = 1};
    }
    *next = solids_operand(solver, sweep->depth, 2, 0);
    return work;
}

void sweep_run(const Solver *solver, Sweep sweep) {
    const SweepConstants constants = {*solver_level(solver, sweep.depth), sweep.weight};
    const Work work = sweep_work(solver, &sweep, &constants);
    pass_run(&solver->passes.sweeps[sweep.kind], &work);
}

bool sweep_sum(const Solver *solver, Sweep sweep, Totals *totals, Error *error) {
    const SweepConstants constants = {*solver_level(solver, sweep.depth), sweep.weight};
    const Work work = sweep_work(solver, &sweep, &constants);
    return pass_sum(&solver->passes.sweeps[sweep.kind], &work, &solver->workspace.partials, totals,
                    error);
}
