// Sums over the stored fields, their largest magnitude, and a checksum of their bits.
#include "grid/tile.cl"
#include "grid/totals.cl"
#include "solver/swelling.cl"

// Odd factors make a change to any one value change the sum.
INLINE uint hash8(float8 values, uint position) {
    const uint8 bits = as_uint8(values);
    const uint8 mixed =
        (bits ^ bits >> 15) * (uint8)(0x9e3779b1U, 0x85ebca6bU, 0xc2b2ae35U, 0x27d4eb2fU,
                                      0x165667b1U, 0x7feb352dU, 0x846ca68bU, 0x2c1b3c6dU);
    const uint4 four = mixed.lo + mixed.hi;
    return scramble(four.x + four.y + four.z + four.w + position);
}

KERNEL statistics(FIELD_ARGUMENTS, VOLUME_ARGUMENTS(solids), global Totals *partials, Span span,
                  Swelling swelling) {
    local Totals shared[GROUP];
    const Fields fields = ALL_FIELDS;
    const Level level = VOXEL_LEVEL;
    const Solids solids = make_solids(VOLUME(solids), &level);
    const Item item = tile_item(span, 0, 0);
    const int x = VECTOR * item.x;
    const int y = item.y;
    Totals totals = no_totals();
    for (int z = item.first; item.owns && x <= NX && y <= NY && z < item.end; z++) {
        const uint position = scramble((uint)z) + (uint)(y * PITCH + x);
#pragma unroll
        for (int field = 0; field < FIELDS; field++) {
            const float8 values = load8(field_at(&fields, field, x, y, z));
            add_to_peak8(&totals, values);
            totals.checksum += hash8(values, position + (uint)field);
            if (field <= W) {
                add_to_sum(&totals, SUM_SPEED_SQUARED, dot8(values, values));
            } else if (field == DENSITY) {
                const float smoke = dot8(values, (float8)(1.0f));
                add_to_sum(&totals, SUM_DENSITY, smoke);
                add_to_sum(&totals, SUM_DENSITY_HEIGHT, smoke * ((float)z + 0.5f));
            }
        }
        if (x < NX && y < NY && z < NZ) {
            const Faces faces = load_faces(&fields, x, y, z);
            const float8 outflow = surplus(&fields, &solids, &faces, swelling, x, y, z);
            add_to_sum(&totals, SUM_DIVERGENCE_SQUARED, dot8(outflow, outflow));
        }
    }
    store_totals(totals, shared, partials);
}
