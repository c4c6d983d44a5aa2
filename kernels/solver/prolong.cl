// Interpolates the coarser level's solution to four cells: their parents' values, plus a slope
// along each axis. A slope is a flux through the parent's faces, so none reaches across a wall.
#ifndef SOLVER_PROLONG_CL
#define SOLVER_PROLONG_CL

#include "solver/poisson.cl"

// The share of the slope that comes from the nearer face. Using it alone corrects short waves too
// little, and an even split too much; this blend nearly cancels the two.
#ifndef NEAR_SHARE
#define NEAR_SHARE 0.65f
#endif

typedef struct {
    Level level;
    Volume solution;
    Solids solids;
    float4 west; // conductances of the parents' faces, which do not change along z
    float last_east, south, north;
} Parents;

INLINE Parents make_parents(Level level, Volume solution, Volume solids, const Column *column) {
    const int x = column->x >> 1;
    const int y = column->y >> 1;
    Parents parents;
    parents.level = level;
    parents.solution = solution;
    parents.solids = make_solids(solids, level.solids);
    parents.west =
        (float4)(conductance(&level, false, 0, x), conductance(&level, false, 0, x + 1),
                 conductance(&level, false, 0, x + 2), conductance(&level, false, 0, x + 3));
    parents.last_east = conductance(&level, false, 0, x + 4);
    parents.south = conductance(&level, false, 1, y);
    parents.north = conductance(&level, false, 1, y + 1);
    return parents;
}

// A cell's centre lies a quarter of its sibling's width from its parent's.
INLINE float4 add_slope(float4 value, float4 lower, float4 upper, bool is_upper_child,
                        float4 sibling_width) {
    const float of_lower = is_upper_child ? 0.25f * (1.0f - NEAR_SHARE) : -0.25f * NEAR_SHARE;
    const float of_upper = is_upper_child ? 0.25f * NEAR_SHARE : -0.25f * (1.0f - NEAR_SHARE);
    return MAD(sibling_width, MAD((float4)(of_lower), lower, of_upper * upper), value);
}

// The cells must be in the domain.
INLINE float4 prolong(const Parents *parents, const Level *level, const Column *column, bool odd,
                      int fine_z) {
    const Level *coarse = &parents->level;
    const int x = column->x >> 1;
    const int y = column->y >> 1;
    const int z = fine_z >> 1;
    const float4 none = (float4)(0.0f);
    const Volume solution = parents->solution;
    global const float *at = cells_at(solution, coarse, x, y, z);
    const float4 own = *(global const float4 *)at;
    const float before = x > 0 ? at[-1] : 0.0f;
    const float after = x + 4 < coarse->pitch ? at[4] : 0.0f;
    const float4 front = y > 0 ? *(global const float4 *)(at - coarse->pitch) : none;
    const float4 back =
        y + 1 < coarse->size[1] ? *(global const float4 *)(at + coarse->pitch) : none;
    const float4 under =
        z > 0 ? *(global const float4 *)cells_at(solution, coarse, x, y, z - 1) : none;
    const float4 over = z + 1 < coarse->size[2]
                            ? *(global const float4 *)cells_at(solution, coarse, x, y, z + 1)
                            : none;

    float4 west = parents->west * (own - shift_in_first(before, own));
    float last_east = parents->last_east * (after - own.w);
    float4 south = parents->south * (own - front);
    float4 north = parents->north * (back - own);
    float4 below = conductance(coarse, false, 2, z) * (own - under);
    float4 above = conductance(coarse, false, 2, z + 1) * (over - own);
    const Solids *solids = &parents->solids;
    if (near_solids(solids, x, 4, y, z)) {
        west *= openness4(solids, false, 0, x, y, z);
        last_east *= openness4(solids, false, 0, x + 4, y, z).x;
        south *= openness4(solids, false, 1, x, y, z);
        north *= openness4(solids, false, 1, x, y + 1, z);
        below *= openness4(solids, false, 2, x, y, z);
        above *= openness4(solids, false, 2, x, y, z + 1);
    }
    float4 value = add_slope(own, west, shift_in_last(west, last_east), odd,
                             odd ? column->even_width : column->odd_width);
    value = add_slope(value, south, north, column->y & 1,
                      (float4)(cell_width(level, 1, column->y ^ 1)));
    value = add_slope(value, below, above, fine_z & 1, (float4)(cell_width(level, 2, fine_z ^ 1)));
    return zero_outside(column, odd, value);
}

#endif
