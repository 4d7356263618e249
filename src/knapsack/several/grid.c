/* Laying the grid out, and filling it.
 *
 * Which sets should it hold? The search asks for completions from the first p flips, within a
 * budget b. Each set in the table spares it work in as many places as it is asked for, so the table
 * covers every (p, b) that has at most some number of sets: many flips at a small budget, and a few
 * at any. Counting the sets beforehand gives that staircase. */
#include "knapsack/several/grid.h"

#include "support/memory.h"
#include "support/random.h"

#include <math.h>
#include <string.h>

enum {
    MOST_TABLED_FLIPS = 1024,
    LOOK_AHEAD = 16, /* how early an entry fetches its bucket */
};

static const float COUNTLESS = 1e30F;

/* Entries that pay for themselves, for the square root of the number of sets within the budget. */
static const float ENTRIES_PER_ROOT = 2;

/* As shares of the budget: the widths of cell to consider, and what a lookup has left to spend. */
static const double WIDEST_CELL = 4;
static const double NARROWEST_CELL = 0.06;
static const double USUAL_SPARE = 0.3;

/* Real weights rise and fall together, so cells are more crowded than each axis alone suggests. */
static const double CROWDING = 4;

/* ---- Axes ---- */

/* What one unit of value is in the terms of the root's proof. */
static bt_int128 value_unit(const bt_root *root) {
    return root->proof.value_multiplier * bt_value_above(&root->model, 0);
}

/* Leaves out a row whose price is only rounding. Returns how many there are, even if too many. */
static size_t find_axes(const bt_root *root, size_t *rows) {
    size_t count = 0;
    for (size_t row = BT_COUNT_ROW; row < root->model.row_count; row++) {
        const double price = (double)root->simplex.multipliers[row] / root->model.rows[row].scale;
        if (fabs(price) * 64 > (double)value_unit(root) && count++ < BT_MOST_AXES)
            rows[count - 1] = row;
    }
    return count;
}

bool bt_grid_suits(const bt_root *root) {
    size_t rows[BT_MOST_AXES];
    const size_t count = find_axes(root, rows);
    return count > 0 && count <= BT_MOST_AXES;
}

static uint64_t coordinate(const bt_flip_grid *grid, size_t row, bt_int128 weight) {
    const bt_int128 priced = grid->flips->root->simplex.multipliers[row] * weight;
    return (uint64_t)bt_divide_down(priced, grid->unit);
}

/* The count row's room is the tally's distance from the end of its range that the price favours. */
static bt_int128 room_at_home(const bt_root *root, size_t row) {
    if (row != BT_COUNT_ROW)
        return root->node.room[row];
    const bt_variable *tally = &root->node.variables[bt_root_tally_place(root)];
    const int64_t end = root->simplex.multipliers[row] > 0 ? tally->low : tally->high;
    return root->node.room[row] - (bt_int128)end * (INT64_C(1) << root->model.rows[row].shift);
}

/* The sets are mostly of the first flips, and lie in a bell curve along each axis. This is the
 * width of a box that would be as crowded as its middle. */
static double spread_along(const bt_flips *flips, size_t row, size_t entries) {
    const bt_root *root = flips->root;
    double squares = 0;
    for (size_t i = 0; i < flips->count && entries >> i > 1; i++) {
        const bt_flip *flip = &flips->list[i];
        const int64_t weight =
            bt_model_column(&root->model, bt_flip_variable(flips, flip)->id)[row];
        const double load =
            (double)root->simplex.multipliers[row] * (double)weight * (double)flip->amount;
        squares += load * load;
    }
    return sqrt(M_PI * squares);
}

/* Narrow cells are many to look in, and wide ones are crowded. */
static double cell_width(const bt_flip_grid *grid, double budget, size_t entries) {
    double spreads[BT_MOST_AXES];
    for (size_t axis = 0; axis < grid->axis_count; axis++)
        spreads[axis] = spread_along(grid->flips, grid->rows[axis], entries);
    double best_width = budget;
    double least_work = INFINITY;
    double width = WIDEST_CELL * budget;
    while (width >= NARROWEST_CELL * budget) {
        double cells = 1;
        double crowd = CROWDING * (double)entries;
        for (size_t axis = 0; axis < grid->axis_count; axis++) {
            cells *= 1 + USUAL_SPARE * budget / width;
            crowd *= width / BT_MAX(width, spreads[axis]);
        }
        if (cells * (1 + crowd) < least_work) {
            least_work = cells * (1 + crowd);
            best_width = width;
        }
        width *= 0.875;
    }
    return best_width;
}

static bool lay_out(bt_flip_grid *grid, int64_t best, size_t entries, bt_worker *worker) {
    const bt_flips *flips = grid->flips;
    const bt_root *root = flips->root;
    const bt_int128 budget = bt_proof_budget(&root->proof, &root->model, best);
    grid->axis_count = find_axes(root, grid->rows);
    const double width = cell_width(grid, (double)BT_MAX(budget, value_unit(root) / 16), entries);
    grid->unit = (bt_int128)(width / BT_CELL) + 1;
    grid->band = bt_grid_budget(grid, best, flips->count) / BT_BUDGET_BANDS + 1;
    for (size_t axis = 0; axis < grid->axis_count; axis++) {
        const size_t row = grid->rows[axis];
        grid->strides[axis] = bt_mix(axis + 1) | 1;
        grid->home.at[axis] = coordinate(grid, row, room_at_home(root, row)) + 1;
    }
    for (size_t i = 0; i < flips->count; i++) {
        const bt_flip *flip = &flips->list[i];
        const int64_t *column = bt_model_column(&root->model, bt_flip_variable(flips, flip)->id);
        const bt_int128 cost = ((bt_int128)flip->cost << flips->cost_shift) / grid->unit;
        grid->costs[i] = (int64_t)BT_MIN(cost, INT32_MAX);
        for (size_t axis = 0; axis < grid->axis_count; axis++)
            grid->loads[i].at[axis] = coordinate(
                grid, grid->rows[axis], (bt_int128)flip->amount * column[grid->rows[axis]]);
        if (!bt_continue(worker, 2 * grid->axis_count))
            return false;
    }
    return true;
}

int64_t bt_grid_budget(const bt_flip_grid *grid, int64_t best, size_t step) {
    const bt_root *root = grid->flips->root;
    const bt_int128 budget = bt_proof_budget(&root->proof, &root->model, best);
    const size_t rounding = grid->axis_count * (step + 2);
    return budget < 0 ? -1 : (int64_t)(budget / grid->unit) + (int64_t)rounding;
}

/* ---- The staircase ---- */

/* census[p][b] is about how many sets of the first p flips cost less than (b + 1) bands. */
typedef float census_row[BT_BUDGET_BANDS];

static void take_census(const bt_flip_grid *grid, census_row *census, size_t flip_count) {
    for (size_t band = 0; band < BT_BUDGET_BANDS; band++)
        census[0][band] = 1;
    for (size_t flip = 0; flip < flip_count; flip++) {
        const float *before = census[flip];
        float *after = memcpy(census[flip + 1], before, sizeof *census);
        const size_t whole = (size_t)(grid->costs[flip] / grid->band);
        const float part = (float)(grid->costs[flip] % grid->band) / (float)grid->band;
        if (whole < BT_BUDGET_BANDS)
            after[whole] = BT_MIN(after[whole] + before[0] * (1 - part / 2), COUNTLESS);
        for (size_t band = whole + 1; band < BT_BUDGET_BANDS; band++) {
            const float with = (1 - part) * before[band - whole] + part * before[band - whole - 1];
            after[band] = BT_MIN(after[band] + with, COUNTLESS);
        }
    }
}

/* Covers what has at most `sets` sets, and returns about how many entries that takes. */
static float draw_staircase(bt_flip_grid *grid, census_row *census, size_t flip_count, float sets) {
    float entries = 1;
    size_t flips = 0;
    for (size_t band = BT_BUDGET_BANDS; band-- > 0;) {
        const float before = census[flips][band];
        while (flips < flip_count && census[flips + 1][band] <= sets)
            flips++;
        grid->covered[band] = flips;
        entries += census[flips][band] - before;
    }
    return entries;
}

/* Returns the capacity to give the table, or 0 for no memory. */
static size_t plan_staircase(bt_flip_grid *grid, size_t entries) {
    const size_t flip_count = BT_MIN(grid->flips->count, BT_MIN(entries, MOST_TABLED_FLIPS));
    census_row *census = bt_allocate_table(flip_count + 1, sizeof *census);
    if (!census)
        return 0;
    take_census(grid, census, flip_count);
    const float useful = ENTRIES_PER_ROOT * sqrtf(census[flip_count][BT_BUDGET_BANDS - 1]);
    while ((float)entries > 2 * useful)
        entries /= 2;
    const float wanted = (float)entries;
    float sets = wanted;
    while (draw_staircase(grid, census, flip_count, sets) > wanted && sets >= 1)
        sets *= 0.875F;
    free(census);
    return entries;
}

/* ---- Filling ---- */

typedef struct filling {
    bt_flip_grid *grid;
    bt_worker *worker;
    int64_t dearest; /* the most that a set may cost */
    bool stopped;
} filling;

static void insert(bt_flip_grid *grid, const bt_point *point, int64_t cost, size_t parent,
                   size_t flip) {
    const bt_spot spot = bt_grid_locate(grid, point);
    grid->entries[grid->entry_count++] = (bt_grid_entry){
        .offsets = spot.offsets,
        .merit = (int32_t)(spot.height - cost),
        .next = (uint32_t)(spot.hash >> grid->bucket_shift), /* until it is linked */
        .parent = (uint32_t)parent,
        .flip = (uint16_t)flip,
        .tag = bt_grid_tag(spot.hash),
    };
}

static bool link_entries(bt_flip_grid *grid, bt_worker *worker) {
    bt_grid_entry *entries = grid->entries;
    for (size_t i = BT_EMPTY_SET; i < grid->entry_count; i++) {
        if (i + LOOK_AHEAD < grid->entry_count)
            __builtin_prefetch(&grid->buckets[entries[i + LOOK_AHEAD].next]);
        uint32_t *bucket = &grid->buckets[entries[i].next];
        entries[i].next = *bucket;
        *bucket = (uint32_t)i;
        if (!bt_continue(worker, 1))
            return false;
    }
    return true;
}

/* Adds a set with one more flip, and that with any earlier flips. False if full or stopped. */
static bool add_sets(filling *fill, const bt_point *base, int64_t cost, size_t parent,
                     size_t flip) {
    bt_flip_grid *grid = fill->grid;
    fill->stopped = !bt_continue(fill->worker, 1);
    if (fill->stopped || grid->entry_count == grid->entry_capacity)
        return false;
    bt_point point;
    for (size_t axis = 0; axis < BT_MOST_AXES; axis++)
        point.at[axis] = base->at[axis] + grid->loads[flip].at[axis];
    cost += grid->costs[flip];
    const size_t entry = grid->entry_count;
    insert(grid, &point, cost, parent, flip);
    for (size_t earlier = 0; earlier < flip && cost + grid->costs[earlier] <= fill->dearest;
         earlier++)
        if (!add_sets(fill, &point, cost, entry, earlier))
            return false;
    return true;
}

/* The census is only an estimate. If the table fills up, the staircase ends there. */
static bool fill_table(bt_flip_grid *grid, bt_worker *worker) {
    const bt_point origin = {0};
    filling fill = {.grid = grid, .worker = worker};
    grid->entry_count = BT_EMPTY_SET;
    insert(grid, &origin, 0, 0, 0);
    size_t flip = 0;
    bool has_room = true;
    for (size_t band = BT_BUDGET_BANDS; band-- > 0;) {
        fill.dearest = (int64_t)(band + 1) * grid->band - 1;
        while (has_room && flip < grid->covered[band] && grid->costs[flip] <= fill.dearest) {
            has_room = add_sets(&fill, &origin, 0, BT_EMPTY_SET, flip);
            flip += has_room;
        }
        grid->covered[band] = flip;
    }
    return !fill.stopped;
}

bool bt_grid_build(bt_flip_grid *grid, const bt_flips *flips, int64_t best, size_t entries,
                   bt_worker *worker) {
    grid->flips = flips;
    grid->loads = bt_allocate(flips->count, sizeof *grid->loads);
    grid->costs = bt_allocate(flips->count, sizeof *grid->costs);
    if (!grid->loads || !grid->costs)
        return bt_out_of_memory(worker);
    if (!lay_out(grid, best, entries, worker))
        return false;
    entries = plan_staircase(grid, BT_MAX(entries, 2));
    if (entries == 0)
        return bt_out_of_memory(worker);
    grid->entry_capacity = entries;
    grid->entries = bt_allocate_table(entries, sizeof *grid->entries);
    grid->buckets = bt_allocate_table(2 * entries, sizeof *grid->buckets);
    grid->bucket_shift = __builtin_clzll(entries);
    if (!grid->entries || !grid->buckets)
        return bt_out_of_memory(worker);
    memset(grid->buckets, 0, 2 * entries * sizeof *grid->buckets);
    return fill_table(grid, worker) && link_entries(grid, worker);
}

void bt_grid_free(bt_flip_grid *grid) {
    free(grid->loads);
    free(grid->costs);
    free(grid->entries);
    free(grid->buckets);
    *grid = (bt_flip_grid){0};
}
