/* The best selection: hands one limit to the 0-1 kernel, and several to their own search.
 *
 * The kernel takes each item once or not at all, so a stock goes to it in bundles. */
#include "knapsack/best.h"

#include "knapsack/several/several.h"
#include "knapsack/single/single.h"
#include "search/allocation.h"
#include "search/phase.h"
#include "support/bits.h"
#include "support/memory.h"

typedef struct packing {
    const bt_question *question;
    size_t memory_limit;
    bt_worker *worker;
    bt_pick *picks;
} packing;

/* The units that go to the kernel. Weightless ones are simply taken, and worthless ones left. */
static int64_t open_units(const bt_knapsack *knapsack, size_t item) {
    return knapsack->weights[item] > 0 && knapsack->values[item] > 0 ? knapsack->stocks[item] : 0;
}

static int64_t sure_units(const bt_knapsack *knapsack, size_t item) {
    return knapsack->weights[item] == 0 && knapsack->values[item] > 0 ? knapsack->stocks[item] : 0;
}

static void offer_bundles(void *context, const bool *taken) {
    const packing *pack = context;
    const bt_knapsack *knapsack = &pack->question->knapsack;
    size_t count = 0;
    int64_t value = 0;
    for (size_t item = 0; item < knapsack->item_count; item++) {
        const int64_t units = open_units(knapsack, item);
        int64_t quantity = sure_units(knapsack, item);
        for (int64_t bundled = 0; bundled < units; bundled += bt_next_bundle(units, bundled))
            quantity += *taken++ * bt_next_bundle(units, bundled);
        pack->picks[count] = (bt_pick){.item = (int64_t)item, .quantity = quantity};
        count += quantity > 0;
        value += quantity * knapsack->values[item];
    }
    bt_offer(pack->worker, value,
             (bt_bytes){.data = pack->picks, .size = count * sizeof *pack->picks});
}

static size_t count_bundles(const bt_knapsack *knapsack) {
    size_t count = 0;
    for (size_t item = 0; item < knapsack->item_count; item++)
        count += bt_bit_length((uint64_t)open_units(knapsack, item));
    return count;
}

static bool fill_bundles(const bt_knapsack *knapsack, int64_t *weights, int64_t *values,
                         int64_t *banked, bt_worker *worker) {
    for (size_t item = 0; item < knapsack->item_count; item++) {
        if (!bt_continue(worker, 1))
            return false;
        const int64_t units = open_units(knapsack, item);
        *banked += sure_units(knapsack, item) * knapsack->values[item];
        for (int64_t bundled = 0; bundled < units; bundled += bt_next_bundle(units, bundled)) {
            *weights++ = bt_next_bundle(units, bundled) * knapsack->weights[item];
            *values++ = bt_next_bundle(units, bundled) * knapsack->values[item];
        }
    }
    return true;
}

static void pack_bundles(void *state, bt_worker *worker) {
    packing *pack = state;
    const bt_knapsack *knapsack = &pack->question->knapsack;
    const size_t count = count_bundles(knapsack);
    int64_t *weights = bt_allocate_table(count, sizeof *weights);
    int64_t *values = bt_allocate_table(count, sizeof *values);
    pack->picks = bt_allocate_table(knapsack->item_count, sizeof *pack->picks);
    pack->worker = worker;
    bt_zero_one bundles = {
        .count = count,
        .values = values,
        .weights = weights,
        .capacity = knapsack->capacities[0],
        .memory_limit = pack->memory_limit,
        .improve = offer_bundles,
        .context = pack,
    };
    if (!weights || !values || !pack->picks)
        bt_out_of_memory(worker);
    else if (fill_bundles(knapsack, weights, values, &bundles.banked, worker))
        bt_knapsack_single(&bundles, worker);
    free(weights);
    free(values);
    free(pack->picks);
}

static uint64_t fingerprint(const void *input) {
    const packing *pack = input;
    return bt_question_fingerprint(pack->question);
}

bt_status bt_knapsack_best(const bt_question *question, const bt_search *search,
                           bt_result *result) {
    static const bt_problem one_limit = {
        .input_size = sizeof(packing),
        .fingerprint = fingerprint,
        .kernel = pack_bundles,
    };
    const bt_knapsack *knapsack = &question->knapsack;
    if (knapsack->limit_count > 1 || knapsack->has_max_items)
        return bt_several_best(knapsack, search, result);
    const packing pack = {.question = question, .memory_limit = bt_memory_limit(search)};
    return bt_run_phase(&one_limit, &pack, search, result);
}
