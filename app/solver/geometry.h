// Puts the scene's emitters and colliders on the device, and the colliders on every level's grid.
#pragma once

#include "solver/parts.h"

// As they stand at time 0, into cleared memory.
void geometry_upload(Solver *solver);
// For a step between two times.
void geometry_move(Solver *solver, double from, double to);
