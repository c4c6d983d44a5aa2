// What the stress test tells people and its report as it goes.
#pragma once

#include "cli/card.h"
#include "cli/progress.h"
#include "stress/replay.h"
#include "stress/survey.h"

typedef enum { LOAD_MEMORY, LOAD_SOLVER, LOADS } Load;

// Bytes, or voxel steps, a second.
typedef struct {
    double best, last;
} Speeds;

typedef struct {
    Session *session;
    Card card;
    Progress progress;
    Scene scene;
    Plan plan; // its usable bytes are what the memory test fills

    double duration, start; // seconds; by clock_seconds()
    Survey survey;
    Replay replay;
    Speeds speeds[LOADS];

    bool falls_short; // of the memory that was asked for
    MemoryUse memory;
    uint64_t driver_bytes;
} Stress;

// From here on the verdict is FAIL until the test says otherwise.
void stress_tell_start(Stress *stress);
// At the end of a turn, while the card is still hot.
void stress_tell_speed(Stress *stress, Load load, double speed);
// Turns what the survey holds into the session's failure, unless `failure` has more to say.
void stress_tell_verdict(Stress *stress, const Error *failure);
