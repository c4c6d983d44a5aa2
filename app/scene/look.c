#include "scene/look.h"

#include <math.h>

Look look_defaults(void) {
    return (Look){
        .camera = {.bearing = {20, 8},
                   .target = {NAN, NAN, NAN},
                   .distance = NAN,
                   .field_of_view = 30},
        .light = {.bearing = {-60, 40},
                  .color = {1, 0.94, 0.86},
                  .strength = 1,
                  .ambient_color = {0.7, 0.82, 1},
                  .ambient_strength = 0.2},
        .smoke_color = {0.9, 0.9, 0.9},
        .collider_color = {0.8, 0.35, 0.15},
        .floor_color = {0.4, 0.4, 0.4},
        .background_color = {0.1, 0.12, 0.15},
        .extinction = NAN,
        .glow_temperature = NAN,
        .has_floor = true,
    };
}
