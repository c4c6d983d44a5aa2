#include "scene/schema.h"

#include <float.h>

// Lengths are bounded so that their squares and ratios stay within a float.
static const Range position = {.low = -1e9, .high = 1e9};
static const Range length = {.low = 1e-9, .high = 1e9};
static const Range any_float = {.low = -FLT_MAX, .high = FLT_MAX};
static const Range not_negative = {.low = 0, .high = FLT_MAX};
static const Range resolution = {.low = 1, .high = 0x1p53};
static const Range frame_rate = {.low = 1e-6, .high = 1e9};
static const Range frame_count = {.low = 1, .high = 1e9};
static const Range cfl = {.low = 1e-3, .high = 1e6};
static const Range ratio = {.low = 0, .high = 1, .excludes_low = true, .excludes_high = true};
static const Range share = {.low = 0, .high = 1};
static const Range turn = {.low = -1e6, .high = 1e6};
static const Range tilt = {.low = -90, .high = 90};
static const Range lens = {.low = 1, .high = 150};
static const Range brightness = {.low = 0, .high = 1e6};
static const Range positive = {.low = FLT_MIN, .high = FLT_MAX};

const char *const side_names[SIDES + 1] = {"left", "right", "front", "back", "bottom", "top", NULL};

static const char *box_fault(const void *value) {
    const Shape *box = value;
    for (int axis = 0; axis < 3; axis++) {
        if (box->min[axis] > box->max[axis]) {
            return "min must not exceed max on any axis";
        }
    }
    return NULL;
}

static const char *emitter_fault(const void *value) {
    const Shape *shape = &((const Emitter *)value)->shape;
    for (int axis = 0; axis < 3 && shape->kind == SHAPE_BOX; axis++) {
        if (shape->min[axis] == shape->max[axis]) {
            return "the box has no volume, so it would emit nothing";
        }
    }
    return NULL;
}

#define VALUE(key, key_type, Struct, member)                                                       \
    .name = (key), .type = (key_type), .offset = offsetof(Struct, member)
#define SECTION(key, table) .name = (key), .type = TYPE_SECTION, .keys = (table)
#define LIST(key, member, count, Item, table)                                                      \
    VALUE(key, TYPE_LIST, Scene, member), .count_offset = offsetof(Scene, count),                  \
                                          .item_bytes = sizeof(Item), .keys = (table)

static const Key sphere_keys[] = {
    {VALUE("center", TYPE_VECTOR, Shape, center), .range = &position, .required = true},
    {VALUE("radius", TYPE_NUMBER, Shape, radius), .range = &length, .required = true},
    {0},
};

static const Key box_keys[] = {
    {VALUE("min", TYPE_VECTOR, Shape, min), .range = &position, .required = true},
    {VALUE("max", TYPE_VECTOR, Shape, max), .range = &position, .required = true},
    {0},
};

// clang-format off
#define SHAPES(at)                                                                                 \
    {"sphere", TYPE_SHAPE, (at), .keys = sphere_keys, .shape = SHAPE_SPHERE},                      \
    {"box", TYPE_SHAPE, (at), .keys = box_keys, .shape = SHAPE_BOX, .fault = box_fault},           \
    {"mesh", TYPE_UNSUPPORTED, .reason = "meshes are not supported; use spheres and boxes"}
// clang-format on

static const Key emitter_keys[] = {
    SHAPES(offsetof(Emitter, shape)),
    {VALUE("density", TYPE_NUMBER, Emitter, density), .range = &not_negative},
    {VALUE("temperature", TYPE_NUMBER, Emitter, temperature), .range = &not_negative},
    {0},
};

static const Key collider_keys[] = {SHAPES(0), {0}};

static const Key domain_keys[] = {
    {VALUE("size", TYPE_VECTOR, Scene, size), .range = &length, .required = true},
    {VALUE("resolution", TYPE_COUNT, Scene, resolution), .range = &resolution, .required = true},
    {VALUE("open", TYPE_SIDES, Scene, open)},
    {0},
};

static const Key time_keys[] = {
    {VALUE("fps", TYPE_NUMBER, Scene, fps), .range = &frame_rate},
    {VALUE("frames", TYPE_INT, Scene, frames), .range = &frame_count},
    {VALUE("max_cfl", TYPE_NUMBER, Scene, max_cfl), .range = &cfl},
    {0},
};

static const Key smoke_keys[] = {
    {VALUE("buoyancy", TYPE_NUMBER, Scene, buoyancy), .range = &any_float},
    {VALUE("cooling", TYPE_NUMBER, Scene, cooling), .range = &not_negative},
    {VALUE("dissipation", TYPE_NUMBER, Scene, dissipation), .range = &not_negative},
    {VALUE("vorticity", TYPE_NUMBER, Scene, vorticity), .range = &not_negative},
    {0},
};

static const Key solver_keys[] = {
    {VALUE("tolerance", TYPE_NUMBER, Scene, tolerance), .range = &ratio},
    {0},
};

static const Key initial_keys[] = {
    {VALUE("density", TYPE_FILE, Scene, initial[FIELD_DENSITY])},
    {VALUE("temperature", TYPE_FILE, Scene, initial[FIELD_TEMPERATURE])},
    {VALUE("u", TYPE_FILE, Scene, initial[FIELD_U])},
    {VALUE("v", TYPE_FILE, Scene, initial[FIELD_V])},
    {VALUE("w", TYPE_FILE, Scene, initial[FIELD_W])},
    {0},
};

#define LOOK(key, key_type, member) VALUE(key, key_type, Scene, look.member)

static const Key camera_keys[] = {
    {LOOK("azimuth", TYPE_NUMBER, camera.bearing.azimuth), .range = &turn},
    {LOOK("elevation", TYPE_NUMBER, camera.bearing.elevation), .range = &tilt},
    {LOOK("target", TYPE_VECTOR, camera.target), .range = &position},
    {LOOK("distance", TYPE_NUMBER, camera.distance), .range = &length},
    {LOOK("field_of_view", TYPE_NUMBER, camera.field_of_view), .range = &lens},
    {LOOK("spin", TYPE_NUMBER, camera.spin), .range = &turn},
    {0},
};

static const Key light_keys[] = {
    {LOOK("azimuth", TYPE_NUMBER, light.bearing.azimuth), .range = &turn},
    {LOOK("elevation", TYPE_NUMBER, light.bearing.elevation), .range = &tilt},
    {LOOK("color", TYPE_VECTOR, light.color), .range = &share},
    {LOOK("strength", TYPE_NUMBER, light.strength), .range = &brightness},
    {0},
};

static const Key ambient_keys[] = {
    {LOOK("color", TYPE_VECTOR, light.ambient_color), .range = &share},
    {LOOK("strength", TYPE_NUMBER, light.ambient_strength), .range = &brightness},
    {0},
};

static const Key color_keys[] = {
    {LOOK("smoke", TYPE_VECTOR, smoke_color), .range = &share},
    {LOOK("colliders", TYPE_VECTOR, collider_color), .range = &share},
    {LOOK("floor", TYPE_VECTOR, floor_color), .range = &share},
    {LOOK("background", TYPE_VECTOR, background_color), .range = &share},
    {0},
};

static const Key render_keys[] = {
    {SECTION("camera", camera_keys)},
    {SECTION("light", light_keys)},
    {SECTION("ambient", ambient_keys)},
    {SECTION("colors", color_keys)},
    {LOOK("extinction", TYPE_NUMBER, extinction), .range = &not_negative},
    {LOOK("glow", TYPE_NUMBER, glow), .range = &brightness},
    {LOOK("glow_temperature", TYPE_NUMBER, glow_temperature), .range = &positive},
    {LOOK("floor", TYPE_FLAG, has_floor)},
    {0},
};

const Key scene_keys[] = {
    {SECTION("domain", domain_keys), .required = true},
    {SECTION("time", time_keys)},
    {SECTION("smoke", smoke_keys)},
    {SECTION("solver", solver_keys)},
    {LIST("emitters", emitters, emitter_count, Emitter, emitter_keys), .fault = emitter_fault},
    {LIST("colliders", colliders, collider_count, Shape, collider_keys)},
    {SECTION("initial", initial_keys)},
    {SECTION("render", render_keys), .is_cosmetic = true},
    {0},
};
