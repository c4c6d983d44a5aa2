#include "solver/shapes.h"

#include <limits.h>
#include <math.h>

#include "base/sizes.h"

typedef struct {
    double low[3], high[3];
    double center[3], radius;
} Extent;

static void set_cube(Extent *extent, double half_side) {
    for (int axis = 0; axis < 3; axis++) {
        extent->low[axis] = extent->center[axis] - half_side;
        extent->high[axis] = extent->center[axis] + half_side;
    }
}

static Extent extent_in_voxels(const Scene *scene, const Shape *shape) {
    const double voxel = scene_voxel_size(scene);
    Extent extent = {0};
    for (int axis = 0; axis < 3; axis++) {
        extent.low[axis] = shape->min[axis] / voxel;
        extent.high[axis] = shape->max[axis] / voxel;
        extent.center[axis] = shape->kind == SHAPE_SPHERE ? shape->center[axis] / voxel : 0;
    }
    if (shape->kind == SHAPE_SPHERE) {
        extent.radius = shape->radius / voxel;
        set_cube(&extent, extent.radius);
    }
    return extent;
}

// Far outside any grid, and its square still fits a float.
static float bounded(double voxels) {
    return (float)fmin(fmax(voxels, -1e18), 1e18);
}

static VoxelShape to_floats(const Extent *extent) {
    VoxelShape shape = {.radius = bounded(extent->radius)};
    for (int axis = 0; axis < 3; axis++) {
        shape.low[axis] = bounded(extent->low[axis]);
        shape.high[axis] = bounded(extent->high[axis]);
        shape.center[axis] = bounded(extent->center[axis]);
    }
    return shape;
}

VoxelShape emitter_in_voxels(const Scene *scene, const Emitter *emitter) {
    Extent extent = extent_in_voxels(scene, &emitter->shape);
    if (extent.radius >= 1) {
        // The kernel's one-voxel ramp at the surface would add a quarter of R to R cubed.
        extent.radius -= 1 / (12 * extent.radius);
        set_cube(&extent, extent.radius + 0.5);
    } else if (emitter->shape.kind == SHAPE_SPHERE) {
        // A sphere this small has no shape on the grid, so a cube of its volume stands in.
        set_cube(&extent, extent.radius * cbrt(M_PI / 6));
        extent.radius = 0;
    }
    VoxelShape shape = to_floats(&extent);
    shape.density = (float)emitter->density;
    shape.temperature = (float)emitter->temperature;
    return shape;
}

static bool holds_a_voxel_centre(const Extent *sphere) {
    double distance_squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        distance_squared += pow(floor(sphere->center[axis]) + 0.5 - sphere->center[axis], 2);
    }
    return distance_squared < 0.999 * sphere->radius * sphere->radius;
}

VoxelShape collider_in_voxels(const Scene *scene, const Shape *collider) {
    Extent extent = extent_in_voxels(scene, collider);
    if (collider->kind == SHAPE_SPHERE && !holds_a_voxel_centre(&extent)) {
        extent.radius = 0;
        set_cube(&extent, 0);
    }
    // Whole voxels: those whose centres are covered, or else the one that a thin side lies in.
    const double slack = 1e-6; // for a face that is meant to lie on the centres
    for (int axis = 0; axis < 3; axis++) {
        const double first = ceil(extent.low[axis] - 0.5 - slack);
        const double last = floor(extent.high[axis] - 0.5 + slack);
        const double middle = floor((extent.low[axis] + extent.high[axis]) / 2);
        extent.low[axis] = first <= last ? first : middle;
        extent.high[axis] = (first <= last ? last : middle) + 1;
    }
    return to_floats(&extent);
}

Box collider_bounds(const Scene *scene) {
    int64_t counts[3];
    scene_grid(scene, counts);
    Box bounds = {{INT_MAX, INT_MAX, INT_MAX}, {0, 0, 0}};
    for (size_t i = 0; i < scene->collider_count; i++) {
        const VoxelShape shape = collider_in_voxels(scene, &scene->colliders[i]);
        Box box;
        bool in_domain = true;
        for (int axis = 0; axis < 3; axis++) {
            box.low[axis] = (int)fmin(fmax(shape.low[axis], 0), (double)counts[axis]);
            box.high[axis] = (int)fmin(fmax(shape.high[axis], 0), (double)counts[axis]);
            in_domain = in_domain && box.low[axis] < box.high[axis];
        }
        for (int axis = 0; in_domain && axis < 3; axis++) {
            bounds.low[axis] = int_min(bounds.low[axis], box.low[axis]);
            bounds.high[axis] = int_max(bounds.high[axis], box.high[axis]);
        }
    }
    return bounds.high[0] > 0 ? bounds : (Box){{0}, {0}};
}
