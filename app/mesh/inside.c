// A row of voxels is inside a closed surface from its first crossing to its second, from its third
// to its fourth, and so on. Neighbouring triangles cut their shared edge by the same arithmetic and
// own half-open spans, so that no crossing is lost or counted twice.
#include <stdlib.h>

#include "base/memory.h"
#include "mesh/raster.h"

typedef struct {
    uint64_t *keys; // row * (size[0] + 1) + x; null while they are only counted
    size_t count;
} Crossings;

// Where the line from `from` to `to` has `value` along `axis`.
static Point cut(Point from, Point to, int axis, double value) {
    const double share = (value - from.at[axis]) / (to.at[axis] - from.at[axis]);
    for (int i = 0; i < axis; i++) {
        from.at[i] += share * (to.at[i] - from.at[i]);
    }
    return from;
}

static void put_in_order(Point *a, Point *b, int axis) {
    if (a->at[axis] > b->at[axis]) {
        const Point swapped = *a;
        *a = *b;
        *b = swapped;
    }
}

static void cross_triangle(Point *corners, const Mask *mask, Crossings *crossings) {
    put_in_order(&corners[0], &corners[1], 2);
    put_in_order(&corners[1], &corners[2], 2);
    put_in_order(&corners[0], &corners[1], 2);
    const Span layers = span_within(mask_span(mask, 2), corners[0].at[2], corners[2].at[2]);
    for (int z = layers.start; z < layers.end; z++) {
        const Point *short_edge = z < corners[1].at[2] ? &corners[0] : &corners[1];
        Point from = cut(corners[0], corners[2], 2, z);
        Point to = cut(short_edge[0], short_edge[1], 2, z);
        put_in_order(&from, &to, 1);
        const Span rows = span_within(mask_span(mask, 1), from.at[1], to.at[1]);
        for (int y = rows.start; y < rows.end; y++, crossings->count++) {
            if (crossings->keys) {
                const int x = span_ceiling(mask_span(mask, 0), cut(from, to, 1, y).at[0]);
                crossings->keys[crossings->count] =
                    mask_row(mask, y, z) * ((uint64_t)mask->size[0] + 1) + (uint64_t)x;
            }
        }
    }
}

static Crossings cross_piece(const Piece *piece, const Mask *mask, uint64_t *keys) {
    Crossings crossings = {0};
    crossings.keys = keys;
    for (size_t i = 0; i < piece->count; i++) {
        Point corners[3];
        piece_corners(piece, i, corners);
        cross_triangle(corners, mask, &crossings);
    }
    return crossings;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

void mark_inside(const Piece *piece, Mask *mask) {
    uint64_t *keys = allocate(cross_piece(piece, mask, NULL).count, sizeof *keys);
    const size_t count = cross_piece(piece, mask, keys).count;
    qsort(keys, count, sizeof *keys, compare_keys);
    const uint64_t width = (uint64_t)mask->size[0] + 1;
    for (size_t i = 0; i + 1 < count; i += 2) {
        mask_mark(mask, (size_t)(keys[i] / width),
                  (Span){(int)(keys[i] % width), (int)(keys[i + 1] % width)});
    }
    free(keys);
}
