// Seeded properties of plans, for made-up devices.
#include <inttypes.h>
#include <stdio.h>

#include "solver/plan.h"
#include "solver/scenes.h"
#include "support/check.h"

enum { TRIALS = 2000 };

typedef struct {
    Scene scene;
    Shape collider;
    DeviceInfo device;
    Settings settings;
} Case;

static DeviceInfo card(uint64_t memory_bytes, uint64_t max_alloc_bytes) {
    return (DeviceInfo){.name = "the card",
                        .global_memory_bytes = memory_bytes,
                        .max_alloc_bytes = max_alloc_bytes,
                        .local_memory_bytes = 16384,
                        .address_bits = 64,
                        .compute_units = 24,
                        .max_work_group = 256,
                        .is_gpu = true};
}

// From 1 to 2^bits, evenly in the logarithm.
static int random_scale(Random *random, double bits) {
    return (int)exp2(random_real(random, 0, bits));
}

static void make_case(Case *one, Random *random) {
    int size[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = random_scale(random, 13);
    }
    one->scene = grid_scene(size[0], size[1], size[2], random_int(random, CLOSED, ALL_OPEN));
    one->scene.max_cfl = random_scale(random, 8) / 2.0;
    one->collider = sphere(size[0] / 2.0, size[1] / 3.0, size[2], random_scale(random, 12));
    one->scene.colliders = &one->collider;
    one->scene.collider_count = (size_t)random_int(random, 0, 1);
    const uint64_t memory = 64 * MIB * (uint64_t)random_scale(random, 11);
    one->device = card(memory, (memory << 1) >> random_int(random, 0, 5));
    one->device.address_bits = random_int(random, 0, 4) ? 64 : 32;
    one->device.fp64 = random_int(random, 0, 1);
    one->settings = (Settings){.storage = (Storage)random_int(random, STORAGE_FP32, STORAGE_FP16),
                               .no_fp64 = random_int(random, 0, 1)};
    if (random_int(random, 0, 1)) {
        one->settings.max_alloc = 1001 * (uint64_t)random_scale(random, 22);
    }
    if (random_int(random, 0, 1)) {
        one->settings.max_memory = MIB * (uint64_t)random_scale(random, 17);
    }
}

static bool fits(const Case *one, Plan *plan) {
    Error error = {0};
    const bool does_fit = plan_make(&one->scene, &one->device, &one->settings, plan, &error);
    assert_int_equal(error.status, does_fit ? STATUS_OK : STATUS_NO_ROOM);
    return does_fit;
}

static uint64_t limit(uint64_t setting) {
    return setting > 0 ? setting : UINT64_MAX;
}

static void a_plan_that_fits_keeps_every_limit(void **state) {
    (void)state;
    Random random = {1};
    int fitting = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Case one;
        Plan plan;
        make_case(&one, &random);
        if (!fits(&one, &plan)) {
            continue;
        }
        fitting++;
        const uint64_t field_bytes = plan.voxels * (plan.storage == STORAGE_FP16 ? 2 : 4);
        const MemoryUse *use = &plan.memory;
        assert_int_equal(plan.voxels, plan.grid[0] * plan.grid[1] * plan.grid[2]);
        assert_int_equal(plan.fp64, one.device.fp64 && !one.settings.no_fp64);
        assert_in_range(use->peak_bytes, FIELDS * field_bytes,
                        size_min(one.device.global_memory_bytes, limit(one.settings.max_memory)));
        assert_true(one.device.address_bits == 64 || use->peak_bytes <= 4 * GIB);
        assert_in_range(use->largest_buffer_bytes, field_bytes / (uint64_t)plan.chunks,
                        size_min(one.device.max_alloc_bytes, limit(one.settings.max_alloc)));
        assert_true(use->largest_buffer_bytes < 2 * GIB);
        assert_true(use->largest_buffer_bytes * use->buffers >= use->peak_bytes);
    }
    assert_in_range(fitting, TRIALS / 4, TRIALS * 9 / 10);
}

static void the_stated_lowest_cap_is_exact(void **state) {
    (void)state;
    Random random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        Case one;
        Plan plan;
        make_case(&one, &random);
        one.device = card(UINT64_MAX / 2, 4 * GIB);
        one.settings.max_memory = 0;
        fits(&one, &plan);
        const uint64_t lowest = plan.min_alloc_bytes;
        one.settings.max_alloc = lowest;
        if (lowest < GIB) {
            assert_true(fits(&one, &plan));
            assert_int_equal(plan.min_alloc_bytes, lowest);
            assert_true(plan.memory.largest_buffer_bytes <= lowest);
        }
        one.settings.max_alloc = lowest - 1;
        assert_false(fits(&one, &plan));
    }
}

static void the_planned_peak_is_just_enough(void **state) {
    (void)state;
    Random random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        Case one;
        Plan plan;
        make_case(&one, &random);
        if (fits(&one, &plan)) {
            one.settings.max_memory = plan.memory.peak_bytes;
            assert_true(fits(&one, &plan));
            one.settings.max_memory--;
            assert_false(fits(&one, &plan));
        }
    }
}

static void the_largest_resolution_fits_and_the_next_does_not(void **state) {
    (void)state;
    Random random = {4};
    for (int trial = 0; trial < TRIALS; trial++) {
        Case one;
        Plan plan;
        make_case(&one, &random);
        const bool did_fit = fits(&one, &plan);
        const int64_t largest = plan_largest_resolution(&one.scene, &one.device, &one.settings);
        assert_true(!did_fit || largest >= one.scene.resolution);
        one.scene.resolution = largest;
        assert_true(largest == 0 || fits(&one, &plan));
        one.scene.resolution++;
        assert_false(fits(&one, &plan));
    }
}

static void assert_refused(Scene scene, DeviceInfo device, const char *cause) {
    Plan plan;
    Error error = {0};
    assert_false(plan_make(&scene, &device, &(Settings){0}, &plan, &error));
    assert_int_equal(error.status, STATUS_NO_ROOM);
    assert_contains(error.message, cause);
    char offer[64];
    (void)snprintf(offer, sizeof offer, "--resolution %" PRId64,
                   plan_largest_resolution(&scene, &device, &(Settings){0}));
    assert_contains(error.message, offer);
}

static void a_refusal_names_the_limit_and_offers_a_grid(void **state) {
    (void)state;
    Scene scene = grid_scene(512, 512, 768, TOP);
    assert_refused(scene, card(GIB, GIB), "the device has 1.00 GiB");
    assert_refused(scene, card(12 * GIB, MIB), "need buffers of at least");
    DeviceInfo narrow = card(12 * GIB, 3 * GIB);
    narrow.address_bits = 32;
    assert_refused(scene, narrow, "32-bit addresses, which reach only 4 GiB");
    assert_refused(grid_scene(1, 1, 1 << 24, CLOSED), card(80 * GIB, GIB), "no side may have");
    for (int bits = 14; bits <= 53; bits += 3) {
        scene.resolution = (int64_t)1 << bits;
        assert_refused(scene, card(80 * GIB, 20 * GIB), "it needs");
    }
}

static void more_than_four_billion_voxels_can_be_planned(void **state) {
    (void)state;
    const Case one = {.scene = grid_scene(1500, 1500, 2000, TOP),
                      .device = card(140 * GIB, 35 * GIB),
                      .settings = {.storage = STORAGE_FP16}};
    Plan plan;
    assert_true(fits(&one, &plan));
    assert_int_equal(plan.voxels, 4500000000);
    assert_in_range(plan.memory.peak_bytes, 10 * plan.voxels, 140 * GIB);
}

static void an_emitter_too_strong_for_fp16_is_refused(void **state) {
    (void)state;
    Emitter emitters[] = {{sphere(5, 5, 5, 2), .density = 1, .temperature = 1},
                          {sphere(5, 5, 5, 2), .density = 1, .temperature = 70000}};
    Scene scene = closed_room();
    scene.emitters = emitters;
    scene.emitter_count = COUNT_OF(emitters);
    const DeviceInfo device = card(GIB, GIB);
    Plan plan;
    Error error = {0};
    assert_succeeds(plan_make(&scene, &device, &(Settings){0}, &plan, &error), error);
    assert_false(plan_make(&scene, &device, &(Settings){.storage = STORAGE_FP16}, &plan, &error));
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    assert_contains(error.message, "emitters[1].temperature");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_that_fits_keeps_every_limit),
        cmocka_unit_test(the_stated_lowest_cap_is_exact),
        cmocka_unit_test(the_planned_peak_is_just_enough),
        cmocka_unit_test(the_largest_resolution_fits_and_the_next_does_not),
        cmocka_unit_test(a_refusal_names_the_limit_and_offers_a_grid),
        cmocka_unit_test(more_than_four_billion_voxels_can_be_planned),
        cmocka_unit_test(an_emitter_too_strong_for_fp16_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
