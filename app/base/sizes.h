// Arithmetic on sizes. Sums and products stick at UINT64_MAX, so an overflow never looks small.
#pragma once

#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIB ((uint64_t)1 << 20)
#define GIB ((uint64_t)1 << 30)

typedef struct {
    char text[24];
} SizeText;

// In binary units, as in "3.00 GiB".
SizeText size_text(uint64_t bytes);

static inline uint64_t size_add(uint64_t a, uint64_t b) {
    uint64_t sum;
    return __builtin_add_overflow(a, b, &sum) ? UINT64_MAX : sum;
}

static inline uint64_t size_multiply(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

static inline uint64_t size_min(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t size_max(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

// At least 1.
static inline uint64_t power_of_two_within(uint64_t most) {
    return (uint64_t)1 << (63 - __builtin_clzll(most | 1));
}

static inline int int_min(int a, int b) {
    return a < b ? a : b;
}

static inline int int_max(int a, int b) {
    return a > b ? a : b;
}

static inline int divide_up(int count, int unit) {
    return (count + unit - 1) / unit;
}

static inline int round_up(int count, int unit) {
    return divide_up(count, unit) * unit;
}
