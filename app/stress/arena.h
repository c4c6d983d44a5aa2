// The buffers of the memory test, on the device.
#pragma once

#include "device/kernel.h"
#include "stress/survey.h"

// Told the share of the present job that is done; returns false to end that job early.
typedef bool ArenaWatcher(void *context, double share);

typedef struct {
    Device *device;
    Survey *survey;
    ArenaWatcher *watcher;
    void *context;

    Kernel *write, *check;
    cl_mem *buffers;
    size_t filled; // buffers that the device has delivered
} Arena;

// Builds the kernels; arena_close() follows either way.
bool arena_open(Arena *arena, Device *device, Survey *survey, ArenaWatcher *watcher, void *context,
                Error *error);
void arena_close(Arena *arena);

// Allocates the buffers one by one and writes to each, since drivers find the memory only then.
// Fails with STATUS_NO_ROOM at the first that the device does not deliver.
bool arena_fill(Arena *arena, Error *error);

// Writes a new pattern to all buffers and then checks them all, and does the same with its
// complement. Wrong words go to the survey and are no failure; tallies that make no sense are.
bool arena_pass(Arena *arena, Error *error);
