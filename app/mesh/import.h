#pragma once

#include "mesh/geometry.h"
#include "mesh/source.h"

// Triangles that share nothing. None has two corners in one place.
typedef struct {
    Triple *corners; // three for each, as the bits of a Vertex that is finite and has no -0
    size_t triangle_count;
} Soup;

// The caller frees `corners`, also after a failure.
bool soup_import(const MeshSource *source, Soup *soup, Error *error);
