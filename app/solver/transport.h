// The first half of a step: advection and decay, then burning, emitters and forces.
//
// There is no second copy of the fields. Advection writes planes into a window, and the forces
// write them back once no later plane samples their old values.
#pragma once

#include "solver/parts.h"

void transport(const Solver *solver, Step step);
