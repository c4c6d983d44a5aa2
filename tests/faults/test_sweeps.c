// Every launch and every allocation of a small run fails in turn.
#include <stdio.h>

#include "support/check.h"
#include "support/program.h"

#define RUN "run tiny.yaml --frames 1 --png pictures --save state --json report.json"

static void fail_each(const char *counted, const char *variable, Status status, const char *cause) {
    const Outcome sound = program_run_faulty(program_folder(), "", RUN);
    assert_status(sound, STATUS_OK);
    const long long count = outcome_count(&sound, counted);
    assert_true(count > 0);
    for (long long turn = 1; turn <= count; turn++) {
        char faults[64];
        (void)snprintf(faults, sizeof faults, "%s=%lld", variable, turn);
        const Outcome run = program_run_faulty(program_folder(), faults, RUN);
        if (run.status != (int)status) {
            print_error("with %s:\n", faults);
        }
        assert_reported(run, (int)status, cause);
        assert_int_equal(outcome_count(&run, "unreleased"), 0);
    }
}

static void the_device_is_lost_at_each_launch(void **state) {
    (void)state;
    fail_each("launches", "FAULT_LOSE", STATUS_FAILED, "CL_OUT_OF_RESOURCES");
}

static void the_loss_shows_only_when_waiting(void **state) {
    (void)state;
    fail_each("launches", "FAULT_LOSE_SILENTLY", STATUS_FAILED, "CL_");
}

static void each_allocation_fails_when_created(void **state) {
    (void)state;
    fail_each("allocations", "FAULT_ALLOCATION", STATUS_NO_ROOM, "ALLOCATION_FAILURE");
}

static void each_allocation_fails_when_first_used(void **state) {
    (void)state;
    fail_each("allocations", "FAULT_FIRST_USE", STATUS_NO_ROOM, "ALLOCATION_FAILURE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_device_is_lost_at_each_launch),
        cmocka_unit_test(the_loss_shows_only_when_waiting),
        cmocka_unit_test(each_allocation_fails_when_created),
        cmocka_unit_test(each_allocation_fails_when_first_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
