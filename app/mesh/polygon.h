#pragma once

#include "mesh/geometry.h"

// For at least 3 corners. Writes three corners for each of count - 2 triangles, and spoils
// `corners`. A polygon and its flipped copy fall into the same triangles. One that crosses itself
// still leaves no hole.
void polygon_split(Vertex *corners, size_t count, Vertex *triangles);
