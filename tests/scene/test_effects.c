// The keys for motion, wind, turbulence and fire.
#include <math.h>

#include "scene/scene_checks.h"

#define BALL "sphere: {center: [1, 2, 3], radius: 1}"

static void assert_vector(const double vector[3], double x, double y, double z) {
    assert_near(vector[0], x, 1e-12);
    assert_near(vector[1], y, 1e-12);
    assert_near(vector[2], z, 1e-12);
}

static void each_channel_follows_its_own_keyframes(void **state) {
    (void)state;
    Scene scene = loaded(DOMAIN "colliders:\n- " BALL "\n  keyframes:\n"
                                "  - {time: 1, position: [0, 0, 0]}\n"
                                "  - {time: 2, rotation: [0, 0, 90]}\n"
                                "  - {time: 3, position: [4, 0, 8]}\n"
                                "  - {time: 4, rotation: [0, 0, 270]}\n"
                                "- {" BALL ", keyframes: [{time: 0, rotation: [5, 0, 0]}]}",
                         NULL);
    const Shape *ball = &scene.colliders[0];
    assert_vector(shape_own_to_world(ball, 0).offset, 0, 0, 0);
    assert_vector(shape_own_to_world(ball, 2.5).offset, 3, 0, 6);
    assert_vector(shape_own_to_world(ball, 9).offset, 4, 0, 8);
    assert_vector(shape_own_to_world(ball, 0).linear[0], 0, -1, 0);
    assert_vector(shape_own_to_world(ball, 3).linear[0], -1, 0, 0);
    assert_vector(shape_own_to_world(&scene.colliders[1], 1).offset, 1, 2, 3);

    double velocity[3];
    double spin[3];
    shape_motion(ball, 2, 3, velocity, spin);
    assert_vector(velocity, 2, 0, 4);
    assert_vector(spin, 0, 0, M_PI / 2);
    assert_near(shape_top_speed(ball, 2, 0, 1), 0, 0);
    assert_near(shape_top_speed(ball, 2, 0, 9), 4 + M_PI, 1e-12);
    scene_free(&scene);
}

static void the_wind_picks_its_inlets(void **state) {
    (void)state;
    Scene scene = loaded(DOMAIN "  open: [left, right, back, top]\nwind: [1, -1, 0]", NULL);
    assert_int_equal(scene_inlets(&scene), 1 << SIDE_LEFT | 1 << SIDE_BACK);
    assert_int_equal(scene_outlets(&scene), 1 << SIDE_RIGHT | 1 << SIDE_TOP);
    scene_free(&scene);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const mistakes[][2] = {
        {DOMAIN "wind: [1, 0, 0]", "a side for it to blow in by"},
        {"domain:\n  {size: [1, 1, 1], resolution: 9,\n   open: [left]}\nwind: [1, 0, 0]",
         "leave by"},
        {DOMAIN "turbulence: {strength: 1}", "turbulence.size is missing"},
        {DOMAIN "fire: {rate: -1}", "out of range"},
        {DOMAIN "emitters: [{" BALL ", start: 2, end: 1}]", "later than start"},
        {DOMAIN "emitters: [{" BALL ", noise: {amount: 2, size: 1}}]", "at most 1"},
        {DOMAIN "colliders: [{" BALL ", keyframes: [{time: 1}]}]",
         "a position, a rotation or both"},
        {DOMAIN "colliders: [{" BALL ", keyframes: [&k {time: 1, rotation: [0, 0, 0]}, *k]}]",
         "later time"},
        {DOMAIN "colliders: [{mesh: {up: w}}]", "one of: x, y, z"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        assert_refused(mistakes[i][0], NULL, "my.yaml:4: ", mistakes[i][1]);
    }
}

static void unused_effects_stay_out_of_a_description(void **state) {
    (void)state;
    assert_same_scene(loaded(DOMAIN "wind: [0, 0, 0]\nfire: {heat: 9}\n"
                                    "emitters: [{" BALL ", fuel: 0, keyframes: []}]",
                             NULL),
                      loaded(DOMAIN "emitters: [{" BALL "}]", NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_channel_follows_its_own_keyframes),
        cmocka_unit_test(the_wind_picks_its_inlets),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(unused_effects_stay_out_of_a_description),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
