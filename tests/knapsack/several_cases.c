#include "knapsack/several_cases.h"

#include "harness/test.h"

static void point_at_arrays(several_case *drawn, size_t items, size_t limits) {
    drawn->knapsack = (bt_knapsack){
        .item_count = items,
        .limit_count = limits,
        .weights = drawn->weights,
        .values = drawn->values,
        .stocks = drawn->stocks,
        .capacities = drawn->capacities,
    };
}

static bool one_in(uint64_t *seed, uint64_t odds) {
    return bt_random_below(seed, odds) == 0;
}

/* How a column's numbers are drawn: `base` and up to `spread` more, times `factor`, or now and then
 * 0. A huge base with a small spread is what floating point cannot tell apart. */
typedef struct column_style {
    int64_t base, spread, factor;
    bool has_zeros;
} column_style;

static column_style draw_style(uint64_t *seed, int64_t units) {
    const int64_t most = INT64_MAX / units;
    const column_style styles[] = {
        {1, 0, 1, false},   {1, 3, 1, true},        {1, 9, 6, false},        {1, 30, 1, true},
        {1, 999, 1, false}, {1, 999, 1, false},     {most - 9, 9, 1, false}, {1, most - 1, 1, true},
        {100, 20, 1, true}, {1, 1 << 30, 1, false},
    };
    return styles[bt_random_below(seed, BT_LENGTH(styles))];
}

static int64_t draw_number(uint64_t *seed, column_style style) {
    if (style.has_zeros && one_in(seed, 4))
        return 0;
    return (style.base + bt_random_between(seed, 0, style.spread)) * style.factor;
}

/* Often exactly the load of some selection, or one short of it. */
static int64_t draw_capacity(uint64_t *seed, const several_case *drawn, const int64_t *weights) {
    int64_t load = 0;
    for (size_t item = 0; item < drawn->knapsack.item_count; item++)
        load += weights[item] * bt_random_between(seed, 0, drawn->stocks[item]);
    return one_in(seed, 12) ? INT64_MAX : load - (load > 0 && one_in(seed, 3));
}

static void copy_some_items(several_case *drawn, uint64_t *seed) {
    const size_t items = drawn->knapsack.item_count;
    for (size_t item = 1; item < items; item++) {
        const size_t model = bt_random_below(seed, item);
        if (one_in(seed, 2))
            continue;
        for (size_t limit = 0; limit < drawn->knapsack.limit_count; limit++)
            drawn->weights[limit * items + item] = drawn->weights[limit * items + model];
        if (one_in(seed, 3))
            drawn->values[item] = drawn->values[model];
    }
}

void draw_small_case(several_case *drawn, uint64_t seed) {
    const int64_t deepest = one_in(&seed, 2) ? 1 : one_in(&seed, 2) ? 3 : 20;
    const size_t most_items = (size_t)bt_random_between(&seed, 0, 16);
    size_t items = 0;
    int64_t units = 0;
    for (int64_t selections = 1; items < most_items && selections < 2000; items++) {
        drawn->stocks[items] = one_in(&seed, 16) ? 0 : bt_random_between(&seed, 1, deepest);
        selections *= drawn->stocks[items] + 1;
        units += drawn->stocks[items];
    }
    const size_t limits = (size_t)bt_random_between(&seed, 1, one_in(&seed, 6) ? 13 : 4);
    point_at_arrays(drawn, items, limits);
    for (size_t limit = 0; limit < limits; limit++) {
        const column_style style = draw_style(&seed, units + 1);
        for (size_t item = 0; item < items; item++)
            drawn->weights[limit * items + item] = draw_number(&seed, style);
    }
    const column_style style = draw_style(&seed, units + 1);
    const bool fills = one_in(&seed, 5);
    for (size_t item = 0; item < items; item++)
        drawn->values[item] =
            fills ? drawn->weights[item] : draw_number(&seed, style) * (one_in(&seed, 12) ? -1 : 1);
    if (one_in(&seed, 3))
        copy_some_items(drawn, &seed);
    for (size_t limit = 0; limit < limits; limit++)
        drawn->capacities[limit] = draw_capacity(&seed, drawn, &drawn->weights[limit * items]);
    drawn->knapsack.has_max_items = limits == 1 || one_in(&seed, 4);
    drawn->knapsack.max_items = bt_random_between(&seed, 0, units);
}

void draw_dense_case(several_case *drawn, uint64_t seed, size_t items, size_t limits,
                     int64_t heaviest, int64_t noise) {
    point_at_arrays(drawn, items, limits);
    for (size_t item = 0; item < items; item++) {
        drawn->values[item] = bt_random_between(&seed, 0, noise);
        drawn->stocks[item] = 1;
    }
    for (size_t limit = 0; limit < limits; limit++) {
        int64_t total = 0;
        for (size_t item = 0; item < items; item++) {
            const int64_t weight = bt_random_between(&seed, 1, heaviest);
            drawn->weights[limit * items + item] = weight;
            drawn->values[item] += weight;
            total += weight;
        }
        drawn->capacities[limit] = total / 2;
    }
}

void draw_sparse_case(several_case *drawn, uint64_t seed, size_t items, size_t limits) {
    const int64_t heaviest = (int64_t[]){12, 1000, INT64_MAX / 64}[seed % 3];
    point_at_arrays(drawn, items, limits);
    for (size_t item = 0; item < items; item++) {
        drawn->values[item] = bt_random_between(&seed, 1, 100);
        drawn->stocks[item] = 1 + one_in(&seed, 12);
    }
    for (size_t limit = 0; limit < limits; limit++) {
        int64_t *weights = &drawn->weights[limit * items];
        for (size_t item = 0; item < items; item++)
            weights[item] = one_in(&seed, 3) ? bt_random_between(&seed, 1, heaviest) : 0;
        drawn->capacities[limit] =
            heaviest / 2 + draw_capacity(&seed, drawn, weights) % (3 * heaviest);
    }
}

static int64_t load_of(const bt_knapsack *knapsack, size_t limit, size_t item) {
    return limit < knapsack->limit_count ? knapsack->weights[limit * knapsack->item_count + item]
                                         : knapsack->has_max_items;
}

static int64_t best_from(const bt_knapsack *knapsack, const int64_t *stocks, const int64_t *room,
                         size_t item) {
    if (item == knapsack->item_count)
        return 0;
    int64_t best = 0;
    for (int64_t units = 0; units <= stocks[item]; units++) {
        int64_t left[SEVERAL_LIMITS + 1];
        for (size_t limit = 0; limit <= knapsack->limit_count; limit++) {
            left[limit] = room[limit] - units * load_of(knapsack, limit, item);
            if (left[limit] < 0)
                return best;
        }
        const int64_t rest = best_from(knapsack, stocks, left, item + 1);
        best = BT_MAX(best, units * knapsack->values[item] + rest);
    }
    return best;
}

int64_t best_of_all_selections(const bt_knapsack *knapsack, const int64_t *stocks,
                               const int64_t *room) {
    return best_from(knapsack, stocks, room, 0);
}

void whole_room(const bt_knapsack *knapsack, int64_t *room) {
    for (size_t limit = 0; limit < knapsack->limit_count; limit++)
        room[limit] = knapsack->capacities[limit];
    room[knapsack->limit_count] = knapsack->max_items;
}

int64_t best_from_table(const bt_knapsack *knapsack) {
    int64_t room[SEVERAL_LIMITS + 1] = {0};
    whole_room(knapsack, room);
    const int64_t width = room[1] + 1;
    int64_t *best = calloc((size_t)((room[0] + 1) * width), sizeof *best);
    require(best);
    for (size_t item = 0; item < knapsack->item_count; item++) {
        const int64_t first = load_of(knapsack, 0, item);
        const int64_t second = load_of(knapsack, 1, item);
        for (int64_t a = room[0]; a >= first; a--)
            for (int64_t b = room[1]; b >= second; b--) {
                const int64_t with =
                    best[(a - first) * width + b - second] + knapsack->values[item];
                best[a * width + b] = BT_MAX(best[a * width + b], with);
            }
    }
    const int64_t value = best[room[0] * width + room[1]];
    free(best);
    return value;
}

int64_t value_of_picks(const bt_knapsack *knapsack, bt_bytes picks) {
    const bt_pick *pick = picks.data;
    int64_t room[SEVERAL_LIMITS + 1];
    int64_t value = 0;
    whole_room(knapsack, room);
    for (size_t i = 0; i < picks.size / sizeof *pick; i++) {
        const size_t item = (size_t)pick[i].item;
        require(item < knapsack->item_count && (i == 0 || pick[i].item > pick[i - 1].item));
        require(pick[i].quantity > 0 && pick[i].quantity <= knapsack->stocks[item]);
        value += pick[i].quantity * knapsack->values[item];
        for (size_t limit = 0; limit <= knapsack->limit_count; limit++) {
            room[limit] -= pick[i].quantity * load_of(knapsack, limit, item);
            require(room[limit] >= 0);
        }
    }
    return value;
}
