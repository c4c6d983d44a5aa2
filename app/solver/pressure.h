// Solves the pressure equation on the voxels: two-grid cycles, with levels 1 and up as the coarse
// solver. It starts from 0, so nothing is kept between steps.
#pragma once

#include "solver/krylov.h"

// L2 norms, in m/s.
typedef struct {
    double divergence, velocity;
    double top_speed;
    double mean_surplus; // of the divergence in a closed domain, where no pressure can change it
} Measure;

typedef struct {
    const Volume *black;
    // The divergence that applying this pressure will leave, with an allowance for round-off.
    double divergence;
} Pressure;

// Measures the velocity, and sets up the equation for it.
bool pressure_prepare(const Solver *solver, Measure *measure, Error *error);

// Cycles until the divergence is within `target` or no longer falls. If it is stuck, there is no
// pressure.
bool pressure_solve(const Solver *solver, const Measure *measure, double target, Pressure *pressure,
                    Effort *effort, Error *error);
