// Marks the voxels whose centres lie in a collider. A work-item fills four blocks of 2 x 2 x 2.
#include "grid/tile.cl"
#include "solver/solids.cl"

bool shape_holds(global const VoxelShape *shape, int x, int y, int z) {
    const float point[3] = {(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
    float distance_squared = 0.0f;
    for (int axis = 0; axis < 3; axis++) {
        if (point[axis] < shape->low[axis] || point[axis] > shape->high[axis]) {
            return false;
        }
        const float offset = point[axis] - shape->center[axis];
        distance_squared += offset * offset;
    }
    return shape->radius == 0.0f || distance_squared < shape->radius * shape->radius;
}

int count_bits(uint bits) {
    int count = 0;
    for (; bits; bits &= bits - 1) {
        count++;
    }
    return count;
}

// A block becomes one cell of level 1, which would join air that touches only along an edge or at a
// corner. Keeping just the largest connected part makes level 1 as tight as the voxels are.
uint largest_connected_part(uint air) {
    uint largest = 0;
    while (air) {
        uint part = air & (~air + 1);
        for (int round = 0; round < 4; round++) {
            part |= air & ((part & 0x55U) << 1 | (part & 0xaaU) >> 1 | (part & 0x33U) << 2 |
                           (part & 0xccU) >> 2 | (part & 0x0fU) << 4 | (part & 0xf0U) >> 4);
        }
        largest = count_bits(part) > count_bits(largest) ? part : largest;
        air &= ~part;
    }
    return largest;
}

// Bit 8 * block + 4 * dz + 2 * dy + dx stands for a voxel.
int4 voxel_of_bit(int4 corner, int bit) {
    return corner + (int4)((bit >> 3) * 2 + (bit & 1), bit >> 1 & 1, bit >> 2 & 1, 0);
}

uint covered_bits(global const VoxelShape *shape, int4 corner) {
    const float4 low = convert_float4(corner);
    if (shape->high[0] < low.x || shape->low[0] > low.x + VECTOR || shape->high[1] < low.y ||
        shape->low[1] > low.y + 2 || shape->high[2] < low.z || shape->low[2] > low.z + 2) {
        return 0;
    }
    uint covered = 0;
    for (int bit = 0; bit < 32; bit++) {
        const int4 voxel = voxel_of_bit(corner, bit);
        covered |= (uint)shape_holds(shape, voxel.x, voxel.y, voxel.z) << bit;
    }
    return covered;
}

void fill_blocks(const Solids *solids, const Level *level, global const VoxelShape *colliders,
                 int count, int4 corner) {
    uint inside = 0;
    for (int bit = 0; bit < 32; bit++) {
        const int4 voxel = voxel_of_bit(corner, bit);
        const bool in_domain = in_range(voxel.x, 0, level->size[0]) &&
                               in_range(voxel.y, 0, level->size[1]) &&
                               in_range(voxel.z, 0, level->size[2]);
        inside |= (uint)in_domain << bit;
    }
    uint air = inside;
    for (int i = 0; i < count; i++) {
        air &= ~covered_bits(colliders + i, corner);
    }
    uint solid = inside;
    for (int block = 0; block < 32; block += 8) {
        solid &= ~(largest_connected_part(air >> block & 0xffU) << block);
    }
    for (int row = 0; row < 4; row++) {
        uint bits = 0;
        for (int block = 0; block < 4; block++) {
            bits |= (solid >> (8 * block + 2 * row) & 3U) << (2 * block);
        }
        *solid_bits(solids, corner.x, corner.y + (row & 1), corner.z + (row >> 1)) = (uchar)bits;
    }
}

KERNEL voxelize(VOLUME_ARGUMENTS(bits), global const VoxelShape *colliders, Span span,
                VoxelizeConstants constants) {
    const Solids solids = make_solids(VOLUME(bits), &constants.level);
    const Item item = tile_item(span, 0, 0);
    const int x = solids.stored.low[0] + VECTOR * item.x;
    const int y = solids.stored.low[1] + 2 * item.y;
    for (int z = item.first; z < item.end; z++) {
        if (item.owns && box_holds(solids.stored, x, y, 2 * z)) {
            fill_blocks(&solids, &constants.level, colliders, constants.count,
                        (int4)(x, y, 2 * z, 0));
        }
    }
}
