// One red-black sweep of the pressure equation, on any level.
//
// Cells with an odd x + y + z are black. Only their pressure is stored: a red cell's follows from
// its six black neighbours, and is worked out on the way, one plane ahead. Level 0 does not store
// the red right-hand side either, since SWEEP_DIVERGENCE folds it into the black one.
#include "grid/tile.cl"
#include "grid/totals.cl"
#include "solver/fields.cl"
#include "solver/prolong.cl"

#ifndef KIND
#define KIND SWEEP_CORRECT
#endif
#define FROM_VELOCITY (KIND == SWEEP_DIVERGENCE)
#define READS_BLACK (KIND != SWEEP_DIVERGENCE && KIND != SWEEP_START)
#define PROLONGS (KIND == SWEEP_START || KIND == SWEEP_CORRECT)
#define RESTRICTS (KIND == SWEEP_DIVERGENCE || KIND == SWEEP_RESIDUAL)
#define HALO (FROM_VELOCITY ? 1 : 2)

typedef union {
    struct {
        float4 black[GROUP], red[GROUP];
#if RESTRICTS
        float4 residual[GROUP];
#endif
    } planes;
#if RESTRICTS
    Totals totals[GROUP];
#endif
} Shared;

typedef struct {
    Level level;
    Solids solids;
    Item item;
    Column column;
    bool in_plane; // whether its cells are in the domain along x and y
} Place;

INLINE bool black_is_odd(const Place *place, int z) {
    return ((place->column.y + z) & 1) == 0;
}

// Whether the work-item has cells in plane z, and that plane is within `halo` of its segment.
INLINE bool needs(const Place *place, int z, int halo) {
    return place->in_plane && z >= max(place->item.first - halo, 0) &&
           z < min(place->item.end + halo, place->level.size[2]);
}

INLINE global float4 *black_at(Volume black, const Place *place, int z) {
    const Level *level = &place->level;
    return (global float4 *)volume_row(black, level->pitch >> 1, level->size[1], place->item.y, z) +
           place->item.x;
}

INLINE Around gather(local const float4 *plane, const Item *item, bool odd, float4 below,
                     float4 pair, float4 above) {
    const float beyond = ((local const float *)plane)[odd ? 4 * item->east : 4 * item->west + 3];
    const float4 far = odd ? shift_in_last(pair, beyond) : shift_in_first(beyond, pair);
    const Around around = {pair, far, plane[item->south], plane[item->north], below, above};
    return around;
}

// With a `weight` of 0 this gives the residual; else the cells' values, relaxed by that weight.
INLINE float4 relax_with(Around weights, const Around *neighbours, float4 own, float4 rhs,
                         bool gives_residual, float weight) {
    const float4 left = residual(&weights, neighbours, own, rhs);
    if (gives_residual) {
        return left;
    }
    const float4 sum = diagonal(&weights);
    return select(own, MAD(left, weight * native_recip(sum), own), sum > 0.0f);
}

// Away from colliders most weights are the same in all lanes, so that case gets its own call.
INLINE float4 relax(const Place *place, bool odd, int z, Around neighbours, float4 own, float4 rhs,
                    bool gives_residual, float weight) {
    const Column *column = &place->column;
    const Around weights = clear_weights(&place->level, column, odd, z);
    const float4 result = near_solids(&place->solids, column->x, VECTOR, column->y, z)
                              ? relax_with(obstruct(weights, &place->solids, column, odd, z),
                                           &neighbours, own, rhs, gives_residual, weight)
                              : relax_with(weights, &neighbours, own, rhs, gives_residual, weight);
    return zero_outside(column, odd, result);
}

INLINE float8 velocity_rhs(const Fields *fields, const Place *place, int z, Totals *totals) {
    const Column *column = &place->column;
    const Faces faces = load_faces(fields, column->x, column->y, z);
    const float8 rhs = -divergence(&faces, column->x);
    if (place->item.owns && needs(place, z, 0)) {
        float squares = 0.0f;
        for (int axis = 0; axis < 3; axis++) {
            squares += dot8(faces.lower[axis], faces.lower[axis]);
            add_to_peak8(totals, faces.lower[axis]);
            if (IS_OPEN(axis, 1)) {
                add_to_peak8(totals, faces.upper[axis]);
            }
        }
        add_to_sum(totals, SUM_UNKNOWNS, squares);
        add_to_sum(totals, SUM_RESIDUAL, dot8(rhs, rhs));
    }
    return rhs;
}

KERNEL sweep(
#if FROM_VELOCITY
    VELOCITY_ARGUMENTS,
#else
    VOLUME_ARGUMENTS(rhs),
#endif
#if READS_BLACK
    VOLUME_ARGUMENTS(black),
#endif
#if PROLONGS
    VOLUME_ARGUMENTS(coarse), VOLUME_ARGUMENTS(coarse_solids),
#endif
#if KIND != SWEEP_RESIDUAL
    VOLUME_ARGUMENTS(result),
#endif
#if RESTRICTS
    VOLUME_ARGUMENTS(coarse_rhs),
#endif
    VOLUME_ARGUMENTS(solids), constant Level *levels,
#if RESTRICTS
    global Totals *partials,
#endif
    Span span, SweepConstants constants) {
    local Shared shared;
    const int depth = FINE ? 0 : constants.depth;
    Place place;
    place.level = levels[depth];
    place.solids = make_solids(VOLUME(solids), place.level.solids);
    place.item = tile_item(span, 1, HALO);
    const Item *item = &place.item;
    const int x = VECTOR * item->x;
    place.column = make_column(&place.level, x, item->y);
    place.in_plane = x >= 0 && x < place.level.size[0] && place.column.row_width > 0.0f;
#if FROM_VELOCITY
    const Fields fields = VELOCITY_FIELDS;
#endif
#if PROLONGS
    const Parents parents =
        make_parents(levels[depth + 1], VOLUME(coarse), VOLUME(coarse_solids), &place.column);
#endif
#if RESTRICTS
    const Level coarser = levels[depth + 1];
    Totals totals = no_totals();
    float4 restricted = (float4)(0.0f);
#endif

    // Suffixes count planes from z.
    const float4 none = (float4)(0.0f);
    float4 black = none, black_1 = none, black_3 = none;
    float4 red_below = none, red = none;
    float4 black_rhs = none;
    for (int z = item->first - (READS_BLACK ? 5 : 2 * HALO); z < item->end; z++) {
        const bool odd = black_is_odd(&place, z);
        float4 black_2 = black_3;
#if READS_BLACK
        // Fetched a plane early, so that the wait for memory overlaps the arithmetic.
        black_3 = needs(&place, z + 3, 2) ? *black_at(VOLUME(black), &place, z + 3) : none;
#endif
        float4 red_rhs_1 = none, black_rhs_1 = none;
#if FINE && !FROM_VELOCITY
        if (item->owns && needs(&place, z + 1, 0)) {
            black_rhs_1 = *black_at(VOLUME(rhs), &place, z + 1);
        }
#else
        if (needs(&place, z + 1, 1)) {
#if FROM_VELOCITY
            const float8 both = velocity_rhs(&fields, &place, z + 1, &totals);
#else
            const float8 both =
                *(global const float8 *)cells_at(VOLUME(rhs), &place.level, x, item->y, z + 1);
#endif
            red_rhs_1 = pick(both, odd);
            black_rhs_1 = pick(both, !odd);
        }
#endif
#if PROLONGS
        if (needs(&place, z + 2, 2)) {
            black_2 += prolong(&parents, &place.level, &place.column, odd, z + 2);
        }
#endif
        if (!FROM_VELOCITY) {
            shared.planes.black[item->self] = black_1;
        }
        shared.planes.red[item->self] = red;
        barrier(CLK_LOCAL_MEM_FENCE);

        float4 red_1 = none;
        if (needs(&place, z + 1, 1)) {
            const Around nothing = {none, none, none, none, none, none};
            const Around blacks =
                FROM_VELOCITY ? nothing
                              : gather(shared.planes.black, item, odd, black, black_1, black_2);
            red_1 = relax(&place, odd, z + 1, blacks, black_1, red_rhs_1, false, 1.0f);
        }
        const bool gives_result = item->owns && needs(&place, z, 0);
        float4 result = none;
        if (gives_result) {
            const Around reds = gather(shared.planes.red, item, odd, red_below, red, red_1);
            result = relax(&place, odd, z, reds, black, black_rhs, RESTRICTS, constants.weight);
#if KIND == SWEEP_FINISH
            *(global float8 *)cells_at(VOLUME(result), &place.level, x, item->y, z) =
                odd ? interleave(red, result) : interleave(result, red);
#elif KIND == SWEEP_RESIDUAL
            add_to_sum(&totals, SUM_RESIDUAL, dot4(result, result));
            add_to_sum(&totals, SUM_UNKNOWNS, dot4(black, black));
#else
            *black_at(VOLUME(result), &place, z) = result;
#endif
        }
#if RESTRICTS
        restricted = z & 1 ? restricted + result : result;
        shared.planes.residual[item->self] = restricted;
#endif
        barrier(CLK_LOCAL_MEM_FENCE);
#if RESTRICTS
        if (gives_result && !(item->y & 1) && (z & 1 || z + 1 == place.level.size[2])) {
            *(global float4 *)cells_at(VOLUME(coarse_rhs), &coarser, x >> 1, item->y >> 1, z >> 1) =
                RESTRICTION * (restricted + shared.planes.residual[item->north]);
        }
#endif
        black = black_1;
        black_1 = black_2;
        red_below = red;
        red = red_1;
        black_rhs = black_rhs_1;
    }
#if RESTRICTS
    barrier(CLK_LOCAL_MEM_FENCE);
    store_totals(totals, shared.totals, partials);
#endif
}
