#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>

#include "base/sizes.h"

Scene scene_defaults(void) {
    return (Scene){
        .fps = 24, .frames = 120, .max_cfl = 8, .tolerance = 1e-3, .look = look_defaults()};
}

void scene_free(Scene *scene) {
    free(scene->emitters);
    free(scene->colliders);
    for (int field = 0; field < FIELDS; field++) {
        free(scene->initial[field]);
    }
    *scene = scene_defaults();
}

static double longest_side(const Scene *scene) {
    return fmax(scene->size[0], fmax(scene->size[1], scene->size[2]));
}

void scene_grid(const Scene *scene, int64_t counts[3]) {
    for (int axis = 0; axis < 3; axis++) {
        const double count = scene->size[axis] / longest_side(scene) * (double)scene->resolution;
        counts[axis] = llround(fmax(count, 1));
    }
}

uint64_t scene_voxels(const Scene *scene) {
    int64_t counts[3];
    scene_grid(scene, counts);
    return size_multiply(size_multiply((uint64_t)counts[0], (uint64_t)counts[1]),
                         (uint64_t)counts[2]);
}

double scene_voxel_size(const Scene *scene) {
    return longest_side(scene) / (double)scene->resolution;
}

const char *field_name(Field field) {
    static const char *const names[FIELDS] = {"u", "v", "w", "density", "temperature"};
    return names[field];
}
