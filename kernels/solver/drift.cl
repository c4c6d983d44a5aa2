// Sums the velocity at the voxels' centres along each axis, and counts them, in a sample of the
// rows.
#include "grid/tile.cl"
#include "grid/totals.cl"
#include "solver/fields.cl"

KERNEL drift(VELOCITY_ARGUMENTS, global Totals *partials, Span span) {
    local Totals shared[GROUP];
    const Fields fields = VELOCITY_FIELDS;
    const Item item = tile_item(span, 0, 0);
    const int x = VECTOR * item.x;
    const int y = item.y * DRIFT_ROW_STRIDE(NY) + DRIFT_ROW_STRIDE(NY) / 2;
    const float8 halves = select((float8)(0.0f), (float8)(0.5f), x + LANES < NX);
    Totals totals = no_totals();
    for (int z = item.first; item.owns && x < NX && y < NY && z < item.end; z++) {
        const Faces faces = load_faces(&fields, x, y, z);
#pragma unroll
        for (int axis = 0; axis < 3; axis++) {
            add_to_sum(&totals, axis, dot8(faces.lower[axis] + faces.upper[axis], halves));
        }
        add_to_sum(&totals, SUM_AIR, (float)min(NX - x, VECTOR));
    }
    store_totals(totals, shared, partials);
}
