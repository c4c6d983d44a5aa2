// All that a simulation keeps in device memory. Only the fields last from step to step.
#pragma once

#include "grid/pass.h"
#include "grid/store.h"
#include "solver/cast.h"
#include "solver/levels.h"
#include "solver/plan.h"

// Scratch, as three equal banks of buffers. Advection spreads its window over all of them.
typedef struct {
    Volume black;  // one value for each black voxel
    Volume krylov; // the same memory, for the vectors of level 1's conjugate gradients
} Bank;

enum { BANKS = 3 };

typedef struct {
    Volume solids;
    Volume rhs, solution, black; // on the coarse levels; level 0 uses the banks
} LevelVolumes;

typedef struct Workspace {
    Store store;
    Cast cast;
    Levels levels;
    Storage storage;
    int field_pitch, field_margin; // in values

    int field_count;
    Volume fields; // a component for each
    Volume window;
    Bank banks[BANKS];
    // The first buffer of the scratch, which is free between steps. It holds a plane or more.
    cl_mem staging;
    uint64_t staging_bytes;

    LevelVolumes at[MAX_LEVELS];
    cl_mem shapes;
    Partials partials;
} Workspace;

// Allocates through `store`, and so only counts if that has no device.
void workspace_init(Workspace *workspace, Store store, const Scene *scene, Storage storage,
                    bool fp64);
void workspace_free(Workspace *workspace);

// The planes on either side that advection touches when the fastest air crosses `cfl` voxels.
int advection_reach(double cfl);
