// All of a scene's colliders and emitters, in the order of kernels/solver/shapes.h.
#pragma once

#include "solver/prop.h"

typedef struct {
    const Scene *scene;
    Prop *props;
    VoxelShape *shapes;
    int count;         // with the end marks
    int movers;        // colliders, which come first
    int first_emitter; // after the colliders' end mark
    uint64_t bytes;    // of the shapes and their masks
} Cast;

Cast cast_of_scene(const Scene *scene);
void cast_free(Cast *cast);

// Brings it to a step between two times. False if that changes nothing.
bool cast_place(Cast *cast, double from, double to);

// The voxels of the domain that the shapes from `first` to before `end` touch now, and those that
// colliders ever touch. All 0 if there are none.
Box cast_bounds(const Cast *cast, int first, int end);
Box cast_collider_range(const Cast *cast);

// A bound on the shapes' velocity components between two times, in m/s.
double cast_top_speed(const Cast *cast, double from, double to);
