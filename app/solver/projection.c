#include "solver/projection.h"

#include <float.h>
#include <math.h>

#include "base/sizes.h"
#include "solver/pressure.h"

enum { MAX_SOLVES = 8 };

// Keeps the sums of squares clear of underflow, in m/s for each voxel.
static const double LEAST_DIVERGENCE = 1e-17;

bool check_range(const Solver *solver, const char *what, double value, Error *error) {
    const int frame = solver->time.frame + 1;
    if (solver->workspace.storage == STORAGE_FP16 && !isnan(value) &&
        !storage_holds(STORAGE_FP16, value)) {
        return error_set(error, STATUS_WRONG_RESULT,
                         "frame %d: %s has overflowed; " FP16_RANGE_ADVICE, frame, what);
    }
    return isfinite(value) ||
           error_set(error, STATUS_WRONG_RESULT, "frame %d: %s is not finite", frame, what);
}

static bool subtract_gradient(const Solver *solver, const Pressure *pressure, double *top_speed,
                              Error *error) {
    const Workspace *workspace = &solver->workspace;
    const Level *voxels = solver_level(solver, 0);
    const Work work = {
        .width = divide_up(voxels->size[0], 2),
        .rows = voxels->size[1],
        .end = voxels->size[2],
        .operands = {{&workspace->fields, .halo = 1, .more_components = FIELD_W, .traffic = 2},
                     {pressure->black, .halo = 1},
                     solids_operand(solver, 0, 1, 0)},
    };
    Totals totals;
    device_use_account(solver->device, STAGE_GRADIENT);
    const bool ok = pass_sum(&solver->passes.gradient, &work, &workspace->partials, &totals, error);
    *top_speed = totals.peak;
    return ok && check_range(solver, "the velocity", totals.peak, error);
}

static bool measure_velocity(const Solver *solver, Measure *measure, Error *error) {
    if (!pressure_prepare(solver, measure, error) ||
        !check_range(solver, "the velocity", measure->top_speed, error)) {
        return false;
    }
    return isfinite(measure->divergence + measure->velocity) ||
           error_set(error, STATUS_WRONG_RESULT,
                     "frame %d: the velocity has reached %g m/s, and its energy is not finite",
                     solver->time.frame + 1, measure->top_speed);
}

// A large pressure, as in a tall column of hot air, has round-off above the tolerance. Applying it
// and solving for what is left gets past that, since the second pressure is small.
bool project(const Solver *solver, Projection *projection, Error *error) {
    const double tolerance = solver->scene->tolerance;
    const double least = LEAST_DIVERGENCE * sqrt((double)scene_voxels(solver->scene));
    *projection = (Projection){0};
    double before = 0;
    for (int solves = 0; solves < MAX_SOLVES; solves++) {
        Measure measure;
        if (!measure_velocity(solver, &measure, error)) {
            return false;
        }
        before = solves == 0 ? measure.divergence : before;
        const double round_off = fmax(2 * FLT_EPSILON * measure.velocity, least);
        projection->reference = fmax(before, round_off / tolerance);
        projection->residual = measure.divergence / projection->reference;
        projection->top_speed = measure.top_speed;
        if (projection->residual <= tolerance) {
            return true;
        }
        Pressure pressure;
        if (!pressure_solve(solver, &measure, tolerance * projection->reference, &pressure,
                            &projection->cycles, error) ||
            !subtract_gradient(solver, &pressure, &projection->top_speed, error)) {
            return false;
        }
        projection->residual = pressure.divergence / projection->reference;
        if (projection->residual <= tolerance) {
            return true;
        }
    }
    return error_set(error, STATUS_WRONG_RESULT,
                     "frame %d: the pressure solve did not converge: after %d cycles the residual "
                     "is %.2g, and the tolerance is %.2g",
                     solver->time.frame + 1, projection->cycles, projection->residual, tolerance);
}
