#include "support/scratch.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "support/check.h"

typedef struct Block {
    struct Block *next;
    char bytes[];
} Block;

static Block *blocks;
static const char *root;
static pid_t root_owner;

static char *keep(size_t bytes) {
    Block *block = allocate(1, sizeof *block + bytes);
    block->next = blocks;
    blocks = block;
    return block->bytes;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    (void)remove(path);
    return 0;
}

static void remove_root(void) {
    if (getpid() == root_owner) { // a forked child leaves the files to its parent
        (void)nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
}

static char *join(const char *folder, const char *name) {
    const size_t bytes = strlen(folder) + strlen(name) + 2;
    char *path = keep(bytes);
    (void)snprintf(path, bytes, "%s/%s", folder, name);
    return path;
}

static const char *new_folder(const char *parent) {
    const char *folder = mkdtemp(join(parent, "smokestack-XXXXXX"));
    assert_non_null(folder);
    return folder;
}

const char *scratch_folder(void) {
    if (!root) {
        const char *parent = getenv("TMPDIR");
        root = new_folder(parent && parent[0] == '/' ? parent : "/tmp");
        root_owner = getpid();
        assert_int_equal(atexit(remove_root), 0);
    }
    return new_folder(root);
}

const char *scratch_path(const char *folder, const char *name) {
    return join(folder, name);
}

const char *scratch_write(const char *folder, const char *name, const void *bytes, size_t length) {
    const char *path = join(folder, name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_write_text(const char *folder, const char *name, const char *text) {
    return scratch_write(folder, name, text, strlen(text));
}

const char *scratch_copy(const char *from_path, const char *folder, const char *name) {
    size_t length = 0;
    const char *bytes = scratch_read(from_path, &length);
    return scratch_write(folder, name, bytes, length);
}

char *scratch_read(const char *path, size_t *length) {
    struct stat status;
    if (stat(path, &status) != 0) {
        fail_msg("%s is missing", path);
    }
    const size_t bytes = (size_t)status.st_size;
    char *contents = keep(bytes + 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(contents, 1, bytes, file), bytes);
    assert_int_equal(fclose(file), 0);
    if (length) {
        *length = bytes;
    }
    return contents;
}

bool scratch_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool scratch_same_contents(const char *path, const char *other_path) {
    size_t length = 0;
    size_t other_length = 0;
    const char *contents = scratch_read(path, &length);
    const char *other_contents = scratch_read(other_path, &other_length);
    return length == other_length && memcmp(contents, other_contents, length) == 0;
}

int scratch_count_entries(const char *folder) {
    DIR *entries = opendir(folder);
    assert_non_null(entries);
    int count = 0;
    while (entries && readdir(entries)) {
        count++;
    }
    assert_true(entries && closedir(entries) == 0);
    return count - 2; // "." and ".."
}
