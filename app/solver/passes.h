// The solver's kernels, built for one workspace.
#pragma once

#include "solver/shared.h"
#include "solver/workspace.h"

typedef struct {
    Pass advect, sources, forces, gradient, statistics;
    Pass drift; // only if air can cross the domain
    Pass drive; // only with wind or moving colliders
    Pass sweeps[SWEEP_KINDS];
    Pass restrict_rhs, prolong, bottom, krylov;
    Pass voxelize, count_solids, coarsen; // only with colliders
    Pass describe_cells, seep;            // built on first use
    Pass copy_out, copy_in;               // built on first use
} Passes;

typedef struct {
    char text[512];
} BuildOptions;

// What kernels/solver/fields.cl must be told.
BuildOptions field_options(const Workspace *workspace);

void passes_build(Passes *passes, const Workspace *workspace, const Scene *scene);
const Pass *passes_copy(Passes *passes, const Workspace *workspace, bool inward);
void passes_build_seeping(Passes *passes, const Workspace *workspace);
void passes_free(Passes *passes);
