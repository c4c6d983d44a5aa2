#include "solver/statistics.h"

#include "base/sizes.h"

bool statistics_measure(const Solver *solver, Totals *totals, Error *error) {
    const Box box = with_upper_faces(level_box(solver_level(solver, 0)));
    const Work work = {.width = divide_up(box.high[0], VECTOR),
                       .rows = box.high[1],
                       .end = box.high[2],
                       .operands = {fields_operand(solver, 1), solids_operand(solver, 0, 0, 0)},
                       WORK_CONSTANTS(solver->swelling)};
    device_use_account(solver->device, NO_ACCOUNT);
    return pass_sum(&solver->passes.statistics, &work, &solver->workspace.partials, totals, error);
}
