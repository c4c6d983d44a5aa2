// Saving and resuming the real solver.
#include <stdio.h>

#include "scene/scene_checks.h"
#include "state/state.h"
#include "support/scratch.h"

#define PLUME                                                                                      \
    "domain: {size: [1, 1, 4], resolution: 48, open: [top, left]}\n"                               \
    "time: {max_cfl: 1}\n"                                                                         \
    "smoke: {buoyancy: 30, cooling: 0.3, dissipation: 0.001, vorticity: 2}\n"                      \
    "emitters: [{sphere: {center: [0.5, 0.5, 0.5], radius: 0.3}, density: 1, temperature: 1}]\n"   \
    "colliders: [sphere: {center: [0.6, 0.5, 1.1], radius: 0.2}]\n"

typedef struct {
    Catalog catalog;
    Device *device;
    Scene scene;
    Plan plan;
    Solver *solver;
    Error error;
} Run;

static void run_start(Run *run, const char *override, Storage storage, bool smallest_chunks) {
    *run = (Run){.scene = loaded(PLUME, override)};
    Error *error = &run->error;
    assert_succeeds(catalog_load(&run->catalog, error), *error);
    const DeviceInfo *info = catalog_choose(&run->catalog, NULL, error);
    Settings settings = {.storage = storage};
    assert_succeeds(info && plan_make(&run->scene, info, &settings, &run->plan, error), *error);
    if (smallest_chunks) {
        settings.max_alloc = run->plan.min_alloc_bytes;
        assert_succeeds(plan_make(&run->scene, info, &settings, &run->plan, error), *error);
        assert_true(run->plan.chunks > 1);
    }
    run->device = device_open(info, error);
    run->solver = run->device ? solver_create(run->device, &run->scene, &run->plan, error) : NULL;
    assert_succeeds(run->solver != NULL, *error);
}

static void run_end(Run *run) {
    solver_destroy(run->solver);
    device_close(run->device);
    catalog_free(&run->catalog);
    scene_free(&run->scene);
}

// Returns `folder`.
static const char *run_and_save(Run *run, int last_frame, const char *folder) {
    while (solver_time(run->solver).frame < last_frame) {
        FrameResult result;
        assert_succeeds(solver_advance(run->solver, &result, &run->error), run->error);
        assert_true(result.kinetic_energy > 0);
    }
    assert_succeeds(state_save(run->solver, &run->scene, &run->plan, folder, &run->error),
                    run->error);
    return folder;
}

static bool same_file(const char *folder, const char *other_folder, const char *name) {
    return scratch_same_contents(scratch_path(folder, name), scratch_path(other_folder, name));
}

static void assert_same_fields(const char *folder, const char *other_folder) {
    for (Field field = 0; field < FIELDS; field++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s.npy", field_name(field));
        assert_true(same_file(folder, other_folder, name));
    }
}

static void a_run_resumes_bit_for_bit_under_another_chunking(void **state) {
    (void)state;
    for (Storage storage = STORAGE_FP32; storage <= STORAGE_FP16; storage++) {
        Run run;
        run_start(&run, NULL, storage, false);
        const char *broken = run_and_save(&run, 4, scratch_folder());
        const char *unbroken = run_and_save(&run, 8, scratch_folder());
        assert_false(same_file(broken, unbroken, "density.npy"));
        run_end(&run);

        run_start(&run, NULL, storage, true);
        assert_succeeds(state_resume(run.solver, &run.scene, &run.plan, broken, &run.error),
                        run.error);
        assert_int_equal(solver_time(run.solver).frame, 4);
        assert_same_fields(run_and_save(&run, 8, broken), unbroken);
        assert_true(same_file(broken, unbroken, "state.json"));
        run_end(&run);
    }
}

static void saved_fields_serve_as_initial_ones(void **state) {
    (void)state;
    Run run;
    run_start(&run, NULL, STORAGE_FP32, false);
    const char *first = run_and_save(&run, 3, scratch_folder());
    run_end(&run);

    char override[8192];
    (void)snprintf(override, sizeof override,
                   "initial={u: '%s/u.npy', v: '%s/v.npy', w: '%s/w.npy', "
                   "density: '%s/density.npy', temperature: '%s/temperature.npy'}",
                   first, first, first, first, first);
    run_start(&run, override, STORAGE_FP32, false);
    assert_succeeds(state_load_initial(run.solver, &run.scene, &run.error), run.error);
    assert_same_fields(run_and_save(&run, 0, scratch_folder()), first);
    run_end(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_resumes_bit_for_bit_under_another_chunking),
        cmocka_unit_test(saved_fields_serve_as_initial_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
