// The solver kernels' constants. Valid as C and as OpenCL C.
#ifndef SOLVER_SHARED_H
#define SOLVER_SHARED_H

#include "grid/shared.h"
#include "solver/shapes.h"

// One grid of the multigrid hierarchy. Level 0 is the voxels; each further one has cells twice as
// wide, but for the last along an axis, which ends where the domain does.
typedef struct {
    int size[3];
    float extent[3]; // of the domain, in cells
    int open_sides;  // bit 2 * axis for the lower side, the next for the upper
    // Every cell with a blocked face, in whole vectors along x and whole pairs along y and z.
    Box near_solids;
} Level;

#define LEVEL_PITCH(level) (((level)->size[0] + VECTOR - 1) & -VECTOR)
#define LEVEL_ROWS(level) (((level)->size[1] + 1) & -2)
// Colliders are stored for this much more than Level.near_solids, so stencils need no checks.
#define SOLIDS_GUARD(axis) ((axis) == 0 ? VECTOR : 2)

typedef struct {
    Level finer, coarser;
    int finer_depth;
} LevelPair;

typedef struct {
    LevelPair levels;
    int adds; // to what the finer level holds
} ProlongConstants;

typedef struct {
    float voxels_per_speed;               // dt / voxel size
    float cfl;                            // the most voxels that anything crosses along an axis
    float density_kept, temperature_kept; // the share that outlasts this step
} AdvectConstants;

typedef struct {
    Box box;
    int first_emitter;            // among the shapes
    float fuel_burnt, heat, soot; // the share that burns in this step; per unit burnt
    VoxelNoise turbulence;        // its amount is a change of velocity
} SourceConstants;

// With fewer than two sides for air to pass, its mean velocity is 0.
#define CAN_DRIFT(sides) (((sides) & ((sides)-1)) != 0)
// That mean is taken over rows this far apart, in all planes.
#define DRIFT_ROW_STRIDE(rows) (((rows) + 31) / 32)

// The planes on either side that advection touches, from the voxels that air crosses, rounded up.
#define ADVECTION_REACH(voxels) (((voxels) > 1 ? (voxels) : 1) + 1)

// Planes on either side that the forces on a face depend on.
#define FORCES_HALO 3

typedef struct {
    float buoyancy, confinement; // times dt
    unsigned seed;
} ForceConstants;

typedef struct {
    Box box;
    float wind[3];
    int blows; // in all of the box's air
} DriveConstants;

// The divergence that the projection leaves in the air, in m/s.
typedef struct {
    float per_fuel, everywhere;
} Swelling;

// A box of one field, and its dense copy.
typedef struct {
    Box box;
    int field;
} CopyConstants;

// What a sweep of the pressure smoother is built to do.
#define SWEEP_DIVERGENCE 0 // from the velocity: the right-hand side, and its restriction
#define SWEEP_SMOOTH 1
#define SWEEP_RESIDUAL 2 // restricts the residual
#define SWEEP_COARSE 3   // smooths a coarse level
#define SWEEP_FINISH 4   // likewise, and writes both colours
#define SWEEP_KINDS 5

typedef struct {
    Level level;
    float weight; // of the relaxation
} SweepConstants;

// The last level is solved by one work-group, in local memory.
#define BOTTOM_CELLS 768
#define BOTTOM_SIDE 16

typedef struct {
    Level level;
    int sweeps;
    float weight;
} BottomConstants;

// Sums of squares that the sweeps give.
#define SUM_RESIDUAL 0
#define SUM_UNKNOWNS 1 // the pressure, or for the divergence the velocity
// Plain sums over the air, from SWEEP_DIVERGENCE in a scene that swells.
#define SUM_RHS 2
#define SUM_AIR 3

#define KRYLOV_MEASURE 0
#define KRYLOV_STEP 1
#define KRYLOV_DELIVER 2
#define KRYLOV_VECTORS 3

typedef struct {
    Level level;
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

// What a cell of level 1 tells of its air. Bit `axis` is set if it joins the cell before it.
#define CELL_IS_OPEN 8U    // to the outside
#define CELL_FACES_SHIFT 4 // the rest counts its faces on colliders

// For a vector of voxels: a byte that marks the solid ones, and a nibble for each that counts its
// solid neighbours.
#define SOLID_VECTOR_BYTES 5
// Rounded so that the nibbles of every plane are aligned.
#define SOLID_VECTORS(count) (((count) + 3) >> 2 << 2)

// A stored share of a coarse face that no collider blocks.
#define FULLY_OPEN 32768

#endif
