#include "base/resource.h"

#include <string.h>

const char *resource_text(const char *path) {
    for (const Resource *resource = resources; resource->path; resource++) {
        if (strcmp(resource->path, path) == 0) {
            return resource->text;
        }
    }
    return NULL;
}
