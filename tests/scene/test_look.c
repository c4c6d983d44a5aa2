#include "base/sizes.h"
#include "scene/scene_checks.h"

static const char every_key[] = DOMAIN
    "render:\n"
    "  camera: {azimuth: 1, elevation: 2, target: [3, 4, 5], distance: 6, field_of_view: 7,\n"
    "           spin: 8}\n"
    "  light: {azimuth: 9, elevation: 10, color: [0.1, 0, 0], strength: 11}\n"
    "  ambient: {color: [0.2, 0, 0], strength: 12}\n"
    "  colors: {smoke: [0.3, 0, 0], colliders: [0.4, 0, 0], floor: [0.5, 0, 0],\n"
    "           background: [0.6, 0, 0]}\n"
    "  extinction: 13\n"
    "  glow: 14\n"
    "  glow_temperature: 15\n"
    "  flame: 16\n"
    "  floor: false\n";

static void every_key_reaches_its_member(void **state) {
    (void)state;
    const Look look = loaded(every_key, NULL).look;
    const Camera camera = {{1, 2}, {3, 4, 5}, 6, 7, 8};
    const Light light = {{9, 10}, {0.1, 0, 0}, 11, {0.2, 0, 0}, 12};
    assert_memory_equal(&look.camera, &camera, sizeof camera);
    assert_memory_equal(&look.light, &light, sizeof light);
    assert_true(look.smoke_color[0] == 0.3 && look.collider_color[0] == 0.4);
    assert_true(look.floor_color[0] == 0.5 && look.background_color[0] == 0.6);
    assert_true(look.extinction == 13 && look.glow == 14 && look.glow_temperature == 15);
    assert_true(look.flame == 16 && !look.has_floor);
}

static void the_look_is_no_part_of_the_work(void **state) {
    (void)state;
    assert_same_scene(loaded(every_key, NULL), loaded(DOMAIN, NULL));
}

static void flags_read_as_yaml_spells_them(void **state) {
    (void)state;
    assert_true(loaded(every_key, "render.floor=Yes").look.has_floor);
    assert_false(loaded(DOMAIN, "render.floor=off").look.has_floor);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {DOMAIN "render: {floor: 2}", "render.floor needs true or false"},
        {DOMAIN "render: {colors: {smoke: [255, 0, 0]}}", "at most 1"},
        {DOMAIN "render: {camera: {elevation: 91}}", "at most 90"},
        {DOMAIN "render: {colours: {}}", "did you mean 'colors'"},
        {DOMAIN "camera: {azimuth: 1}", "did you mean 'render.camera'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(cases[i][0], NULL, "my.yaml:4", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_reaches_its_member),
        cmocka_unit_test(the_look_is_no_part_of_the_work),
        cmocka_unit_test(flags_read_as_yaml_spells_them),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
