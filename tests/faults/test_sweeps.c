// Every launch and every allocation of a small run fails in turn.
#include <stdio.h>

#include "support/check.h"
#include "support/program.h"
#include "support/scratch.h"

// The loose tolerance keeps to one cycle, since further ones only repeat its launches.
#define RUN "run tiny.yaml --frames 1 --set solver.tolerance=0.5 --png . --json report.json %s"

typedef struct {
    const char *counted, *variable;
    int stride;
    const char *options;
} Sweep;

static void fail_in_turn(Sweep sweep, Status status, const char *cause) {
    const Outcome sound = program_run_faulty(program_folder(), "", RUN, sweep.options);
    assert_status(sound, STATUS_OK);
    const long long count = outcome_count(&sound, sweep.counted);
    assert_true(count > 0);
    for (long long turn = count; turn >= 1; turn -= sweep.stride) {
        char faults[64];
        (void)snprintf(faults, sizeof faults, "%s=%lld", sweep.variable, turn);
        const char *folder = program_folder();
        const Outcome run = program_run_faulty(folder, faults, RUN, sweep.options);
        if (run.status != (int)status) {
            print_error("with %s:\n", faults);
        }
        assert_reported(run, (int)status, cause);
        assert_int_equal(outcome_count(&run, "unreleased"), 0);
        assert_false(scratch_exists(scratch_path(folder, "state/state.json")));
    }
}

static void the_device_is_lost_at_each_launch(void **state) {
    (void)state;
    fail_in_turn((Sweep){"launches", "FAULT_LOSE", 1, ""}, STATUS_FAILED, "CL_OUT_OF_RESOURCES");
}

// Launches between the same two waits fail alike, so a sample of them will do.
static void a_loss_that_shows_only_when_waiting_leaves_no_state(void **state) {
    (void)state;
    fail_in_turn((Sweep){"launches", "FAULT_LOSE_SILENTLY", 7, "--save state"}, STATUS_FAILED,
                 "lost");
}

static void each_allocation_fails_when_created(void **state) {
    (void)state;
    fail_in_turn((Sweep){"allocations", "FAULT_ALLOCATION", 1, ""}, STATUS_NO_ROOM,
                 "out of memory");
}

static void each_allocation_fails_when_first_used(void **state) {
    (void)state;
    fail_in_turn((Sweep){"allocations", "FAULT_FIRST_USE", 1, ""}, STATUS_NO_ROOM, "out of memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_device_is_lost_at_each_launch),
        cmocka_unit_test(a_loss_that_shows_only_when_waiting_leaves_no_state),
        cmocka_unit_test(each_allocation_fails_when_created),
        cmocka_unit_test(each_allocation_fails_when_first_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
