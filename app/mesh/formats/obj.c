// Keeps positions and faces alone. Assimp would skip indented lines and vertices with ".5" or a
// colour of four parts, stop at a comment after a vertex, and go looking for materials.
#include "base/memory.h"
#include "mesh/formats/screen.h"
#include "mesh/formats/words.h"

typedef struct {
    Cursor cursor;
    char *kept_end;
    uint64_t vertices, triangles;
} Filter;

// Follows a backslash to the next line, and stops at a comment.
static Word next_argument(Cursor *cursor) {
    Word word = next_word(cursor);
    while (word_is(word, "\\")) {
        next_line(cursor);
        word = next_word(cursor);
    }
    word.length = *word.start == '#' ? 0 : word.length;
    return word;
}

static void keep(Filter *filter, Word word) {
    *filter->kept_end++ = ' ';
    if (*word.start == '.' || *word.start == ',') {
        *filter->kept_end++ = '0';
    }
    filter->kept_end = mempcpy(filter->kept_end, word.start, word.length);
}

// Assimp also takes a decimal comma.
static bool is_coordinate(Word word) {
    return word.length > 0 && strspn(word.start, "0123456789.,eE+-") == word.length;
}

static bool keep_vertex(Filter *filter) {
    *filter->kept_end++ = 'v';
    for (int axis = 0; axis < 3; axis++) {
        const Word word = next_argument(&filter->cursor);
        if (!is_coordinate(word)) {
            return false;
        }
        keep(filter, word);
    }
    filter->vertices++;
    return true;
}

static bool keep_face(Filter *filter) {
    *filter->kept_end++ = 'f';
    uint64_t corners = 0;
    for (Word word; (word = next_argument(&filter->cursor)).length; corners++) {
        const char *slash = memchr(word.start, '/', word.length);
        word.length = slash ? (size_t)(slash - word.start) : word.length;
        uint64_t number;
        if (!word_count(word_magnitude(word), &number) || number == 0 ||
            number > filter->vertices) {
            return false;
        }
        keep(filter, word);
    }
    filter->triangles += corners > 2 ? corners - 2 : 0;
    return corners > 2;
}

static bool keep_lines(Filter *filter, const MeshSource *source, Error *error) {
    for (; *filter->cursor.at; next_line(&filter->cursor)) {
        const Word kind = next_word(&filter->cursor);
        const bool is_vertex = word_is(kind, "v");
        if (!is_vertex && !word_is(kind, "f")) {
            continue;
        }
        if (!(is_vertex ? keep_vertex(filter) : keep_face(filter))) {
            return source_refuse(source, error, "line %zu is cut or broken: %s",
                                 filter->cursor.line,
                                 is_vertex ? "a vertex needs three finite numbers"
                                           : "a face needs three or more of the vertices above it");
        }
        *filter->kept_end++ = '\n';
    }
    return source_check_triangles(source, filter->triangles, error);
}

bool obj_screen(MeshSource *source, Error *error) {
    if (strlen(source->bytes) != source->length) {
        return source_refuse(source, error, "an OBJ file is text in UTF-8, and this is not");
    }
    char *kept = allocate(source->length + 1, 2);
    Filter filter = {.cursor = {source->bytes, 1}, .kept_end = kept};
    const bool is_sound = keep_lines(&filter, source, error);
    source_replace(source, kept, filter.kept_end);
    return is_sound;
}
