#include "solver/drive.h"

#include "base/sizes.h"

static void drive(const Solver *solver, Box voxels, bool blows) {
    const double *wind = solver->scene->wind;
    const DriveConstants constants = {
        with_upper_faces(voxels), {(float)wind[0], (float)wind[1], (float)wind[2]}, blows};
    const Work work = {
        WORK_OVER(constants.box),
        .operands = {velocity_operand(solver, 0, UNCOUNTED), solids_operand(solver, 0, 1, 0)},
        .buffer = solver->workspace.shapes, WORK_CONSTANTS(constants)};
    pass_run(&solver->passes.drive, &work);
}

void drive_start(const Solver *solver) {
    if (scene_inlets(solver->scene)) {
        drive(solver, level_box(solver_level(solver, 0)), true);
    }
}

void drive_step(const Solver *solver) {
    const Cast *cast = &solver->workspace.cast;
    const Box domain = level_box(solver_level(solver, 0));
    for (int side = 0; side < SIDES; side++) {
        if (scene_inlets(solver->scene) >> side & 1) {
            Box layer = domain;
            layer.low[side / 2] = side % 2 ? domain.high[side / 2] - 1 : 0;
            layer.high[side / 2] = side % 2 ? domain.high[side / 2] : 0;
            drive(solver, layer, true);
        }
    }
    Box movers = cast_bounds(cast, 0, cast->movers);
    if (movers.high[0] > 0) {
        // Voxelizing may fill any voxel of a block that a collider touches.
        for (int axis = 0; axis < 3; axis++) {
            movers.low[axis] = int_max(movers.low[axis] - 1, 0);
            movers.high[axis] = int_min(movers.high[axis] + 1, domain.high[axis]);
        }
        drive(solver, movers, false);
    }
}
