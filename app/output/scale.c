#include "output/scale.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "solver/fields.h"

static bool widen_to_field(Scale *scale, Solver *solver, Field field, Error *error) {
    int shape[3];
    field_shape(solver, field, shape);
    const size_t count = (size_t)shape[0] * (size_t)shape[1];
    float *plane = allocate(count, sizeof *plane);
    bool read = true;
    for (int z = 0; read && z < shape[2]; z++) {
        read = field_read_planes(solver, field, z, 1, plane, error);
        for (size_t i = 0; i < count; i++) {
            *scale = (Scale){fmin(scale->low, plane[i]), fmax(scale->high, plane[i])};
        }
    }
    free(plane);
    return read;
}

// Advection and decay make no new extremes, so only emitters and initial values can set them.
static bool widen_to_sources(Scale *scale, Solver *solver, const Scene *scene, Field field,
                             Error *error) {
    for (size_t i = 0; field >= FIELD_DENSITY && i < scene->emitter_count; i++) {
        const Emitter *emitter = &scene->emitters[i];
        scale->high =
            fmax(scale->high, field == FIELD_DENSITY ? emitter->density : emitter->temperature);
    }
    return !scene->initial[field] || widen_to_field(scale, solver, field, error);
}

bool scale_of_field(Scale *scale, Solver *solver, const Scene *scene, Field field, Error *error) {
    *scale = (Scale){0};
    return widen_to_sources(scale, solver, scene, field, error);
}

// The fastest initial component, or what the hottest air gains over half the domain's height.
bool scale_of_flow(Scale *scale, Solver *solver, const Scene *scene, Error *error) {
    Scale heat;
    if (!scale_of_field(&heat, solver, scene, FIELD_TEMPERATURE, error)) {
        return false;
    }
    *scale = (Scale){0, sqrt(fabs(scene->buoyancy) * (heat.high - heat.low) * scene->size[2])};
    return widen_to_sources(scale, solver, scene, FIELD_U, error) &&
           widen_to_sources(scale, solver, scene, FIELD_V, error) &&
           widen_to_sources(scale, solver, scene, FIELD_W, error);
}
