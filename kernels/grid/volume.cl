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

// No buffer reaches 2 GiB, so offsets within one fit an int.
INLINE global uchar *volume_plane(Volume volume, int z, int plane_bytes) {
    global uchar *slab = volume.first;
    int plane = z - volume.map.first;
    if (plane >= volume.map.thickness) {
        slab = volume.second;
        plane -= volume.map.thickness;
    }
    if (plane >= volume.map.thickness) {
        slab = volume.third;
        plane -= volume.map.thickness;
    }
    return slab + (uint)(plane * plane_bytes);
}

// Row y of plane z, in a volume of floats with `rows` rows a plane.
INLINE global float *volume_row(Volume volume, int pitch, int rows, int y, int z) {
    return (global float *)volume_plane(volume, z, pitch * rows * 4) + (uint)(y * pitch);
}

#endif
