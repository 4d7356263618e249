/* The constants here are fitted to timings. Only arithmetic that IEEE 754 rounds exactly is used.
 */
#include "queens/count/estimate.h"

#include "support/integer.h"

#include <math.h>

bt_tuning bt_tuning_for(unsigned size) {
    /* The sparse join needs enough lanes to make a tree, and few survivors: a colour that leads the
     * other by a few queens. Larger boards have deeper trees, and so need less of a lead. */
    const unsigned lead = size < 23 ? 4 : 2;
    return (bt_tuning){
        .sparse_from = BT_MAX(12, (size + lead + 1) / 2),
        .stand_ins_from = 10, /* with fewer queens, counting a cell is as quick as copying it */
        /* Ample for a small board's lists, and packed in well under a tenth of a second. */
        .largest_batch = (size_t)1 << BT_MIN(BT_MAX(size, 8), 19),
    };
}

/* The placements in a group: its permutations, less those in which some pair shares a diagonal. */
static double group_size(double width, unsigned queens) {
    double placements = 1;
    for (unsigned queen = 1; queen <= queens; queen++) {
        placements *= queen;
        for (unsigned other = 1; other < queen; other++)
            placements *= 1 - 1.47 / (width + 0.01);
    }
    return fabs(placements);
}

/* `queens` and `groups` are for the lattice of the lanes, and then that of the probes. */
static double join_cost(unsigned size, bool sparse, const unsigned queens[2],
                        const unsigned groups[2]) {
    const double tiles = 0.5 + groups[0] * (group_size(size / 2.0, queens[0]) + 3.5) / 400;
    const double probes = groups[1] * (group_size(size / 2.0, queens[1]) + 1.5);
    const unsigned factors = (queens[1] + 1) / 2;
    if (!sparse)
        return tiles * (150 + 3.0 * groups[1] + 0.28 * factors * probes);

    /* The tree saves more as it deepens, and as the colour gets more crowded. */
    const double crowding = 2.0 * (queens[0] + queens[1]) / size;
    const double cubed = crowding * crowding * crowding;
    return 3.3 * sqrt(tiles * sqrt(tiles)) * probes / (cubed * cubed);
}

/* The mean squared distance of some even rows from the centre, as a multiple of that of all rows.
 * The farther out a colour's rows lie, the more pairs survive for the sparse join to tally. */
static double outwardness(const bt_lines *lines, unsigned rows) {
    if (lines->size % 2 == 0)
        return 1.4; /* a family takes its rows right round the board */
    double squares = 0;
    for (unsigned rest = rows; rest; rest &= rest - 1) {
        const double distance = 2 * __builtin_ctz(rest) - (double)(lines->count[0] - 1);
        squares += distance * distance;
    }
    return 3 * squares / (bt_set_size(rows) * lines->count[0] * lines->count[0]);
}

double bt_member_cost(const bt_lines *lines, unsigned even_rows, const bt_columns columns[2]) {
    const unsigned black[2] = {bt_set_size(even_rows), bt_odd_size(lines, bt_set_size(even_rows))};
    double cost = 100 + 0.1 * columns[0].count * columns[1].count;
    for (unsigned white = 0; white < 2; white++) {
        const unsigned spare = lines->count[0] - black[0];
        const unsigned queens[2] = {white ? spare : black[0], white ? spare : black[1]};
        const bool sparse = queens[0] + queens[1] >= bt_tuning_for(lines->size).sparse_from;
        const bool on_odd = white && sparse;
        const unsigned groups[2] = {columns[on_odd].count, columns[!on_odd].count};
        const double share = lines->size % 2 ? 1 : 1.2 * queens[0] / lines->size;
        const unsigned rows = white ? even_rows ^ bt_all_lines(lines, 0) : even_rows;
        const double outward = sparse ? outwardness(lines, rows) : 1;
        cost += share * outward * join_cost(lines->size, sparse, queens, groups);
    }
    return cost;
}

double bt_symmetric_cost(unsigned size, unsigned rows) {
    double cost = 1;
    for (unsigned row = rows; row < size / 2; row++)
        cost *= 1 + 0.64 * (size - 2 * row - 2);
    return cost;
}
