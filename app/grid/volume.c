#include "grid/volume.h"

#include <limits.h>
#include <math.h>

#include "base/sizes.h"
#include "grid/shared.h"

enum { SLABS_IN_REACH = 3 };

static int to_volume(const Operand *operand, int plane) {
    return operand->scale > 0 ? plane / 2 : operand->scale < 0 ? plane * 2 : plane;
}

static int slab_start(const Cut *cut, int slab) {
    return cut->planes.first + slab * cut->thickness;
}

static int lowest_slab(const Operand *operand, int first) {
    const Cut *cut = &operand->volume->cut;
    const int lowest = to_volume(operand, first) - operand->halo - cut->planes.first;
    return int_max(int_min(lowest, cut->planes.count - 1), 0) / cut->thickness;
}

int operand_end(const Operand *operand, int first) {
    const Cut *cut = &operand->volume->cut;
    const int end = slab_start(cut, lowest_slab(operand, first) + SLABS_IN_REACH);
    if (end >= cut->planes.first + cut->planes.count) {
        return INT_MAX;
    }
    const int inner_end = end - operand->halo;
    return operand->scale > 0 ? inner_end * 2 : operand->scale < 0 ? inner_end / 2 : inner_end;
}

void operand_push(const Operand *operand, int first, Kernel *kernel) {
    const Volume *volume = operand->volume;
    const Cut *cut = &volume->cut;
    const int lowest = lowest_slab(operand, first);
    const SlabMap map = {slab_start(cut, lowest), cut->thickness};
    kernel_push(kernel, &map, sizeof map);
    for (int i = 0; i <= operand->more_components; i++) {
        const int component_start = (operand->first_component + i) * cut->slabs;
        for (int slab = lowest; slab < lowest + SLABS_IN_REACH; slab++) {
            const int stored = volume->is_ring ? slab % cut->slabs : slab;
            kernel_push_buffer(
                kernel, stored < cut->slabs ? volume->buffers[component_start + stored] : NULL);
        }
    }
}

uint64_t operand_bytes(const Operand *operand, int first, int end) {
    const Planes *planes = &operand->volume->cut.planes;
    const int count = int_min(to_volume(operand, end), planes->first + planes->count) -
                      int_max(to_volume(operand, first), planes->first);
    const uint64_t once = planes->plane_bytes * (uint64_t)int_max(count, 0) *
                          (uint64_t)(operand->more_components + 1);
    return operand->traffic != 0 ? (uint64_t)llround((double)once * fmax(operand->traffic, 0))
                                 : once;
}

int volume_capacity(const Volume *volume) {
    const int64_t planes = (int64_t)volume->cut.slabs * volume->cut.thickness;
    return planes < volume->cut.planes.count ? (int)planes : volume->cut.planes.count;
}

bool volume_read(const Volume *volume, Device *device, void *to, Error *error) {
    bool ok = true;
    for (int slab = 0; ok && slab < volume->cut.slabs; slab++) {
        ok = device_read(device, volume->buffers[slab], 0, cut_slab_bytes(&volume->cut, slab),
                         (char *)to + (uint64_t)slab * cut_slab_bytes(&volume->cut, 0), error);
    }
    return ok;
}

bool volume_write(const Volume *volume, Device *device, const void *from, Error *error) {
    bool ok = true;
    for (int slab = 0; ok && slab < volume->cut.slabs; slab++) {
        ok = device_write(device, volume->buffers[slab], 0, cut_slab_bytes(&volume->cut, slab),
                          (const char *)from + (uint64_t)slab * cut_slab_bytes(&volume->cut, 0),
                          error);
    }
    return ok;
}
