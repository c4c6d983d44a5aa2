// Air that colliders seal in cannot be squeezed or swell, so its equations would have no solution.
// What it cannot hold seeps evenly through the faces of those colliders.
#pragma once

#include "solver/parts.h"

// Whether wind, fire or motion can change the volume of such air.
bool seep_can_be_needed(const Solver *solver);

// After pressure_prepare(), which must then be repeated. The host finds the sealed parts, so this
// takes longer than a step.
bool seep(Solver *solver, Error *error);
