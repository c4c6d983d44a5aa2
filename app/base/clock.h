#pragma once

#include <time.h>

// In seconds.
double clock_read(clockid_t clock);

// Seconds on a clock that never steps back, from an arbitrary start.
double clock_seconds(void);
