// What a Mesh holds. Private to this folder.
#pragma once

#include <math.h>

#include "mesh/mesh.h"

typedef struct {
    float at[3];
} Vertex;

typedef struct {
    uint32_t of[3];
} Triple;

struct Mesh {
    Vertex *vertices; // all distinct and all used
    size_t vertex_count;
    Triple *triangles; // those of closed parts, part by part, and then the open ones
    size_t triangle_count;
    size_t *part_starts; // in `triangles`; one more entry tells where the open ones start
    size_t part_count;
    bool is_y_up;
};

typedef struct {
    double at[3];
} Point;

typedef struct {
    Point low, high;
} Bounds;

static inline bool vertex_equals(Vertex a, Vertex b) {
    return a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2];
}

static inline double point_dot(Point a, Point b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline Point point_cross(Point a, Point b) {
    return (Point){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                    a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline Point affine_apply(const Affine *transform, Vertex vertex) {
    Point point;
    for (int axis = 0; axis < 3; axis++) {
        const double *row = transform->linear[axis];
        point.at[axis] = row[0] * vertex.at[0] + row[1] * vertex.at[1] + row[2] * vertex.at[2] +
                         transform->offset[axis];
    }
    return point;
}

// Unlike fmin() and fmax(), these are one instruction. They give `b` if either is not a number.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline Bounds bounds_empty(void) {
    return (Bounds){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
}

static inline void bounds_include(Bounds *bounds, Point point) {
    for (int axis = 0; axis < 3; axis++) {
        bounds->low.at[axis] = lesser(point.at[axis], bounds->low.at[axis]);
        bounds->high.at[axis] = greater(point.at[axis], bounds->high.at[axis]);
    }
}
