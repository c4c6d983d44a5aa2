#include <stdio.h>
#include <string.h>

#include "support/check.h"
#include "support/program.h"
#include "support/scratch.h"

static void every_bundled_scene_is_listed_and_prints_as_its_file(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    const Outcome list = program_run(folder, "scenes --json report.json");
    assert_status(list, STATUS_OK);
    assert_contains(list.out, "The reference test: a hot plume");
    const json_t *scenes = outcome_value(&list, "scenes");
    assert_true(json_array_size(scenes) >= 2);
    for (size_t i = 0; i < json_array_size(scenes); i++) {
        const json_t *entry = json_array_get(scenes, i);
        const char *name = json_string_value(json_object_get(entry, "name"));
        assert_true(json_string_length(json_object_get(entry, "summary")) > 0);
        assert_contains(list.out, name);
        char path[512];
        (void)snprintf(path, sizeof path, SOURCE_FOLDER "/scenes/%s.yaml", name);
        assert_string_equal(program_run(folder, "scenes %s", name).out, scratch_read(path, NULL));
        // What is printed is a scene to start from, wherever it is put.
        assert_int_equal(program_run(folder, "scenes %s.yaml >my.yaml", name).status, STATUS_OK);
        const Outcome plan = program_run(folder, "plan my.yaml --resolution 16");
        assert_status(plan, STATUS_OK);
    }
}

static void an_unknown_name_is_answered_with_the_known_ones(void **state) {
    (void)state;
    const Outcome outcome = program_run(scratch_folder(), "scenes plume");
    assert_status(outcome, STATUS_BAD_INPUT);
    assert_contains(outcome.err, "plume-200m");
    assert_string_equal(outcome.out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bundled_scene_is_listed_and_prints_as_its_file),
        cmocka_unit_test(an_unknown_name_is_answered_with_the_known_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
