// What a scene file describes. Metres and seconds, z up, the origin at the lower corner.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "scene/look.h"

enum { SCENE_MAX_SHAPES = 1024 }; // emitters, and colliders

// Side 2 * axis is the lower end of that axis.
typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_FRONT, SIDE_BACK, SIDE_BOTTOM, SIDE_TOP, SIDES } Side;

// FIELD_U + axis is the velocity along that axis.
typedef enum { FIELD_U, FIELD_V, FIELD_W, FIELD_DENSITY, FIELD_TEMPERATURE, FIELDS } Field;

typedef enum { SHAPE_SPHERE, SHAPE_BOX } ShapeKind;

typedef struct {
    ShapeKind kind;
    double center[3], radius; // of a sphere
    double min[3], max[3];    // of a box
} Shape;

typedef struct {
    Shape shape;
    double density, temperature; // not negative
} Emitter;

typedef struct {
    double size[3];
    int64_t resolution; // voxels along the longest side
    bool open[SIDES];

    double fps;
    int frames;
    double max_cfl;

    double buoyancy, cooling, dissipation, vorticity;
    double tolerance;

    Emitter *emitters;
    size_t emitter_count;
    Shape *colliders;
    size_t collider_count;

    char *initial[FIELDS]; // paths of .npy files; null for a field that starts at 0

    Look look;
} Scene;

// A scene with every default, and no size or resolution.
Scene scene_defaults(void);
void scene_free(Scene *scene);

// Voxels along each axis, at least 1. Any resolution up to 2^53 is safe.
void scene_grid(const Scene *scene, int64_t counts[3]);
// Sticks at UINT64_MAX.
uint64_t scene_voxels(const Scene *scene);
double scene_voxel_size(const Scene *scene);

const char *field_name(Field field);
