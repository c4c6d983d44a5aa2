// Outputs that cannot be written, or must not be.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/sizes.h"
#include "support/check.h"
#include "support/program.h"
#include "support/scratch.h"

static void bad_paths_are_found_before_the_simulation(void **state) {
    (void)state;
    static const char *const outputs[] = {
        "--png tiny.yaml", "--png tiny.yaml/in", "--save tiny.yaml/in", "--csv absent/frames.csv",
        "--csv .",         "--csv absent/"};
    const char *folder = program_folder();
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const Outcome run =
            program_run_faulty(folder, "", "run tiny.yaml %s --json report.json", outputs[i]);
        assert_reported(run, STATUS_FAILED, strchr(outputs[i], ' ') + 1);
        assert_int_equal(outcome_count(&run, "allocations"), 0);
    }
    const Outcome run = program_run_faulty(folder, "", "run tiny.yaml --json absent/report.json");
    assert_status(run, STATUS_FAILED);
    assert_int_equal(outcome_count(&run, "allocations"), 0);
}

static void no_output_overwrites_an_input(void **state) {
    (void)state;
    const char *folder = program_folder();
    const Outcome first = program_run(folder, "run tiny.yaml --save state");
    assert_status(first, STATUS_OK);
    assert_int_equal(symlink("tiny.yaml", scratch_path(folder, "link.json")), 0);
    static const struct {
        const char *options, *file;
    } cases[] = {
        {"--json tiny.yaml", "tiny.yaml"},
        {"--csv state/../tiny.yaml", "tiny.yaml"},
        {"--json link.json", "tiny.yaml"},
        {"--resume state --json state/state.json", "state/state.json"},
        {"--set initial.u=state/u.npy --json state/u.npy", "state/u.npy"},
        {"--set initial.u=state/u.npy --json state/u.npy --png tiny.yaml", "state/u.npy"},
        {"--set initial.u=state/u.npy --json state/u.npy --set typo=1", "state/u.npy"},
        {"--set initial.u=state/u.npy --save state", "state/u.npy"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t length = 0;
        const char *path = scratch_path(folder, cases[i].file);
        const char *contents = scratch_read(path, &length);
        const char *copy = scratch_write(folder, "copy", contents, length);
        assert_int_not_equal(program_run(folder, "run tiny.yaml %s", cases[i].options).status, 0);
        assert_true(scratch_same_contents(path, copy));
    }
    const Outcome same = program_run(folder, "run tiny.yaml --csv report.json --json report.json");
    assert_reported(same, STATUS_BAD_INPUT, "--csv would overwrite");
}

static void a_full_disk_gives_status_4(void **state) {
    (void)state;
    const char *folder = program_folder();
    const Outcome report = program_run(folder, "run tiny.yaml --json /dev/full");
    assert_status(report, STATUS_FAILED);
    assert_contains(report.err, "No space left");
    const Outcome table = program_run(folder, "run tiny.yaml --csv /dev/full --json report.json");
    assert_reported(table, STATUS_FAILED, "No space left");
    const Outcome text = program_run(folder, "run tiny.yaml --json report.json >/dev/full");
    assert_reported(text, STATUS_FAILED, "No space left");
}

static void a_picture_that_fails_does_not_cost_the_state(void **state) {
    (void)state;
    const char *folder = program_folder();
    assert_int_equal(symlink("/dev/full", scratch_path(folder, "density_y_0001.png")), 0);
    const Outcome run =
        program_run(folder, "run tiny.yaml --frames 50 --png . --save state --json report.json");
    assert_reported(run, STATUS_FAILED, "density_y_0001.png: No space left");
    assert_true(scratch_exists(scratch_path(folder, "state/state.json")));
}

static void a_closed_pipe_gives_status_4_and_the_run_is_kept(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    // The shell takes only one digit for a descriptor, and the low ones may be inherited.
    assert_int_equal(dup2(ends[1], 9), 9);
    const char *folder = program_folder();
    const Outcome text = program_run(folder, "run tiny.yaml --json report.json >&9");
    assert_reported(text, STATUS_FAILED, "Broken pipe");
    assert_int_equal(json_array_size(outcome_value(&text, "frames")), 2);
    const Outcome report = program_run(folder, "plan tiny.yaml --json - >&9");
    assert_status(report, STATUS_FAILED);
    const Outcome progress = program_run(folder, "run tiny.yaml 2>&9");
    assert_status(progress, STATUS_OK);
    close(ends[1]);
}

static void closed_streams_get_no_file_in_their_place(void **state) {
    (void)state;
    const char *folder = program_folder();
    const Outcome text = program_run(folder, "run tiny.yaml --png . --json report.json >&-");
    assert_reported(text, STATUS_FAILED, "Bad file descriptor");
    const Outcome progress = program_run(folder, "run tiny.yaml --png quiet <&- 2>&-");
    assert_status(progress, STATUS_OK);
    assert_true(scratch_same_contents(scratch_path(folder, "density_y_0001.png"),
                                      scratch_path(folder, "quiet/density_y_0001.png")));
}

static void a_decimal_comma_locale_changes_nothing(void **state) {
    (void)state;
    const char *folder = program_folder();
    char *command = NULL;
    assert_true(asprintf(&command, "localedef -i de_DE -f ISO-8859-1 '%s/de_DE'", folder) > 0);
    assert_int_equal(shell_run(command), 0);
    free(command);
#define RUN "run tiny.yaml --set smoke.cooling=0.25 --max-memory 0.5G --json report.json"
    const Outcome plain = program_run(folder, RUN);
    const Outcome german = program_run_faulty(folder, "LOCPATH=. LC_ALL=de_DE", RUN " --csv -");
    assert_status(german, STATUS_OK);
    assert_contains(german.out, ",0.0625,0.375,");
    assert_near(outcome_number(&german, "frames.1.kinetic_energy"),
                outcome_number(&plain, "frames.1.kinetic_energy"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_paths_are_found_before_the_simulation),
        cmocka_unit_test(no_output_overwrites_an_input),
        cmocka_unit_test(a_full_disk_gives_status_4),
        cmocka_unit_test(a_picture_that_fails_does_not_cost_the_state),
        cmocka_unit_test(a_closed_pipe_gives_status_4_and_the_run_is_kept),
        cmocka_unit_test(closed_streams_get_no_file_in_their_place),
        cmocka_unit_test(a_decimal_comma_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
