// Sets the velocities that are given: the wind's, and those of moving colliders.
#pragma once

#include "solver/parts.h"

// All air moves with the wind.
void drive_start(const Solver *solver);
// On the colliders, and in the layer of voxels that the wind comes in by.
void drive_step(const Solver *solver);
