// Level 1 by flexible conjugate gradients, with a V-cycle as the preconditioner.
//
// Coarser levels lose thin walls and narrow ducts, and a V-cycle alone then converges slowly or not
// at all. Level 1 still has them all, and its vectors are small enough for a spare bank.
#pragma once

#include "solver/parts.h"

// From level 1's right-hand side, which it uses up, to its solution. Adds its V-cycles to `cycles`.
bool krylov_solve(const Solver *solver, const Volume *vectors, int *cycles, Error *error);
