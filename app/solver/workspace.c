#include "solver/workspace.h"

#include <math.h>

#include "base/sizes.h"
#include "solver/shared.h"

enum {
    SWEEP_HALO = 2,
    MIN_BATCH = 8,
    VOXELS_TO_FILL_A_GPU = 1 << 19,
};

int advection_reach(double cfl) {
    return ADVECTION_REACH((int)ceil(fmin(cfl, MAX_SIDE)));
}

static uint64_t area(int width, int rows) {
    return (uint64_t)width * (uint64_t)rows;
}

// Long enough to make halos cheap on a large grid, and short enough to let a small one be cut.
static int sum_segment(const Scene *scene) {
    return 2 * (int)size_min(size_max(scene_voxels(scene) >> 18, 1), PASS_MAX_SEGMENT / 2);
}

// For a volume that the passes of the pressure solver touch.
static Planes solver_planes(const Workspace *workspace, const Level *level, uint64_t plane_bytes) {
    // The last level is solved in one launch.
    const bool is_bottom = level == &workspace->levels.at[workspace->levels.count - 1];
    const int run =
        is_bottom ? int_max(BOTTOM_SIDE, workspace->partials.segment) : workspace->partials.segment;
    return (Planes){.plane_bytes = plane_bytes,
                    .count = level->size[2],
                    .min_thickness = cut_min_thickness(SWEEP_HALO, run)};
}

static Planes cell_planes(const Workspace *workspace, const Level *level, int bytes_per_cell) {
    return solver_planes(workspace, level,
                         area(LEVEL_PITCH(level), LEVEL_ROWS(level)) * (uint64_t)bytes_per_cell);
}

static void store_fields(Workspace *workspace, int reach) {
    const Level *voxels = &workspace->levels.at[0];
    const uint64_t value_bytes = workspace->storage == STORAGE_FP16 ? 2 : 4;
    workspace->field_pitch = round_up(voxels->size[0] + 1, VECTOR);
    workspace->field_margin = round_up(workspace->field_pitch + VECTOR, 64);
    Planes planes = solver_planes(workspace, voxels,
                                  area(workspace->field_pitch, voxels->size[1] + 1) * value_bytes);
    planes.count++;
    planes.margin_bytes = (uint64_t)workspace->field_margin * value_bytes;
    planes.min_thickness = int_max(planes.min_thickness, cut_min_thickness(reach, 1));
    workspace->fields = store_volume(&workspace->store, planes, workspace->field_count);
}

// The planes that the window has room to advect at once, at the least.
static int least_batch(const Level *voxels) {
    const uint64_t filling = VOXELS_TO_FILL_A_GPU / area(voxels->size[0], voxels->size[1]);
    return int_max(int_min((int)filling, voxels->size[2] / 6), MIN_BATCH);
}

static void store_scratch(Workspace *workspace, int reach) {
    const Level *voxels = &workspace->levels.at[0];
    const Planes black = cell_planes(workspace, voxels, sizeof(float) / 2);
    const Planes krylov =
        cell_planes(workspace, &workspace->levels.at[1], KRYLOV_VECTORS * sizeof(float));
    const Planes window = {.plane_bytes = area(workspace->field_pitch, voxels->size[1] + 1) *
                                          (uint64_t)workspace->field_count * sizeof(float),
                           .count = voxels->size[2] + 1,
                           .min_thickness = cut_min_thickness(FORCES_HALO, 1)};
    const int window_planes =
        int_min(int_max(reach, FORCES_HALO) + FORCES_HALO + least_batch(voxels), window.count);

    // One size of buffer serves all three uses.
    const uint64_t min_bytes = size_max(
        planes_min_bytes(&window), size_max(planes_min_bytes(&black), planes_min_bytes(&krylov)));
    const uint64_t cap = size_max(workspace->store.cap_bytes, min_bytes);
    const Cut black_cut = cut_planes(black, cap);
    const Cut krylov_cut = cut_planes(krylov, cap);
    const int bank_buffers = int_max(black_cut.slabs, krylov_cut.slabs);
    const uint64_t window_share = (uint64_t)divide_up(window_planes, BANKS * bank_buffers);
    const uint64_t bytes = size_max(
        size_max(min_bytes, size_min(window_share, cap / window.plane_bytes) * window.plane_bytes),
        size_max(cut_slab_bytes(&black_cut, 0),
                 planes_bytes(&krylov, divide_up(krylov.count, bank_buffers))));
    const int window_thickness = (int)size_min(bytes / window.plane_bytes, (uint64_t)window.count);
    const int count = int_max(BANKS * bank_buffers, divide_up(window_planes, window_thickness));

    const cl_mem *buffers = store_buffers(&workspace->store, count, bytes, min_bytes);
    workspace->window = (Volume){{window, window_thickness, count}, buffers, .is_ring = true};
    workspace->staging = buffers ? buffers[0] : NULL;
    workspace->staging_bytes = bytes;
    for (int i = 0; buffers && i < BANKS; i++) {
        const cl_mem *bank = buffers + (ptrdiff_t)i * bank_buffers;
        workspace->banks[i] = (Bank){store_borrow(&workspace->store, black, bank, bytes),
                                     store_borrow(&workspace->store, krylov, bank, bytes)};
    }
}

static void store_level(Workspace *workspace, int depth, int reach) {
    const Level *level = &workspace->levels.at[depth];
    LevelVolumes *volumes = &workspace->at[depth];
    Store *store = &workspace->store;
    if (depth > 0) {
        volumes->rhs = store_volume(store, cell_planes(workspace, level, sizeof(float)), 1);
        volumes->solution = store_volume(store, cell_planes(workspace, level, sizeof(float)), 1);
        volumes->black = store_volume(store, cell_planes(workspace, level, sizeof(float) / 2), 1);
    }
    const Box box = level_stored_solids(level);
    const uint64_t cells = area(box.high[0] - box.low[0], box.high[1] - box.low[1]);
    Planes solids = solver_planes(workspace, level,
                                  depth == 0 ? SOLID_VECTORS(cells / VECTOR) * SOLID_VECTOR_BYTES
                                             : cells * 3 * sizeof(cl_ushort));
    solids.first = box.low[2];
    solids.count = box.high[2] - box.low[2];
    if (depth == 0) {
        solids.min_thickness = int_max(solids.min_thickness, cut_min_thickness(reach, 1));
    }
    volumes->solids = store_volume(store, solids, 1);
}

// No tile of a pass that sums covers less than a vector, so a slot for each vector of a plane will
// do.
static void store_partials(Workspace *workspace) {
    const Level *voxels = &workspace->levels.at[0];
    const uint64_t fewest = area(workspace->field_pitch / VECTOR, voxels->size[1] + 1);
    const uint64_t slots = size_max(fewest, size_min(workspace->store.cap_bytes / 64, 2048));
    const cl_mem *buffers =
        store_buffers(&workspace->store, 1, slots * TOTALS_BYTES, fewest * TOTALS_BYTES);
    workspace->partials.buffer = buffers ? buffers[0] : NULL;
    workspace->partials.slots = (int)size_min(slots, INT32_MAX);
}

void workspace_init(Workspace *workspace, Store store, const Scene *scene, Storage storage,
                    bool fp64) {
    const Cast cast = cast_of_scene(scene);
    *workspace = (Workspace){.store = store,
                             .cast = cast,
                             .levels = levels_of_scene(scene, cast_collider_range(&cast)),
                             .field_count = (int)scene_field_count(scene),
                             .storage = storage,
                             .partials = {.fp64 = fp64, .segment = sum_segment(scene)}};
    const int reach = advection_reach(scene->max_cfl);
    store_fields(workspace, reach);
    store_scratch(workspace, reach);
    for (int depth = 0; depth < workspace->levels.count; depth++) {
        store_level(workspace, depth, reach);
    }
    store_partials(workspace);
    workspace->shapes = store_buffer(&workspace->store, cast.bytes);
}

void workspace_free(Workspace *workspace) {
    store_free(&workspace->store);
    cast_free(&workspace->cast);
}
