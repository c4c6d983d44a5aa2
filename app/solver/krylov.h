// A coarse level by flexible conjugate gradients, with a V-cycle as the preconditioner.
//
// Coarser levels lose thin walls and narrow ducts, and a V-cycle alone then converges slowly or not
// at all. Level 2 is cheap and has most of them. Level 1 has them all, and its vectors are still
// small enough for a spare bank.
#pragma once

#include "solver/parts.h"

// What a pressure solve has spent.
typedef struct {
    int cycles;
    // Sealed air may have no solution. If it is suspected, slow progress ends the solve as stuck.
    bool suspects_seal, is_stuck;
} Effort;

// From the level's right-hand side, which it uses up, to its solution.
bool krylov_solve(const Solver *solver, int depth, const Volume *vectors, Effort *effort,
                  Error *error);
