/* From items to goods, by a hash table that finds the equal ones, and from goods back to items. */
#include "knapsack/several/goods.h"

#include "knapsack/rows.h"
#include "support/memory.h"
#include "support/random.h"

#include <string.h>

/* How far ahead the search for equal items fetches its table's slots. */
enum { LOOK_AHEAD = 16 };

static int64_t value_of(const bt_knapsack *knapsack, size_t item) {
    return knapsack->values ? knapsack->values[item] : knapsack->weights[item];
}

static int64_t stock_of(const bt_knapsack *knapsack, size_t item) {
    return knapsack->stocks ? knapsack->stocks[item] : 1;
}

static int64_t units_that_fit(const bt_model *model, size_t item, int64_t units) {
    for (size_t limit = 0; limit < model->limit_count; limit++)
        units = bt_units_within(units, bt_row_weight(model->knapsack, limit, item),
                                bt_row_capacity(model->knapsack, limit));
    return units;
}

static uint64_t hash_item(const bt_knapsack *knapsack, size_t item, bool with_value) {
    uint64_t hash = with_value ? bt_mix((uint64_t)value_of(knapsack, item)) : 0;
    for (size_t limit = 0; limit < knapsack->limit_count; limit++)
        hash = bt_mix(hash + (uint64_t)bt_row_weight(knapsack, limit, item));
    return hash;
}

static bool items_equal(const bt_knapsack *knapsack, size_t a, size_t b, bool with_value) {
    bool equal = !with_value || value_of(knapsack, a) == value_of(knapsack, b);
    for (size_t limit = 0; equal && limit < knapsack->limit_count; limit++)
        equal = bt_row_weight(knapsack, limit, a) == bt_row_weight(knapsack, limit, b);
    return equal;
}

/* An open hash table. A slot holds 0, or the top of an item's hash above the item's number + 1. */
typedef struct item_set {
    uint32_t *slots;
    size_t mask;
} item_set;

enum { ITEM_BITS = 24, ITEM_MASK = (1 << ITEM_BITS) - 1 };
_Static_assert(BT_KNAPSACK_MAX_ITEMS < ITEM_MASK, "a slot holds an item's number");

static bool clear_set(item_set *seen, size_t count) {
    if (!seen->slots) {
        for (seen->mask = 1; seen->mask < count + count / 2;)
            seen->mask = 2 * seen->mask + 1;
        seen->slots = bt_allocate_table(seen->mask + 1, sizeof *seen->slots);
    }
    return seen->slots && memset(seen->slots, 0, (seen->mask + 1) * sizeof *seen->slots);
}

/* The first item seen that equals this one, which may be itself. */
static size_t first_equal(item_set *seen, const bt_knapsack *knapsack, size_t item,
                          bool with_value) {
    if (item + LOOK_AHEAD < knapsack->item_count)
        __builtin_prefetch(
            &seen->slots[hash_item(knapsack, item + LOOK_AHEAD, with_value) & seen->mask]);
    const uint64_t hash = hash_item(knapsack, item, with_value);
    const uint32_t tag = (uint32_t)(hash >> 32) & ~(uint32_t)ITEM_MASK;
    size_t slot = hash & seen->mask;
    for (; seen->slots[slot]; slot = (slot + 1) & seen->mask) {
        const uint32_t other = seen->slots[slot] ^ tag;
        if (other <= ITEM_MASK && items_equal(knapsack, other - 1, item, with_value))
            return other - 1;
    }
    seen->slots[slot] = tag | (uint32_t)(item + 1);
    return item;
}

/* Without `seen`, every item worth taking is a good of its own. */
static void add_item(bt_model *model, item_set *seen, size_t item, uint32_t *item_of) {
    const bt_knapsack *knapsack = model->knapsack;
    const int64_t units = units_that_fit(model, item, stock_of(knapsack, item));
    model->good_of[item] = BT_NO_GOOD;
    if (units == 0 || value_of(knapsack, item) <= 0)
        return;
    const size_t first = seen ? first_equal(seen, knapsack, item, true) : item;
    if (first == item) {
        item_of[model->good_count] = (uint32_t)item;
        model->stocks[model->good_count] = units;
        model->good_of[item] = (uint32_t)model->good_count++;
        return;
    }
    model->good_of[item] = model->good_of[first];
    int64_t *stock = &model->stocks[model->good_of[item]];
    *stock = units_that_fit(model, item, *stock + BT_MIN(units, INT64_MAX - *stock));
}

static bool add_items(bt_model *model, item_set *seen, uint32_t *item_of, bt_worker *worker) {
    if (seen && !clear_set(seen, model->knapsack->item_count))
        return bt_out_of_memory(worker);
    for (size_t item = 0; item < model->knapsack->item_count; item++) {
        if (!bt_continue(worker, 1))
            return false;
        add_item(model, seen, item, item_of);
    }
    return true;
}

static bool find_sizes(bt_model *model, item_set *seen, const uint32_t *item_of,
                       bt_worker *worker) {
    model->sizes = bt_allocate_table(model->good_count, sizeof *model->sizes);
    if (!model->sizes || !clear_set(seen, model->good_count))
        return bt_out_of_memory(worker);
    for (size_t good = 0; good < model->good_count; good++) {
        if (!bt_continue(worker, 1))
            return false;
        const size_t item = first_equal(seen, model->knapsack, item_of[good], false);
        const uint32_t first = model->good_of[item];
        model->sizes[first] = first;
        model->sizes[good] = first == good ? BT_NO_GOOD : first;
    }
    return true;
}

bool bt_find_goods(bt_model *model, bt_model_use use, uint32_t *item_of, bt_worker *worker) {
    if (use == BT_FOR_EVERY_ITEM)
        return add_items(model, NULL, item_of, worker);
    item_set seen = {0};
    const bool found =
        add_items(model, &seen, item_of, worker) && find_sizes(model, &seen, item_of, worker);
    free(seen.slots);
    return found;
}

void bt_model_picks(const bt_model *model, int64_t *quantities, bt_buffer *picks) {
    picks->size = 0;
    for (size_t item = 0; item < model->knapsack->item_count; item++) {
        const uint32_t good = model->good_of[item];
        if (good == BT_NO_GOOD || quantities[good] == 0)
            continue;
        const bt_pick pick = {
            .item = (int64_t)item,
            .quantity = BT_MIN(quantities[good], stock_of(model->knapsack, item)),
        };
        quantities[good] -= pick.quantity;
        bt_buffer_append(picks, &pick, sizeof pick);
    }
}

uint64_t bt_model_fingerprint(const bt_knapsack *knapsack) {
    uint64_t hash = bt_mix(knapsack->item_count);
    for (size_t limit = 0; limit < bt_row_count(knapsack); limit++)
        hash = bt_mix(hash + (uint64_t)bt_row_capacity(knapsack, limit));
    for (size_t item = 0; item < knapsack->item_count; item++)
        hash = bt_mix(hash + hash_item(knapsack, item, true)) + (uint64_t)stock_of(knapsack, item);
    return hash;
}
