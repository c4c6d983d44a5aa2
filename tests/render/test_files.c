// --render, as a user runs it.
#include <stdlib.h>
#include <string.h>

#include "base/sizes.h"
#include "render/picture_file.h"
#include "support/program.h"
#include "support/scratch.h"

static void pictures_have_the_size_and_frames_asked_for(void **state) {
    (void)state;
    const char *folder = program_folder();
    const Outcome run = program_run(folder, "run tiny.yaml --frames 5 --render out --size 97x33 "
                                            "--every 2 --csv out/frames.csv --json report.json");
    assert_status(run, STATUS_OK);
    assert_int_equal(scratch_count_entries(scratch_path(folder, "out")), 3);
    const Picture early = picture_read(scratch_path(folder, "out/render_0002.png"));
    const Picture late = picture_read(scratch_path(folder, "out/render_0004.png"));
    assert_true(late.width == 97 && late.height == 33);
    assert_memory_not_equal(early.pixels, late.pixels, sizeof(Color) * 97 * 33);
    free(early.pixels);
    free(late.pixels);

    assert_near(outcome_number(&run, "rendering.pictures"), 2, 0);
    assert_between(outcome_number(&run, "rendering.seconds"), 1e-9,
                   outcome_number(&run, "output_seconds"));
}

static void looking_changes_no_saved_field(void **state) {
    (void)state;
    const char *folder = program_folder();
    const Outcome blind = program_run(folder, "run tiny.yaml --frames 6 --save a");
    const Outcome seen =
        program_run(folder, "run tiny.yaml --frames 6 --save b --render c --size 40x30 --png c");
    assert_status(blind, STATUS_OK);
    assert_status(seen, STATUS_OK);
    static const char *const files[] = {"density.npy", "temperature.npy", "u.npy", "v.npy",
                                        "w.npy"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_true(scratch_same_contents(scratch_path(scratch_path(folder, "a"), files[i]),
                                          scratch_path(scratch_path(folder, "b"), files[i])));
    }
}

// Its only smoke is the initial field, which has faded by the time of the resume.
static void a_resumed_run_keeps_its_brightness(void **state) {
    (void)state;
#define FADING                                                                                     \
    "run tiny.yaml --size 40x30 --set 'emitters=[]' --set smoke.dissipation=9 --set "              \
    "initial.density=start/density.npy "
    const char *folder = program_folder();
    program_run(folder, "run tiny.yaml --save start");
    program_run(folder, FADING "--render whole --frames 3");
    program_run(folder, FADING "--render parts --save state");
    const Outcome rest = program_run(folder, FADING "--render parts --frames 3 --resume state");
    assert_status(rest, STATUS_OK);
    assert_true(scratch_same_contents(scratch_path(folder, "whole/render_0003.png"),
                                      scratch_path(folder, "parts/render_0003.png")));
}

static void a_size_is_read_whole_or_refused(void **state) {
    (void)state;
    static const char *const sizes[] = {"640",    "640x",   "x480",      "0x480",
                                        "64x48p", "-64x48", "16385x100", "64x48x2"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const Outcome run =
            program_run(program_folder(), "run tiny.yaml --render out --size=%s", sizes[i]);
        assert_status(run, STATUS_BAD_INPUT);
        assert_contains(run.err, "--size needs a width and a height");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_have_the_size_and_frames_asked_for),
        cmocka_unit_test(looking_changes_no_saved_field),
        cmocka_unit_test(a_resumed_run_keeps_its_brightness),
        cmocka_unit_test(a_size_is_read_whole_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
