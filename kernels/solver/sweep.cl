// One red-black sweep of the pressure equation, on any level.
//
// Only the black cells' pressure is stored: a red cell's follows from its six black neighbours, and
// is worked out on the way, one plane ahead. Level 0 does not store the red right-hand side either,
// since SWEEP_DIVERGENCE folds it into the black one.
//
// A work-item marches a block of eight cells by two rows along z. It has its neighbours along z in
// registers, and gets those along x and y through local memory.
#include "grid/tile.cl"
#include "grid/totals.cl"
#include "solver/poisson.cl"
#include "solver/swelling.cl"

#ifndef KIND
#define KIND SWEEP_RESIDUAL
#endif
#define FINE (KIND != SWEEP_COARSE && KIND != SWEEP_FINISH)
#define FROM_VELOCITY (KIND == SWEEP_DIVERGENCE)
#define RESTRICTS (KIND == SWEEP_DIVERGENCE || KIND == SWEEP_RESIDUAL)

// A block's cells of one colour in one plane: those at even x, and those at odd x.
typedef struct {
    float4 of[2];
} Sets;

typedef struct {
    Sets red, black;
} Plane;

typedef struct {
    float4 of[2][GROUP];
} SharedSets;

typedef union {
    struct {
        SharedSets red, black;
    } planes;
    Totals totals[GROUP];
} Shared;

typedef struct {
    Level level;
    Solids solids;
    Item item;
    Column column;
    bool in_domain; // along x and y
} Block;

INLINE Sets no_sets(void) {
    const Sets sets = {{(float4)(0.0f), (float4)(0.0f)}};
    return sets;
}

INLINE float sum_of_squares(Sets sets) {
    return dot4(sets.of[0], sets.of[0]) + dot4(sets.of[1], sets.of[1]);
}

// Whether the block has cells in plane z, and that is within `halo` of its segment.
INLINE bool reaches(const Block *block, int z, int halo) {
    return block->in_domain && in_range(z, max(block->item.first - halo, 0),
                                        min(block->item.end + halo, block->level.size[2]));
}

INLINE global float4 *set_at(Volume black, const Block *block, bool odd, int z) {
    return (global float4 *)black_at(black, &block->level, block->column.x + odd, block->column.y,
                                     z);
}

INLINE Sets load_black(Volume black, const Block *block, int z, bool needed) {
    Sets sets = no_sets();
    if (needed) {
        sets.of[0] = *set_at(black, block, false, z);
        sets.of[1] = *set_at(black, block, true, z);
    }
    return sets;
}

// The row that has the even black cells has the odd red ones.
INLINE int row_of_black_set(const Block *block, bool odd, int z) {
    return block->column.y + set_is_in_upper_row(true, odd, z);
}

INLINE Plane split_rows(float8 with_even_black, float8 with_odd_black) {
    const Plane plane = {{{with_odd_black.even, with_even_black.odd}},
                         {{with_even_black.even, with_odd_black.odd}}};
    return plane;
}

INLINE global float8 *row_at(Volume cells, const Block *block, bool odd, int z) {
    return (global float8 *)cells_at(cells, &block->level, block->column.x,
                                     row_of_black_set(block, odd, z), z);
}

INLINE float8 velocity_rhs(const Fields *fields, Swelling swelling, const Block *block, bool odd,
                           int z, Totals *totals) {
    const int y = row_of_black_set(block, odd, z);
    if (NY % 2 == 1 && y == NY) {
        return (float8)(0.0f);
    }
    const Faces faces = load_faces(fields, block->column.x, y, z);
    const float8 rhs = -surplus(fields, &block->solids, &faces, swelling, block->column.x, y, z);
    if (block->item.owns && reaches(block, z, 0)) {
        float squares = 0.0f;
#pragma unroll
        for (int axis = 0; axis < 3; axis++) {
            squares += dot8(faces.lower[axis], faces.lower[axis]);
            add_to_peak8(totals, faces.lower[axis]);
            if (LETS_AIR_PASS(axis, 1)) {
                add_to_peak8(totals, faces.upper[axis]);
            }
        }
        add_to_sum(totals, SUM_UNKNOWNS, squares);
        add_to_sum(totals, SUM_RESIDUAL, dot8(rhs, rhs));
        const bool is_closed = OPEN_SIDES == 0;
        if (SWELLS && is_closed) {
            const float8 one = (float8)(1.0f);
            const int8 air = air_lanes(&block->solids, block->column.x, y, z);
            add_to_sum(totals, SUM_RHS, dot8(rhs, one));
            add_to_sum(totals, SUM_AIR, dot8(select((float8)(0.0f), one, air), one));
        }
    }
    return rhs;
}

INLINE void share(local SharedSets *shared, const Block *block, Sets sets) {
    shared->of[0][block->item.self] = sets.of[0];
    shared->of[1][block->item.self] = sets.of[1];
}

// The neighbours of a set, which are of the other colour. `shared` holds everyone's `here`.
INLINE Around gather(local const SharedSets *shared, const Item *item, bool odd, bool upper,
                     Sets below, Sets here, Sets above) {
    const float4 pair = here.of[!odd];
    local const float *lanes = (local const float *)shared->of[!odd];
    const Around around = {pair,
                           odd ? shift_in_last(pair, lanes[4 * item->east])
                               : shift_in_first(lanes[4 * item->west + 3], pair),
                           here.of[odd],
                           shared->of[odd][upper ? item->north : item->south],
                           below.of[odd],
                           above.of[odd]};
    return around;
}

INLINE Stencil stencil_of(const Block *block, bool odd, bool upper, int z) {
    return FINE ? fine_stencil(&block->level, &block->solids, &block->column, odd, upper, z)
                : coarse_stencil(&block->level, &block->solids, &block->column, odd, upper, z);
}

INLINE Sets find_red(const Block *block, local const SharedSets *shared, const Sets *black,
                     Sets rhs, int z) {
    Sets red;
#pragma unroll
    for (int odd = 0; odd < 2; odd++) {
        const bool upper = set_is_in_upper_row(false, odd, z);
        const Around zeros = {.pair = (float4)(0.0f)};
        const Around around =
            FROM_VELOCITY ? zeros
                          : gather(shared, &block->item, odd, upper, black[0], black[1], black[2]);
        const Stencil stencil = stencil_of(block, odd, upper, z);
        // From 0, the rounded reciprocal scales the pressure. In the residual of sealed air that
        // would be a net source, which no pressure removes and conjugate gradients blow up on.
        const float4 start = KIND == SWEEP_RESIDUAL ? around.pair : (float4)(0.0f);
        red.of[odd] = relax(&stencil, &around, start, rhs.of[odd], 1.0f);
    }
    return red;
}

// The black cells' residual if the sweep restricts, and else their relaxed pressure.
INLINE Sets find_black(const Block *block, local const SharedSets *shared, const Sets *red,
                       Sets black, Sets rhs, int z, float weight) {
#pragma unroll
    for (int odd = 0; odd < 2; odd++) {
        const bool upper = set_is_in_upper_row(true, odd, z);
        const Around around = gather(shared, &block->item, odd, upper, red[0], red[1], red[2]);
        const Stencil stencil = stencil_of(block, odd, upper, z);
        black.of[odd] = RESTRICTS ? residual(&stencil, &around, black.of[odd], rhs.of[odd])
                                  : relax(&stencil, &around, black.of[odd], rhs.of[odd], weight);
    }
    return black;
}

INLINE void store_result(Volume result, const Block *block, Sets red, Sets black, int z) {
    if (KIND == SWEEP_FINISH) {
        *row_at(result, block, false, z) = interleave(black.of[0], red.of[1]);
        *row_at(result, block, true, z) = interleave(red.of[0], black.of[1]);
    } else {
        *set_at(result, block, false, z) = black.of[0];
        *set_at(result, block, true, z) = black.of[1];
    }
}

// The block's four parents sum the residual over a pair of planes.
INLINE float4 restrict_residual(Volume coarse_rhs, const Block *block, Sets residual, float4 sum,
                                int z) {
    const Level *level = &block->level;
    const Level coarser = {.size = {(level->size[0] + 1) >> 1, (level->size[1] + 1) >> 1}};
    sum = (z & 1 ? sum : (float4)(0.0f)) + (residual.of[0] + residual.of[1]);
    if (z & 1 || z + 1 == level->size[2]) {
        *(global float4 *)cells_at(coarse_rhs, &coarser, block->column.x >> 1, block->item.y,
                                   z >> 1) = RESTRICTION * sum;
    }
    return sum;
}

INLINE Block make_block(Level level, Volume solids, Span span) {
    Block block;
    block.level = level;
    block.solids = make_solids(solids, &level);
    block.item = tile_item(span, 1, 1);
    block.column = make_column(&level, VECTOR * block.item.x, 2 * block.item.y);
    block.in_domain =
        in_range(block.column.x, 0, level.size[0]) && in_range(block.column.y, 0, level.size[1]);
    return block;
}

KERNEL sweep(
#if FROM_VELOCITY
    FLOW_ARGUMENTS,
#else
    VOLUME_ARGUMENTS(rhs), VOLUME_ARGUMENTS(black),
#endif
#if KIND != SWEEP_RESIDUAL
    VOLUME_ARGUMENTS(result),
#endif
#if RESTRICTS
    VOLUME_ARGUMENTS(coarse_rhs),
#endif
    VOLUME_ARGUMENTS(solids),
#if RESTRICTS
    global Totals *partials,
#endif
#if FROM_VELOCITY
    Span span, Swelling swelling) {
    const Fields fields = FLOW_FIELDS;
    const SweepConstants constants = {.level = VOXEL_LEVEL};
#else
    Span span, SweepConstants constants) {
#endif
    local Shared shared;
    const Block block = make_block(constants.level, VOLUME(solids), span);
    const bool owns = block.in_domain && block.item.owns;
    Totals totals = no_totals();
    float4 restricted = (float4)(0.0f);

    // Planes z to z + 3, z - 1 to z + 1, and z to z + 1. Loads run a plane ahead of their use.
    Sets black[4] = {no_sets(), no_sets(), no_sets(), no_sets()};
    Sets red[3] = {no_sets(), no_sets(), no_sets()};
    Plane rhs[2] = {{no_sets(), no_sets()}, {no_sets(), no_sets()}};
    int z = block.item.first - 2;
#if !FROM_VELOCITY
#pragma unroll
    for (int i = 0; i < 3; i++) {
        black[i] = load_black(VOLUME(black), &block, z + i, reaches(&block, z + i, 2));
    }
#endif
    for (; z < block.item.end; z++) {
        const bool has_red = reaches(&block, z + 1, 1);
#if FROM_VELOCITY
        if (has_red) {
            rhs[1] = split_rows(velocity_rhs(&fields, swelling, &block, false, z + 1, &totals),
                                velocity_rhs(&fields, swelling, &block, true, z + 1, &totals));
        }
#else
        black[3] = load_black(VOLUME(black), &block, z + 3, reaches(&block, z + 3, 2));
        if (FINE) {
            rhs[1].black =
                load_black(VOLUME(rhs), &block, z + 1, owns && reaches(&block, z + 1, 0));
        } else if (has_red) {
            rhs[1] = split_rows(*row_at(VOLUME(rhs), &block, false, z + 1),
                                *row_at(VOLUME(rhs), &block, true, z + 1));
        }
        share(&shared.planes.black, &block, black[1]);
#endif
        share(&shared.planes.red, &block, red[1]);
        barrier(CLK_LOCAL_MEM_FENCE);

        red[2] =
            has_red ? find_red(&block, &shared.planes.black, black, rhs[1].red, z + 1) : no_sets();
        if (owns && z >= block.item.first) {
            const Sets result = find_black(&block, &shared.planes.red, red, black[0], rhs[0].black,
                                           z, constants.weight);
#if KIND == SWEEP_RESIDUAL
            add_to_sum(&totals, SUM_RESIDUAL, sum_of_squares(result));
            add_to_sum(&totals, SUM_UNKNOWNS, sum_of_squares(black[0]));
#else
            store_result(VOLUME(result), &block, red[1], result, z);
#endif
#if RESTRICTS
            restricted = restrict_residual(VOLUME(coarse_rhs), &block, result, restricted, z);
#endif
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        black[0] = black[1];
        black[1] = black[2];
        black[2] = black[3];
        red[0] = red[1];
        red[1] = red[2];
        rhs[0] = rhs[1];
    }
#if RESTRICTS
    store_totals(totals, shared.totals, partials);
#endif
}
