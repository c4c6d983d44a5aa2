// A pass is a kernel run over a range of planes, in as many launches as the slabs of its volumes
// need. Work-groups cover tiles of a plane, and march along z through segments of the range.
//
// The kernel's arguments are its volumes, its buffer if it has one, the partial totals if it sums,
// a Span, and its constants if it has any.
#pragma once

#include "grid/shared.h"
#include "grid/volume.h"

enum { PASS_MAX_OPERANDS = 5, PASS_MAX_SEGMENT = 32, TOTALS_BYTES = 40 };

typedef struct {
    const char *path, *name;
    int group;                // work-items wanted; fewer if the device or the kernel has no room
    int local_bytes_per_item; // of local memory
    int side, front, back;    // halo around a tile, in work-items
    int fixed_width;          // of a tile; 0 to fit it to the plane
    int registers;            // the most for a work-item, where a compiler takes such a limit
} PassShape;

typedef struct {
    Device *device;
    PassShape shape;
    Kernel *kernel;
    int group;
} Pass;

// Where the work-groups of a summing pass leave their totals.
typedef struct {
    cl_mem buffer;
    int slots; // at least one for each tile of a plane
    bool fp64;
    // Fixed for a grid, so that sums are added in the same order under any chunking. It is even.
    int segment;
} Partials;

typedef struct {
    double sums[SUM_COUNT];
    float peak; // the largest magnitude, or NaN
    uint32_t checksum;
} Totals;

typedef struct {
    int width, rows;                     // work-items across a plane
    int first, end;                      // planes
    Operand operands[PASS_MAX_OPERANDS]; // those without a volume are left out
    cl_mem buffer;                       // or null
    const void *constants;
    size_t constants_bytes;
} Work;

// A work-item for each voxel of a box's planes.
#define WORK_OVER(box)                                                                             \
    .width = (box).high[0] - (box).low[0], .rows = (box).high[1] - (box).low[1],                   \
    .first = (box).low[2], .end = (box).high[2]
#define WORK_CONSTANTS(value) .constants = &(value), .constants_bytes = sizeof(value)

// Failures are kept by the device.
Pass pass_build(Device *device, const PassShape *shape, const char *options);
void pass_free(Pass *pass);

void pass_run(const Pass *pass, const Work *work);
// As a single work-group, for volumes of three slabs at most.
void pass_run_alone(const Pass *pass, const Work *work);
// Waits for the result.
bool pass_sum(const Pass *pass, const Work *work, const Partials *partials, Totals *totals,
              Error *error);
