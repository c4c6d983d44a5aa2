// Where a work-item stands in its launch.
#ifndef GRID_TILE_CL
#define GRID_TILE_CL

#include "grid/common.cl"

typedef struct {
    int x, y;       // x counts work-items, each of which may cover several voxels
    int first, end; // its planes
    bool owns;      // false in the halo, which only feeds its neighbours
    int self, west, east, south, north; // local ids
} Item;

// The tile is ringed by `side` columns of halo, `front` rows before it and the rest behind.
INLINE Item tile_item(Span span, int side, int front) {
    const int self = (int)get_local_id(0);
    const uint tile = (uint)get_group_id(0);
    const int width = span.tile_width + 2 * side;
    const int column = (int)((uint)self % (uint)width) - side;
    const int row = (int)((uint)self / (uint)width) - front;

    Item item;
    item.x = (int)(tile % (uint)span.tiles_across) * span.tile_width + column;
    item.y = (int)(tile / (uint)span.tiles_across) * span.tile_height + row;
    item.first = span.first + (int)get_group_id(1) * span.segment;
    item.end = min(item.first + span.segment, span.end);
    item.owns = in_range(column, 0, span.tile_width) && in_range(row, 0, span.tile_height);
    item.self = self;
    item.west = max(self - 1, 0);
    item.east = min(self + 1, GROUP - 1);
    item.south = max(self - width, 0);
    item.north = min(self + width, GROUP - 1);
    return item;
}

#endif
