// From a scene's tree to a Scene, by the tables of schema.c.
#pragma once

#include "scene/document.h"
#include "scene/scene.h"

// `scene` holds the defaults, and must be freed whatever the result. Files are relative to the
// folder of `scene_path`.
bool scene_read(Document *document, const Node *root, const char *scene_path, Scene *scene);
