// The values of a three-dimensional .npy file as float32 in C order, a few planes at a time.
#pragma once

#include "state/npy_header.h"

typedef struct {
    File file;
    NpyHeader header;
    unsigned char *window; // a run of the file's values, for those that need converting
    uint64_t window_first, window_count;
} NpyReader;

// Fails unless the file is whole and of `shape`. Close the reader whatever the result.
bool npy_open(NpyReader *reader, const char *path, const NpyShape *shape, Error *error);
void npy_close(NpyReader *reader);

// Fails at a value that is not a finite float32. In Fortran order, each call passes over the whole
// file.
bool npy_read_planes(NpyReader *reader, size_t first, size_t count, float *to, Error *error);

// `count` if all are finite.
size_t first_not_finite(const float *values, size_t count);
