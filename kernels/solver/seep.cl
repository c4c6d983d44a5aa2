// Finds how the air is connected, and lets sealed air seep through the colliders around it.
#include "grid/tile.cl"
#include "solver/fields.cl"
#include "solver/level.cl"
#include "solver/solids.cl"

INLINE bool is_solid_at(const Solids *solids, int4 voxel) {
    return is_solid(solids, voxel.x, voxel.y, voxel.z);
}

INLINE bool is_air(const Solids *solids, int4 voxel) {
    return in_range(voxel.x, 0, NX) && in_range(voxel.y, 0, NY) && in_range(voxel.z, 0, NZ) &&
           !is_solid_at(solids, voxel);
}

uint describe_cell(const Solids *solids, int4 first_voxel) {
    uint cell = 0;
    for (int child = 0; child < 8; child++) {
        const int4 voxel = first_voxel + (int4)(child & 1, child >> 1 & 1, child >> 2, 0);
        for (int side = 0; side < 6 && is_air(solids, voxel); side++) {
            const int axis = side >> 1;
            if (is_solid_at(solids, beyond(voxel, side))) {
                cell += 1U << CELL_FACES_SHIFT;
            } else if (!is_air(solids, beyond(voxel, side))) {
                cell |= IS_OPEN(axis, side & 1) ? CELL_IS_OPEN : 0;
            } else if ((side & 1) == 0 && (child >> axis & 1) == 0) {
                cell |= 1U << axis;
            }
        }
    }
    return cell;
}

KERNEL describe_cells(VOLUME_ARGUMENTS(cells), VOLUME_ARGUMENTS(solids), Span span, Level coarse) {
    const Level level = VOXEL_LEVEL;
    const Solids solids = make_solids(VOLUME(solids), &level);
    const Item item = tile_item(span, 0, 0);
    const bool inside = item.owns && item.x < LEVEL_PITCH(&coarse) && item.y < LEVEL_ROWS(&coarse);
    for (int z = item.first; inside && z < item.end; z++) {
        *(global uint *)cells_at(VOLUME(cells), &coarse, item.x, item.y, z) =
            describe_cell(&solids, 2 * (int4)(item.x, item.y, z, 0));
    }
}

// `shares` has, for each cell of level 1, the part of its right-hand side for one face.
KERNEL seep(VELOCITY_ARGUMENTS, VOLUME_ARGUMENTS(shares), VOLUME_ARGUMENTS(solids), Span span,
            Level coarse) {
    const Level level = VOXEL_LEVEL;
    const Fields fields = VELOCITY_FIELDS;
    const Solids solids = make_solids(VOLUME(solids), &level);
    const Item item = tile_item(span, 0, 0);
    for (int z = item.first; item.owns && z < item.end; z++) {
        const int4 voxel = (int4)(item.x, item.y, z, 0);
        if (!near_solids(&solids, voxel.x, voxel.y, z) || !is_air(&solids, voxel)) {
            continue;
        }
        const float outward =
            *cells_at(VOLUME(shares), &coarse, voxel.x >> 1, voxel.y >> 1, z >> 1) *
            (1 / RESTRICTION);
        const uint place = scramble((uint)z) + (uint)(voxel.y * PITCH + voxel.x) * 6;
#pragma unroll
        for (int side = 0; side < 6; side++) {
            if (outward != 0.0f && is_solid_at(&solids, beyond(voxel, side))) {
                global Stored *face = face_at(&fields, voxel, side);
                store1(face, dither(load1(face) + (side & 1 ? outward : -outward),
                                    scramble(place + (uint)side)));
            }
        }
    }
}
