/* The textbook knapsack: go through the items in order, and take each one or leave it.
 *
 *                         ( )
 *               take 1  /     \  leave 1         A choice is the number of units left behind,
 *                     (1)     ( )                so the search tries taking first.
 *           take 2  /    \   /    \
 *                (1 2)  (1) (2)   ( )
 *
 * A branch is hopeless if even taking everything of value that is still to come would not beat the
 * best so far, or if the amounts still to come cannot bring its sum near the target. */
#include "knapsack/textbook.h"

#include "search/phase.h"
#include "support/integer.h"
#include "support/memory.h"

typedef struct bag {
    const bt_question *question;
    const bt_knapsack *knapsack;
    int64_t needed;

    size_t next;        /* the item to decide */
    int64_t units;      /* taken so far */
    int64_t value;      /* their value, or with a target their sum */
    int64_t gain, loss; /* the most that the undecided items could add to that, and take from it */
    int64_t *loads;     /* the weight under each limit */
    bt_pick *picks;
    size_t pick_count;
} bag;

/* Books a decision on an item, or with a `sign` of -1 takes it back. */
static void book(bag *b, size_t item, int64_t quantity, int64_t sign) {
    const bt_knapsack *knapsack = b->knapsack;
    const int64_t value = knapsack->values[item];
    b->units += sign * quantity;
    b->value += sign * quantity * value;
    *(value > 0 ? &b->gain : &b->loss) -= sign * knapsack->stocks[item] * value;
    for (size_t limit = 0; limit < knapsack->limit_count; limit++)
        b->loads[limit] += sign * quantity * bt_weight(knapsack, limit, item);
}

static int64_t most_that_fit(const bag *b, size_t item) {
    const bt_knapsack *knapsack = b->knapsack;
    int64_t most = BT_MIN(knapsack->stocks[item], knapsack->max_items - b->units);
    for (size_t limit = 0; limit < knapsack->limit_count && !knapsack->has_target; limit++)
        most = bt_units_within(most, bt_weight(knapsack, limit, item),
                               knapsack->capacities[limit] - b->loads[limit]);
    return most;
}

static bt_choice choose(void *state, bt_choice first) {
    bag *b = state;
    const size_t item = b->next;
    if (item == b->knapsack->item_count)
        return BT_NO_CHOICE;
    const int64_t stock = bt_knapsack_taken(b->question->given, item, 0);
    if (first > (bt_choice)stock)
        return BT_NO_CHOICE;
    const int64_t quantity = BT_MIN(stock - (int64_t)first, most_that_fit(b, item));
    book(b, b->next++, quantity, 1);
    if (quantity > 0)
        b->picks[b->pick_count++] = (bt_pick){.item = (int64_t)item, .quantity = quantity};
    return (bt_choice)(stock - quantity);
}

static void undo(void *state, bt_choice choice) {
    bag *b = state;
    const int64_t quantity = bt_knapsack_taken(b->question->given, --b->next, choice);
    book(b, b->next, quantity, -1);
    b->pick_count -= quantity > 0;
}

/* How far from the target every sum below this node is, at least. */
static bt_int128 distance(const bag *b) {
    const bt_int128 missing = (bt_int128)b->knapsack->target - b->value;
    return BT_MAX(0, BT_MAX(missing - b->gain, b->loss - missing));
}

/* The most that a solution at or below this node is worth. With a target, one step of distance
 * costs more than any number of units. */
static int64_t bound(void *state) {
    const bag *b = state;
    if (!b->knapsack->has_target)
        return b->value + b->gain;
    return (int64_t)BT_MAX(-distance(b) * b->knapsack->max_items - distance(b) - b->units,
                           INT64_MIN + 1);
}

static bool prune(void *state, int64_t best) {
    const bag *b = state;
    if (b->knapsack->has_target ? distance(b) > b->knapsack->tolerance : bound(state) < b->needed)
        return true;
    return bound(state) <= best;
}

static bool is_solution(void *state) {
    const bag *b = state;
    return b->next == b->knapsack->item_count && (b->units > 0 || !b->knapsack->has_target);
}

static bt_bytes describe(void *state) {
    const bag *b = state;
    return (bt_bytes){.data = b->picks, .size = b->pick_count * sizeof *b->picks};
}

static void destroy(void *state) {
    bag *b = state;
    free(b->loads);
    free(b->picks);
    free(b);
}

static void *create(const void *empty, bt_worker *worker) {
    (void)worker;
    bag *b = bt_duplicate(empty, 1, sizeof *b);
    if (!b)
        return NULL;
    b->loads = bt_allocate(b->knapsack->limit_count, sizeof *b->loads);
    b->picks = bt_allocate(b->knapsack->item_count, sizeof *b->picks);
    if (b->loads && b->picks)
        return b;
    destroy(b);
    return NULL;
}

bt_status bt_knapsack_textbook(const bt_question *question, int64_t needed, const bt_search *search,
                               bt_result *result) {
    static const bt_problem problem = {
        .choose = choose,
        .prune = prune,
        .undo = undo,
        .is_solution = is_solution,
        .value = bound, /* at a leaf nothing is left to come, so the bound is exact */
        .describe = describe,
        .create = create,
        .destroy = destroy,
    };
    const bt_knapsack *knapsack = &question->knapsack;
    const bag empty = {
        .question = question,
        .knapsack = knapsack,
        .needed = needed,
        .gain = question->highest,
        .loss = question->lowest,
    };
    const bt_int128 step = (bt_int128)knapsack->max_items + 1;
    const bool ranks_matches = knapsack->has_target && search->goal == BT_BEST;
    if (ranks_matches && (knapsack->tolerance + (bt_int128)1) * step > INT64_MAX)
        return BT_REFUSE(result, "the tolerance is too large to trace; use a smaller one");
    bt_run_phase(&problem, &empty, search, result);
    if (ranks_matches && result->value > INT64_MIN)
        result->value = (int64_t)(result->value / step);
    if (ranks_matches)
        result->bound = result->status == BT_COMPLETE ? result->value : 0;
    return result->status;
}
