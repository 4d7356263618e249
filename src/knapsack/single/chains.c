/* Merging chains.
 *
 * Among items of one ratio, call the lightest the unit. If the items of a chain can make every
 * number of units up to S, then with one more of at most S + 1 units they can still make every
 * number up to their sum. Such a chain is just a stock of units, and bundles of 1, 2, 4... units
 * make the same totals with far fewer items:
 *
 *     1 1 2 2 2 3 3 5 5 7   ->   1 2 4 8 16
 *
 * Equal items are the simplest chain. Bundles borrow the ids of the chain's first items. */
#include "knapsack/single/chains.h"

#include "knapsack/single/prices.h"
#include "knapsack/single/sorting.h"
#include "support/memory.h"

typedef struct bt_link {
    int64_t units;        /* of the original item */
    int64_t bundle_units; /* of the bundle that has its id, or 0 */
    uint32_t id;
    bool first; /* of its chain */
} bt_link;

/* Items sorted by ratio and weight, being dealt into chains. */
typedef struct dealer {
    const bt_open_item *items;
    bool *dealt;
    size_t end; /* of the items with the present ratio */
} dealer;

static bool by_ratio_then_weight(const bt_open_item *first, const bt_open_item *second) {
    const bt_int128 richer = bt_single_richer(first, second);
    return richer != 0 ? richer > 0 : first->weight < second->weight;
}

/* The first item from `from` on that weighs at least `weight`. */
static size_t seek(const dealer *deck, size_t from, int64_t weight) {
    for (size_t to = deck->end; from < to;) {
        const size_t middle = from + (to - from) / 2;
        if (deck->items[middle].weight < weight)
            from = middle + 1;
        else
            to = middle;
    }
    return from;
}

/* Links the chain whose unit is item `first`, and returns its length. */
static size_t link_chain(bt_solver *solver, dealer *deck, size_t first, bt_link *chain,
                         int64_t *stock) {
    const int64_t unit = deck->items[first].weight;
    size_t length = 0;
    for (size_t i = first; i < deck->end && deck->items[i].weight / unit <= *stock + 1 &&
                           bt_single_tick(solver, i);) {
        const int64_t units = deck->items[i].weight / unit;
        if (deck->items[i].weight % unit != 0) {
            i = seek(deck, i, (units + 1) * unit);
            continue;
        }
        if (!deck->dealt[i]) {
            deck->dealt[i] = true;
            chain[length++] =
                (bt_link){.units = units, .id = deck->items[i].id, .first = i == first};
            *stock += units;
        }
        i++;
    }
    return length;
}

/* Puts the bundles for a stock of units in the bag. There are no more of them than links. */
static void bundle(bt_bag *bag, bt_link *chain, const bt_open_item *unit, int64_t stock) {
    int64_t left = BT_MIN(stock, bag->capacity / unit->weight);
    for (size_t i = 0; left > 0; i++) {
        const int64_t units = BT_MIN(left, INT64_C(1) << i);
        chain[i].bundle_units = units;
        bag->items[bag->count++] =
            (bt_open_item){.weight = units * unit->weight,
                           .value = units * unit->value,
                           .id = chain[i].id,
                           .copies = units <= UINT16_MAX ? (uint16_t)units : 1};
        left -= units;
    }
}

static void deal(bt_solver *solver, dealer *deck, size_t count) {
    solver->bag.count = 0;
    for (size_t i = 0; i < count && bt_single_tick(solver, i); i++) {
        while (deck->end < count &&
               bt_single_richer(&deck->items[i], &deck->items[deck->end]) == 0 &&
               bt_single_tick(solver, deck->end))
            deck->end++;
        if (deck->dealt[i])
            continue;
        bt_link *chain = solver->links + solver->link_count;
        int64_t stock = 0;
        const size_t length = link_chain(solver, deck, i, chain, &stock);
        bundle(&solver->bag, chain, &deck->items[i], stock);
        if (length > 1)
            solver->link_count += length;
    }
}

void bt_single_merge_chains(bt_solver *solver) {
    const size_t count = solver->bag.count;
    bt_open_item *items = bt_single_sorted(solver, &solver->bag, by_ratio_then_weight);
    dealer deck = {.items = items, .dealt = bt_allocate(count, sizeof *deck.dealt)};
    solver->links = bt_allocate_table(count, sizeof *solver->links);
    if (items && bt_single_require(solver, deck.dealt && solver->links))
        deal(solver, &deck, count);
    free(items);
    free(deck.dealt);
}

/* Heaviest first, take each item that is still wanted whole: the lighter ones can make the rest. */
void bt_single_unmerge_chains(const bt_solver *solver, bool *taken) {
    for (size_t end = solver->link_count; end > 0;) {
        size_t start = end;
        int64_t wanted = 0;
        do {
            start--;
            wanted += taken[solver->links[start].id] ? solver->links[start].bundle_units : 0;
        } while (!solver->links[start].first);
        for (; end > start; end--) {
            const bt_link *link = &solver->links[end - 1];
            taken[link->id] = link->units <= wanted;
            wanted -= taken[link->id] ? link->units : 0;
        }
    }
}
