#include "render/storage.h"

#include "base/sizes.h"
#include "render/shared.h"

// Smaller bands leave a GPU idle; the least is for caps that allow no more.
#define GOOD_BAND_BYTES (4 * MIB)
enum { LEAST_BAND_BYTES = 4 * RAY_BYTES };

typedef struct {
    const cl_mem *buffers; // null in a plan
    int count, taken;
    uint64_t bytes; // of each
} Scratch;

static Volume place(Store *store, Scratch *scratch, Planes planes) {
    const int needed = cut_planes(planes, scratch->bytes).slabs;
    if (planes_min_bytes(&planes) > scratch->bytes || scratch->taken + needed > scratch->count) {
        return store_volume(store, planes, 1);
    }
    const cl_mem *buffers = scratch->buffers ? scratch->buffers + scratch->taken : NULL;
    scratch->taken += needed;
    return store_borrow(store, planes, buffers, scratch->bytes);
}

RenderStorage render_storage(Store *store, const Workspace *workspace) {
    const int *size = workspace->levels.at[0].size;
    const uint64_t columns = (uint64_t)CELLS_IN(size[0]) * (uint64_t)CELLS_IN(size[1]);
    const Planes cells = {.plane_bytes = columns * CELL_BYTES,
                          .count = CELLS_IN(size[2]),
                          .min_thickness = cut_min_thickness(LIGHT_LAYER, 1)};
    const uint64_t blocks = size_multiply(
        (uint64_t)BLOCKS_IN(size[0]) * (uint64_t)BLOCKS_IN(size[1]), (uint64_t)BLOCKS_IN(size[2]));
    Scratch scratch = {workspace->window.buffers, workspace->window.cut.slabs,
                       .bytes = workspace->staging_bytes};

    // The haze comes first: it is spent by the time that a band takes the first buffer.
    RenderStorage storage = {.band = workspace->staging, .band_bytes = scratch.bytes};
    storage.haze = place(store, &scratch, cells);
    scratch.taken = int_max(scratch.taken, 1);
    storage.light = place(store, &scratch, cells);
    storage.beams = store_buffer(store, 2 * columns * BEAMS_BYTES);
    storage.blocks = store_buffer(store, blocks);
    storage.view = store_buffer(store, sizeof(View));

    const uint64_t good_bytes = size_min(GOOD_BAND_BYTES, store->cap_bytes);
    if (scratch.bytes < good_bytes) {
        const cl_mem *band = store_buffers(store, 1, good_bytes, LEAST_BAND_BYTES);
        storage.band = band ? band[0] : NULL;
        storage.band_bytes = good_bytes;
    }
    return storage;
}
