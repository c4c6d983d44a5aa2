#include <math.h>

#include "preview/controls.h"
#include "solver/scenes.h"
#include "support/check.h"

static unsigned fields_on_offer(const Scene *scene) {
    Controls controls = controls_create(scene, 640, 480);
    unsigned seen = 0;
    for (int i = 0; i < QUANTITIES; i++) {
        controls_type(&controls, scene, 'f');
        seen |= 1U << controls.view.slice.quantity;
    }
    return seen;
}

static void flame_is_offered_only_with_fire(void **state) {
    (void)state;
    const unsigned all = (1U << QUANTITIES) - 1;
    Scene scene = closed_room();
    assert_int_equal(fields_on_offer(&scene), all & ~(1U << FIELD_FUEL));
    scene.emitters = &(Emitter){.fuel = 1};
    scene.emitter_count = 1;
    assert_int_equal(fields_on_offer(&scene), all);
}

static void no_input_leads_to_a_view_that_cannot_be_drawn(void **state) {
    (void)state;
    static const char keys[] = "vfxyz..,,+-c";
    const Scene scene = grid_scene(130, 1, 7, CLOSED);
    Controls controls = controls_create(&scene, 640, 480);
    Random random = {5};
    for (int i = 0; i < 20000; i++) {
        controls_type(&controls, &scene, (unsigned)keys[random_int(&random, 0, sizeof keys - 2)]);
        controls_drag(&controls, i % 2, random_real(&random, -3, 3), random_real(&random, -3, 3));
        controls_zoom(&controls, &scene, random_real(&random, -50, 50));
        const Camera *camera = &controls.view.camera;
        assert_between(camera->bearing.elevation, -90, 90);
        assert_between(camera->distance, 1e-3, 1e5);
        assert_true(isfinite(camera->target[0] + camera->target[1] + camera->target[2]));
        Slice slice;
        Error error = {0};
        assert_succeeds(slice_place(&slice, &controls.view.slice, &scene, &error), error);
        assert_between(slice.index, 0, scene.size[slice.axis] / VOXEL - 0.5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flame_is_offered_only_with_fire),
        cmocka_unit_test(no_input_leads_to_a_view_that_cannot_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
