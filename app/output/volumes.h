// A solver's fields as a sequence of OpenVDB files, one a frame.
#pragma once

#include "output/vdb.h"
#include "solver/solver.h"

typedef enum { VOLUME_DENSITY, VOLUME_TEMPERATURE, VOLUME_VELOCITY, VOLUME_KINDS } VolumeKind;

// Bit k stands for VolumeKind k.
typedef unsigned VolumeSet;
enum { USUAL_VOLUMES = 1 << VOLUME_DENSITY | 1 << VOLUME_TEMPERATURE };

typedef struct {
    Solver *solver;
    const Scene *scene;
    VdbGrid grids[VOLUME_KINDS];
    size_t count;
} Volumes;

const char *volume_name(VolumeKind kind);

// The solver must hold its first fields.
bool volumes_start(Volumes *volumes, VolumeSet set, Solver *solver, const Scene *scene,
                   Error *error);

// Of the solver's present frame.
bool volumes_write_later(const Volumes *volumes, const char *folder, WriteQueue *queue,
                         Error *error);
