#include "solver/statistics.h"

bool statistics_measure(const Solver *solver, Totals *totals, Error *error) {
    const Workspace *workspace = &solver->workspace;
    const Level *voxels = solver_level(solver, 0);
    const Work work = {
        .width = (level_extent(voxels, 0) + VECTOR - 1) / VECTOR,
        .rows = level_extent(voxels, 1),
        .end = level_extent(voxels, 2),
        .operands = {{&workspace->fields, .halo = 1, .more_components = FIELDS - 1}}};
    device_use_account(solver->device, NO_ACCOUNT);
    return pass_sum(&solver->passes.statistics, &work, &workspace->partials, totals, error);
}
