#include "scene/load.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/sizes.h"
#include "scene/bundled.h"
#include "scene/override.h"
#include "scene/parse.h"
#include "scene/read.h"

static Node *parse_scene(Document *document, const char *name, const void *bytes, size_t length) {
    if (length > SCENE_MAX_BYTES) {
        document_refuse(document, (Place){name, 0}, "a scene file is limited to %s",
                        size_text(SCENE_MAX_BYTES).text);
        return NULL;
    }
    const Place start = {name, 1};
    Node *root = parse_yaml(document, start, bytes, length);
    if (root && root->kind == NODE_NULL) {
        document_refuse(document, start,
                        "the file is empty; a scene needs domain.size and domain.resolution");
        return NULL;
    }
    return root;
}

// Text from a web page has them, and they cause mistakes that cannot be seen.
static void mention_no_break_space(const char *bytes, size_t length, Error *error) {
    const char *found = memmem(bytes, length, "\xC2\xA0", 2);
    const size_t used = strlen(error->message);
    if (found) {
        (void)snprintf(error->message + used, sizeof error->message - used,
                       " (line %zu has a no-break space, which YAML does not take for a space)",
                       lines_before(bytes, (size_t)(found - bytes)) + 1);
    }
}

bool scene_load_text(const char *name, const void *bytes, size_t length,
                     const char *const *overrides, size_t override_count, Scene *scene,
                     Error *error) {
    *scene = scene_defaults();
    Document document = {.error = error};
    Node *root = parse_scene(&document, name, bytes, length);
    bool loaded = root != NULL;
    for (size_t index = 0; loaded && root->kind == NODE_MAPPING && index < override_count;
         index++) {
        loaded = override_apply(&document, root, overrides[index]);
    }
    loaded = loaded && scene_read(&document, root, name, scene);
    document_free(&document);
    if (!loaded) {
        mention_no_break_space(bytes, length, error);
        scene_free(scene);
    }
    return loaded;
}

static bool refuse_unreadable(const char *path, int cause, Error *error) {
    return error_set(error, STATUS_BAD_INPUT, "%s: cannot read the scene: %s%s%s", path,
                     strerror(cause), cause == ENOENT ? "; the bundled scenes are " : "",
                     cause == ENOENT ? bundled_names().text : "");
}

// Reads one byte past the limit at most. Returns 0, or the cause of the failure.
static int read_file(const char *path, char *bytes, size_t *length) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno;
    }
    *length = fread(bytes, 1, SCENE_MAX_BYTES + 1, file);
    const int cause = ferror(file) ? errno : 0;
    (void)fclose(file);
    return cause;
}

bool scene_load(const char *name_or_path, const char *const *overrides, size_t override_count,
                Scene *scene, Error *error) {
    *scene = scene_defaults();
    char *bytes = allocate(SCENE_MAX_BYTES + 1, 1);
    size_t length = 0;
    const int cause = read_file(name_or_path, bytes, &length);
    // A folder of output may well be named after a bundled scene.
    Bundled bundled;
    bool loaded = false;
    if ((cause == ENOENT || cause == EISDIR) && bundled_find(name_or_path, &bundled, &(Error){0})) {
        loaded = scene_load_text(bundled.file, bundled.text, strlen(bundled.text), overrides,
                                 override_count, scene, error);
    } else if (cause) {
        refuse_unreadable(name_or_path, cause, error);
    } else {
        loaded =
            scene_load_text(name_or_path, bytes, length, overrides, override_count, scene, error);
    }
    free(bytes);
    return loaded;
}
