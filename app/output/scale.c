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

// Advection and decay make no new extremes, so only emitters, wind and initial values can set them.
static bool widen_to_sources(Scale *scale, Solver *solver, const Scene *scene, Field field,
                             Error *error) {
    const bool is_velocity = field <= FIELD_W;
    scale->high = fmax(scale->high, is_velocity ? fabs(scene->wind[field]) : 0);
    for (size_t i = 0; i < scene->emitter_count; i++) {
        const Emitter *emitter = &scene->emitters[i];
        scale->high = fmax(scale->high, is_velocity ? fabs(emitter->velocity[field])
                                                    : emitter_level(emitter, field));
    }
    return !scene->initial[field] || widen_to_field(scale, solver, field, error);
}

bool scale_of_field(Scale *scale, Solver *solver, const Scene *scene, Field field, Error *error) {
    *scale = (Scale){0};
    Scale fuel = {0};
    const double yield = field == FIELD_DENSITY       ? scene->fire.soot
                         : field == FIELD_TEMPERATURE ? scene->fire.heat
                                                      : 0;
    const bool ok = widen_to_sources(scale, solver, scene, field, error) &&
                    (yield == 0 || widen_to_sources(&fuel, solver, scene, FIELD_FUEL, error));
    scale->high += yield * fuel.high;
    return ok;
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
