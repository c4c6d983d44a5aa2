// The second half of a step: takes the divergence out of the velocity.
#pragma once

#include "solver/parts.h"

typedef struct {
    int cycles;
    // The divergence before, or the least that the tolerance can be asked of, given round-off.
    double reference;
    double residual; // the divergence after, over `reference`
    double top_speed;
} Projection;

// Fails with STATUS_WRONG_RESULT if it does not converge or the velocity is out of range.
bool project(Solver *solver, double seconds, Projection *projection, Error *error);
// Launches its kernels once, whatever the velocity. Failures are kept by the device.
void projection_rehearse(Solver *solver);

// Fails likewise unless `value`, a magnitude of `what`, is one that the fields may hold.
bool check_range(const Solver *solver, const char *what, double value, Error *error);
