// What the fuzz targets share.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "support/scratch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds, const char *what) {
    if (!holds) {
        (void)fprintf(stderr, "does not hold: %s\n", what);
        abort();
    }
}

// A reader either succeeds without a word, or refuses its input and says why.
static inline void require_clean_result(bool succeeded, const Error *error) {
    require(error->status == (succeeded ? STATUS_OK : STATUS_BAD_INPUT), "the status fits");
    require(succeeded == (error->message[0] == '\0'), "a refusal has a message");
}

// Returns the path. A file that is written over, not removed first, would wait for the disk.
static inline const char *write_input(const char *folder, const char *name, const uint8_t *data,
                                      size_t size) {
    (void)remove(scratch_path(folder, name));
    return scratch_write(folder, name, data, size);
}
