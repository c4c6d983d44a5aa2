#include "output/file.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

bool path_is_standard_output(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

// The static functions here fail with errno set to the cause.
static bool join(char path[PATH_MAX], const char *folder, const char *name) {
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

static void discard(const char *path) {
    const int cause = errno;
    (void)unlink(path);
    errno = cause;
}

static bool is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

// The absolute path, free of links, of a file that need not exist yet.
static bool resolve(const char *path, char resolved[PATH_MAX]) {
    if (realpath(path, resolved)) {
        return true;
    }
    if (errno != ENOENT || path[0] == '\0' || path[strlen(path) - 1] == '/') {
        return false;
    }
    char folder[PATH_MAX];
    char parent[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%s", path);
    const char *slash = strrchr(path, '/');
    return realpath(dirname(folder), parent) && join(resolved, parent, slash ? slash + 1 : path);
}

bool paths_collide(const char *a, const char *b) {
    char full_a[PATH_MAX];
    char full_b[PATH_MAX];
    return !is_special(a) && resolve(a, full_a) && resolve(b, full_b) &&
           strcmp(full_a, full_b) == 0;
}

static bool write_and_close(FILE *stream, bool sync, FileWriter *writer, const void *contents) {
    if (!stream) {
        return false;
    }
    const bool written =
        writer(stream, contents) && fflush(stream) == 0 && (!sync || fsync(fileno(stream)) == 0);
    const int cause = errno;
    const bool closed = fclose(stream) == 0;
    if (!written) {
        errno = cause;
    }
    return written && closed;
}

static bool write_temporary(const char *folder, char path[PATH_MAX], FileWriter *writer,
                            const void *contents) {
    char name[64];
    (void)snprintf(name, sizeof name, ".smokestack-%d.tmp", gettid());
    if (!join(path, folder, name)) {
        return false;
    }
    discard(path); // left by a killed run
    if (write_and_close(fopen(path, "wxe"), true, writer, contents)) {
        return true;
    }
    discard(path);
    return false;
}

// Writes `contents` to a temporary file that could take the place of `path`.
static bool stage(const char *path, char target[PATH_MAX], char temporary[PATH_MAX],
                  FileWriter *writer, const void *contents) {
    if (!resolve(path, target)) {
        return false;
    }
    struct stat existing;
    const bool exists = stat(target, &existing) == 0;
    if (exists && S_ISDIR(existing.st_mode)) {
        errno = EISDIR;
        return false;
    }
    char folder[PATH_MAX];
    memcpy(folder, target, sizeof folder);
    if ((exists && access(target, W_OK) != 0) ||
        !write_temporary(dirname(folder), temporary, writer, contents)) {
        return false;
    }
    if (exists) {
        (void)chmod(temporary, existing.st_mode & ACCESSPERMS);
    }
    return true;
}

static bool replace(const char *path, FileWriter *writer, const void *contents) {
    char target[PATH_MAX];
    char temporary[PATH_MAX];
    if (!stage(path, target, temporary, writer, contents)) {
        return false;
    }
    if (rename(temporary, target) == 0) {
        return true;
    }
    discard(temporary);
    return false;
}

static bool refuse(const char *path, Error *error) {
    return error_set(error, STATUS_FAILED, "cannot write %s: %s",
                     path_is_standard_output(path) ? "to standard output" : path, strerror(errno));
}

bool file_write(const char *path, FileWriter *writer, const void *contents, Error *error) {
    bool written = false;
    if (path_is_standard_output(path)) {
        written = writer(stdout, contents) && fflush(stdout) == 0;
    } else if (is_special(path)) {
        written = write_and_close(fopen(path, "we"), false, writer, contents);
    } else {
        written = replace(path, writer, contents);
    }
    return written || refuse(path, error);
}

// An empty file would also fit on a full disk.
static bool write_one_byte(FILE *stream, const void *contents) {
    (void)contents;
    return fputc('\n', stream) != EOF;
}

bool file_check_writable(const char *path, Error *error) {
    if (path_is_standard_output(path)) {
        return true;
    }
    if (is_special(path)) {
        return access(path, W_OK) == 0 || refuse(path, error);
    }
    char target[PATH_MAX];
    char temporary[PATH_MAX];
    if (!stage(path, target, temporary, write_one_byte, NULL)) {
        return refuse(path, error);
    }
    discard(temporary);
    return true;
}

bool folder_prepare(const char *path, Error *error) {
    char temporary[PATH_MAX];
    if (!path_create_folders(path) || !write_temporary(path, temporary, write_one_byte, NULL)) {
        return error_set(error, STATUS_FAILED, "cannot write in the folder %s: %s", path,
                         strerror(errno));
    }
    discard(temporary);
    return true;
}
