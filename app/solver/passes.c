#include "solver/passes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/sizes.h"

#define KERNEL_FILE(name) "kernels/solver/" #name ".cl"

// What a kernel is told at build time. Those that are told less are reused from the driver's cache
// by more scenes.
enum { KNOWS_GRID = 1, KNOWS_SOLIDS = 2, KNOWS_SOLIDS_BOX = 4, KNOWS_SUMS = 8 };

// A multiprocessor's 65536 registers hold this many work-items with so many each.
enum { REGISTERS_FOR_512 = 128, REGISTERS_FOR_384 = 168 };

// Work-items that take one voxel each need rows this long to use memory well.
enum { ROW = 32 };

__attribute__((format(printf, 2, 3))) static void append(BuildOptions *options, const char *format,
                                                         ...) {
    const size_t used = strlen(options->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(options->text + used, sizeof options->text - used, format, arguments);
    va_end(arguments);
}

BuildOptions field_options(const Workspace *workspace) {
    const Level *voxels = &workspace->levels.at[0];
    BuildOptions options = {""};
    append(&options, "-DNX=%d -DNY=%d -DNZ=%d -DPITCH=%d -DMARGIN=%d %s", voxels->size[0],
           voxels->size[1], voxels->size[2], workspace->field_pitch, workspace->field_margin,
           workspace->storage == STORAGE_FP16 ? "-DHALF " : "");
    append(&options, "-DOPEN_SIDES=%d -DINLETS=%d -DFIRE=%d -DMOVERS=%d ", voxels->open_sides,
           scene_inlets(workspace->cast.scene), workspace->field_count > FIELD_FUEL,
           workspace->cast.movers > 0);
    return options;
}

static Pass build(const Workspace *workspace, PassShape shape, int knows, const char *more) {
    const Level *voxels = &workspace->levels.at[0];
    BuildOptions options = knows & KNOWS_GRID ? field_options(workspace) : (BuildOptions){""};
    if (!workspace->store.has_cut_a_volume) {
        append(&options, "-DONE_SLAB ");
    }
    if (knows & KNOWS_SOLIDS_BOX) {
        const Box box = voxels->near_solids;
        append(&options, "-DNEAR_SOLIDS=%d,%d,%d,%d,%d,%d ", box.low[0], box.low[1], box.low[2],
               box.high[0], box.high[1], box.high[2]);
    }
    if (knows & (KNOWS_SOLIDS | KNOWS_SOLIDS_BOX)) {
        append(&options, "-DSOLIDS=%d ", levels_have_solids(&workspace->levels));
    }
    append(&options, "%s%s", knows & KNOWS_SUMS && workspace->partials.fp64 ? "-DFP64 " : "", more);
    return pass_build(workspace->store.device, &shape, options.text);
}

static PassShape plain(const char *path, const char *name, int local_bytes_per_item) {
    return (PassShape){path, name, .group = 256, .local_bytes_per_item = local_bytes_per_item};
}

static Pass build_sweep(const Workspace *workspace, int kind) {
    const bool from_velocity = kind == SWEEP_DIVERGENCE;
    const bool sums = from_velocity || kind == SWEEP_RESIDUAL;
    PassShape shape = plain(KERNEL_FILE(sweep), "sweep", 64);
    shape.registers = from_velocity ? REGISTERS_FOR_512 : 0;
    if (kind == SWEEP_COARSE || kind == SWEEP_FINISH) {
        shape.group = 128;
        shape.registers = REGISTERS_FOR_384;
    }
    shape.side = shape.front = shape.back = 1;
    BuildOptions options = {""};
    append(&options, "-DKIND=%d", kind);
    return build(workspace, shape,
                 KNOWS_SOLIDS | (sums ? KNOWS_SUMS : 0) |
                     (from_velocity ? KNOWS_GRID | KNOWS_SOLIDS_BOX : 0),
                 options.text);
}

static void build_transport(Passes *passes, const Workspace *workspace, const Scene *scene) {
    PassShape advect = plain(KERNEL_FILE(advect), "advect", 52);
    advect.fixed_width = ROW;
    advect.registers = REGISTERS_FOR_512;
    passes->advect = build(workspace, advect, KNOWS_GRID | KNOWS_SOLIDS_BOX, "");

    PassShape sources = plain(KERNEL_FILE(sources), "sources", 0);
    sources.fixed_width = ROW;
    passes->sources = build(workspace, sources, KNOWS_GRID, "");
    if (scene_inlets(scene) || workspace->cast.movers > 0) {
        passes->drive = build(workspace, plain(KERNEL_FILE(drive), "drive", 0),
                              KNOWS_GRID | KNOWS_SOLIDS_BOX, "");
    }

    if (CAN_DRIFT(scene_inlets(scene) | scene_outlets(scene))) {
        passes->drift = build(workspace, plain(KERNEL_FILE(drift), "drift", TOTALS_BYTES),
                              KNOWS_GRID | KNOWS_SUMS, "");
    }

    const bool confines = scene->vorticity != 0;
    PassShape forces = plain(KERNEL_FILE(forces), "forces", 84);
    forces.registers = REGISTERS_FOR_512;
    if (confines) {
        forces.side = 1;
        forces.front = FORCES_HALO;
        forces.back = FORCES_HALO - 1;
    }
    passes->forces = build(workspace, forces, KNOWS_GRID | KNOWS_SOLIDS_BOX,
                           confines ? "-DCONFINES=1" : "-DCONFINES=0");
}

void passes_build(Passes *passes, const Workspace *workspace, const Scene *scene) {
    build_transport(passes, workspace, scene);
    for (int kind = 0; kind < SWEEP_KINDS; kind++) {
        passes->sweeps[kind] = build_sweep(workspace, kind);
    }
    passes->prolong = build(workspace, plain(KERNEL_FILE(prolong), "prolong", 0), KNOWS_SOLIDS, "");
    passes->bottom = build(workspace, plain(KERNEL_FILE(bottom), "bottom", 0), KNOWS_SOLIDS, "");
    passes->restrict_rhs = build(workspace, plain(KERNEL_FILE(restrict), "restrict_rhs", 0), 0, "");
    passes->krylov = build(workspace, plain(KERNEL_FILE(krylov), "krylov", TOTALS_BYTES),
                           KNOWS_SOLIDS | KNOWS_SUMS, "");
    PassShape gradient = plain(KERNEL_FILE(gradient), "gradient", TOTALS_BYTES);
    gradient.fixed_width = ROW;
    passes->gradient = build(workspace, gradient, KNOWS_GRID | KNOWS_SOLIDS_BOX | KNOWS_SUMS, "");
    passes->statistics =
        build(workspace, plain(KERNEL_FILE(statistics), "statistics", TOTALS_BYTES),
              KNOWS_GRID | KNOWS_SOLIDS_BOX | KNOWS_SUMS, "");
    if (levels_have_solids(&workspace->levels)) {
        passes->voxelize = build(workspace, plain(KERNEL_FILE(voxelize), "voxelize", 0), 0,
                                 workspace->cast.movers > 0 ? "-DMOVERS=1" : "-DMOVERS=0");
        passes->count_solids =
            build(workspace, plain(KERNEL_FILE(count_solids), "count_solids", 0), 0, "");
        passes->coarsen = build(workspace, plain(KERNEL_FILE(coarsen), "coarsen", 0), 0, "");
    }
}

const Pass *passes_copy(Passes *passes, const Workspace *workspace, bool inward) {
    Pass *pass = inward ? &passes->copy_in : &passes->copy_out;
    if (!pass->kernel) {
        *pass = build(workspace, plain(KERNEL_FILE(copy), "copy", 0), KNOWS_GRID | KNOWS_SOLIDS_BOX,
                      inward ? "-DINWARD=1" : "-DINWARD=0");
    }
    return pass;
}

void passes_build_seeping(Passes *passes, const Workspace *workspace) {
    if (!passes->describe_cells.kernel) {
        const int knows = KNOWS_GRID | KNOWS_SOLIDS_BOX;
        passes->describe_cells =
            build(workspace, plain(KERNEL_FILE(seep), "describe_cells", 0), knows, "");
        passes->seep = build(workspace, plain(KERNEL_FILE(seep), "seep", 0), knows, "");
    }
}

void passes_free(Passes *passes) {
    Pass singles[] = {passes->advect,       passes->sources,        passes->forces,
                      passes->drive,        passes->gradient,       passes->statistics,
                      passes->restrict_rhs, passes->krylov,         passes->voxelize,
                      passes->coarsen,      passes->copy_out,       passes->copy_in,
                      passes->prolong,      passes->bottom,         passes->count_solids,
                      passes->drift,        passes->describe_cells, passes->seep};
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        pass_free(&singles[i]);
    }
    for (int kind = 0; kind < SWEEP_KINDS; kind++) {
        pass_free(&passes->sweeps[kind]);
    }
}
