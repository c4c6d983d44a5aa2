// A coarse level by flexible conjugate gradients, with a V-cycle as the preconditioner.
//
// Coarser levels lose thin walls and narrow ducts, and a V-cycle alone then converges slowly or not
// at all. Level 2 is cheap and has most of them. Level 1 has them all, and its vectors are still
// small enough for a spare bank.
#pragma once

#include "solver/parts.h"

// From the level's right-hand side, which it uses up, to its solution. Adds its V-cycles to
// `cycles`.
bool krylov_solve(const Solver *solver, int depth, const Volume *vectors, int *cycles,
                  Error *error);
