// Running `stress` on 3 MiB: the tally buffer, the rest of the first MiB, and two buffers of a MiB.
#pragma once

#include <stdio.h>
#include <string.h>

#include "base/sizes.h"
#include "support/check.h"
#include "support/program.h"

#define STRESS "stress --json report.json --max-memory 3M "
// Too short for the solver to start.
#define ONE_PASS "--duration 0.000001s"

enum { STRESS_BUFFERS = 4, LAUNCHES_IN_A_PASS = 2 + 2 * (2 * STRESS_BUFFERS - 1) };

static inline Outcome stress_with(const char *faults, const char *options) {
    return program_run_faulty(program_folder(), faults, STRESS "%s", options);
}

static inline void check_verdict(const Outcome *run, const char *verdict) {
    assert_string_equal(outcome_text(run, "verdict"), verdict);
    char line[32];
    (void)snprintf(line, sizeof line, "%s after", verdict);
    assert_contains(run->out, line);
    assert_int_equal(outcome_count(run, "unreleased"), 0);
}

static inline void check_fails(const Outcome *run, Status status, const char *cause) {
    assert_reported(*run, (int)status, cause);
    check_verdict(run, "FAIL");
    assert_null(strstr(run->out, "PASS"));
}
