#pragma once

#include <limits.h>
#include <stdbool.h>

// Longer than any valid path, so one that was cut short fails when it is used.
typedef struct {
    char text[PATH_MAX + 1];
} Path;

Path path_join(const char *folder, const char *name);

// Creates a folder and its parents, unless they exist. Fails with errno set to the cause.
bool path_create_folders(const char *path);
