#pragma once

#include "bench/suite.h"
#include "cli/session.h"

// What `smokestack bench` does, with any suite.
void bench_execute(Session *session, const Suite *suite);
