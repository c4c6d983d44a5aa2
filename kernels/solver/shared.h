// The solver kernels' constants. Valid as C and as OpenCL C.
#ifndef SOLVER_SHARED_H
#define SOLVER_SHARED_H

#include "grid/shared.h"

// In voxels. A box has no radius; a sphere's `low` and `high` bound all that it can touch.
typedef struct {
    float low[3], high[3];
    float center[3], radius;
    float density, temperature;
} VoxelShape;

typedef struct {
    float voxels_per_speed; // dt / voxel size
    int reach;              // planes on either side that a sample may touch
} AdvectConstants;

// Planes on either side that the forces on a face depend on.
#define FORCES_HALO 3

typedef struct {
    float density_kept, temperature_kept; // the share that outlasts this step
    float buoyancy, confinement;          // times dt
    int emitter_count;
    unsigned seed;
} ForceConstants;

// A box of one field, and its dense copy.
typedef struct {
    Box box;
    int field;
} CopyConstants;

// What a sweep of the pressure smoother is built to do.
#define SWEEP_DIVERGENCE 0 // from the velocity: the right-hand side, and its restriction
#define SWEEP_START 1      // smooths the coarser level's solution
#define SWEEP_CORRECT 2    // smooths the sum of that and this level's
#define SWEEP_SMOOTH 3
#define SWEEP_FINISH 4   // smooths, and writes both colours
#define SWEEP_RESIDUAL 5 // restricts the residual
#define SWEEP_KINDS 6

typedef struct {
    int depth;
    float weight; // of the relaxation
} SweepConstants;

// Sums of squares that the sweeps give.
#define SUM_RESIDUAL 0
#define SUM_UNKNOWNS 1 // the pressure, or for the divergence the velocity

#define KRYLOV_MEASURE 0
#define KRYLOV_STEP 1
#define KRYLOV_DELIVER 2
#define KRYLOV_VECTORS 3

typedef struct {
    int phase;
    int is_first;
    float step, carry; // along the new direction, and of the old one into it
} KrylovConstants;

// With z the preconditioned residual r, and d the last direction.
#define SUM_R_R 0
#define SUM_Z_R 1
#define SUM_Z_A_Z 2
#define SUM_Z_A_D 3

#define SUM_DENSITY 0
#define SUM_DENSITY_HEIGHT 1
#define SUM_SPEED_SQUARED 2
#define SUM_DIVERGENCE_SQUARED 3

// A stored share of a coarse face that no collider blocks.
#define FULLY_OPEN 32768

#endif
