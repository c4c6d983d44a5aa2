#pragma once

// Seconds on a clock that never steps back, from an arbitrary start.
double clock_seconds(void);
