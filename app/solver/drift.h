// Air that comes in stays near the mean velocity of the air inside, so an even flow passes
// unchanged.
#pragma once

#include "solver/parts.h"

// Measures that mean, and gives it to advection.
bool drift_update(Solver *solver, Error *error);
