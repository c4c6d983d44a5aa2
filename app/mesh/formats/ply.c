// Checks that the data holds all that the header promises, and writes the header anew. Assimp
// loses its place at elements whose name it does not know, and at binary data that starts with the
// byte of a line end. So other elements become edges, and binary data starts with a spare edge.
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "mesh/formats/screen.h"
#include "mesh/formats/words.h"

enum { MOST_ELEMENTS = 16, MOST_PROPERTIES = 128, LINE_BYTES = 80 };

typedef struct {
    const char *name, *other_name;
    size_t bytes;
    bool is_whole;
} Type;

static const Type types[] = {
    {"char", "int8", 1, true},      {"uchar", "uint8", 1, true},     {"short", "int16", 2, true},
    {"ushort", "uint16", 2, true},  {"int", "int32", 4, true},       {"uint", "uint32", 4, true},
    {"float", "float32", 4, false}, {"double", "float64", 8, false},
};

typedef enum { ASCII, LITTLE_ENDIAN_BINARY, BIG_ENDIAN_BINARY, ENCODING_COUNT } Encoding;
static const char *const encodings[] = {"ascii", "binary_little_endian", "binary_big_endian"};

typedef struct {
    const Type *length_type, *type; // the first is null unless this is a list
    const char *name;
} Property;

typedef enum { VERTICES, FACES, OTHERS } Role;
static const char *const element_names[] = {"vertex", "face", "edge"};

typedef struct {
    Role role;
    uint64_t count;
    Property properties[MOST_PROPERTIES];
    size_t property_count;
} Element;

typedef struct {
    Encoding encoding;
    Element elements[MOST_ELEMENTS];
    size_t element_count;
    Cursor cursor;
    const char *end;
} Ply;

static const Type *find_type(Word word) {
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (word_is(word, types[i].name) || word_is(word, types[i].other_name)) {
            return &types[i];
        }
    }
    return NULL;
}

static bool read_encoding(Ply *ply) {
    const Word word = next_word(&ply->cursor);
    for (int i = 0; i < ENCODING_COUNT; i++) {
        if (word_is(word, encodings[i])) {
            ply->encoding = (Encoding)i;
            return true;
        }
    }
    return false;
}

static bool read_element(Ply *ply) {
    if (ply->element_count == MOST_ELEMENTS) {
        return false;
    }
    Element *element = &ply->elements[ply->element_count++];
    const Word name = next_word(&ply->cursor);
    element->role = word_is(name, "vertex") ? VERTICES : word_is(name, "face") ? FACES : OTHERS;
    for (const Element *earlier = ply->elements; earlier < element; earlier++) {
        if (earlier->role == element->role && element->role != OTHERS) {
            return false;
        }
    }
    return word_count(next_word(&ply->cursor), &element->count);
}

// Assimp need not know what anything but positions and corners means.
static const char *plain_name(Word name, Role role, bool is_list) {
    static const char *const axes[] = {"x", "y", "z"};
    for (size_t i = 0; role == VERTICES && !is_list && i < COUNT_OF(axes); i++) {
        if (word_is(name, axes[i])) {
            return axes[i];
        }
    }
    const bool is_corners = word_is(name, "vertex_indices") || word_is(name, "vertex_index");
    return role == FACES && is_list && is_corners ? "vertex_indices" : "other";
}

static bool read_property(Ply *ply) {
    Element *element = ply->element_count ? &ply->elements[ply->element_count - 1] : NULL;
    if (!element || element->property_count == MOST_PROPERTIES) {
        return false;
    }
    Property *property = &element->properties[element->property_count++];
    Word word = next_word(&ply->cursor);
    if (word_is(word, "list")) {
        property->length_type = find_type(next_word(&ply->cursor));
        if (!property->length_type || !property->length_type->is_whole) {
            return false;
        }
        word = next_word(&ply->cursor);
    }
    property->type = find_type(word);
    property->name = plain_name(next_word(&ply->cursor), element->role, property->length_type);
    return property->type;
}

// Among the elements, any other line may be a mistyped property, which would shift the data.
static bool is_remark(const Ply *ply, Word kind) {
    return word_is(kind, "comment") || word_is(kind, "obj_info") ||
           (kind.length > 0 && ply->element_count == 0);
}

static bool read_header(Ply *ply) {
    const Word magic = first_word(&ply->cursor);
    bool is_sound = word_is(magic, "ply") || word_is(magic, "PLY");
    while (is_sound) {
        next_line(&ply->cursor);
        const Word kind = first_word(&ply->cursor);
        if (word_is(kind, "end_header")) {
            next_line(&ply->cursor);
            return true;
        }
        is_sound = word_is(kind, "format")     ? read_encoding(ply)
                   : word_is(kind, "element")  ? read_element(ply)
                   : word_is(kind, "property") ? read_property(ply)
                                               : is_remark(ply, kind);
    }
    return false;
}

// Passes one value. `magnitude` means something only for whole types.
static bool read_value(Ply *ply, const Type *type, uint64_t *magnitude) {
    *magnitude = 0;
    if (ply->encoding == ASCII) {
        const Word word = next_word(&ply->cursor);
        return type->is_whole ? word_count(word_magnitude(word), magnitude) : word.length > 0;
    }
    if ((size_t)(ply->end - ply->cursor.at) < type->bytes) {
        return false;
    }
    for (size_t i = 0; i < type->bytes; i++) {
        const size_t place = ply->encoding == BIG_ENDIAN_BINARY ? i : type->bytes - 1 - i;
        *magnitude = *magnitude << 8 | (unsigned char)ply->cursor.at[place];
    }
    ply->cursor.at += type->bytes;
    return true;
}

static bool pass_record(Ply *ply, const Element *element) {
    if (ply->encoding == ASCII) {
        ply->cursor.at = first_word(&ply->cursor).start;
    }
    for (size_t i = 0; i < element->property_count; i++) {
        const Property *property = &element->properties[i];
        uint64_t length = 1;
        if (property->length_type && !read_value(ply, property->length_type, &length)) {
            return false;
        }
        for (uint64_t value; length > 0; length--) {
            if (!read_value(ply, property->type, &value)) {
                return false;
            }
        }
    }
    if (ply->encoding == ASCII) {
        next_line(&ply->cursor);
    }
    return true;
}

static bool is_used(const Element *element) {
    return element->count > 0 && element->property_count > 0;
}

static bool check_data(Ply *ply, const MeshSource *source, Error *error) {
    uint64_t faces = 0;
    for (size_t i = 0; i < ply->element_count; i++) {
        const Element *element = &ply->elements[i];
        faces = element->role == FACES ? element->count : faces;
    }
    if (!source_check_triangles(source, faces, error)) {
        return false;
    }
    for (size_t i = 0; i < ply->element_count; i++) {
        const Element *element = &ply->elements[i];
        for (uint64_t record = 0; is_used(element) && record < element->count; record++) {
            if (!pass_record(ply, element)) {
                return source_refuse(
                    source, error, "the file is cut or broken at %s %llu of %llu",
                    element->role == OTHERS ? "record" : element_names[element->role],
                    (unsigned long long)record + 1, (unsigned long long)element->count);
            }
        }
    }
    return true;
}

static char *write_element(const Element *element, char *to) {
    to += sprintf(to, "element %s %llu\n", element_names[element->role],
                  (unsigned long long)element->count);
    for (size_t i = 0; i < element->property_count; i++) {
        const Property *property = &element->properties[i];
        to = stpcpy(to, "property ");
        if (property->length_type) {
            to += sprintf(to, "list %s ", property->length_type->name);
        }
        to += sprintf(to, "%s %s\n", property->type->name, property->name);
    }
    return to;
}

static void replace_header(const Ply *ply, const char *data, MeshSource *source) {
    const size_t data_bytes = (size_t)(ply->cursor.at - data);
    char *bytes =
        allocate((MOST_ELEMENTS + 1) * (MOST_PROPERTIES + 1) * LINE_BYTES + data_bytes, 1);
    const bool is_binary = ply->encoding != ASCII;
    char *to = bytes + sprintf(bytes, "ply\nformat %s 1.0\n%s", encodings[ply->encoding],
                               is_binary ? "element edge 1\nproperty uchar spare\n" : "");
    for (size_t i = 0; i < ply->element_count; i++) {
        to = is_used(&ply->elements[i]) ? write_element(&ply->elements[i], to) : to;
    }
    to = stpcpy(to, is_binary ? "end_header\n0" : "end_header\n");
    to = stpcpy(mempcpy(to, data, data_bytes), "\n");
    source_replace(source, bytes, to);
}

bool ply_screen(MeshSource *source, Error *error) {
    Ply *ply = allocate(1, sizeof *ply);
    ply->cursor = (Cursor){source->bytes, 1};
    ply->end = source->bytes + source->length;
    bool is_sound = read_header(ply) ||
                    source_refuse(source, error, "the PLY header is cut or broken in line %zu",
                                  ply->cursor.line);
    const char *data = ply->cursor.at;
    is_sound = is_sound && check_data(ply, source, error);
    if (is_sound) {
        replace_header(ply, data, source);
    }
    free(ply);
    return is_sound;
}
