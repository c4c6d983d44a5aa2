#include "state/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_read(const File *file, const char *cause, Error *error) {
    return error_set(error, STATUS_BAD_INPUT, "%s: cannot read it: %s", file->path.text, cause);
}

static bool cannot_write(const File *file, Error *error) {
    return error_set(error, STATUS_FAILED, "%s: cannot write it: %s", file->path.text,
                     strerror(errno));
}

bool file_open(File *file, const char *path, Error *error) {
    *file = (File){.path = path_join("", path)};
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a pipe must not hang it
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0) {
        cannot_read(file, strerror(errno), error);
    } else if (!S_ISREG(status.st_mode)) {
        cannot_read(file, "it is not a plain file", error);
    } else {
        file->bytes = (uint64_t)status.st_size;
        return true;
    }
    file_close(file);
    return false;
}

bool file_read(const File *file, uint64_t offset, size_t bytes, void *to, Error *error) {
    for (size_t done = 0; done < bytes;) {
        const ssize_t count =
            pread(file->descriptor, (char *)to + done, bytes - done, (off_t)(offset + done));
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            return cannot_read(file, count == 0 ? "it is cut short" : strerror(errno), error);
        }
    }
    return true;
}

bool file_create(File *file, const char *path, Error *error) {
    *file = (File){.path = path_join("", path)};
    file->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file->descriptor >= 0 || cannot_write(file, error);
}

bool file_append(File *file, const void *from, size_t bytes, Error *error) {
    for (size_t done = 0; done < bytes;) {
        const ssize_t count = write(file->descriptor, (const char *)from + done, bytes - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            return cannot_write(file, error);
        }
    }
    // Only a hint: the disk works while the next part is made, and file_flush() has less to do.
    (void)sync_file_range(file->descriptor, (off_t)file->bytes, (off_t)bytes,
                          SYNC_FILE_RANGE_WRITE);
    file->bytes += bytes;
    return true;
}

bool file_flush(const File *file, Error *error) {
    return fsync(file->descriptor) == 0 || cannot_write(file, error);
}

void file_close(File *file) {
    if (file->descriptor >= 0) {
        (void)close(file->descriptor);
    }
    file->descriptor = -1;
}
