#include "solver/projection.h"

#include <float.h>
#include <math.h>

#include "base/sizes.h"
#include "solver/pressure.h"
#include "solver/seep.h"

enum { MAX_SOLVES = 8 };

// Keeps the sums of squares clear of underflow, in m/s for each voxel.
static const double least_divergence = 1e-17;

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
    const Work work = {.width = divide_up(voxels->size[0], 2),
                       .rows = voxels->size[1],
                       .end = voxels->size[2],
                       .operands = {velocity_operand(solver, 1, 2),
                                    fuel_operand(solver, 0),
                                    {pressure->black, .halo = 1},
                                    solids_operand(solver, 0, 1, 0)},
                       WORK_CONSTANTS(solver->swelling)};
    Totals totals;
    device_use_account(solver->device, STAGE_GRADIENT);
    const bool ok = pass_sum(&solver->passes.gradient, &work, &workspace->partials, &totals, error);
    *top_speed = totals.peak;
    return ok && check_range(solver, "the velocity", totals.peak, error);
}

// In a closed domain, all air gives way evenly to what swells or is pushed in.
static bool prepare(Solver *solver, Measure *measure, Error *error) {
    if (!pressure_prepare(solver, measure, error)) {
        return false;
    }
    const double norm = fabs(measure->mean_surplus) * sqrt((double)scene_voxels(solver->scene));
    if (norm > 0.01 * solver->scene->tolerance * measure->divergence) {
        solver->swelling.everywhere += (float)measure->mean_surplus;
        return pressure_prepare(solver, measure, error);
    }
    return true;
}

static bool measure_velocity(Solver *solver, Measure *measure, Error *error) {
    if (!prepare(solver, measure, error) ||
        !check_range(solver, "the velocity", measure->top_speed, error)) {
        return false;
    }
    return isfinite(measure->divergence + measure->velocity) ||
           error_set(error, STATUS_WRONG_RESULT,
                     "frame %d: the velocity has reached %g m/s, and its energy is not finite",
                     solver->time.frame + 1, measure->top_speed);
}

// The fuel that is there now swells by what it will burn in a step like this one.
static Swelling swelling_of_fire(const Scene *scene, double seconds) {
    const double a_second =
        scene->fire.expansion * fire_share_burnt(&scene->fire, seconds) / seconds;
    return (Swelling){.per_fuel = (float)(a_second * scene_voxel_size(scene))};
}

static bool solve(Solver *solver, Measure *measure, double target, Pressure *pressure,
                  Effort *effort, Error *error) {
    if (!pressure_solve(solver, measure, target, pressure, effort, error)) {
        return false;
    }
    if (!effort->is_stuck) {
        return true;
    }
    *effort = (Effort){.cycles = effort->cycles};
    return pressure_prepare(solver, measure, error) && seep(solver, error) &&
           pressure_prepare(solver, measure, error) &&
           pressure_solve(solver, measure, target, pressure, effort, error);
}

// A large pressure, as in a tall column of hot air, has round-off above the tolerance. Applying it
// and solving for what is left gets past that, since the second pressure is small.
bool project(Solver *solver, double seconds, Projection *projection, Error *error) {
    const double tolerance = solver->scene->tolerance;
    const double least = least_divergence * sqrt((double)scene_voxels(solver->scene));
    *projection = (Projection){0};
    solver->swelling = swelling_of_fire(solver->scene, seconds);
    Effort effort = {.suspects_seal = seep_can_be_needed(solver)};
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
        if (!solve(solver, &measure, tolerance * projection->reference, &pressure, &effort,
                   error) ||
            !subtract_gradient(solver, &pressure, &projection->top_speed, error)) {
            return false;
        }
        projection->cycles = effort.cycles;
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

void projection_rehearse(Solver *solver) {
    Error ignored = {0};
    Measure measure;
    Pressure pressure = {0};
    Effort effort = {0};
    double top_speed = 0;
    if (pressure_prepare(solver, &measure, &ignored) &&
        pressure_solve(solver, &measure, INFINITY, &pressure, &effort, &ignored)) {
        subtract_gradient(solver, &pressure, &top_speed, &ignored);
    }
}
