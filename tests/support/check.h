// cmocka, and the assertions that it lacks.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/error.h"

#define assert_between(value, low, high)                                                           \
    check_between((value), (low), (high), #value, __FILE__, __LINE__)
#define assert_near(value, expected, margin)                                                       \
    assert_between(value, (expected) - (margin), (expected) + (margin))
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)
// For a call that returns false and fills `error` when it fails.
#define assert_succeeds(call, error) check_succeeded((call), &(error), __FILE__, __LINE__)

void check_between(double value, double low, double high, const char *name, const char *file,
                   int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_succeeded(bool succeeded, const Error *error, const char *file, int line);
