#include "grid/store.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/sizes.h"

struct Batch {
    Batch *next;
    int count;
    cl_mem *buffers;
    uint64_t *bytes;
};

static uint64_t in_grains(uint64_t bytes) {
    return size_add(bytes, STORE_GRAIN_BYTES - 1) / STORE_GRAIN_BYTES * STORE_GRAIN_BYTES;
}

static Batch *begin_batch(Store *store, int count, uint64_t min_bytes) {
    store->min_cap_bytes = size_max(store->min_cap_bytes, in_grains(min_bytes));
    Batch *batch = allocate(1, sizeof *batch);
    batch->next = store->batches;
    store->batches = batch;
    if (store->device) {
        batch->buffers = allocate((size_t)count, sizeof(cl_mem));
        batch->bytes = allocate((size_t)count, sizeof *batch->bytes);
    }
    return batch;
}

static void add_buffers(Store *store, Batch *batch, int count, uint64_t bytes) {
    bytes = in_grains(bytes);
    MemoryUse *use = &store->use;
    use->peak_bytes = size_add(use->peak_bytes, size_multiply(bytes, (uint64_t)count));
    use->largest_buffer_bytes = size_max(use->largest_buffer_bytes, count > 0 ? bytes : 0);
    use->buffers += (size_t)count;
    for (int i = 0; store->device && i < count; i++, batch->count++) {
        batch->buffers[batch->count] = device_allocate(store->device, bytes);
        batch->bytes[batch->count] = bytes;
    }
}

const cl_mem *store_buffers(Store *store, int count, uint64_t bytes, uint64_t min_bytes) {
    Batch *batch = begin_batch(store, count, min_bytes);
    add_buffers(store, batch, count, bytes);
    return batch->buffers;
}

cl_mem store_buffer(Store *store, uint64_t bytes) {
    const cl_mem *buffers = store_buffers(store, 1, bytes, bytes);
    return buffers ? buffers[0] : NULL;
}

Volume store_borrow(Store *store, Planes planes, const cl_mem *buffers, uint64_t bytes) {
    const Cut cut = cut_planes(planes, bytes);
    store->has_cut_a_volume = store->has_cut_a_volume || cut.slabs > 1;
    return (Volume){.cut = cut, .buffers = buffers};
}

Volume store_volume(Store *store, Planes planes, int components) {
    const Cut cut = store_borrow(store, planes, NULL, store->cap_bytes).cut;
    Batch *batch = begin_batch(store, components * cut.slabs, planes_min_bytes(&planes));
    for (int component = 0; cut.slabs > 0 && component < components; component++) {
        add_buffers(store, batch, cut.slabs - 1, cut_slab_bytes(&cut, 0));
        add_buffers(store, batch, 1, cut_slab_bytes(&cut, cut.slabs - 1));
    }
    return (Volume){.cut = cut, .buffers = batch->buffers};
}

void store_clear(const Store *store) {
    Kernel *clear = kernel_build(store->device, "kernels/grid/clear.cl", "clear", "");
    if (!clear) {
        return;
    }
    const size_t group = size_min(kernel_group_limit(clear), 256);
    for (const Batch *batch = store->batches; batch; batch = batch->next) {
        for (int i = 0; i < batch->count; i++) {
            const cl_uint count = (cl_uint)(batch->bytes[i] / STORE_GRAIN_BYTES);
            kernel_push_buffer(clear, batch->buffers[i]);
            kernel_push(clear, &count, sizeof count);
            device_book_bytes(store->device, batch->bytes[i]);
            const size_t groups = (count + group - 1) / group;
            const size_t across = size_min(groups, 4096);
            kernel_launch(clear, group, across, (groups + across - 1) / across);
        }
    }
    kernel_free(clear);
}

void store_free(Store *store) {
    while (store->batches) {
        Batch *batch = store->batches;
        store->batches = batch->next;
        for (int i = 0; i < batch->count; i++) {
            device_release(store->device, batch->buffers[i]);
        }
        free(batch->buffers);
        free(batch->bytes);
        free(batch);
    }
}
