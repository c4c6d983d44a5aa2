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
    Swelling swelling; // of the latest step
};

typedef struct {
    double start, end;
    double seconds; // their difference, without its round-off
    double cfl;     // the most voxels that air or a shape crosses along an axis
} Step;

static inline const Level *solver_level(const Solver *solver, int depth) {
    return &solver->workspace.levels.at[depth];
}

static inline Operand fields_operand(const Solver *solver, int halo) {
    const Workspace *workspace = &solver->workspace;
    return (Operand){&workspace->fields, .halo = halo,
                     .more_components = workspace->field_count - 1};
}

static inline Operand velocity_operand(const Solver *solver, int halo, float traffic) {
    return (Operand){&solver->workspace.fields, .halo = halo, .more_components = FIELD_W,
                     .traffic = traffic};
}

// Without fire it has no volume, and a pass leaves it out.
static inline Operand fuel_operand(const Solver *solver, int halo) {
    const Workspace *workspace = &solver->workspace;
    return (Operand){workspace->field_count > FIELD_FUEL ? &workspace->fields : NULL, .halo = halo,
                     .first_component = FIELD_FUEL};
}

static inline Operand solids_operand(const Solver *solver, int depth, int halo, int scale) {
    return (Operand){&solver->workspace.at[depth].solids, .halo = halo, .scale = scale};
}
