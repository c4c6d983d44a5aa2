// The lines for people that commands share: a label, and its figures.
#pragma once

#include "cli/session.h"
#include "device/monitor.h"

#define LABEL "%-12s"

typedef struct {
    char text[96];
} Text;

// As in "1.50 GB/s" for the unit " GB/s"; from 1000 on it has more digits.
Text three_digits(double amount, const char *unit);

// As in "393216" or "201M".
Text count_text(double count);

// With three digits, as in "24.1 ms" or "3.20 s"; from two minutes on, as in "1:02:03".
Text time_text(double seconds);

// As in "512 x 512 x 768 = 201M voxels".
Text grid_text(const Scene *scene);

// As in "71 C, 1980 MHz, 312 W", without what the driver does not tell.
Text sensors_text(Sensors sensors);

// Says so if it is a CPU.
void print_device(Session *session);
void print_grid(Session *session, const Scene *scene, const Plan *plan);

// Prints nothing if `driver_bytes` is 0, which means that the driver does not tell.
void print_driver_peak(Session *session, MemoryUse memory, uint64_t driver_bytes);
void print_memory(Session *session, MemoryUse memory, uint64_t voxels, uint64_t driver_bytes);

// These need at least one frame in the log.
void print_frame_times(Session *session, const FrameLog *log, uint64_t voxels);
void print_stages(Session *session, const FrameLog *log, const Solver *solver);
// With each stage's share of `copy_rate`, in bytes a second, unless that is 0.
void print_stage_totals(Session *session, const FrameLog *log, const StageTotal totals[STAGES],
                        double copy_rate);
