// The divergence that the projection must take out. Burning fuel swells the air, and in a closed
// domain all air gives way evenly to that and to colliders that come in.
#ifndef SOLVER_SWELLING_CL
#define SOLVER_SWELLING_CL

#include "solver/fields.cl"
#include "solver/solids.cl"

#define SWELLS (FIRE || MOVERS)
#define LANES ((int8)(0, 1, 2, 3, 4, 5, 6, 7))

// A mask of the vector's voxels that have an equation. Solid ones have a divergence only if they
// move.
INLINE int8 air_lanes(const Solids *solids, int x, int y, int z) {
    const int solid = SWELLS && near_solids(solids, x, y, z) ? *solid_bits(solids, x, y, z) : 0;
    return x + LANES < NX && (solid & (int8)(1, 2, 4, 8, 16, 32, 64, 128)) == 0;
}

// In m/s, that is times the voxel size. It is 0 outside the air.
INLINE float8 surplus(const Fields *fields, const Solids *solids, const Faces *faces,
                      Swelling swelling, int x, int y, int z) {
    float8 outflow = (faces->upper[U] - faces->lower[U]) + (faces->upper[V] - faces->lower[V]) +
                     (faces->upper[W] - faces->lower[W]);
#if FIRE
    outflow = MAD((float8)(-swelling.per_fuel), load8(field_at(fields, FUEL, x, y, z)), outflow);
#endif
    outflow = SWELLS ? outflow - swelling.everywhere : outflow;
    return select((float8)(0.0f), outflow, air_lanes(solids, x, y, z));
}

#endif
