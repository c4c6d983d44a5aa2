// What the vendor's driver tells about a device: NVIDIA's through NVML, loaded at run time, and
// AMD's through an OpenCL query. Other drivers tell nothing.
#pragma once

#include "device/catalog.h"

typedef struct Monitor Monitor;

// NaN where the driver does not tell.
typedef struct {
    double celsius, megahertz, watts;
} Sensors;

// Call once the device is open and before allocating, so that the context's own memory is left out.
Monitor *monitor_open(const DeviceInfo *device);
void monitor_close(Monitor *monitor);

// Takes a sample, and returns the highest rise of the device's used memory over all samples, or 0
// if the driver does not tell. Other programs on the device count too.
uint64_t monitor_peak_bytes(Monitor *monitor);

// False if the driver does not tell.
bool monitor_free_bytes(const Monitor *monitor, uint64_t *bytes);

Sensors monitor_sensors(const Monitor *monitor);

// Whether the two figures differ by more than the driver's rounding and its kernels' own memory.
bool monitor_disagrees(uint64_t driver_bytes, uint64_t counted_bytes, size_t buffers);
