// The renderer's device memory. What is large lies in the solver's scratch, which is free between
// frames, so none of it outlasts the solver's next use. It does not depend on the picture's size.
#pragma once

#include "solver/workspace.h"

typedef struct {
    Volume haze, light;
    cl_mem beams, blocks, view;
    cl_mem band; // of the picture; it may share the haze's memory
    uint64_t band_bytes;
} RenderStorage;

// Allocates through `store` what the scratch has no room for.
RenderStorage render_storage(Store *store, const Workspace *workspace);
