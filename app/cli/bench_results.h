// What the benchmark tells people and its report as it goes.
#pragma once

#include "bench/trial.h"
#include "cli/session.h"
#include "device/monitor.h"

typedef struct {
    Session *session;
    const Suite *suite;
    Settings filling;    // for the largest grid
    double copy_rate;    // bytes a second
    uint64_t peak_bytes; // of everything so far
    Trial trials[MAX_CASES];
} Bench;

void bench_begin_report(Bench *bench);
// Once the first case is planned.
void bench_tell_suite(Bench *bench);
void bench_tell_copy_rate(Bench *bench, MemoryUse memory);
void bench_tell_left_out(Bench *bench, const Trial *trial);
// Also of one that failed or was interrupted, whose frames go to the report and the table only.
void bench_tell_trial(Bench *bench, const Trial *trial, Sensors sensors);
void bench_tell_score(Bench *bench);
