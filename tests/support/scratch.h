// Temporary files for tests. They lie in one folder that is removed when the test program exits.
// Returned memory lasts until then too. A failure fails the running test.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The absolute path of a new, empty folder.
const char *scratch_folder(void);

const char *scratch_path(const char *folder, const char *name);

// These three return the file's path.
const char *scratch_write(const char *folder, const char *name, const void *bytes, size_t length);
const char *scratch_write_text(const char *folder, const char *name, const char *text);
const char *scratch_copy(const char *from_path, const char *folder, const char *name);

// Any file's contents, followed by a 0. `length` may be null.
char *scratch_read(const char *path, size_t *length);

bool scratch_exists(const char *path);
bool scratch_same_contents(const char *path, const char *other_path);

// Files and folders directly in `folder`, hidden ones included.
int scratch_count_entries(const char *folder);
