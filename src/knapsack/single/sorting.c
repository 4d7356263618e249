/* A bottom-up merge sort of items. */
#include "knapsack/single/sorting.h"

#include "support/memory.h"

/* Merges each two neighbouring runs of `run` items. */
static void merge_runs(bt_solver *solver, const bt_open_item *from, bt_open_item *to, size_t count,
                       size_t run, bt_item_order *before) {
    for (size_t start = 0; start < count; start += 2 * run) {
        const size_t middle = BT_MIN(start + run, count);
        const size_t end = BT_MIN(middle + run, count);
        size_t left = start;
        size_t right = middle;
        for (size_t i = start; i < end; i++) {
            const bool from_right =
                left == middle || (right < end && before(&from[right], &from[left]));
            to[i] = from[from_right ? right : left];
            right += from_right;
            left += !from_right;
            if (!bt_single_tick(solver, i))
                return;
        }
    }
}

bt_open_item *bt_single_sorted(bt_solver *solver, const bt_bag *bag, bt_item_order *before) {
    bt_open_item *items = bt_allocate_table(bag->count, sizeof *items);
    bt_open_item *spare = bt_allocate_table(bag->count, sizeof *spare);
    if (bt_single_require(solver, items && spare))
        merge_runs(solver, bag->items, items, bag->count, 1, before);
    for (size_t run = 2; items && spare && run < bag->count && bt_single_running(solver);
         run *= 2) {
        merge_runs(solver, items, spare, bag->count, run, before);
        BT_SWAP(items, spare);
    }
    free(spare);
    if (bt_single_running(solver))
        return items;
    free(items);
    return NULL;
}
