// Takes the place of the folder glfw/ in a build without it.
#include "preview/window.h"

bool window_run(const WindowRequest *request, Exchange *exchange, WindowWork *work, void *context,
                Error *error) {
    (void)request, (void)exchange, (void)work, (void)context;
    return error_set(
        error, STATUS_BAD_INPUT,
        "--preview: this build has no window, which needs GLFW, OpenGL and stb (on "
        "Debian, libglfw3-dev and libstb-dev). --render DIR writes pictures without one");
}
