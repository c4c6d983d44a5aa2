// Numbers in a scene: decimal, finite and in range, whatever the locale.
#pragma once

#include "scene/document.h"
#include "scene/schema.h"

// One number of `key`, which messages call `path`.
bool number_read(const Document *document, const Node *node, const Key *key, const char *path,
                 double *number);
