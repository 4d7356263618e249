#include "queens/count/budget.h"

#include "queens/count/stand_ins.h"
#include "support/integer.h"

enum {
    SMALLEST_PANE = 4,
    BATCH_PER_SET = 16, /* of a pane, while memory is short */
    BOOKKEEPING = 3 << 10,
    SHELVES = 4,
};

static bt_budget frugal(const bt_lines *lines, unsigned pane_sets, bool stand_ins) {
    const size_t evens = BT_MIN(lines->most_of_a_size[0], pane_sets);
    const size_t odds = BT_MIN(lines->most_of_a_size[1], pane_sets);
    return (bt_budget){
        .pane_sets = (unsigned)BT_MAX(evens, odds),
        .cells = evens * bt_aligned_row(odds),
        .stand_ins = stand_ins && lines->size % 2 == 0,
        .batch = BATCH_PER_SET * BT_MAX(BT_MAX(evens, odds), SMALLEST_PANE),
    };
}

/* Everything but the lists that are kept. Each shelf may hold one batch besides those. */
static size_t bytes_for(const bt_lines *lines, bt_budget budget) {
    const size_t cell = sizeof(uint32_t) + (budget.stand_ins ? sizeof(bt_copy) : 0);
    return BOOKKEEPING + 2 * budget.cells * cell + bt_safety_bytes(lines->count[0], budget.batch) +
           bt_scratch_bytes(budget.pane_sets, budget.batch) +
           2 * bt_lister_bytes(lines->count[0], budget.batch) +
           budget.batch * sizeof(bt_placement) +
           SHELVES * bt_packed_bytes(budget.pane_sets, budget.batch);
}

size_t bt_least_memory(const bt_lines *lines) {
    return bytes_for(lines, frugal(lines, SMALLEST_PANE, false));
}

size_t bt_fair_memory(const bt_lines *lines) {
    return bytes_for(lines, frugal(lines, BT_BLOCK_SETS, true));
}

bt_budget bt_budget_for(const bt_lines *lines, const bt_tuning *tuning) {
    const size_t memory = tuning->memory;
    bt_budget budget = frugal(lines, BT_BLOCK_SETS, true);
    for (unsigned sets = BT_BLOCK_SETS; sets >= SMALLEST_PANE && bytes_for(lines, budget) > memory;
         sets /= 2)
        budget = frugal(lines, sets, false);

    /* Larger batches may have a third of what is left. */
    const size_t with_batches = memory - (memory - bytes_for(lines, budget)) / 3 * 2;
    bt_budget larger = budget;
    for (larger.batch = tuning->largest_batch;
         larger.batch > budget.batch && bytes_for(lines, larger) > with_batches;)
        larger.batch = BT_MAX(larger.batch / 2, budget.batch);
    budget = larger;

    /* Odd rows change fastest, so their shelves get the most. An eighth is the allocator's. */
    const size_t spare = memory - bytes_for(lines, budget);
    budget.shelves[0] = spare / 16;
    budget.shelves[1] = spare / 8 * 3;
    return budget;
}
