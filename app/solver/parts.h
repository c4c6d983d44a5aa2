// The inside of a Solver, for the files of this folder.
#pragma once

#include "solver/passes.h"
#include "solver/solver.h"

struct Solver {
    Device *device;
    const Scene *scene;
    Workspace workspace;
    Passes passes;

    SolverTime time;
    // The largest velocity component in m/s, or negative if it has to be measured.
    double top_speed;
};

static inline const Level *solver_level(const Solver *solver, int depth) {
    return &solver->workspace.levels.at[depth];
}

static inline Operand solids_operand(const Solver *solver, int depth, int halo, int scale) {
    return (Operand){&solver->workspace.at[depth].solids, .halo = halo, .scale = scale};
}
