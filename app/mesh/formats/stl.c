#include <ctype.h>
#include <endian.h>

#include "mesh/formats/screen.h"
#include "mesh/formats/words.h"

enum { COUNT_OFFSET = 80, HEADER_BYTES = 84, TRIANGLE_BYTES = 50 };

static bool screen_text(MeshSource *source, Error *error) {
    char *const text = source->bytes;
    const size_t length = source->length;
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)tolower((unsigned char)text[i]);
    }
    if (strncmp(first_word(&(Cursor){text, 1}).start, "solid", strlen("solid")) != 0) {
        return source_refuse(source, error, "this is not an STL file");
    }
    size_t last_line = length;
    while (isspace((unsigned char)text[last_line - 1])) {
        last_line--;
    }
    while (last_line > 0 && !ends_line(text[last_line - 1])) {
        last_line--;
    }
    return strstr(text + last_line, "endsolid") || strstr(text + last_line, "end solid") ||
           source_refuse(source, error, "the file is cut: its last line is not 'endsolid'");
}

// Binary files may start with "solid" too, but their count holds a 0 byte.
bool stl_screen(MeshSource *source, Error *error) {
    if (strlen(source->bytes) == source->length) {
        return screen_text(source, error);
    }
    uint32_t count = 0;
    if (source->length >= HEADER_BYTES) {
        memcpy(&count, source->bytes + COUNT_OFFSET, sizeof count);
        count = le32toh(count);
    }
    const uint64_t expected = HEADER_BYTES + (uint64_t)count * TRIANGLE_BYTES;
    if (source->length < expected || source->length >= expected + TRIANGLE_BYTES) {
        return source_refuse(source, error,
                             "the file is cut or not STL: it has %zu bytes, but a binary STL file "
                             "of %u triangles has %llu",
                             source->length, count, (unsigned long long)expected);
    }
    source->length = (size_t)expected; // some programs add a line end
    return source_check_triangles(source, count, error);
}
