/* A row that is called Total is one, whatever it holds. A row such as "Total Acme", or a last row
 * that alone has no label, is one if its weight is the sum of those above it. */
#include "input/knapsack/totals.h"

#include "input/knapsack/words.h"

/* The first text outside the columns of numbers. */
static bt_bytes first_label(const instance *stated, const table_row *row) {
    size_t column = 0;
    while (column < row->count &&
           (row_cell(row, column).size == 0 || instance_numbers_at(stated, column)))
        column++;
    return row_cell(row, column);
}

static void add_item(subtotal *sum, bt_uint128 weight, int64_t quantity) {
    sum->each_once += weight;
    sum->times_quantity += weight * (uint64_t)quantity;
}

static void catch_up(total_finder *finder) {
    const instance *stated = finder->style->stated;
    const number_column *weights = &stated->limits->weights;
    for (; finder->summed < weights->count; finder->summed++) {
        const bt_decimal each = {.digits = weights->numbers[finder->summed],
                                 .scale = weights->scale};
        const bt_uint128 weight = (bt_uint128)bt_decimal_scaled(each, BT_MAX_SCALE);
        const int64_t quantity = stated->has_stocks ? stated->stocks.numbers[finder->summed] : 1;
        add_item(&finder->all, weight, quantity);
        add_item(&finder->since_last_total, weight, quantity);
    }
}

static bool adds_up(total_finder *finder, bt_decimal number) {
    catch_up(finder);
    const bt_uint128 weight = (bt_uint128)bt_decimal_scaled(number, BT_MAX_SCALE);
    const subtotal *all = &finder->all, *group = &finder->since_last_total;
    return finder->summed > 0 && (weight == all->each_once || weight == all->times_quantity ||
                                  weight == group->each_once || weight == group->times_quantity);
}

bool totals_judge(total_finder *finder, const table_row *row, bool is_last, const place *at,
                  bool *is_total) {
    const instance *stated = finder->style->stated;
    const bt_bytes name = row_cell(row, stated->table.name_column);
    bt_bytes label = first_label(stated, row);
    total_label called = label_as_total(label);
    if (called == NO_TOTAL && name.size > 0 && name.data != label.data) {
        label = name;
        called = label_as_total(name);
        if (stated->table.names_guessed) /* they may be suppliers, and one is called Total */
            called = BT_MIN(called, MAYBE_TOTAL);
    }
    const bool stands_out = is_last && label.size == 0 && finder->labelled > 0 &&
                            finder->labelled == instance_size(stated);

    *is_total = called == SURELY_TOTAL;
    if (called == MAYBE_TOTAL || stands_out) {
        amount weight;
        const bt_bytes cell = row_cell(row, stated->limits->weights.source);
        if (!notation_read(finder->style, cell, "weight", at, &weight))
            return false;
        *is_total = adds_up(finder, weight.number);
    }
    if (*is_total) {
        catch_up(finder);
        finder->since_last_total = (subtotal){0};
        return true;
    }
    finder->labelled += label.size > 0;
    return called == NO_TOTAL || !is_last ||
           FAIL_AT(at,
                   "\"%s\" looks like a closing total, but is not the sum of the rows above; "
                   "delete it, or if it is an item, move it up",
                   excerpt_of(label).text);
}
