#pragma once

#include "solver/parts.h"

// Sums over the stored fields, as kernels/solver/shared.h names them, their peak and checksum.
bool statistics_measure(const Solver *solver, Totals *totals, Error *error);
