#include "base/path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

Path path_join(const char *folder, const char *name) {
    const size_t length = strlen(folder);
    const char *slash = length == 0 || folder[length - 1] == '/' ? "" : "/";
    Path path;
    (void)snprintf(path.text, sizeof path.text, "%s%s%s", folder, slash, name);
    return path;
}

bool path_create_folders(const char *path) {
    Path full = path_join(path, "");
    errno = ENAMETOOLONG;
    bool there = strlen(full.text) < PATH_MAX;
    for (char *end = full.text; there && *end; end++) {
        if (*end == '/' && end != full.text) {
            *end = '\0';
            there = mkdir(full.text, ACCESSPERMS) == 0 || errno == EEXIST;
            *end = '/';
        }
    }
    return there;
}
