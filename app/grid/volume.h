// A stack of z planes in device memory. This folder is the one place that knows about its slabs.
#pragma once

#include "device/kernel.h"
#include "grid/cut.h"

typedef struct {
    Cut cut;
    // Component c of slab s is buffers[c * cut.slabs + s]. They belong to a Store.
    const cl_mem *buffers;
    // In a ring the planes wrap around the slabs, so only the latest of them are there.
    bool is_ring;
} Volume;

// The planes that it holds at once.
int volume_capacity(const Volume *volume);

// All planes of a volume with one component and no margins, as one array on the host.
bool volume_read(const Volume *volume, Device *device, void *to, Error *error);
bool volume_write(const Volume *volume, Device *device, const void *from, Error *error);

// For a pass that touches a small or unknown part of the planes.
#define UNCOUNTED (-1.0F)

// How a pass uses a volume.
typedef struct {
    const Volume *volume;
    int halo;  // planes that it also touches on either side, counted in the volume's own
    int scale; // 1 if the volume's planes are twice as thick as the pass's, -1 if half as thick
    int first_component, more_components;
    // Of the planes' bytes, the share that must be moved, where 0 stands for 1: once.
    float traffic;
} Operand;

// How far a launch that starts at plane `first` can go within three slabs.
int operand_end(const Operand *operand, int first);
// Pushes the slabs for that launch, as VOLUME_ARGUMENTS expects them.
void operand_push(const Operand *operand, int first, Kernel *kernel);
uint64_t operand_bytes(const Operand *operand, int first, int end);
