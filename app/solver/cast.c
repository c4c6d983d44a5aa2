#include "solver/cast.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/sizes.h"

static void add_prop(Cast *cast, Prop prop) {
    VoxelShape *shape = &cast->shapes[cast->count];
    cast->props[cast->count++] = prop;
    *shape = prop_in_voxels(prop);
    shape->mask_start = (unsigned)cast->bytes;
    cast->bytes = size_add(cast->bytes, prop_mask_bytes(shape));
}

static void add_colliders(Cast *cast, bool moving) {
    for (size_t i = 0; i < cast->scene->collider_count; i++) {
        const Shape *collider = &cast->scene->colliders[i];
        if (shape_moves(collider) == moving) {
            add_prop(cast, (Prop){cast->scene, collider, NULL});
        }
    }
}

Cast cast_of_scene(const Scene *scene) {
    const size_t count = scene->collider_count + scene->emitter_count + 2;
    Cast cast = {.scene = scene,
                 .props = allocate(count, sizeof(Prop)),
                 .shapes = allocate(count, sizeof(VoxelShape)),
                 .bytes = count * sizeof(VoxelShape)};
    add_colliders(&cast, true);
    cast.movers = cast.count;
    add_colliders(&cast, false);
    cast.first_emitter = ++cast.count;
    for (size_t i = 0; i < scene->emitter_count; i++) {
        add_prop(&cast, (Prop){scene, &scene->emitters[i].shape, &scene->emitters[i]});
    }
    cast.count++;
    return cast;
}

void cast_free(Cast *cast) {
    free(cast->props);
    free(cast->shapes);
}

bool cast_place(Cast *cast, double from, double to) {
    bool has_changed = false;
    for (int i = 0; i < cast->count; i++) {
        VoxelShape *shape = &cast->shapes[i];
        if (shape->moves || cast->props[i].emitter) {
            unsigned char before[sizeof *shape];
            memcpy(before, shape, sizeof before);
            prop_place(cast->props[i], from, to, shape);
            has_changed = has_changed || memcmp(before, (const void *)shape, sizeof before) != 0;
        }
    }
    return has_changed;
}

// Adds the voxels of the domain whose centres lie within a shape's bounds.
static void widen(Box *box, const Scene *scene, const VoxelShape *shape) {
    int64_t counts[3];
    scene_grid(scene, counts);
    Box own;
    for (int axis = 0; axis < 3; axis++) {
        own.low[axis] = (int)fmin(fmax(ceil(shape->low[axis] - 0.5), 0), (double)counts[axis]);
        own.high[axis] = (int)fmin(fmax(floor(shape->high[axis] + 0.5), 0), (double)counts[axis]);
        if (own.low[axis] >= own.high[axis]) {
            return;
        }
    }
    const bool is_first = box->high[0] == 0;
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = is_first ? own.low[axis] : int_min(box->low[axis], own.low[axis]);
        box->high[axis] = int_max(box->high[axis], own.high[axis]);
    }
}

Box cast_bounds(const Cast *cast, int first, int end) {
    Box box = {{0}, {0}};
    for (int i = first; i < end; i++) {
        widen(&box, cast->scene, &cast->shapes[i]);
    }
    return box;
}

// Whether a rotation ever changes how far the shape reaches along `axis`. One about z comes last,
// so it never does along z; one about another axis must be the only one.
static bool swings_along(const Shape *shape, int axis) {
    double first[3];
    shape_channel(shape, CHANNEL_ROTATION, -INFINITY, first);
    bool changes[3] = {false};
    bool has_others = false;
    for (size_t i = 0; i < shape->keyframe_count; i++) {
        const Keyframe *keyframe = &shape->keyframes[i];
        for (int about = 0; keyframe->has[CHANNEL_ROTATION] && about < 3; about++) {
            const double angle = keyframe->values[CHANNEL_ROTATION][about];
            changes[about] = changes[about] || angle != first[about];
            has_others = has_others || (about > axis && angle != 0);
        }
    }
    return changes[(axis + 1) % 3] || changes[(axis + 2) % 3] || (changes[axis] && has_others);
}

// Its bounds hold all that a moving collider ever touches.
static VoxelShape swept(Prop prop, VoxelShape shape) {
    VoxelShape all = shape;
    const float reach = (float)prop_radius(&shape) + NARROWEST_GAP;
    const bool swings[3] = {swings_along(prop.shape, 0), swings_along(prop.shape, 1),
                            swings_along(prop.shape, 2)};
    for (size_t i = 0; i < prop.shape->keyframe_count; i++) {
        const double time = prop.shape->keyframes[i].time;
        prop_place(prop, time, time, &shape);
        for (int axis = 0; axis < 3; axis++) {
            const float origin = shape.frame.origin[axis];
            all.low[axis] = fminf(all.low[axis], swings[axis] ? origin - reach : shape.low[axis]);
            all.high[axis] =
                fmaxf(all.high[axis], swings[axis] ? origin + reach : shape.high[axis]);
        }
    }
    return all;
}

Box cast_collider_range(const Cast *cast) {
    Box box = cast_bounds(cast, cast->movers, cast->first_emitter - 1);
    for (int i = 0; i < cast->movers; i++) {
        const VoxelShape all = swept(cast->props[i], cast->shapes[i]);
        widen(&box, cast->scene, &all);
    }
    return box;
}

double cast_top_speed(const Cast *cast, double from, double to) {
    double top = 0;
    for (int i = 0; i < cast->count; i++) {
        const Prop prop = cast->props[i];
        if (cast->shapes[i].moves && (!prop.emitter || emitter_is_on(prop.emitter, from, to))) {
            const double radius = prop_radius(&cast->shapes[i]) * scene_voxel_size(cast->scene);
            top = fmax(top, shape_top_speed(prop.shape, radius, from, to));
        }
    }
    return top;
}
