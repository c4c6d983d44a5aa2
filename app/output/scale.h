// The values that a run can be expected to reach. Pictures fix their scales by these, so that they
// do not flicker. The solver must hold its first fields.
#pragma once

#include "solver/solver.h"

// It holds 0.
typedef struct {
    double low, high;
} Scale;

// Of the density or the temperature.
bool scale_of_field(Scale *scale, Solver *solver, const Scene *scene, Field field, Error *error);
// Of the velocity's components.
bool scale_of_flow(Scale *scale, Solver *solver, const Scene *scene, Error *error);
