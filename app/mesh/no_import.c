// Stands in for assimp/ in a build without that library.
#include "mesh/import.h"

bool soup_import(const MeshSource *source, Soup *soup, Error *error) {
    *soup = (Soup){0};
    return source_refuse(source, error,
                         "this build reads no meshes; install Assimp (libassimp-dev) and build "
                         "again with -DSMOKESTACK_ASSIMP=ON");
}
