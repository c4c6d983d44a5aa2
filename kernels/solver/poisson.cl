// The pressure equation on one level: in each cell, the sum over its faces of
//
//     weight x (own pressure - neighbour's)
//
// equals the right-hand side. A weight is the face's open area over the distance between the two
// centres; beyond an open side the pressure is 0, on the side itself.
//
// A work-item handles a vector of eight cells as two sets of four, at even and at odd x.
#ifndef SOLVER_POISSON_CL
#define SOLVER_POISSON_CL

#include "solver/solids.cl"

// On level 0 all cells are whole, which the compiler can use.
#ifndef FINE
#define FINE 0
#endif

INLINE float cell_width(const Level *level, int axis, int cell) {
    const int last = level->size[axis] - 1;
    return cell < 0 || cell > last ? 0.0f : cell == last ? level->last_width[axis] : 1.0f;
}

// One over the distance between the pressures on either side of a face; 0 at a wall and beyond.
INLINE float conductance(const Level *level, bool is_fine, int axis, int face) {
    const int size = level->size[axis];
    if (face > 0 && face < size - (is_fine ? 0 : 1)) {
        return 1.0f;
    }
    const int side = 2 * axis + (face > 0);
    const bool is_side = face == 0 || face == size;
    if (face < 0 || face > size || (is_side && !(level->open_sides >> side & 1))) {
        return 0.0f;
    }
    if (is_fine) {
        return 2.0f;
    }
    return 2.0f * native_recip(cell_width(level, axis, face - 1) + cell_width(level, axis, face));
}

// A value for each face of four cells. Along x, `pair` is the face shared with the other set's cell
// of the same lane, and `far` is the opposite one.
typedef struct {
    float4 pair, far, south, north, below, above;
} Around;

// What stays the same as a work-item marches along z.
typedef struct {
    int x, y;
    float4 even_width, odd_width; // 0 outside the domain
    float4 even_face, odd_face;   // conductances of the lower faces along x
    float last_face;
    float row_width, south, north;
} Column;

#define FOUR_ALONG_X(function, x)                                                                  \
    (float4)(function(x), function((x) + 2), function((x) + 4), function((x) + 6))

INLINE Column make_column(const Level *level, int x, int y) {
    Column column;
    column.x = x;
    column.y = y;
#define WIDTH(cell) cell_width(level, 0, cell)
#define FACE(face) conductance(level, FINE, 0, face)
    column.even_width = FOUR_ALONG_X(WIDTH, x);
    column.odd_width = FOUR_ALONG_X(WIDTH, x + 1);
    column.even_face = FOUR_ALONG_X(FACE, x);
    column.odd_face = FOUR_ALONG_X(FACE, x + 1);
    column.last_face = FACE(x + VECTOR);
#undef WIDTH
#undef FACE
    column.row_width = cell_width(level, 1, y);
    column.south = conductance(level, FINE, 1, y);
    column.north = conductance(level, FINE, 1, y + 1);
    return column;
}

INLINE float4 pick(float8 values, bool odd) {
    return odd ? values.odd : values.even;
}

INLINE float8 interleave(float4 even, float4 odd) {
    return (float8)(even.x, odd.x, even.y, odd.y, even.z, odd.z, even.w, odd.w);
}

INLINE float4 shift_in_last(float4 values, float last) {
    return (float4)(values.y, values.z, values.w, last);
}

INLINE float4 shift_in_first(float first, float4 values) {
    return (float4)(first, values.x, values.y, values.z);
}

INLINE float4 zero_outside(const Column *column, bool odd, float4 values) {
    const float4 width = odd ? column->odd_width : column->even_width;
    return select((float4)(0.0f), values, width > 0.0f);
}

// The weights where no collider is near. The cells' row and plane must be in the domain.
INLINE Around clear_weights(const Level *level, const Column *column, bool odd, int z) {
    const float4 across = FINE ? (float4)(1.0f) : odd ? column->odd_width : column->even_width;
    const float row = FINE ? 1.0f : column->row_width;
    const float plane = FINE ? 1.0f : cell_width(level, 2, z);
    const float4 far =
        odd ? shift_in_last(column->even_face, column->last_face) : column->even_face;
    Around weights;
    weights.pair = column->odd_face * (row * plane);
    weights.far = far * (row * plane);
    weights.south = across * (column->south * plane);
    weights.north = across * (column->north * plane);
    weights.below = across * (row * conductance(level, FINE, 2, z));
    weights.above = across * (row * conductance(level, FINE, 2, z + 1));
    return weights;
}

INLINE float8 openness8(const Solids *solids, int axis, int x, int y, int z) {
    return (float8)(openness4(solids, FINE, axis, x, y, z),
                    openness4(solids, FINE, axis, x + 4, y, z));
}

INLINE Around obstruct(Around weights, const Solids *solids, const Column *column, bool odd,
                       int z) {
    const int x = column->x;
    const int y = column->y;
    const float8 along_x = openness8(solids, 0, x, y, z);
    const float last = openness4(solids, FINE, 0, x + VECTOR, y, z).x;
    weights.pair *= along_x.odd;
    weights.far *= odd ? shift_in_last(along_x.even, last) : along_x.even;
    weights.south *= pick(openness8(solids, 1, x, y, z), odd);
    weights.north *= pick(openness8(solids, 1, x, y + 1, z), odd);
    weights.below *= pick(openness8(solids, 2, x, y, z), odd);
    weights.above *= pick(openness8(solids, 2, x, y, z + 1), odd);
    return weights;
}

// Summing differences keeps the error small beside a large, smooth pressure.
INLINE float4 residual(const Around *weights, const Around *neighbours, float4 own, float4 rhs) {
    rhs = MAD(weights->pair, neighbours->pair - own, rhs);
    rhs = MAD(weights->far, neighbours->far - own, rhs);
    rhs = MAD(weights->south, neighbours->south - own, rhs);
    rhs = MAD(weights->north, neighbours->north - own, rhs);
    rhs = MAD(weights->below, neighbours->below - own, rhs);
    return MAD(weights->above, neighbours->above - own, rhs);
}

INLINE float4 diagonal(const Around *weights) {
    return (weights->pair + weights->far) +
           ((weights->south + weights->north) + (weights->below + weights->above));
}

// Four cells of a coarse level from an x that four divides, or 0 outside the domain.
INLINE float4 load_cells(Volume cells, const Level *level, int x, int y, int z) {
    const Box stored = {{0, 0, 0}, {level->pitch, level->size[1], level->size[2]}};
    if (!box_holds(stored, x, y, z)) {
        return (float4)(0.0f);
    }
    return *(global const float4 *)(volume_row(cells, level->pitch, level->size[1], y, z) + x);
}

INLINE float8 load_vector(Volume cells, const Level *level, int x, int y, int z) {
    return (float8)(load_cells(cells, level, x, y, z), load_cells(cells, level, x + 4, y, z));
}

INLINE global float *cells_at(Volume cells, const Level *level, int x, int y, int z) {
    return volume_row(cells, level->pitch, level->size[1], y, z) + x;
}

// A coarse equation is the sum of eight fine ones, in units that make a whole face's weight 1.
#define RESTRICTION 0.5f

#endif
