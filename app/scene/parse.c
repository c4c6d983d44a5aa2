// The tree is built from libyaml's events, because its own loader has no limits, and keeps neither
// duplicate keys nor decimal commas from passing unnoticed.
#include "scene/parse.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

#include "base/memory.h"

typedef struct {
    const char *name;
    const Node *node;
} Anchor;

typedef struct {
    Document *document;
    Place start;
    const char *bytes;
    yaml_parser_t yaml;
    yaml_event_t event;
    yaml_mark_t previous_end; // of the event before
    Anchor *anchors;
    size_t anchor_count;
} Parser;

// NOLINTBEGIN(misc-no-recursion): node_create() limits the depth
static Node *parse_node(Parser *parser, int depth);

size_t lines_before(const char *bytes, size_t offset) {
    size_t lines = 0;
    while (offset-- > 0) {
        lines += bytes[offset] == '\n';
    }
    return lines;
}

static Place place_of_line(const Parser *parser, size_t line_from_0) {
    return (Place){parser->start.source, parser->start.line ? (int)line_from_0 + 1 : 0};
}

static Place event_place(const Parser *parser) {
    return place_of_line(parser, parser->event.start_mark.line);
}

static bool refuse_syntax(const Parser *parser) {
    const yaml_parser_t *yaml = &parser->yaml;
    const char *problem = yaml->problem ? yaml->problem : "out of memory";
    if (yaml->error == YAML_READER_ERROR) {
        return document_refuse(
            parser->document,
            place_of_line(parser, lines_before(parser->bytes, yaml->problem_offset)),
            "%s; a scene is UTF-8 text, or UTF-16 with a byte-order mark", problem);
    }
    const Place place = place_of_line(parser, yaml->problem_mark.line);
    const int context_line = place_of_line(parser, yaml->context_mark.line).line;
    if (yaml->context && context_line != place.line) {
        return document_refuse(parser->document, place, "bad YAML: %s, %s from line %d", problem,
                               yaml->context, context_line);
    }
    const bool stray = strstr(problem, "cannot start any token") != NULL;
    return document_refuse(parser->document, place, "bad YAML: %s%s", problem,
                           stray ? ": a tab (indent with spaces), or a Markdown fence or @" : "");
}

static bool advance(Parser *parser) {
    parser->previous_end = parser->event.end_mark;
    yaml_event_delete(&parser->event);
    return yaml_parser_parse(&parser->yaml, &parser->event) || refuse_syntax(parser);
}

static bool is_whole_number(const char *text) {
    text += *text == '-' || *text == '+';
    return *text && text[strspn(text, "0123456789")] == '\0';
}

// Whether the present event follows `before` as the 5 follows the 0 in "0,5".
static bool may_be_decimals_of(const Parser *parser, const Node *before) {
    const yaml_event_t *event = &parser->event;
    return before && before->kind == NODE_TEXT && is_whole_number(before->text) &&
           event->type == YAML_SCALAR_EVENT &&
           event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           isdigit(event->data.scalar.value[0]) &&
           event->start_mark.line == parser->previous_end.line &&
           event->start_mark.column == parser->previous_end.column + 1;
}

static bool parse_scalar(Parser *parser, Node *node) {
    const char *text = (const char *)parser->event.data.scalar.value;
    if (strlen(text) != parser->event.data.scalar.length) {
        return document_refuse(parser->document, node->place, "a text holds a null character");
    }
    if (strlen(text) > DOCUMENT_MAX_TEXT_BYTES) {
        return document_refuse(parser->document, node->place,
                               "a key or value is limited to %d bytes", DOCUMENT_MAX_TEXT_BYTES);
    }
    const bool plain = parser->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    const bool null = plain && (!*text || strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0);
    node->kind = null ? NODE_NULL : NODE_TEXT;
    node->text = document_text(parser->document, "%s", text);
    return true;
}

// [1,5,2] and [1, 5, 2] are three numbers each, but [1,5, 2] may have been meant as two.
static bool parse_list(Parser *parser, Node *list, int depth) {
    const Node *suspect = NULL;
    bool spaced = false;
    bool has_point = false;
    while (advance(parser)) {
        if (parser->event.type == YAML_SEQUENCE_END_EVENT) {
            return !suspect || !spaced || has_point ||
                   document_refuse(parser->document, suspect->place,
                                   "'%.40s,%.40s' looks like a decimal comma; write a decimal "
                                   "point, or a space after the comma for two numbers",
                                   suspect->text, suspect->next->text);
        }
        if (may_be_decimals_of(parser, list->last)) {
            suspect = suspect ? suspect : list->last;
        } else if (list->last) {
            spaced |= parser->event.start_mark.column != parser->previous_end.column + 1;
        }
        Node *item = parse_node(parser, depth + 1);
        if (!item) {
            return false;
        }
        has_point |= item->kind == NODE_TEXT && strchr(item->text, '.');
        node_append(list, item);
    }
    return false;
}

static bool add_entry(Parser *parser, Node *mapping, Node *value) {
    if (mapping->count == DOCUMENT_MAX_KEYS) {
        return document_refuse(parser->document, value->key_place,
                               "a mapping is limited to %d keys", DOCUMENT_MAX_KEYS);
    }
    node_append(mapping, value);
    return true;
}

// Gives `mapping` those entries of `source` that it lacks.
static bool merge(Parser *parser, Node *mapping, const Node *source, int depth) {
    if (source->kind != NODE_MAPPING) {
        return document_refuse(parser->document, source->place,
                               "'<<' needs a mapping or a list of mappings");
    }
    for (const Node *entry = source->first; entry; entry = entry->next) {
        if (!node_find(mapping, entry->key)) {
            Node *copy = node_copy(parser->document, entry, mapping->place, depth + 1);
            if (!copy || !add_entry(parser, mapping, copy)) {
                return false;
            }
        }
    }
    return true;
}

static bool merge_all(Parser *parser, Node *mapping, const Node *sources, int depth) {
    if (sources->kind != NODE_LIST) {
        return merge(parser, mapping, sources, depth);
    }
    const Node *source = sources->first;
    while (source && merge(parser, mapping, source, depth)) {
        source = source->next;
    }
    return !source;
}

// A key and its value. `before` is the value in front of them, if any.
static Node *parse_entry(Parser *parser, const Node *before, int depth) {
    const Place place = event_place(parser);
    if (may_be_decimals_of(parser, before)) {
        document_refuse(parser->document, place,
                        "%.60s: '%.40s,%.40s' has a decimal comma; write a decimal point",
                        before->key, before->text, (const char *)parser->event.data.scalar.value);
        return NULL;
    }
    const Node *key = parse_node(parser, depth);
    if (key && key->kind != NODE_TEXT) {
        document_refuse(parser->document, place, "a key must be a name");
        return NULL;
    }
    Node *value = key && advance(parser) ? parse_node(parser, depth) : NULL;
    if (value) {
        value->key = key->text;
        value->key_place = place;
    }
    return value;
}

static bool refuse_duplicate(const Parser *parser, const Node *first, const Node *second) {
    const int line = first->key_place.line;
    return document_refuse(parser->document, second->key_place, "duplicate key '%.60s'%s",
                           second->key,
                           line ? document_text(parser->document, ", first on line %d", line) : "");
}

static bool parse_mapping(Parser *parser, Node *mapping, int depth) {
    const Node *merged = NULL;
    while (advance(parser)) {
        if (parser->event.type == YAML_MAPPING_END_EVENT) {
            return !merged || merge_all(parser, mapping, merged, depth);
        }
        Node *value = parse_entry(parser, mapping->last, depth + 1);
        if (!value) {
            return false;
        }
        const bool merges = strcmp(value->key, "<<") == 0;
        const Node *earlier = merges ? merged : node_find(mapping, value->key);
        if (earlier) {
            return refuse_duplicate(parser, earlier, value);
        }
        if (merges) {
            merged = value;
        } else if (!add_entry(parser, mapping, value)) {
            return false;
        }
    }
    return false;
}

static Node *parse_alias(Parser *parser, int depth) {
    const char *name = (const char *)parser->event.data.alias.anchor;
    for (size_t index = parser->anchor_count; index-- > 0;) {
        if (strcmp(parser->anchors[index].name, name) == 0) {
            return node_copy(parser->document, parser->anchors[index].node, event_place(parser),
                             depth);
        }
    }
    document_refuse(parser->document, event_place(parser),
                    "the alias *%.60s has no complete anchor before it", name);
    return NULL;
}

// An anchor is added once its node is complete, so no node can contain itself.
static bool add_anchor(Parser *parser, const char *name, const Node *node) {
    if (parser->anchor_count == DOCUMENT_MAX_ANCHORS) {
        return document_refuse(parser->document, node->place, "a scene is limited to %d anchors",
                               DOCUMENT_MAX_ANCHORS);
    }
    parser->anchors[parser->anchor_count++] = (Anchor){name, node};
    return true;
}

static Node *parse_node(Parser *parser, int depth) {
    const yaml_event_t *event = &parser->event;
    if (event->type == YAML_ALIAS_EVENT) {
        return parse_alias(parser, depth);
    }
    const bool is_scalar = event->type == YAML_SCALAR_EVENT;
    const bool is_list = event->type == YAML_SEQUENCE_START_EVENT;
    const yaml_char_t *anchor = is_scalar ? event->data.scalar.anchor
                                : is_list ? event->data.sequence_start.anchor
                                          : event->data.mapping_start.anchor;
    const char *name = anchor ? document_text(parser->document, "%s", (const char *)anchor) : NULL;
    Node *node = node_create(parser->document, is_list ? NODE_LIST : NODE_MAPPING,
                             event_place(parser), depth);
    const bool parsed = node && (is_scalar ? parse_scalar(parser, node)
                                 : is_list ? parse_list(parser, node, depth)
                                           : parse_mapping(parser, node, depth));
    return parsed && (!name || add_anchor(parser, name, node)) ? node : NULL;
}

// Documents with nothing in them, as a last "---" makes one, do not count.
static Node *parse_stream(Parser *parser) {
    Node *root = node_create(parser->document, NODE_NULL, parser->start, 0);
    while (root && advance(parser)) {
        if (parser->event.type == YAML_STREAM_END_EVENT) {
            return root;
        }
        if (parser->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        Node *node = advance(parser) ? parse_node(parser, 0) : NULL;
        if (!node || root->kind == NODE_NULL) {
            root = node;
        } else if (node->kind != NODE_NULL) {
            document_refuse(parser->document, node->place,
                            "a second YAML document starts here; a file holds one scene");
            return NULL;
        }
    }
    return NULL;
}

Node *parse_yaml(Document *document, Place start, const void *bytes, size_t length) {
    Parser parser = {.document = document, .start = start, .bytes = bytes};
    if (!yaml_parser_initialize(&parser.yaml)) {
        error_set(document->error, STATUS_NO_ROOM, "the host is out of memory");
        return NULL;
    }
    yaml_parser_set_input_string(&parser.yaml, bytes, length);
    parser.anchors = allocate(DOCUMENT_MAX_ANCHORS, sizeof *parser.anchors);
    Node *root = parse_stream(&parser);
    free(parser.anchors);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    return root;
}
// NOLINTEND(misc-no-recursion)
