#include "solver/transport.h"

#include <math.h>

#include "base/sizes.h"

static void advect(const Solver *solver, Step step, int first, int end) {
    const Scene *scene = solver->scene;
    const Level *voxels = solver_level(solver, 0);
    const int reach = advection_reach(step.cfl);
    const AdvectConstants constants = {
        .voxels_per_speed = (float)(step.seconds / scene_voxel_size(scene)),
        .cfl = (float)step.cfl,
        .density_kept = (float)exp(-scene->dissipation * step.seconds),
        .temperature_kept = (float)exp(-scene->cooling * step.seconds)};
    const Work work = {.width = level_extent(voxels, 0),
                       .rows = level_extent(voxels, 1),
                       .first = first,
                       .end = end,
                       .operands = {fields_operand(solver, reach),
                                    {&solver->workspace.window, .halo = 1},
                                    solids_operand(solver, 0, reach, 0)},
                       .buffer = solver->workspace.shapes,
                       WORK_CONSTANTS(constants)};
    pass_run(&solver->passes.advect, &work);
}

static void apply_sources(const Solver *solver, Step step, int first, int end) {
    const Scene *scene = solver->scene;
    const Cast *cast = &solver->workspace.cast;
    const Box voxels = scene_burns(scene) || scene->turbulence.amount > 0
                           ? level_box(solver_level(solver, 0))
                           : cast_bounds(cast, cast->first_emitter, cast->count - 1);
    SourceConstants constants = {.box = with_upper_faces(voxels),
                                 .first_emitter = cast->first_emitter,
                                 .fuel_burnt = (float)fire_share_burnt(&scene->fire, step.seconds),
                                 .heat = (float)scene->fire.heat,
                                 .soot = (float)scene->fire.soot,
                                 .turbulence =
                                     noise_in_voxels(scene, &scene->turbulence, step.end)};
    constants.turbulence.amount *= (float)step.seconds;
    constants.box.low[2] = int_max(constants.box.low[2], first);
    constants.box.high[2] = voxels.high[2] > 0 ? int_min(constants.box.high[2], end) : 0;
    const Work work = {WORK_OVER(constants.box),
                       .operands = {{&solver->workspace.window, .traffic = UNCOUNTED}},
                       .buffer = solver->workspace.shapes, WORK_CONSTANTS(constants)};
    pass_run(&solver->passes.sources, &work);
}

static void apply_forces(const Solver *solver, Step step, int first, int end) {
    const Level *voxels = solver_level(solver, 0);
    const ForceConstants constants = {
        .buoyancy = (float)(solver->scene->buoyancy * step.seconds),
        .confinement = (float)(solver->scene->vorticity * step.seconds),
        .seed = (unsigned)(solver->time.steps * 0x9e3779b97f4a7c15U >> 32)};
    const Work work = {.width = divide_up(level_extent(voxels, 0), 4),
                       .rows = level_extent(voxels, 1),
                       .first = first,
                       .end = end,
                       .operands = {{&solver->workspace.window, .halo = FORCES_HALO},
                                    fields_operand(solver, 0),
                                    solids_operand(solver, 0, 1, 0)},
                       WORK_CONSTANTS(constants)};
    pass_run(&solver->passes.forces, &work);
}

void transport(const Solver *solver, Step step) {
    const int planes = level_extent(solver_level(solver, 0), 2);
    const int top = solver_level(solver, 0)->size[2];
    const int room = volume_capacity(&solver->workspace.window);
    const int lag = int_max(advection_reach(step.cfl), FORCES_HALO);
    for (int advected = 0, finished = 0; finished < planes;) {
        // Advection also writes the top face of its last plane.
        const int window_end = int_max(finished - FORCES_HALO, 0) + room;
        const int next_advected = window_end > top ? planes : window_end - 1;
        const int next_finished = next_advected < planes ? next_advected - lag : planes;
        device_use_account(solver->device, STAGE_ADVECT);
        advect(solver, step, advected, next_advected);
        device_use_account(solver->device, STAGE_FORCES);
        apply_sources(solver, step, advected, next_advected);
        apply_forces(solver, step, finished, next_finished);
        advected = next_advected;
        finished = next_finished;
    }
}
