#include "solver/fields.h"

#include "base/sizes.h"
#include "solver/statistics.h"

void field_shape(const Solver *solver, Field field, int shape[3]) {
    for (int axis = 0; axis < 3; axis++) {
        shape[axis] = solver_level(solver, 0)->size[axis] + ((int)field == FIELD_U + axis);
    }
}

static Box whole_field(const Solver *solver, Field field) {
    Box box = {{0}, {0}};
    field_shape(solver, field, box.high);
    return box;
}

static Box part_along(Box box, int axis, int first, int count) {
    box.low[axis] = first;
    box.high[axis] = first + count;
    return box;
}

static size_t values_in(Box box) {
    size_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        count *= (size_t)(box.high[axis] - box.low[axis]);
    }
    return count;
}

static void copy_staged(Solver *solver, Field field, Box box, bool inward) {
    const Workspace *workspace = &solver->workspace;
    const CopyConstants constants = {box, (int)field};
    const Work work = {WORK_OVER(box),
                       .operands = {{&workspace->fields, .first_component = (int)field},
                                    solids_operand(solver, 0, 0, 0)},
                       .buffer = workspace->staging, WORK_CONSTANTS(constants)};
    pass_run(passes_copy(&solver->passes, workspace, inward), &work);
}

// One of `from` and `to` is null.
static bool transfer(Solver *solver, Field field, Box box, const float *from, float *to,
                     Error *error) {
    const Workspace *workspace = &solver->workspace;
    if ((int)field >= workspace->field_count) {
        return error_set(error, STATUS_BAD_INPUT, "the scene has no %s", field_name(field));
    }
    const uint64_t plane_bytes = values_in(part_along(box, 2, 0, 1)) * sizeof(float);
    const int batch = (int)size_min(workspace->staging_bytes / plane_bytes, MAX_SIDE);
    device_use_account(solver->device, NO_ACCOUNT);
    size_t done = 0;
    for (int z = box.low[2]; z < box.high[2]; z += batch) {
        const Box part = part_along(box, 2, z, int_min(batch, box.high[2] - z));
        const uint64_t bytes = values_in(part) * sizeof(float);
        if (from &&
            !device_write(solver->device, workspace->staging, 0, bytes, from + done, error)) {
            return false;
        }
        copy_staged(solver, field, part, from != NULL);
        if (to && !device_read(solver->device, workspace->staging, 0, bytes, to + done, error)) {
            return false;
        }
        done += values_in(part);
    }
    return to || device_finish(solver->device, error);
}

bool field_read_planes(Solver *solver, Field field, int first, int count, float *to, Error *error) {
    return transfer(solver, field, part_along(whole_field(solver, field), 2, first, count), NULL,
                    to, error);
}

bool field_write_planes(Solver *solver, Field field, int first, int count, const float *from,
                        Error *error) {
    const Box box = part_along(whole_field(solver, field), 2, first, count);
    if (solver->workspace.storage == STORAGE_FP16) {
        for (const float *value = from, *end = from + values_in(box); value < end; value++) {
            if (!storage_holds(STORAGE_FP16, *value)) {
                return error_set(error, STATUS_BAD_INPUT, "%s has the value %g; " FP16_RANGE_ADVICE,
                                 field_name(field), *value);
            }
        }
    }
    solver->top_speed = -1;
    return transfer(solver, field, box, from, NULL, error);
}

bool field_read_slice(Solver *solver, Field field, int axis, int index, float *to, Error *error) {
    return transfer(solver, field, part_along(whole_field(solver, field), axis, index, 1), NULL, to,
                    error);
}

bool fields_checksum(Solver *solver, uint64_t *checksum, Error *error) {
    Totals totals;
    const bool ok = statistics_measure(solver, &totals, error);
    *checksum = totals.checksum;
    return ok;
}
