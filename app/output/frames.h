// The results of a run's frames, as JSON and as CSV with the same names.
#pragma once

#include <jansson.h>

#include "solver/solver.h"

typedef struct {
    FrameResult *results;
    size_t count, capacity;
} FrameLog;

// Seconds per frame; all NaN if there are no frames.
typedef struct {
    double mean, median, p95, max;
} FrameTimes;

void frame_log_add(FrameLog *log, const FrameResult *result);
void frame_log_free(FrameLog *log);

FrameTimes frame_log_times(const FrameLog *log);

// Sets "seconds_per_frame" and "frames".
void frame_log_report(const FrameLog *log, json_t *report);

bool frame_log_write_csv(const FrameLog *log, const char *path, Error *error);
