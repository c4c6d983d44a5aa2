#include "scene/look.h"

#include <math.h>

Look look_defaults(void) {
    return (Look){
        .camera = {.bearing = {10, 6},
                   .target = {NAN, NAN, NAN},
                   .distance = NAN,
                   .field_of_view = 30},
        .light = {.bearing = {-78, 42},
                  .color = {1, 0.93, 0.83},
                  .strength = 2,
                  .ambient_color = {0.68, 0.82, 1},
                  .ambient_strength = 0.42},
        .smoke_color = {0.76, 0.76, 0.76},
        .collider_color = {0.7, 0.27, 0.1},
        .floor_color = {0.26, 0.26, 0.27},
        .background_color = {0.07, 0.085, 0.11},
        .extinction = NAN,
        .glow_temperature = NAN,
        .has_floor = true,
    };
}
