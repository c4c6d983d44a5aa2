// Writing files so that a reader finds the previous contents or the whole of the new ones.
// Failures have STATUS_FAILED and name the path.
#pragma once

#include <stdio.h>

#include "base/error.h"

// Returns false, with errno set, if it could not write everything.
typedef bool FileWriter(FILE *stream, const void *contents);

// Symbolic links are followed, and devices and pipes are written to directly. "-" is standard
// output. Safe on any thread.
bool file_write(const char *path, FileWriter *writer, const void *contents, Error *error);

// Whether file_write() could succeed now. Changes nothing.
bool file_check_writable(const char *path, Error *error);

// Creates the folder and its parents if need be, and checks that files can be written in it.
bool folder_prepare(const char *path, Error *error);

// Whether two paths lead to the same regular file, or would once it is written.
bool paths_collide(const char *a, const char *b);

bool path_is_standard_output(const char *path);
