/* A knapsack as a matrix of whole numbers, with a column for each *good* and a row for each total.
 *
 *                  good 0   good 1  ...  tally
 *     value row     -v0      -v1           0
 *     count row      1        1            1     =  the most units that may be taken
 *     weight rows    w0       w1           0    <=  capacity
 *
 * A good is an item worth taking, or several equal ones. The *tally* takes up the count row's spare
 * room, so that a search can branch on the number of units as on any quantity.
 *
 * Each row is divided by its common factor, then shifted left until its total nears 2^62. So 64-bit
 * multipliers are equally fine for all rows, and no selection's total overflows. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_MODEL_H
#define BACKTRACK_KNAPSACK_SEVERAL_MODEL_H

#include "backtrack/knapsack.h"
#include "search/allocation.h"

enum { BT_VALUE_ROW, BT_COUNT_ROW, BT_FIRST_WEIGHT_ROW };
#define BT_NO_GOOD UINT32_MAX

typedef struct bt_model_row {
    int64_t capacity; /* divided and shifted, as the entries are */
    int shift;
    double scale; /* the power of two that brings the greatest entry between 1 and 2 */
} bt_model_row;

/* What became of one of the knapsack's limits. */
typedef struct bt_model_limit {
    size_t row; /* BT_VALUE_ROW if everything fits under it */
    int64_t divisor;
    int64_t capacity; /* divided */
} bt_model_limit;

typedef struct bt_model {
    const bt_knapsack *knapsack;
    size_t good_count; /* also the tally's number */
    size_t row_count;
    size_t first_cut;   /* the rows from here on follow from the others: see cuts.h */
    size_t limit_count; /* the knapsack's, and `max_items` */
    int64_t *entries;   /* entries[good * row_count + row] */
    int64_t *stocks;
    bt_model_row *rows;
    bt_model_limit *limits;
    uint32_t *good_of;     /* by item */
    uint32_t *sizes;       /* by good: the first with its weights; BT_NO_GOOD if it is alone */
    int64_t value_divisor; /* values are counted in these, everywhere but at the engine */
    int64_t total_value;
} bt_model;

typedef enum bt_model_use {
    BT_FOR_ONE_BEST,   /* equal items make one good, and limits that cannot bind are dropped */
    BT_FOR_EVERY_ITEM, /* a good is one item */
} bt_model_use;

/* False means stopped or failed. Free the model either way. */
bool bt_model_build(bt_model *model, const bt_knapsack *knapsack, bt_model_use use,
                    bt_worker *worker);
void bt_model_free(bt_model *model);

/* Replaces the cuts. Each is a small number for each good, and a capacity. False means no memory.
 */
bool bt_model_set_cuts(bt_model *model, const int64_t *cuts, size_t count);

/* Replaces `picks` with the items that make up these quantities of the goods, and uses those up. */
void bt_model_picks(const bt_model *model, int64_t *quantities, bt_buffer *picks);

/* A hash of everything that the answer depends on. */
uint64_t bt_model_fingerprint(const bt_knapsack *knapsack);

static inline const int64_t *bt_model_column(const bt_model *model, size_t good) {
    return &model->entries[good * model->row_count];
}

/* Takes `quantity` of a good, or puts some back. `room` has the value so far in the value row, and
 * what is left of the capacity in each other row. */
static inline void bt_model_take(const bt_model *model, size_t good, int64_t quantity,
                                 int64_t *room) {
    const int64_t *column = bt_model_column(model, good);
    const size_t rows = model->row_count;
    for (size_t row = 0; row < rows; row++)
        room[row] -= quantity * column[row];
}

static inline int64_t bt_model_value(const bt_model *model, const int64_t *room) {
    return room[BT_VALUE_ROW] >> model->rows[BT_VALUE_ROW].shift;
}

#endif
