#include "state/npy_header.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/sizes.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "floats are written as they lie");

enum { MAGIC_BYTES = 6, LONGEST_PREFIX = 12, MAX_DICTIONARY_BYTES = 65535 };
static const char magic[MAGIC_BYTES + 1] = "\x93NUMPY";

NpyShapeText npy_shape_text(const NpyShape *shape) {
    NpyShapeText result = {"("};
    size_t used = 1;
    for (int axis = 0; axis < shape->dimensions; axis++) {
        used += (size_t)snprintf(result.text + used, sizeof result.text - used, "%s%" PRIu64,
                                 axis ? ", " : "", shape->counts[axis]);
    }
    (void)snprintf(result.text + used, sizeof result.text - used, "%s)",
                   shape->dimensions == 1 ? "," : "");
    return result;
}

uint64_t npy_shape_values(const NpyShape *shape) {
    uint64_t values = 1;
    for (int axis = 0; axis < shape->dimensions; axis++) {
        values = size_multiply(values, shape->counts[axis]);
    }
    return values;
}

// Each take function skips blanks, and moves `*at` past what it has matched.
static bool take(const char **at, const char *token) {
    *at += strspn(*at, " \t\r\n");
    const bool matches = strncmp(*at, token, strlen(token)) == 0;
    *at += matches ? strlen(token) : 0;
    return matches;
}

typedef struct {
    char text[32];
} Word;

static bool take_string(const char **at, Word *word) {
    if (!take(at, "'") && !take(at, "\"")) {
        return false;
    }
    const char *end = strchr(*at, (*at)[-1]);
    if (!end) {
        return false;
    }
    (void)snprintf(word->text, sizeof word->text, "%.*s", (int)(end - *at), *at);
    *at = end + 1;
    return true;
}

static bool take_shape(const char **at, NpyShape *shape) {
    if (!take(at, "(")) {
        return false;
    }
    shape->dimensions = 0;
    while (!take(at, ")")) {
        if (shape->dimensions == NPY_MAX_DIMENSIONS || !isdigit((unsigned char)**at)) {
            return false;
        }
        char *end = NULL;
        shape->counts[shape->dimensions++] = strtoull(*at, &end, 10);
        *at = end + (*end == 'L'); // Python 2's long integers
        if (!take(at, ",")) {
            return take(at, ")");
        }
    }
    return true;
}

static bool parse_dictionary(const char *at, NpyHeader *header, Word *type) {
    bool has_type = false;
    bool has_order = false;
    bool has_shape = false;
    bool more = take(&at, "{");
    Word key;
    while (more && take_string(&at, &key)) {
        bool taken = take(&at, ":");
        if (strcmp(key.text, "descr") == 0) {
            taken = has_type = taken && take_string(&at, type);
        } else if (strcmp(key.text, "fortran_order") == 0) {
            header->fortran_order = take(&at, "True");
            taken = has_order = taken && (header->fortran_order || take(&at, "False"));
        } else {
            taken = has_shape =
                taken && strcmp(key.text, "shape") == 0 && take_shape(&at, &header->shape);
        }
        if (!taken) {
            return false;
        }
        more = take(&at, ",");
    }
    return has_type && has_order && has_shape && take(&at, "}") && take(&at, "") && !*at;
}

static bool parse_type(const char *type, NpyHeader *header) {
    if (strlen(type) != 3 || !strchr("<>=", type[0]) || type[1] != 'f' || !strchr("248", type[2])) {
        return false;
    }
    header->big_endian = type[0] == '>';
    header->value_bytes = (size_t)(type[2] - '0');
    return true;
}

// The magic, the version and the dictionary's length.
static bool read_prefix(const File *file, size_t *start, size_t *length, Error *error) {
    const char *path = file->path.text;
    unsigned char prefix[LONGEST_PREFIX];
    if (!file_read(file, 0, sizeof prefix, prefix, error)) {
        return false;
    }
    if (memcmp(prefix, magic, MAGIC_BYTES) != 0) {
        return error_set(error, STATUS_BAD_INPUT, "%s: %s; write it with numpy.save", path,
                         memcmp(prefix, "PK", 2) == 0 ? "this is an .npz archive, not one array"
                                                      : "this is not a NumPy .npy file");
    }
    if (prefix[6] < 1 || prefix[6] > 3 || prefix[7] != 0) {
        return error_set(error, STATUS_BAD_INPUT,
                         "%s: .npy format version %d.%d is unknown; 1.0 to 3.0 are read", path,
                         prefix[6], prefix[7]);
    }
    *start = prefix[6] == 1 ? 10 : 12;
    *length = 0;
    for (size_t index = *start; index-- > 8;) {
        *length = *length << 8 | prefix[index];
    }
    return *length <= MAX_DICTIONARY_BYTES ||
           error_set(error, STATUS_BAD_INPUT, "%s: the header has %zu bytes; the limit is %d", path,
                     *length, MAX_DICTIONARY_BYTES);
}

bool npy_header_read(const File *file, NpyHeader *header, Error *error) {
    size_t start = 0;
    size_t length = 0;
    char dictionary[MAX_DICTIONARY_BYTES + 1];
    if (!read_prefix(file, &start, &length, error) ||
        !file_read(file, start, length, dictionary, error)) {
        return false;
    }
    dictionary[length] = '\0';
    *header = (NpyHeader){.data_offset = start + length};
    Word type = {""};
    if (!parse_dictionary(dictionary, header, &type)) {
        return error_set(error, STATUS_BAD_INPUT,
                         "%s: the header is damaged, or is not that of a plain array",
                         file->path.text);
    }
    return parse_type(type.text, header) ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s: the values are of type '%s', not float16, float32 or float64; convert "
                     "them with .astype('float32')",
                     file->path.text, type.text);
}

static void format_header(const NpyShape *shape, char header[NPY_WRITTEN_HEADER_BYTES + 1]) {
    enum { LENGTH = NPY_WRITTEN_HEADER_BYTES - 10 };
    char dictionary[LENGTH];
    (void)snprintf(dictionary, sizeof dictionary,
                   "{'descr': '<f4', 'fortran_order': False, 'shape': %.64s}",
                   npy_shape_text(shape).text);
    (void)snprintf(header, NPY_WRITTEN_HEADER_BYTES + 1, "%s%c%c%c%c%-*s\n", magic, 1, 0, LENGTH, 0,
                   LENGTH - 1, dictionary);
}

bool npy_header_write(File *file, const NpyShape *shape, Error *error) {
    char header[NPY_WRITTEN_HEADER_BYTES + 1];
    format_header(shape, header);
    return file_append(file, header, NPY_WRITTEN_HEADER_BYTES, error);
}

bool npy_header_is_ours(const char *path) {
    File file;
    NpyHeader header;
    Error ignored = {0};
    char found[NPY_WRITTEN_HEADER_BYTES];
    char ours[NPY_WRITTEN_HEADER_BYTES + 1];
    const bool readable = file_open(&file, path, &ignored) &&
                          npy_header_read(&file, &header, &ignored) &&
                          file_read(&file, 0, sizeof found, found, &ignored);
    file_close(&file);
    if (readable) {
        format_header(&header.shape, ours);
    }
    return readable && memcmp(found, ours, sizeof found) == 0;
}
