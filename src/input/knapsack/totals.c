/* A row that is called Total is one, whatever it holds. A row such as "Total Acme", or a last row
 * that alone has no label, is one if its weight is the sum of those above it. A row that could be
 * either is an error. */
#include "input/knapsack/totals.h"

#include "input/knapsack/words.h"

#include <stdlib.h>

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

/* How much the row is called a total, and by which text. */
static total_label find_label(const instance *stated, const table_row *row, bt_bytes *label) {
    const bt_bytes name = row_cell(row, stated->table.name_column);
    *label = first_label(stated, row);
    const total_label first = label_as_total(*label);
    if (first != NO_TOTAL || name.size == 0 || name.data == label->data)
        return first;
    *label = name;
    const total_label named = label_as_total(name);
    /* Guessed names may be suppliers, and one of those is called Total. */
    return stated->table.names_guessed ? BT_MIN(named, MAYBE_TOTAL) : named;
}

/* 1, 2, 3 and 500, 1500, 2000 add up by chance. A sum of four telling digits hardly does. */
static bool is_beyond_chance(bt_decimal sum, size_t items) {
    enum { FEWEST_ITEMS = 3, LEAST_DIGITS = 1000 };
    while (sum.digits != 0 && sum.digits % 10 == 0)
        sum.digits /= 10;
    return items >= FEWEST_ITEMS && llabs(sum.digits) >= LEAST_DIGITS;
}

static bool judge_last(const total_finder *finder, bt_bytes label, bt_decimal weight,
                       const place *at, bool *is_total) {
    const size_t items = finder->summed;
    const bool lacks_label = label.size == 0 && finder->labelled > 0;
    *is_total = lacks_label && finder->labelled == items && items > 1;
    return *is_total || (!lacks_label && !is_beyond_chance(weight, items)) ||
           FAIL_AT(at, "the last row is the sum of those above; if it is a total, delete it or "
                       "call it Total, and if it is an item, move it up");
}

bool totals_judge(total_finder *finder, const table_row *row, bool is_last, const place *at,
                  bool *is_total) {
    const instance *stated = finder->style->stated;
    bt_bytes label;
    const total_label called = find_label(stated, row, &label);
    if (labels_statistic(label))
        return FAIL_AT(at,
                       "\"%s\" looks like a summary of other rows; delete it, or if it is an "
                       "item, rename it",
                       excerpt_of(label).text);
    *is_total = called == SURELY_TOTAL;
    if (!*is_total && (called == MAYBE_TOTAL || is_last)) {
        amount weight;
        const bt_bytes cell = row_cell(row, stated->limits->weights.source);
        if (!notation_read(finder->style, cell, "weight", at, &weight))
            return false;
        *is_total = adds_up(finder, weight.number);
        if (*is_total && called == NO_TOTAL)
            return judge_last(finder, label, weight.number, at, is_total);
        if (*is_total)
            finder->lone_line = finder->inferred++ == 0 && !is_last ? at->line : 0;
    }
    if (*is_total) {
        catch_up(finder);
        finder->since_last_total = (subtotal){0};
        const bool could_close = called == SURELY_TOTAL && !labels_subtotal(label);
        finder->closing_line = could_close && finder->summed > 1 ? at->line : 0;
        finder->closed_items = finder->summed;
        return true;
    }
    finder->labelled += label.size > 0;
    return called == NO_TOTAL || !is_last ||
           FAIL_AT(at,
                   "\"%s\" looks like a closing total, but is not the sum of the rows above; "
                   "delete it, or if it is an item, move it up",
                   excerpt_of(label).text);
}

bool totals_confirm(const total_finder *finder, place at) {
    at.line = finder->closing_line;
    if (at.line > 0 && instance_size(finder->style->stated) > finder->closed_items)
        return FAIL_AT(&at, "rows follow this total; if they are items, call it Subtotal, and if "
                            "not, delete them");
    at.line = finder->lone_line;
    return at.line == 0 ||
           FAIL_AT(&at, "this row is the sum of those above; if it is a total, call it Subtotal, "
                        "and if it is an item, move it up");
}
