#include "scene/look.h"

#include <math.h>

Look look_defaults(void) {
    return (Look){
        .camera = {.bearing = {10, 6},
                   .target = {NAN, NAN, NAN},
                   .distance = NAN,
                   .field_of_view = 30},
        .light = {.bearing = {-88, 42},
                  .color = {1, 0.9, 0.78},
                  .strength = 3.2,
                  .ambient_color = {0.64, 0.79, 1},
                  .ambient_strength = 0.8},
        .smoke_color = {NAN, NAN, NAN},
        .collider_color = {0.17, 0.26, 0.32},
        .floor_color = {0.185, 0.2, 0.22},
        .background_color = {0.07, 0.085, 0.11},
        .extinction = NAN,
        .glow_temperature = NAN,
        .flame = 20,
        .has_floor = true,
    };
}
