#include "solver/drift.h"

#include "base/sizes.h"

bool drift_update(Solver *solver, Error *error) {
    if (!solver->passes.drift.kernel) {
        return true;
    }
    Workspace *workspace = &solver->workspace;
    const int *size = solver_level(solver, 0)->size;
    const Work work = {.width = divide_up(size[0], VECTOR),
                       .rows = divide_up(size[1], DRIFT_ROW_STRIDE(size[1])),
                       .end = size[2],
                       .operands = {velocity_operand(solver, 1, UNCOUNTED)}};
    Totals totals;
    device_use_account(solver->device, STAGE_ADVECT);
    if (!pass_sum(&solver->passes.drift, &work, &workspace->partials, &totals, error)) {
        return false;
    }
    const int mark = workspace->cast.first_emitter - 1;
    VoxelShape *outside = &workspace->cast.shapes[mark];
    for (int axis = 0; axis < 3; axis++) {
        outside->velocity[axis] = (float)(totals.sums[axis] / totals.sums[SUM_AIR]);
    }
    return device_write(solver->device, workspace->shapes, (uint64_t)mark * sizeof *outside,
                        sizeof *outside, outside, error);
}
