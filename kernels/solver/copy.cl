// Copies a box of one field to or from a dense array of floats, whose first plane is the box's.
#include "grid/tile.cl"
#include "solver/fields.cl"

KERNEL copy(VOLUME_ARGUMENTS(values), global float *dense, Span span, CopyConstants constants) {
    const Fields fields = {{VOLUME(values)}};
    const Item item = tile_item(span, 0, 0);
    const Box box = constants.box;
    const int width = box.high[0] - box.low[0];
    const int rows = box.high[1] - box.low[1];
    for (int z = item.first; item.owns && item.x < width && item.y < rows && z < item.end; z++) {
        const int x = box.low[0] + item.x;
        const int y = box.low[1] + item.y;
        global Stored *stored = field_at(&fields, 0, x, y, z);
        global float *value = dense + ((z - box.low[2]) * rows + item.y) * width + item.x;
#ifdef INWARD
        const int field = constants.field;
        const bool is_free = IS_FREE(field, 0, x) && IS_FREE(field, 1, y) && IS_FREE(field, 2, z);
        store1(stored, is_free ? *value : 0.0f);
#else
        *value = load1(stored);
#endif
    }
}
