// A volume is a stack of z planes, cut into slabs that lie in separate buffers. A launch is given
// the three consecutive slabs that hold all the planes it touches.
#ifndef GRID_VOLUME_CL
#define GRID_VOLUME_CL

#include "grid/common.cl"

typedef struct {
    global uchar *first, *second, *third;
    SlabMap map;
} Volume;

// Kernel arguments cannot be structures of pointers, so a volume arrives in pieces.
#define SLAB_ARGUMENTS(name)                                                                       \
    global uchar *name##_first, global uchar *name##_second, global uchar *name##_third
#define VOLUME_ARGUMENTS(name) SlabMap name##_map, SLAB_ARGUMENTS(name)
#define SLABS(name, map) make_volume(name##_first, name##_second, name##_third, map)
#define VOLUME(name) SLABS(name, name##_map)

INLINE Volume make_volume(global uchar *first, global uchar *second, global uchar *third,
                          SlabMap map) {
    const Volume volume = {first, second, third, map};
    return volume;
}

// Counts in values of `bytes` each. No buffer reaches 2 GiB, so an index within one fits an int.
INLINE global uchar *ring_at(Volume volume, int z, int plane, int offset, int bytes) {
    const int second_start = volume.map.first + volume.map.thickness;
    const int third_start = second_start + volume.map.thickness;
    global uchar *slab = z < second_start  ? volume.first
                         : z < third_start ? volume.second
                                           : volume.third;
    const int start = z < second_start  ? volume.map.first
                      : z < third_start ? second_start
                                        : third_start;
    return slab + (ptrdiff_t)((z - start) * plane + offset) * bytes;
}

// With ONE_SLAB, every volume that is not a ring is known to be in one buffer.
INLINE global uchar *volume_at(Volume volume, int z, int plane, int offset, int bytes) {
#ifdef ONE_SLAB
    return volume.first + (ptrdiff_t)((z - volume.map.first) * plane + offset) * bytes;
#else
    return ring_at(volume, z, plane, offset, bytes);
#endif
}

// In a volume of floats.
INLINE global float *floats_at(Volume volume, int pitch, int rows, int x, int y, int z) {
    return (global float *)volume_at(volume, z, pitch * rows, y * pitch + x, 4);
}

#endif
