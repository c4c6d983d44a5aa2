// Whole reads and writes at 64-bit offsets, with errors that name the file.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/path.h"

typedef struct {
    Path path;
    int descriptor; // -1 unless open
    uint64_t bytes; // its size when opened, or what has been written
} File;

// Reading fails with STATUS_BAD_INPUT.
bool file_open(File *file, const char *path, Error *error);
bool file_read(const File *file, uint64_t offset, size_t bytes, void *to, Error *error);

// Writing fails with STATUS_FAILED. The file must not exist.
bool file_create(File *file, const char *path, Error *error);
bool file_append(File *file, const void *from, size_t bytes, Error *error);
// Waits until all of it is on the disk.
bool file_flush(const File *file, Error *error);

// Also safe after a failure to open or create.
void file_close(File *file);
