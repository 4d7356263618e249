/* Tries every quantity of every item. The only saving is that selections with the same totals are
 * kept as one, with their number. */
#include "knapsack/oracle.h"

#include "harness/test.h"
#include "support/memory.h"

#include <string.h>

enum { LONGEST_LIST = 1500 };

typedef struct totals {
    int64_t loss, size; /* the rank: less is better. Only a target ranks by size */
    int64_t value, units;
    int64_t loads[SAMPLE_LIMITS];
} totals;

typedef struct kind {
    totals totals;
    bt_count count;
} kind;

typedef struct census {
    kind *kinds;
    size_t count, capacity;
} census;

void sample_start(sample *made, size_t items, size_t limits) {
    memset(made, 0, sizeof *made);
    made->knapsack = (bt_knapsack){.item_count = items,
                                   .limit_count = limits,
                                   .weights = made->weights,
                                   .capacities = made->capacities,
                                   .values = made->values,
                                   .stocks = made->stocks};
    for (size_t item = 0; item < items; item++)
        made->stocks[item] = 1;
}

/* False if the selection is then over a limit. */
static bool add_units(const bt_knapsack *knapsack, totals *sum, size_t item, int64_t units) {
    const bool has_values = knapsack->values && !knapsack->has_target;
    sum->value += units * (has_values ? knapsack->values : knapsack->weights)[item];
    sum->units += knapsack->has_target || knapsack->has_max_items ? units : 0;
    bool fits = !knapsack->has_max_items || sum->units <= knapsack->max_items;
    for (size_t limit = 0; limit < knapsack->limit_count && !knapsack->has_target; limit++) {
        sum->loads[limit] += units * knapsack->weights[limit * knapsack->item_count + item];
        fits &= sum->loads[limit] <= knapsack->capacities[limit];
    }
    return fits;
}

/* False if it is no match. */
static bool set_rank(const bt_knapsack *knapsack, totals *sum) {
    sum->loss = knapsack->has_target ? llabs(sum->value - knapsack->target) : -sum->value;
    sum->size = knapsack->has_target ? sum->units : 0;
    return !knapsack->has_target || (sum->units > 0 && sum->loss <= knapsack->tolerance);
}

static int compare_ranks(const void *left, const void *right) {
    const totals *a = left;
    const totals *b = right;
    return a->loss != b->loss ? BT_COMPARE(a->loss, b->loss) : BT_COMPARE(a->size, b->size);
}

static int compare_sizes(const void *left, const void *right) {
    return BT_COMPARE(((const totals *)left)->size, ((const totals *)right)->size);
}

static void merge_equal(census *all) {
    const size_t slot_count = 2 * all->count + 1;
    size_t *slots = calloc(slot_count, sizeof *slots); /* one more than a kept kind's index */
    require(slots);
    size_t kept = 0;
    for (const kind *next = all->kinds; next < all->kinds + all->count; next++) {
        uint64_t slot = bt_mix((uint64_t)next->totals.value) + (uint64_t)next->totals.units;
        for (size_t limit = 0; limit < SAMPLE_LIMITS; limit++)
            slot = bt_mix(slot) + (uint64_t)next->totals.loads[limit];
        for (slot %= slot_count; slots[slot]; slot = (slot + 1) % slot_count)
            if (memcmp(&all->kinds[slots[slot] - 1].totals, &next->totals, sizeof(totals)) == 0)
                break;
        if (slots[slot]) {
            all->kinds[slots[slot] - 1].count += next->count;
        } else {
            all->kinds[kept++] = *next;
            slots[slot] = kept;
        }
    }
    all->count = kept;
    free(slots);
}

/* Every selection that fits or matches, best first. */
static census take_census(const bt_knapsack *knapsack) {
    census all = {0};
    require(BT_RESERVE(all.kinds, all.capacity, 1));
    all.kinds[all.count++] = (kind){.count = 1};
    for (size_t item = 0; item < knapsack->item_count; item++) {
        const int64_t stock = knapsack->stocks ? knapsack->stocks[item] : 1;
        for (size_t i = all.count; i-- > 0;) {
            kind more = all.kinds[i];
            for (int64_t n = 0; n < stock && add_units(knapsack, &more.totals, item, 1); n++) {
                require(BT_RESERVE(all.kinds, all.capacity, all.count + 1));
                all.kinds[all.count++] = more;
            }
        }
        merge_equal(&all);
    }
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++)
        if (set_rank(knapsack, &all.kinds[i].totals))
            all.kinds[kept++] = all.kinds[i];
    all.count = kept;
    qsort(all.kinds, all.count, sizeof *all.kinds, compare_ranks);
    return all;
}

static totals totals_of(const bt_knapsack *knapsack, bt_bytes solution) {
    const bt_pick *picks = solution.data;
    totals sum = {0};
    for (size_t i = 0; i < solution.size / sizeof *picks; i++) {
        assert_true(picks[i].item > (i > 0 ? picks[i - 1].item : -1));
        assert_true(picks[i].item < (int64_t)knapsack->item_count);
        assert_in_range(picks[i].quantity, 1,
                        knapsack->stocks ? knapsack->stocks[picks[i].item] : 1);
        assert_true(add_units(knapsack, &sum, (size_t)picks[i].item, picks[i].quantity));
    }
    assert_true(set_rank(knapsack, &sum));
    return sum;
}

/* The solutions must all differ, and rank as the first `wanted` of the census do. */
static void check_solutions(const bt_knapsack *knapsack, collection *found, const census *all,
                            uint64_t wanted, int (*compare)(const void *, const void *)) {
    size_t next = 0;
    for (size_t i = 0; i < all->count; i++) {
        for (bt_count n = 0; n < all->kinds[i].count && next < wanted; n++) {
            require(next < found->count);
            const totals sum = totals_of(knapsack, collected(found, next++));
            assert_int_equal(compare(&sum, &all->kinds[i].totals), 0);
        }
    }
    assert_int_equal(found->count, next);
    collection_sort(found);
    for (size_t i = 1; i < found->count; i++) {
        const bt_bytes a = collected(found, i - 1);
        const bt_bytes b = collected(found, i);
        assert_true(a.size != b.size || (a.size > 0 && memcmp(a.data, b.data, a.size) != 0));
    }
}

bt_result solve_fully(const bt_knapsack *knapsack, bt_search search, collection *found) {
    if (found)
        search.output = collect_into(found);
    bt_result result;
    bt_knapsack_solve(knapsack, &search, &result);
    assert_string_equal(result.error.message, "");
    assert_int_equal(result.status, BT_COMPLETE);
    assert_true(!found || result.count == found->count);
    return result;
}

static const bt_search SETTINGS[] = {
    {.threads = 1},
    {.threads = 3, .isa = BT_ISA_PORTABLE},
    {.threads = 2, .isa = BT_ISA_AVX2, .memory_limit = 40000},
};

static void check_listing(const bt_knapsack *knapsack, const census *all, bt_goal goal,
                          uint64_t limit) {
    collection found[BT_LENGTH(SETTINGS)] = {0};
    for (size_t i = 0; i < BT_LENGTH(SETTINGS); i++) {
        bt_search search = SETTINGS[i];
        search.goal = goal;
        search.limit = limit;
        const bt_result result = solve_fully(knapsack, search, &found[i]);
        if (goal == BT_BEST || !knapsack->has_target) {
            assert_int_equal(result.value, all->count ? -all->kinds[0].totals.loss : INT64_MIN);
            assert_int_equal(result.bound, result.value);
        }
        if (search.memory_limit == 0)
            assert_same_collection(&found[i], &found[0]);
    }
    const bool by_size = goal == BT_ALL && knapsack->has_target;
    for (size_t i = 0; i < BT_LENGTH(SETTINGS); i++) {
        check_solutions(knapsack, &found[i], all, limit ? limit : UINT64_MAX,
                        by_size ? compare_sizes : compare_ranks);
        collection_free(&found[i]);
    }
}

void check_every_question(const bt_knapsack *knapsack, uint64_t places) {
    census all = take_census(knapsack);
    check_listing(knapsack, &all, BT_BEST, 1);
    check_listing(knapsack, &all, BT_BEST, places);

    while (!knapsack->has_target && compare_ranks(&all.kinds[all.count - 1], all.kinds) != 0)
        all.count--;
    qsort(all.kinds, all.count, sizeof *all.kinds, compare_sizes);
    bt_count count = 0;
    for (size_t i = 0; i < all.count; i++)
        count += all.kinds[i].count;
    check_listing(knapsack, &all, BT_ALL, count > LONGEST_LIST ? LONGEST_LIST : 0);
    check_listing(knapsack, &all, BT_ALL, places);
    for (size_t i = 0; i < BT_LENGTH(SETTINGS); i++) {
        bt_search search = SETTINGS[i];
        search.goal = BT_COUNT;
        assert_true(solve_fully(knapsack, search, NULL).count == count);
    }
    free(all.kinds);
}
