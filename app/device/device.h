// An open device: its queue and its memory, every byte of which is counted.
//
// Work is queued without a result. After the first failure all calls do nothing, and those that
// wait for the device return false with the cause.
#pragma once

#include "device/catalog.h"

typedef struct Device Device;

typedef struct {
    uint64_t peak_bytes, largest_buffer_bytes;
    size_t buffers; // the most at once
} MemoryUse;

Device *device_open(const DeviceInfo *info, Error *error);
void device_close(Device *device);
const DeviceInfo *device_info(const Device *device);
MemoryUse device_memory_use(const Device *device);

// Not cleared. Null after a failure.
cl_mem device_allocate(Device *device, uint64_t bytes);
void device_release(Device *device, cl_mem buffer);

// These three wait for all that is queued.
bool device_finish(Device *device, Error *error);
bool device_read(Device *device, cl_mem buffer, uint64_t offset, uint64_t bytes, void *to,
                 Error *error);
bool device_write(Device *device, cl_mem buffer, uint64_t offset, uint64_t bytes, const void *from,
                  Error *error);
