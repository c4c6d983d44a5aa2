// How a stack of z planes is cut into slabs, each of which fits one buffer.
#pragma once

#include <stdint.h>

// What is to be stored.
typedef struct {
    uint64_t plane_bytes;
    uint64_t margin_bytes; // before and after the planes of each slab
    int first, count;      // planes
    int min_thickness;     // from cut_min_thickness
} Planes;

typedef struct {
    Planes planes;
    int thickness; // of all slabs but the last
    int slabs;
} Cut;

// The thinnest slabs of which any three hold `run` planes with `halo` more on either side.
int cut_min_thickness(int halo, int run);

// The lowest cap on a buffer that `planes` can be cut for.
uint64_t planes_min_bytes(const Planes *planes);
uint64_t planes_bytes(const Planes *planes, int count);

// The fewest and most even slabs of at most `cap_bytes`, or if that is too low, the thinnest.
Cut cut_planes(Planes planes, uint64_t cap_bytes);
uint64_t cut_slab_bytes(const Cut *cut, int slab);
