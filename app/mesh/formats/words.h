// Reading text by lines and words. A 0 ends it, and lines end in LF, CRLF or CR.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/sizes.h"

typedef struct {
    const char *at;
    size_t line; // from 1
} Cursor;

typedef struct {
    const char *start;
    size_t length;
} Word;

static inline bool ends_line(char letter) {
    return letter == '\n' || letter == '\r' || letter == '\0';
}

static inline bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

// Empty at the end of the line.
static inline Word next_word(Cursor *cursor) {
    while (is_blank(*cursor->at)) {
        cursor->at++;
    }
    const char *start = cursor->at;
    while (!is_blank(*cursor->at) && !ends_line(*cursor->at)) {
        cursor->at++;
    }
    return (Word){start, (size_t)(cursor->at - start)};
}

static inline void next_line(Cursor *cursor) {
    while (!ends_line(*cursor->at)) {
        cursor->at++;
    }
    cursor->at += *cursor->at == '\r';
    cursor->at += *cursor->at == '\n';
    cursor->line++;
}

// Skips empty lines. Empty at the end of the text.
static inline Word first_word(Cursor *cursor) {
    Word word = next_word(cursor);
    while (word.length == 0 && *cursor->at) {
        next_line(cursor);
        word = next_word(cursor);
    }
    return word;
}

static inline bool word_is(Word word, const char *text) {
    return word.length == strlen(text) && memcmp(word.start, text, word.length) == 0;
}

// False unless the word is all digits.
static inline bool word_count(Word word, uint64_t *count) {
    *count = 0;
    for (size_t i = 0; i < word.length; i++) {
        const unsigned digit = (unsigned)(word.start[i] - '0');
        if (digit > 9) {
            return false;
        }
        *count = size_add(size_multiply(*count, 10), digit);
    }
    return word.length > 0;
}

// The rest of a word that starts with a minus sign, or else all of it.
static inline Word word_magnitude(Word word) {
    return *word.start == '-' ? (Word){word.start + 1, word.length - 1} : word;
}
