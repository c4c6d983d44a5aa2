#pragma once

#include "solver/parts.h"

// Gives the device the emitters, and puts the colliders on every level.
void geometry_upload(const Solver *solver);
