#include "state/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "state/manifest.h"
#include "state/npy_header.h"

static const char top[] = "";
static const char draft[] = "smokestack-draft";
static const char commit[] = "smokestack-commit";

static Path file_in(const Folder *folder, const char *subfolder, int file) {
    char name[32] = "state.json";
    if (file != MANIFEST_FILE) {
        (void)snprintf(name, sizeof name, "%s.npy", field_name((Field)file));
    }
    return path_join(path_join(folder->path, subfolder).text, name);
}

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool cannot_save(const char *path, Error *error) {
    return error_set(error, STATUS_FAILED, "%s: cannot save the state there: %s", path,
                     strerror(errno));
}

static int open_folder(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static bool open_locked(Folder *folder, const char *path, int lock) {
    *folder = (Folder){path, open_folder(path)};
    if (folder->descriptor >= 0) {
        (void)flock(folder->descriptor, lock); // some network file systems have no such locks
    }
    return folder->descriptor >= 0;
}

bool folder_open_to_read(Folder *folder, const char *path, Error *error) {
    return open_locked(folder, path, LOCK_SH) ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s: cannot open it as a folder with a state.json: %s", path, strerror(errno));
}

Path folder_file(const Folder *folder, int file) {
    const Path committed = file_in(folder, commit, file);
    return exists(committed.text) ? committed : file_in(folder, top, file);
}

static bool refuse_to_replace(const char *path, const char *reason, Error *error) {
    return error_set(error, STATUS_FAILED,
                     "%s: saving would overwrite it, and %s; move it, or save to another folder",
                     path, reason);
}

static bool is_input(const Scene *scene, const struct stat *file) {
    for (int field = 0; field < MAX_FIELDS; field++) {
        struct stat input;
        if (scene->initial[field] && stat(scene->initial[field], &input) == 0 &&
            input.st_dev == file->st_dev && input.st_ino == file->st_ino) {
            return true;
        }
    }
    return false;
}

static bool check_replaceable(const Folder *folder, const Scene *scene, Error *error) {
    // A field without its state.json is one that the user has copied here to keep.
    const bool holds_state = manifest_is_ours(folder_file(folder, MANIFEST_FILE).text);
    for (int file = MANIFEST_FILE; file >= 0; file--) {
        const Path path = file_in(folder, top, file);
        struct stat status;
        if (lstat(path.text, &status) != 0 || (file == FIELD_FUEL && !scene_burns(scene))) {
            continue;
        }
        if (is_input(scene, &status)) {
            return refuse_to_replace(path.text, "the scene reads it under 'initial'", error);
        }
        if (!holds_state || !S_ISREG(status.st_mode) ||
            !(file == MANIFEST_FILE ? manifest_is_ours(path.text)
                                    : npy_header_is_ours(path.text))) {
            return refuse_to_replace(path.text, "it is not part of a state that this release saved",
                                     error);
        }
    }
    return true;
}

// Through a link, tidying up would reach the files of another folder.
static bool check_subfolder(const Folder *folder, const char *subfolder, Error *error) {
    const Path path = path_join(folder->path, subfolder);
    struct stat status;
    return lstat(path.text, &status) != 0 || S_ISDIR(status.st_mode) ||
           refuse_to_replace(path.text, "it is not a folder that a save has left", error);
}

// Makes the names in a folder last through a power cut, on file systems that offer it.
static bool flush_folder(const char *path, Error *error) {
    const int descriptor = open_folder(path);
    const bool flushed = (descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL)) ||
                         cannot_save(path, error);
    if (descriptor >= 0) {
        (void)close(descriptor);
    }
    return flushed;
}

static bool move_committed_files(const Folder *folder, Error *error) {
    // Freeing a large file takes seconds. Holding the old ones open puts that off until the last
    // has been replaced, so other programs see a mixed folder only for an instant.
    File replaced[STATE_FILES];
    for (int file = 0; file < STATE_FILES; file++) {
        Error ignored = {0};
        file_open(&replaced[file], file_in(folder, top, file).text, &ignored);
    }
    bool moved = true;
    for (int file = 0; moved && file < STATE_FILES; file++) {
        const Path to = file_in(folder, top, file);
        moved = rename(file_in(folder, commit, file).text, to.text) == 0 || errno == ENOENT ||
                cannot_save(to.text, error);
    }
    for (int file = 0; file < STATE_FILES; file++) {
        file_close(&replaced[file]);
    }
    return moved;
}

static bool finish_commit(const Folder *folder, Error *error) {
    const Path path = path_join(folder->path, commit);
    return !exists(path.text) ||
           (flush_folder(folder->path, error) && move_committed_files(folder, error) &&
            flush_folder(folder->path, error) &&
            (rmdir(path.text) == 0 || cannot_save(path.text, error)));
}

bool folder_open_to_save(Folder *folder, const char *path, const Scene *scene, Error *error) {
    *folder = (Folder){path, -1};
    if (!path_create_folders(path) || !open_locked(folder, path, LOCK_EX)) {
        return cannot_save(path, error);
    }
    if (!check_subfolder(folder, draft, error) || !check_subfolder(folder, commit, error) ||
        !check_replaceable(folder, scene, error) || !finish_commit(folder, error)) {
        return false;
    }
    folder_discard_draft(folder);
    const Path new_draft = path_join(path, draft);
    return mkdir(new_draft.text, 0777) == 0 ||
           cannot_save(errno == EEXIST ? new_draft.text : path, error);
}

Path folder_draft_file(const Folder *folder, int file) {
    return file_in(folder, draft, file);
}

bool folder_commit(const Folder *folder, Error *error) {
    const Path from = path_join(folder->path, draft);
    const Path to = path_join(folder->path, commit);
    return flush_folder(from.text, error) &&
           (rename(from.text, to.text) == 0 || cannot_save(to.text, error)) &&
           finish_commit(folder, error);
}

void folder_discard_draft(const Folder *folder) {
    for (int file = 0; file < STATE_FILES; file++) {
        (void)unlink(file_in(folder, draft, file).text);
    }
    (void)rmdir(path_join(folder->path, draft).text);
}

void folder_close(const Folder *folder) {
    if (folder->descriptor >= 0) {
        (void)close(folder->descriptor);
    }
}
