#include "grid/cut.h"

#include "base/sizes.h"

// At worst the lowest plane is the last of the first slab, which leaves two slabs and one plane.
int cut_min_thickness(int halo, int run) {
    return int_max(halo + run / 2, 1);
}

uint64_t planes_bytes(const Planes *planes, int count) {
    return size_add(size_multiply(planes->plane_bytes, (uint64_t)count), 2 * planes->margin_bytes);
}

// Three slabs are in reach of every launch, however thin they are.
static int thinnest(const Planes *planes) {
    return int_min(planes->min_thickness, divide_up(planes->count, 3));
}

uint64_t planes_min_bytes(const Planes *planes) {
    return planes_bytes(planes, thinnest(planes));
}

Cut cut_planes(Planes planes, uint64_t cap_bytes) {
    Cut cut = {.planes = planes, .thickness = 1};
    if (planes.count > 0) {
        const uint64_t room =
            size_max(cap_bytes, 2 * planes.margin_bytes) - 2 * planes.margin_bytes;
        const uint64_t most =
            size_min(size_max(room / planes.plane_bytes, 1), (uint64_t)planes.count);
        const int even = divide_up(planes.count, divide_up(planes.count, (int)most));
        cut.thickness = int_max(even, thinnest(&planes));
        cut.slabs = divide_up(planes.count, cut.thickness);
    }
    return cut;
}

uint64_t cut_slab_bytes(const Cut *cut, int slab) {
    return planes_bytes(&cut->planes,
                        int_min(cut->thickness, cut->planes.count - slab * cut->thickness));
}
