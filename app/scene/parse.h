// From YAML text to a tree, with aliases and merge keys resolved.
#pragma once

#include "scene/document.h"

// `start` is the place of the first byte. An empty text gives a NODE_NULL, and a mistake null.
Node *parse_yaml(Document *document, Place start, const void *bytes, size_t length);

size_t lines_before(const char *bytes, size_t offset);
