// The grids that the solver's tests share, and shapes measured in voxels.
#pragma once

#include "base/sizes.h"
#include "grid/random.h"
#include "scene/scene.h"

// In metres. It is not 1, so that a missing or a doubled unit shows.
#define VOXEL 0.05

enum {
    CLOSED = 0,
    LEFT = 1 << SIDE_LEFT,
    RIGHT = 1 << SIDE_RIGHT,
    FRONT = 1 << SIDE_FRONT,
    BACK = 1 << SIDE_BACK,
    BOTTOM = 1 << SIDE_BOTTOM,
    TOP = 1 << SIDE_TOP,
    ALL_OPEN = (1 << SIDES) - 1,
};

static inline Scene grid_scene(int nx, int ny, int nz, int open_sides) {
    Scene scene = scene_defaults();
    scene.size[0] = nx * VOXEL;
    scene.size[1] = ny * VOXEL;
    scene.size[2] = nz * VOXEL;
    scene.resolution = int_max(nx, int_max(ny, nz));
    for (int side = 0; side < SIDES; side++) {
        scene.open[side] = open_sides >> side & 1;
    }
    return scene;
}

static inline Shape box(double x0, double y0, double z0, double x1, double y1, double z1) {
    return (Shape){SHAPE_BOX, .min = {x0 * VOXEL, y0 * VOXEL, z0 * VOXEL},
                   .max = {x1 * VOXEL, y1 * VOXEL, z1 * VOXEL}};
}

static inline Shape sphere(double x, double y, double z, double radius) {
    return (Shape){SHAPE_SPHERE, .center = {x * VOXEL, y * VOXEL, z * VOXEL},
                   .radius = radius * VOXEL};
}

// In metres, and not turned.
static inline Keyframe pose_at(double time, double x, double y, double z) {
    return (Keyframe){time, {{x, y, z}, {0, 0, 0}}, {true, true}};
}

static inline Scene closed_room(void) {
    return grid_scene(31, 29, 23, CLOSED);
}

static inline Scene open_air(void) {
    return grid_scene(45, 39, 35, ALL_OPEN);
}

static inline Scene sheet_across(int axis) {
    return grid_scene(axis == 0 ? 1 : 64, axis == 1 ? 1 : 64, axis == 2 ? 1 : 64, CLOSED);
}

enum { TUNNEL_X = 56, TUNNEL_Y = 36, TUNNEL_Z = 40, MAX_OBSTACLES = 256 };

typedef struct {
    Shape shapes[MAX_OBSTACLES];
    size_t count;
} Obstacles;

static inline void add_obstacle(Obstacles *obstacles, Shape shape) {
    obstacles->shapes[obstacles->count++] = shape;
}

// Adds a solid voxel in two opposite corners, so that any obstacles run on the same kernels.
static inline Scene tunnel(Obstacles *obstacles) {
    add_obstacle(obstacles, box(0, 0, 0, 1, 1, 1));
    add_obstacle(obstacles,
                 box(TUNNEL_X - 1, TUNNEL_Y - 1, TUNNEL_Z - 1, TUNNEL_X, TUNNEL_Y, TUNNEL_Z));
    Scene scene = grid_scene(TUNNEL_X, TUNNEL_Y, TUNNEL_Z, LEFT | RIGHT);
    scene.colliders = obstacles->shapes;
    scene.collider_count = obstacles->count;
    return scene;
}
