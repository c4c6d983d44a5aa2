// Assimp hangs on some cut files, takes others for whole, and misreads some sound ones. So each of
// these refuses a file that is broken, and leaves the rest in a form that Assimp reads right.
#pragma once

#include "mesh/source.h"

bool obj_screen(MeshSource *source, Error *error);
bool ply_screen(MeshSource *source, Error *error);
bool stl_screen(MeshSource *source, Error *error);
