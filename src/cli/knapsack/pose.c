#include "cli/knapsack/pose.h"

#include "cli/values.h"
#include "support/memory.h"

#include <string.h>

/* A target or tolerance may have more decimals than any weight. */
static bool pose_target(instance *stated, const knapsack_question *question, const char *source,
                        bt_error *error) {
    const place at = {.name = "--target", .error = error};
    if (stated->limit_count > 1)
        return FAIL_AT(&at, "it needs one weight for each item, and %s has %zu", source,
                       stated->limit_count);
    number_column *weights = &stated->limits->weights;
    stated->has_values = false;
    if (!column_rescale(weights, BT_MAX(question->target.scale, question->tolerance.scale), &at))
        return false;
    const bt_int128 target = bt_decimal_scaled(question->target, weights->scale);
    const bt_int128 tolerance = bt_decimal_scaled(question->tolerance, weights->scale);
    return (target >= -INT64_MAX && target <= INT64_MAX && tolerance <= INT64_MAX) ||
           FAIL_AT(&at, "with %u decimals, it or its tolerance passes the limit of 2^63",
                   weights->scale);
}

/* Outside a table, limits have no headers and go by their numbers. */
static bool find_limit(const instance *stated, const char *named, const char *source, size_t *limit,
                       bt_error *error) {
    uint64_t number = 1;
    if (named ? parse_number(named, 1, stated->limit_count, &number, error)
              : stated->limit_count == 1) {
        *limit = number - 1;
        return true;
    }
    if (stated->limit_count == 1)
        return BT_ERROR(error, "--capacity: %s has no column \"%s\"; give the number alone", source,
                        named);
    return BT_ERROR(error, "--capacity: %s has %zu limits; say which by its number, as in 2=500",
                    source, stated->limit_count);
}

bool pose_limits(instance *stated, file_layout layout, const knapsack_question *question,
                 const char *source, bt_error *error) {
    if (question->request.has_target)
        return pose_target(stated, question, source, error);
    for (size_t i = 0; i < question->capacity_count; i++) {
        size_t index = i;
        if (layout != LAYOUT_TABLE &&
            !find_limit(stated, question->named_columns[i], source, &index, error))
            return false;
        weight_limit *limit = &stated->limits[index];
        if (limit->origin == CAPACITY_FROM_USER)
            return BT_ERROR(error, "--capacity is given twice for limit %zu; keep one", index + 1);
        limit->origin = CAPACITY_FROM_USER;
        limit->capacity = question->capacities[i];
    }
    return stated->limits->origin != CAPACITY_MISSING ||
           BT_ERROR(error, "%s gives no capacity; add --capacity X, or --target X", source);
}

/* Every total is a whole number on its column's scale, so rounding a capacity down to that scale
 * changes nothing. Nor does cutting it to 2^63, unless items repeat. */
static bool scale_capacities(const instance *stated, bool items_repeat, int64_t *capacities,
                             bt_error *error) {
    for (size_t i = 0; i < stated->limit_count; i++) {
        const weight_limit *limit = &stated->limits[i];
        const bt_int128 capacity = bt_decimal_scaled(limit->capacity, limit->weights.scale);
        if (capacity > INT64_MAX && items_repeat)
            return BT_ERROR(error, "--capacity: with %u decimals, it passes the limit of 2^63",
                            limit->weights.scale);
        capacities[i] = (int64_t)BT_MIN(capacity, INT64_MAX);
    }
    return true;
}

static int64_t *join_weights(const instance *stated) {
    const size_t count = instance_size(stated);
    int64_t *weights = bt_allocate_table(stated->limit_count, count * sizeof *weights);
    for (size_t i = 0; weights && count > 0 && i < stated->limit_count; i++)
        memcpy(weights + i * count, stated->limits[i].weights.numbers, count * sizeof *weights);
    return weights;
}

static int64_t *endless_stocks(size_t count) {
    int64_t *stocks = bt_allocate_table(count, sizeof *stocks);
    for (size_t item = 0; stocks && item < count; item++)
        stocks[item] = BT_KNAPSACK_UNBOUNDED;
    return stocks;
}

bool pose(const instance *stated, const knapsack_question *question, posed_knapsack *posed,
          bt_error *error) {
    const number_column *first = &stated->limits->weights;
    const bool joined = stated->limit_count > 1 || first->count == 0;
    const bool unbounded = question->request.unbounded;
    posed->capacities = bt_allocate(stated->limit_count, sizeof *posed->capacities);
    posed->weights = joined ? join_weights(stated) : NULL;
    posed->stocks = unbounded ? endless_stocks(first->count) : NULL;
    if (!posed->capacities || (joined && !posed->weights) || (unbounded && !posed->stocks))
        return BT_ERROR(error, BT_NO_MEMORY);

    posed->knapsack = (bt_knapsack){
        .item_count = first->count,
        .limit_count = stated->limit_count,
        .weights = joined ? posed->weights : first->numbers,
        .capacities = posed->capacities,
        .values = stated->has_values ? stated->values.numbers : NULL,
        .stocks = unbounded ? posed->stocks : stated->stocks.numbers,
        .has_max_items = question->has_max_items,
        .max_items = question->max_items,
        .has_target = question->request.has_target,
        .target = (int64_t)bt_decimal_scaled(question->target, first->scale),
        .tolerance = (int64_t)bt_decimal_scaled(question->tolerance, first->scale),
    };
    return question->request.has_target ||
           scale_capacities(stated, posed->knapsack.stocks != NULL, posed->capacities, error);
}

void posed_free(posed_knapsack *posed) {
    free(posed->capacities);
    free(posed->weights);
    free(posed->stocks);
}
