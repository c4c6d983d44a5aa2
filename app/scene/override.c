#include "scene/override.h"

#include <stdlib.h>
#include <string.h>

#include "scene/parse.h"

typedef struct {
    Document *document;
    Place place;
    int depth;
} Override;

static Node *add_child(const Override *override, Node *parent, const char *key) {
    Node *child = node_create(override->document, NODE_NULL, override->place, override->depth);
    if (child) {
        child->key = key;
        child->key_place = override->place;
        node_append(parent, child);
    }
    return child;
}

static Node *list_item(const Override *override, Node *list, const char *digits) {
    const unsigned long long index = strtoull(digits, NULL, 10);
    if (index > list->count) {
        document_refuse(override->document, override->place,
                        "there is no item %.40s in a list of %zu; items count from 0", digits,
                        list->count);
        return NULL;
    }
    Node *item = list->first;
    for (size_t passed = 0; passed < index; passed++) {
        item = item->next;
    }
    return item ? item : add_child(override, list, NULL);
}

// One step down, to the child that `part` of the key names.
static Node *descend(const Override *override, Node *parent, const char *part) {
    const bool is_index = part[strspn(part, "0123456789")] == '\0';
    const NodeKind needed = is_index ? NODE_LIST : NODE_MAPPING;
    if (parent->kind == NODE_NULL) {
        parent->kind = needed;
    }
    if (parent->kind != needed) {
        document_refuse(override->document, override->place, "'%.60s' does not fit: %.60s is %s",
                        part, parent->key ? parent->key : "what comes before it",
                        parent->kind == NODE_LIST   ? "a list, and needs an index such as [0]"
                        : parent->kind == NODE_TEXT ? "a single value"
                                                    : "not a list");
        return NULL;
    }
    if (is_index) {
        return list_item(override, parent, part);
    }
    Node *child = node_find(parent, part);
    return child ? child : add_child(override, parent, part);
}

// Takes "name", ".name" or "[name]" from the front of `*key`. Null if it is none of them.
static const char *take_part(const Override *override, const char **key) {
    const bool is_first = override->depth == 1;
    const bool bracketed = !is_first && **key == '[';
    const bool dotted = !is_first && **key == '.';
    const char *start = *key + (bracketed || dotted);
    const size_t length = strcspn(start, ".[]= ");
    if (length == 0 || (bracketed ? start[length] != ']' : !is_first && !dotted)) {
        document_refuse(override->document, override->place,
                        "write KEY=VALUE, as in smoke.cooling=0.5 or emitters[0].density=2");
        return NULL;
    }
    *key = start + length + bracketed;
    return document_text(override->document, "%.*s", (int)length, start);
}

bool override_apply(Document *document, Node *root, const char *assignment) {
    Override override = {document, {document_text(document, "--set %.200s", assignment), 0}, 0};
    const char *rest = assignment;
    Node *target = root;
    do {
        override.depth++;
        const char *part = take_part(&override, &rest);
        target = part ? descend(&override, target, part) : NULL;
        if (!target) {
            return false;
        }
        rest += strspn(rest, " ");
    } while (*rest != '=');

    const char *text = rest + 1;
    if (text[strspn(text, " ")] == '\0') {
        return document_refuse(document, override.place, "the value is missing");
    }
    Node *value = parse_yaml(document, override.place, text, strlen(text));
    if (value) {
        value->next = target->next;
        value->key = target->key;
        value->key_place = target->key_place;
        *target = *value;
    }
    return value != NULL;
}
