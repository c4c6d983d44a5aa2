#include "solver/transport.h"

#include <math.h>

#include "base/sizes.h"

static void advect(const Solver *solver, AdvectConstants constants, int first, int end) {
    const Workspace *workspace = &solver->workspace;
    const Level *voxels = solver_level(solver, 0);
    const Work work = {
        .width = level_extent(voxels, 0),
        .rows = level_extent(voxels, 1),
        .first = first,
        .end = end,
        .operands = {{&workspace->fields, .halo = constants.reach, .more_components = FIELDS - 1},
                     {&workspace->window, .halo = 1},
                     solids_operand(solver, 0, constants.reach, 0)},
        WORK_CONSTANTS(constants)};
    device_use_account(solver->device, STAGE_ADVECT);
    pass_run(&solver->passes.advect, &work);
}

static void apply_forces(const Solver *solver, ForceConstants constants, int first, int end) {
    const Workspace *workspace = &solver->workspace;
    const Level *voxels = solver_level(solver, 0);
    const Work work = {.width = divide_up(level_extent(voxels, 0), 4),
                       .rows = level_extent(voxels, 1),
                       .first = first,
                       .end = end,
                       .operands = {{&workspace->window, .halo = FORCES_HALO},
                                    {&workspace->fields, .more_components = FIELDS - 1},
                                    solids_operand(solver, 0, 1, 0)},
                       .buffer = workspace->emitters,
                       WORK_CONSTANTS(constants)};
    device_use_account(solver->device, STAGE_FORCES);
    pass_run(&solver->passes.forces, &work);
}

void transport(const Solver *solver, double seconds, double cfl) {
    const Scene *scene = solver->scene;
    const AdvectConstants advection = {(float)(seconds / scene_voxel_size(scene)),
                                       advection_reach(cfl)};
    const ForceConstants forces = {.density_kept = (float)exp(-scene->dissipation * seconds),
                                   .temperature_kept = (float)exp(-scene->cooling * seconds),
                                   .buoyancy = (float)(scene->buoyancy * seconds),
                                   .confinement = (float)(scene->vorticity * seconds),
                                   .emitter_count = (int)scene->emitter_count,
                                   .seed =
                                       (unsigned)(solver->time.steps * 0x9e3779b97f4a7c15U >> 32)};

    const int planes = level_extent(solver_level(solver, 0), 2);
    const int top = solver_level(solver, 0)->size[2];
    const int room = volume_capacity(&solver->workspace.window);
    const int lag = int_max(advection.reach, FORCES_HALO);
    for (int advected = 0, finished = 0; finished < planes;) {
        // Advection also writes the top face of its last plane.
        const int window_end = int_max(finished - FORCES_HALO, 0) + room;
        const int next_advected = window_end > top ? planes : window_end - 1;
        const int next_finished = next_advected < planes ? next_advected - lag : planes;
        advect(solver, advection, advected, next_advected);
        apply_forces(solver, forces, finished, next_finished);
        advected = next_advected;
        finished = next_finished;
    }
}
