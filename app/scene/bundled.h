// The scenes that are built into the program, whatever files lie in the current folder.
#pragma once

#include "base/error.h"
#include "scene/scene.h"

typedef struct {
    char name[64];    // as in "plume-200m"
    const char *file; // that name with ".yaml"
    const char *text;
} Bundled;

// In the order of their names. False past the last.
bool bundled_at(size_t index, Bundled *bundled);

// By its name or its file. Both fail with STATUS_BAD_INPUT and list the names that there are.
bool bundled_find(const char *name, Bundled *bundled, Error *error);
// The caller frees the scene either way.
bool bundled_load(const char *name, Scene *scene, Error *error);

typedef struct {
    char text[1024];
} BundledNames;

// Separated by commas.
BundledNames bundled_names(void);
