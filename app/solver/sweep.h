// Launches kernels/solver/sweep.cl, whose kinds take different volumes.
#pragma once

#include "solver/parts.h"

typedef struct {
    int depth, kind;
    float weight;
    const Volume *rhs, *black, *result; // those that the kind uses
} Sweep;

void sweep_run(const Solver *solver, Sweep sweep);
// For the kinds that restrict, which also sum.
bool sweep_sum(const Solver *solver, Sweep sweep, Totals *totals, Error *error);
