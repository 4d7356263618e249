/* Checks a knapsack, and cuts each stock down to what an answer could hold. After that every stock
 * is finite and every total fits 64 bits, so no method has to think about either. */
#include "knapsack/question.h"

#include "search/phase.h"
#include "support/error.h"
#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

#define TOO_LARGE " add up to 2^63 or more; use larger units, fewer decimals or smaller quantities"

/* The passes over the items. Once it has stopped they end at once, and their verdict is void. */
typedef struct inspection {
    bt_question *question;
    bt_worker *worker; /* without one, it never stops */
    bool stopped, passed;
    bt_error error;
} inspection;

/* Whether a pass goes on to this item. */
static bool goes_on(inspection *check, size_t item) {
    enum { ITEMS_PER_POLL = 1 << 10 };
    const bt_knapsack *knapsack = &check->question->knapsack;
    if (item % ITEMS_PER_POLL == 0 && check->worker && !check->stopped)
        check->stopped = !bt_continue(check->worker, ITEMS_PER_POLL);
    return item < knapsack->item_count && !check->stopped;
}

static int64_t at_most(int64_t stock, bt_int128 most) {
    return (int64_t)BT_MAX(0, BT_MIN(stock, most));
}

static bool check_limits(const bt_knapsack *knapsack, bt_error *error) {
    if (knapsack->item_count > BT_KNAPSACK_MAX_ITEMS)
        return BT_ERROR(error, "there are %zu items, and the limit is %d", knapsack->item_count,
                        BT_KNAPSACK_MAX_ITEMS);
    if (knapsack->has_max_items && knapsack->max_items < 0)
        return BT_ERROR(error, "the most items to take cannot be negative");
    if (knapsack->item_count > 0 && !knapsack->weights)
        return BT_ERROR(error, "the items have no weights");
    if (knapsack->has_target && knapsack->limit_count != 1)
        return BT_ERROR(error, "a target goes with one column of weights");
    if (knapsack->has_target)
        return knapsack->tolerance >= 0 || BT_ERROR(error, "the tolerance cannot be negative");
    if (knapsack->limit_count == 0 || !knapsack->capacities)
        return BT_ERROR(error, "a knapsack needs a capacity or a target");
    for (size_t limit = 0; limit < knapsack->limit_count; limit++)
        if (knapsack->capacities[limit] < 0)
            return BT_ERROR(error, "a capacity cannot be negative");
    return true;
}

static bool copy_stocks(bt_question *question, inspection *check) {
    const bt_knapsack *given = question->given;
    const int64_t most = given->has_max_items ? given->max_items : BT_KNAPSACK_UNBOUNDED;
    for (size_t item = 0; goes_on(check, item); item++) {
        const int64_t stock = given->stocks ? given->stocks[item] : 1;
        if (stock < 0)
            return BT_ERROR(&check->error, "item %zu has a negative quantity", item + 1);
        question->stocks[item] = BT_MIN(stock, most);
    }
    return true;
}

/* Dropping units that add no value gives selections that are at least as good, so none of the K
 * best needs K of them. Only a list or count of the optimal ones must keep those worth nothing. */
static int64_t useful_units(int64_t stock, int64_t value, uint64_t places) {
    if (value > 0 || (value == 0 && places == 0))
        return stock;
    return at_most(stock, (bt_int128)places - 1);
}

static bool cut_to_capacities(bt_question *question, inspection *check) {
    const bt_knapsack *knapsack = &question->knapsack;
    for (size_t item = 0; goes_on(check, item); item++) {
        const int64_t value = knapsack->values[item];
        int64_t stock = useful_units(question->stocks[item], value, question->places);
        bool weightless = true;
        for (size_t limit = 0; limit < knapsack->limit_count; limit++) {
            const int64_t weight = bt_weight(knapsack, limit, item);
            if (weight < 0)
                return BT_ERROR(&check->error,
                                "item %zu has a negative weight, which needs a target", item + 1);
            stock = bt_units_within(stock, weight, knapsack->capacities[limit]);
            weightless &= weight == 0;
        }
        if (weightless && stock == BT_KNAPSACK_UNBOUNDED)
            return BT_ERROR(&check->error,
                            "item %zu is unbounded and weighs nothing, so %s; give it a weight or "
                            "a quantity, or limit the number of items",
                            item + 1,
                            value > 0 ? "the value has no limit" : "the selections never end");
        question->stocks[item] = stock;
    }
    return true;
}

/* Take a match's units in an order that always heads for its sum. The running total then stays
 * within the largest amount of the way there, so a long match repeats a total K times. Each repeat
 * is a part that adds up to 0, and dropping it gives a better match. */
static bt_int128 longest_useful_match(const bt_question *question, inspection *check) {
    const bt_knapsack *knapsack = &question->knapsack;
    bt_int128 largest = 0;
    for (size_t item = 0; goes_on(check, item); item++)
        largest = BT_MAX(largest, bt_magnitude(knapsack->weights[item]));
    const bt_int128 way = bt_magnitude(knapsack->target) + knapsack->tolerance;
    const bt_int128 totals = BT_MIN(way + 2 * largest + 1, INT64_MAX);
    return question->places ? totals * BT_MIN(question->places, INT64_MAX) : INT64_MAX;
}

/* An amount can only be taken as often as the target, and the amounts of the other sign, allow. */
static bool cut_to_target(bt_question *question, inspection *check) {
    const bt_knapsack *knapsack = &question->knapsack;
    const bt_int128 endless = (bt_int128)INT64_MAX * INT64_MAX;
    bt_int128 above = (bt_int128)knapsack->tolerance + knapsack->target;
    bt_int128 below = (bt_int128)knapsack->tolerance - knapsack->target;
    for (size_t item = 0; goes_on(check, item); item++) {
        const int64_t amount = knapsack->weights[item];
        const int64_t stock = question->stocks[item];
        bt_int128 *reach = amount < 0 ? &above : &below;
        const bt_int128 further = *reach + bt_magnitude(amount) * stock;
        if (amount != 0)
            *reach = stock == BT_KNAPSACK_UNBOUNDED ? endless : BT_MIN(further, endless);
    }
    const bt_int128 longest = longest_useful_match(question, check);
    for (size_t item = 0; goes_on(check, item); item++) {
        const int64_t amount = knapsack->weights[item];
        const bt_int128 reach = amount < 0 ? below : above;
        int64_t stock = at_most(question->stocks[item], longest);
        if (amount == 0 && question->places)
            stock = at_most(stock, question->places);
        else if (amount != 0 && bt_magnitude(amount) * stock > reach)
            stock = at_most(stock, reach / bt_magnitude(amount));
        if (stock == BT_KNAPSACK_UNBOUNDED)
            return BT_ERROR(&check->error,
                            "item %zu is unbounded and its amount is 0 or can be cancelled, so "
                            "the matches may never end; limit the number of items",
                            item + 1);
        question->stocks[item] = stock;
    }
    return true;
}

/* Adds up the positive and the negative entries of a column. False if they span 2^63 or more. */
static bool add_up(bt_question *question, const int64_t *column, inspection *check) {
    const bt_knapsack *knapsack = &question->knapsack;
    int64_t positive = 0;
    int64_t negative = 0;
    for (size_t item = 0; goes_on(check, item); item++) {
        int64_t part = 0;
        if (__builtin_mul_overflow(column[item], knapsack->stocks[item], &part) ||
            __builtin_add_overflow(positive, BT_MAX(part, 0), &positive) ||
            __builtin_add_overflow(negative, BT_MIN(part, 0), &negative))
            return false;
    }
    question->highest = positive;
    question->lowest = negative;
    question->roomy &= (bt_int128)positive - negative <= INT64_MAX / 2;
    return (bt_int128)positive - negative <= INT64_MAX;
}

static bool check_totals(bt_question *question, inspection *check) {
    const bt_knapsack *knapsack = &question->knapsack;
    for (size_t limit = 0; limit < knapsack->limit_count && knapsack->item_count > 0; limit++)
        if (!add_up(question, knapsack->weights + limit * knapsack->item_count, check))
            return BT_ERROR(&check->error, "the weights" TOO_LARGE);
    return add_up(question, knapsack->values, check) ||
           BT_ERROR(&check->error, "the values" TOO_LARGE);
}

/* Whether more than `units` might fit under a limit. At any `price`, that many weigh at least
 * `price` each, less what all the lighter units save. This is tightest where the lighter ones are
 * just as many as are wanted, and bisection finds that price without sorting. */
static bool more_may_fit(const bt_knapsack *knapsack, size_t limit, int64_t units,
                         inspection *check) {
    int64_t low = 0;
    int64_t high = knapsack->capacities[limit];
    while (low <= high) {
        const int64_t price = low + (high - low) / 2;
        int64_t lighter = 0;
        bt_int128 load = 0;
        for (size_t item = 0; goes_on(check, item); item++) {
            const int64_t weight = bt_weight(knapsack, limit, item);
            lighter += weight < price ? knapsack->stocks[item] : 0;
            load += weight < price ? knapsack->stocks[item] * weight : 0;
        }
        if (load + ((bt_int128)units + 1 - lighter) * price > knapsack->capacities[limit])
            return false;
        if (lighter > units)
            high = price - 1;
        else if (price == high)
            break;
        else
            low = price + 1;
    }
    return true;
}

static bool settle_max_items(bt_question *question, inspection *check) {
    enum { MOST_ITEMS_TO_WEIGH = 100000 }; /* more_may_fit makes up to 63 passes */
    bt_knapsack *knapsack = &question->knapsack;
    int64_t units = 0;
    for (size_t item = 0; goes_on(check, item); item++)
        if (__builtin_add_overflow(units, knapsack->stocks[item], &units))
            return BT_ERROR(&check->error,
                            "the quantities add up to 2^63 or more; use smaller ones");
    question->roomy &= units <= INT64_MAX / 2;
    knapsack->has_max_items &= knapsack->max_items < units;
    if (knapsack->has_max_items && !knapsack->has_target &&
        knapsack->item_count <= MOST_ITEMS_TO_WEIGH)
        knapsack->has_max_items = more_may_fit(knapsack, 0, knapsack->max_items, check);
    if (!knapsack->has_max_items)
        knapsack->max_items = units;
    return true;
}

static void check_items(void *context, bt_worker *worker) {
    inspection *check = context;
    bt_question *question = check->question;
    check->worker = worker;
    check->passed =
        copy_stocks(question, check) &&
        (question->knapsack.has_target ? cut_to_target : cut_to_capacities)(question, check) &&
        check_totals(question, check) && settle_max_items(question, check);
}

/* Most checks are over at once, and a saved search must get as far as its file. Those never stop.
 */
static bool may_stop(const bt_knapsack *knapsack, const bt_search *search) {
    enum { MANY_WEIGHTS = 1 << 19 };
    return knapsack->item_count * knapsack->limit_count >= MANY_WEIGHTS && !search->checkpoint &&
           !search->merge;
}

bool bt_question_pose(bt_question *question, const bt_knapsack *knapsack, const bt_search *search,
                      bt_result *result) {
    *question = (bt_question){
        .given = knapsack,
        .knapsack = *knapsack,
        .places = search->goal == BT_BEST ? BT_MAX(search->limit, 1) : 0,
        .roomy = true,
    };
    result->status = BT_FAILED;
    if (!check_limits(knapsack, &result->error))
        return false;
    question->stocks = bt_allocate_table(knapsack->item_count, sizeof *question->stocks);
    if (!question->stocks)
        return BT_ERROR(&result->error, BT_NO_MEMORY);
    question->knapsack.stocks = question->stocks;
    if (!knapsack->values || knapsack->has_target)
        question->knapsack.values = knapsack->weights;

    inspection check = {.question = question};
    if (!may_stop(knapsack, search))
        check_items(&check, NULL);
    else if (bt_run_task(check_items, &check, search, result) != BT_COMPLETE)
        return false;
    result->status = check.passed ? BT_COMPLETE : BT_FAILED;
    result->error = check.error;
    return check.passed;
}

void bt_question_free(bt_question *question) {
    free(question->stocks);
}

bool bt_question_is_filling(const bt_question *question) {
    const bt_knapsack *knapsack = &question->knapsack;
    return knapsack->limit_count == 1 && knapsack->item_count > 0 &&
           memcmp(knapsack->values, knapsack->weights, knapsack->item_count * sizeof(int64_t)) == 0;
}

bt_question bt_question_as_target(const bt_question *question, int64_t load, int64_t shortfall) {
    bt_question target = *question;
    target.knapsack.has_target = target.never_over = true;
    target.knapsack.target = load;
    target.knapsack.tolerance = shortfall;
    return target;
}

/* This covers the knapsack as it was given, so it does not depend on how stocks are cut. */
uint64_t bt_question_fingerprint(const bt_question *question) {
    const bt_knapsack *given = question->given;
    const size_t column = given->item_count * sizeof(int64_t);
    const int64_t shape[] = {
        (int64_t)given->item_count,
        (int64_t)given->limit_count,
        given->has_max_items ? given->max_items : -1,
        given->has_target ? given->tolerance : -1,
        given->has_target ? given->target : 0,
    };
    uint64_t hash = bt_hash(BT_HASH_START, shape, sizeof shape);
    hash = bt_hash(hash, given->weights, given->limit_count * column);
    hash = bt_hash(hash, question->knapsack.values, column);
    if (given->stocks)
        hash = bt_hash(hash, given->stocks, column);
    if (!given->has_target)
        hash = bt_hash(hash, given->capacities, given->limit_count * sizeof *given->capacities);
    return hash;
}

int64_t bt_picks_total(bt_bytes picks, const int64_t *column) {
    const bt_pick *pick = picks.data;
    int64_t total = 0;
    for (size_t i = 0; i < picks.size / sizeof *pick; i++)
        total += pick[i].quantity * column[pick[i].item];
    return total;
}

bool bt_question_admits(const bt_question *question, bt_bytes picks, int64_t *value) {
    const bt_knapsack *knapsack = &question->knapsack;
    const bt_pick *pick = picks.data;
    const size_t count = picks.size / sizeof *pick;
    int64_t units = 0;
    for (size_t i = 0; i < count; i++) {
        if (pick[i].item <= (i > 0 ? pick[i - 1].item : -1) ||
            (size_t)pick[i].item >= knapsack->item_count || pick[i].quantity < 1 ||
            pick[i].quantity > knapsack->stocks[pick[i].item])
            return false;
        units += pick[i].quantity;
    }
    if (picks.size % sizeof *pick != 0 ||
        (question->given->has_max_items && units > question->given->max_items))
        return false;
    *value = bt_picks_total(picks, knapsack->values);
    if (knapsack->has_target)
        return count > 0 &&
               bt_magnitude((bt_int128)*value - knapsack->target) <= knapsack->tolerance;
    for (size_t limit = 0; limit < knapsack->limit_count && count > 0; limit++)
        if (bt_picks_total(picks, knapsack->weights + limit * knapsack->item_count) >
            knapsack->capacities[limit])
            return false;
    return true;
}
