#include "support/check.h"

#include <string.h>

void check_between(double value, double low, double high, const char *name, const char *file,
                   int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, outside %.9g to %.9g\n", name, value, low, high);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" is missing from:\n%s\n", part, text);
        _fail(file, line);
    }
}

void check_succeeded(bool succeeded, const Error *error, const char *file, int line) {
    if (!succeeded) {
        print_error("status %d: %s\n", error->status, error->message);
        _fail(file, line);
    }
}
