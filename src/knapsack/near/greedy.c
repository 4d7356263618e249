#include "knapsack/near/greedy.h"

#include "search/allocation.h"
#include "support/bits.h"
#include "support/memory.h"

bool bt_greedy_start(bt_greedy *greedy, const bt_plan *plan, bt_measure measure,
                     bt_worker *worker) {
    greedy->plan = plan;
    greedy->measure = measure;
    greedy->totals = bt_allocate(plan->open.item_count + 1, sizeof *greedy->totals);
    bool going = bt_allocated(greedy->totals, worker);
    for (size_t level = 0; going && level < plan->level_count; level++) {
        bt_greedy_add(greedy, level, 1);
        going = bt_continue(worker, 1);
    }
    return going;
}

void bt_greedy_add(bt_greedy *greedy, size_t level, int64_t sign) {
    const bt_plan *plan = greedy->plan;
    const bt_bundle *bundle = &plan->bundles[level];
    if (bundle->value <= 0)
        return;
    const int64_t weight = greedy->measure == BT_BY_WEIGHT ? bundle->weight : bundle->units;
    const uint32_t rank = plan->orders[greedy->measure].ranks[bundle->item];
    for (size_t i = rank + 1; i <= plan->open.item_count; i += i & -i) {
        greedy->totals[i].weight += sign * weight;
        greedy->totals[i].value += sign * bundle->value;
    }
}

bool bt_greedy_reaches(const bt_greedy *greedy, int64_t room, int64_t needed) {
    const bt_knapsack *open = &greedy->plan->open;
    size_t whole = 0; /* the items that fit with all their bundles */
    int64_t value = 0;
    for (size_t stride = bt_power_of_two_within(open->item_count); stride > 0; stride /= 2) {
        if (whole + stride <= open->item_count && greedy->totals[whole + stride].weight <= room) {
            whole += stride;
            room -= greedy->totals[whole].weight;
            value += greedy->totals[whole].value;
        }
    }
    if (value >= needed || whole == open->item_count)
        return value >= needed;
    const uint32_t item = greedy->plan->orders[greedy->measure].items[whole];
    return (bt_int128)room * open->values[item] >=
           (bt_int128)(needed - value) * bt_plan_measure(greedy->plan, greedy->measure, item);
}
