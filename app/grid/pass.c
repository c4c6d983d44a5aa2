#include "grid/pass.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/sizes.h"

enum {
    MIN_GROUP = 32,
    ITEMS_A_UNIT = 512,   // what a compute unit holds at once of the larger kernels
    MAX_SEGMENTS = 32768, // old drivers count groups in 16 bits
    // An H100 needs under 5 ms for this many work-items times planes, so a card a hundred times
    // slower stays clear of display watchdogs, which allow 2 s.
    MAX_LAUNCH_ITEMS = 1 << 27,
};

// kernels/grid/totals.cl has the other side.
typedef struct {
    union {
        double exact;
        float pair[2];
    } sums[SUM_COUNT];
    uint32_t peak_bits, checksum;
} StoredTotals;

_Static_assert(sizeof(StoredTotals) == TOTALS_BYTES, "the kernels' Totals has this size");

static Kernel *build_kernel(const Pass *pass, const char *options) {
    const DeviceInfo *info = device_info(pass->device);
    char registers[32] = "";
    if (pass->shape.registers > 0 && device_has_extension(info, "cl_nv_compiler_options")) {
        (void)snprintf(registers, sizeof registers, "-cl-nv-maxrregcount=%d",
                       pass->shape.registers);
    }
    char all[1024];
    (void)snprintf(all, sizeof all, "-w -DGROUP=%d %s %s %s %s", pass->group,
                   info->is_cpu ? "-DON_CPU -cl-denorms-are-zero" : "",
                   info->fma ? "-DHAS_FMA" : "", registers, options);
    return kernel_build(pass->device, pass->shape.path, pass->shape.name, all);
}

Pass pass_build(Device *device, const PassShape *shape, const char *options) {
    const DeviceInfo *info = device_info(device);
    Pass pass = {.device = device, .shape = *shape, .group = shape->group};
    if (info->is_cpu && pass.group % 128 == 0) {
        // A CPU keeps each variable of a work-group as an array. At 256 items those lie 4 KiB
        // apart, all in one set of the cache, and run three times as slowly.
        pass.group -= MIN_GROUP;
    }
    // Drivers keep a little local memory for themselves.
    const uint64_t local_bytes = info->local_memory_bytes - size_min(info->local_memory_bytes, 512);
    size_t limit = size_min(info->max_work_group,
                            local_bytes / size_max((uint64_t)shape->local_bytes_per_item, 1));
    while (limit >= MIN_GROUP) {
        pass.group = (int)size_min((size_t)pass.group, limit) / MIN_GROUP * MIN_GROUP;
        pass.kernel = build_kernel(&pass, options);
        if (!pass.kernel || kernel_group_limit(pass.kernel) >= (size_t)pass.group) {
            return pass;
        }
        limit = kernel_group_limit(pass.kernel);
        pass_free(&pass);
    }
    error_set(device_error(device), STATUS_NO_ROOM,
              "%s runs the kernel %s in work-groups of %zu at most, and %d are needed", info->name,
              shape->name, limit, MIN_GROUP);
    return pass;
}

void pass_free(Pass *pass) {
    kernel_free(pass->kernel);
    pass->kernel = NULL;
}

typedef struct {
    Span span;
    int tiles;
} Tiling;

// The fewest tiles that cover the plane. Narrow ones use memory badly, so those are for narrow
// planes only.
static Tiling choose_tiling(const Pass *pass, const Work *work) {
    const PassShape *shape = &pass->shape;
    const int halo_rows = shape->front + shape->back;
    const int widest = shape->fixed_width ? shape->fixed_width : int_min(work->width, 128);
    const int narrowest = shape->fixed_width ? widest : int_min(widest, pass->group / 16);
    Tiling best = {.tiles = INT_MAX};
    for (int width = widest; width >= narrowest || best.tiles == INT_MAX; width--) {
        const int height = pass->group / (width + 2 * shape->side) - halo_rows;
        if (height > 0) {
            const int across = divide_up(work->width, width);
            const int tiles = across * divide_up(work->rows, height);
            if (tiles < best.tiles ||
                (tiles == best.tiles && across * width == work->width &&
                 best.span.tiles_across * best.span.tile_width != work->width)) {
                best = (Tiling){{.tile_width = (unsigned char)width,
                                 .tile_height = (unsigned short)height,
                                 .tiles_across = across},
                                tiles};
            }
        }
    }
    return best;
}

// Long segments waste least on their halos, but a device needs many work-groups to stay busy.
static int choose_segment(const Pass *pass, int tiles, int planes, int longest) {
    const int groups_wanted =
        ITEMS_A_UNIT / pass->group * (int)device_info(pass->device)->compute_units;
    const int segments = int_max(divide_up(planes, longest), groups_wanted / tiles);
    return divide_up(planes, segments);
}

static int launch_end(const Pass *pass, const Work *work, const Tiling *tiling, int max_segments) {
    const Span *span = &tiling->span;
    const int64_t plane_items = (int64_t)tiling->tiles * pass->group;
    const int planes = int_max((int)(MAX_LAUNCH_ITEMS / plane_items), span->segment);
    int end = span->first + int_min(planes, int_min(max_segments, MAX_SEGMENTS) * span->segment);
    for (int i = 0; i < PASS_MAX_OPERANDS; i++) {
        const Operand *operand = &work->operands[i];
        end = operand->volume ? int_min(end, operand_end(operand, span->first)) : end;
    }
    return int_min(end, work->end);
}

static int launch(const Pass *pass, const Work *work, const Tiling *tiling, cl_mem partials) {
    const Span *span = &tiling->span;
    uint64_t bytes = 0;
    for (int i = 0; i < PASS_MAX_OPERANDS; i++) {
        const Operand *operand = &work->operands[i];
        if (operand->volume) {
            operand_push(operand, span->first, pass->kernel);
            bytes += operand_bytes(operand, span->first, span->end);
        }
    }
    if (work->buffer) {
        kernel_push_buffer(pass->kernel, work->buffer);
    }
    if (partials) {
        kernel_push_buffer(pass->kernel, partials);
    }
    kernel_push(pass->kernel, span, sizeof *span);
    if (work->constants) {
        kernel_push(pass->kernel, work->constants, work->constants_bytes);
    }
    const int segments = divide_up(span->end - span->first, span->segment);
    device_book_bytes(pass->device, bytes);
    kernel_launch(pass->kernel, (size_t)pass->group, (size_t)tiling->tiles, (size_t)segments);
    return tiling->tiles * segments;
}

void pass_run(const Pass *pass, const Work *work) {
    if (!pass->kernel || work->first >= work->end) {
        return;
    }
    Tiling tiling = choose_tiling(pass, work);
    Span *span = &tiling.span;
    for (span->first = work->first; span->first < work->end; span->first = span->end) {
        span->segment = 1;
        span->end = launch_end(pass, work, &tiling, MAX_SEGMENTS);
        span->segment = (unsigned char)choose_segment(pass, tiling.tiles, span->end - span->first,
                                                      PASS_MAX_SEGMENT);
        launch(pass, work, &tiling, NULL);
    }
}

void pass_run_alone(const Pass *pass, const Work *work) {
    const Tiling tiling = {{work->first, work->end, .segment = UCHAR_MAX}, .tiles = 1};
    launch(pass, work, &tiling, NULL);
}

static void add_totals(const StoredTotals *stored, int count, bool fp64, Totals *totals) {
    uint32_t peak_bits;
    memcpy(&peak_bits, &totals->peak, sizeof peak_bits);
    for (const StoredTotals *one = stored; one < stored + count; one++) {
        for (int i = 0; i < SUM_COUNT; i++) {
            totals->sums[i] +=
                fp64 ? one->sums[i].exact : (double)one->sums[i].pair[0] + one->sums[i].pair[1];
        }
        peak_bits = one->peak_bits > peak_bits ? one->peak_bits : peak_bits;
        totals->checksum += one->checksum;
    }
    memcpy(&totals->peak, &peak_bits, sizeof peak_bits);
}

bool pass_sum(const Pass *pass, const Work *work, const Partials *partials, Totals *totals,
              Error *error) {
    *totals = (Totals){0};
    if (!pass->kernel) {
        return device_finish(pass->device, error);
    }
    Tiling tiling = choose_tiling(pass, work);
    Span *span = &tiling.span;
    span->segment = (unsigned char)round_up(
        choose_segment(pass, tiling.tiles, work->end - work->first, partials->segment), 2);
    bool ok = true;
    for (span->first = work->first; ok && span->first < work->end; span->first = span->end) {
        span->end = launch_end(pass, work, &tiling, partials->slots / tiling.tiles);
        if (span->end < work->end) {
            span->end -= (span->end - span->first) % span->segment;
        }
        const int count = launch(pass, work, &tiling, partials->buffer);
        StoredTotals *stored = allocate((size_t)count, sizeof *stored);
        ok = device_read(pass->device, partials->buffer, 0, (size_t)count * sizeof *stored, stored,
                         error);
        add_totals(stored, count, partials->fp64, totals);
        free(stored);
    }
    return ok;
}
