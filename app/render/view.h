// A scene's look in the kernels' terms.
#pragma once

#include "render/shared.h"
#include "solver/workspace.h"

// All but the camera. `densest` and `hottest` are the most that the fields can be expected to hold.
View view_of_scene(const Scene *scene, const Workspace *workspace, double densest, double hottest);

void view_aim(View *view, const Scene *scene, const Camera *camera, int width, int height);
