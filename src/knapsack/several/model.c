/* The rows of a model: dividing and scaling each total, and adding cuts. goods.c has the columns.
 */
#include "knapsack/several/model.h"

#include "knapsack/rows.h"
#include "knapsack/several/goods.h"
#include "support/bits.h"
#include "support/integer.h"
#include "support/memory.h"

#include <math.h>
#include <string.h>

static const char TOO_LARGE[] = "a column's total, with as many of each item as fit, reaches 2^63; "
                                "use smaller numbers or stocks";

/* A column of the knapsack, over the goods. */
typedef struct survey {
    const int64_t *numbers; /* by item; NULL for ones */
    int64_t divisor;
    int64_t total, greatest; /* after dividing */
} survey;

static bool take_survey(const bt_model *model, const uint32_t *item_of, const int64_t *numbers,
                        survey *found, bt_worker *worker) {
    uint64_t divisor = 0;
    int64_t total = 0;
    int64_t greatest = 0;
    for (size_t good = 0; good < model->good_count; good++) {
        const int64_t number = numbers ? numbers[item_of[good]] : 1;
        int64_t all_units;
        if (__builtin_mul_overflow(number, model->stocks[good], &all_units) ||
            __builtin_add_overflow(total, all_units, &total)) {
            bt_fail(worker, TOO_LARGE);
            return false;
        }
        greatest = BT_MAX(greatest, number);
        if (divisor != 1)
            divisor = bt_gcd((uint64_t)number, divisor);
    }
    *found = (survey){.numbers = numbers, .divisor = (int64_t)BT_MAX(divisor, 1)};
    found->total = total / found->divisor;
    found->greatest = greatest / found->divisor;
    return bt_continue(worker, model->good_count / 8);
}

static void place_row(bt_model *model, size_t row, const survey *column, int64_t capacity) {
    const int shift = BT_MAX(61 - bt_top_bit((uint64_t)column->total | 1), 0);
    const int top_bit = bt_top_bit((uint64_t)column->greatest | 1);
    model->rows[row] = (bt_model_row){
        .capacity = BT_MIN(capacity, column->total) << shift,
        .shift = shift,
        .scale = ldexp(1, -shift - top_bit),
    };
}

/* A limit under which all goods weigh the same is a limit on their number. */
static void place_limit(bt_model *model, size_t limit, const survey *column, bt_model_use use,
                        survey *columns) {
    const int64_t capacity = bt_row_capacity(model->knapsack, limit) / column->divisor;
    size_t row = BT_VALUE_ROW;
    if (capacity >= column->total && use == BT_FOR_ONE_BEST) {
        /* everything fits */
    } else if (column->greatest == 1 && column->total == columns[BT_COUNT_ROW].total) {
        row = BT_COUNT_ROW;
        const int64_t before = model->rows[row].capacity >> model->rows[row].shift;
        place_row(model, row, column, BT_MIN(capacity, before));
    } else {
        row = model->row_count++;
        columns[row] = *column;
        place_row(model, row, column, capacity);
    }
    model->limits[limit] =
        (bt_model_limit){.row = row, .divisor = column->divisor, .capacity = capacity};
}

static bool find_rows(bt_model *model, bt_model_use use, const uint32_t *item_of, survey *columns,
                      bt_worker *worker) {
    const bt_knapsack *knapsack = model->knapsack;
    const int64_t *values = knapsack->values ? knapsack->values : knapsack->weights;
    if (!take_survey(model, item_of, values, &columns[BT_VALUE_ROW], worker) ||
        !take_survey(model, item_of, NULL, &columns[BT_COUNT_ROW], worker))
        return false;
    place_row(model, BT_VALUE_ROW, &columns[BT_VALUE_ROW], 0);
    place_row(model, BT_COUNT_ROW, &columns[BT_COUNT_ROW], INT64_MAX);
    model->value_divisor = columns[BT_VALUE_ROW].divisor;
    model->total_value = columns[BT_VALUE_ROW].total;
    model->row_count = BT_FIRST_WEIGHT_ROW;

    for (size_t limit = 0; limit < model->limit_count; limit++) {
        survey column = columns[BT_COUNT_ROW];
        if (limit < knapsack->limit_count &&
            !take_survey(model, item_of, knapsack->weights + limit * knapsack->item_count, &column,
                         worker))
            return false;
        place_limit(model, limit, &column, use, columns);
    }
    model->first_cut = model->row_count;
    return true;
}

static bool fill_entries(bt_model *model, const uint32_t *item_of, const survey *columns,
                         bt_worker *worker) {
    const size_t rows = model->row_count;
    int64_t *entries = bt_allocate_table(model->good_count + 1, rows * sizeof *entries);
    model->entries = entries;
    if (!entries)
        return bt_out_of_memory(worker);
    for (size_t good = 0; good < model->good_count; good++, entries += rows) {
        for (size_t row = 0; row < rows; row++) {
            const survey *column = &columns[row];
            const int64_t number = column->numbers ? column->numbers[item_of[good]] : 1;
            entries[row] = (column->divisor > 1 ? number / column->divisor : number) *
                           (INT64_C(1) << model->rows[row].shift);
        }
        entries[BT_VALUE_ROW] = -entries[BT_VALUE_ROW];
        if (!bt_continue(worker, 1))
            return false;
    }
    const bt_model_row *count = &model->rows[BT_COUNT_ROW];
    memset(entries, 0, rows * sizeof *entries);
    entries[BT_COUNT_ROW] = INT64_C(1) << count->shift;
    model->stocks[model->good_count] = count->capacity >> count->shift;
    return true;
}

bool bt_model_build(bt_model *model, const bt_knapsack *knapsack, bt_model_use use,
                    bt_worker *worker) {
    const size_t limit_count = bt_row_count(knapsack);
    *model = (bt_model){
        .knapsack = knapsack,
        .limit_count = limit_count,
        .stocks = bt_allocate_table(knapsack->item_count + 1, sizeof *model->stocks),
        .rows = bt_allocate(BT_FIRST_WEIGHT_ROW + limit_count, sizeof *model->rows),
        .limits = bt_allocate(limit_count, sizeof *model->limits),
        .good_of = bt_allocate_table(knapsack->item_count + 1, sizeof *model->good_of),
    };
    uint32_t *item_of = bt_allocate_table(knapsack->item_count + 1, sizeof *item_of);
    survey *columns = bt_allocate(BT_FIRST_WEIGHT_ROW + limit_count, sizeof *columns);
    const bool built =
        model->stocks && model->rows && model->limits && model->good_of && item_of && columns
            ? bt_find_goods(model, use, item_of, worker) &&
                  find_rows(model, use, item_of, columns, worker) &&
                  fill_entries(model, item_of, columns, worker)
            : bt_out_of_memory(worker);
    free(item_of);
    free(columns);
    return built;
}

void bt_model_free(bt_model *model) {
    free(model->entries);
    free(model->stocks);
    free(model->rows);
    free(model->limits);
    free(model->good_of);
    free(model->sizes);
}

static void fill_cut(bt_model *model, size_t row, const int64_t *cut) {
    survey column = {0};
    for (size_t good = 0; good < model->good_count; good++) {
        column.total += cut[good] * model->stocks[good];
        column.greatest = BT_MAX(column.greatest, cut[good]);
    }
    place_row(model, row, &column, cut[model->good_count]);
    for (size_t good = 0; good < model->good_count; good++)
        model->entries[good * model->row_count + row] = cut[good] << model->rows[row].shift;
}

bool bt_model_set_cuts(bt_model *model, const int64_t *cuts, size_t count) {
    const bt_model old = *model;
    const size_t row_count = model->first_cut + count;
    bt_model_row *rows = bt_allocate(row_count, sizeof *rows);
    int64_t *entries = bt_allocate(model->good_count + 1, row_count * sizeof *entries);
    if (!rows || !entries) {
        free(rows);
        free(entries);
        return false;
    }
    model->rows = memcpy(rows, old.rows, model->first_cut * sizeof *rows);
    model->entries = entries;
    model->row_count = row_count;
    for (size_t good = 0; good <= model->good_count; good++)
        memcpy(&entries[good * row_count], bt_model_column(&old, good),
               model->first_cut * sizeof *entries);
    for (size_t i = 0; i < count; i++)
        fill_cut(model, model->first_cut + i, &cuts[i * (model->good_count + 1)]);
    free(old.rows);
    free(old.entries);
    return true;
}
