// The first half of a step: advect, decay, emit and apply forces, with no second copy of the
// fields.
//
// Advection reads the fields and writes a window of planes in scratch. The forces follow behind,
// and write the window's planes back once advection has no more need of the old ones.
#pragma once

#include "solver/parts.h"

// The fastest air crosses `cfl` voxels in the step's `seconds`.
void transport(const Solver *solver, double seconds, double cfl);
