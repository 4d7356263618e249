/* A subproblem: a range for each free quantity, and the simplex tableau of its linear relaxation.
 *
 * The variables are the goods, the tally and a slack for each weight row, in that order. One
 * *basic* variable belongs to each row but the value row. Every other rests at an end of its range
 * and has a column, which says how much each row falls as it moves one unit off that end:
 *
 *                   levels     column 0   column 1  ...
 *     value row      bound     its cost   its cost          never negative
 *     row 1       basic[1]       ...        ...
 *
 * The floating-point part only steers the search. Ranges and `room` are exact. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_NODE_H
#define BACKTRACK_KNAPSACK_SEVERAL_NODE_H

#include "knapsack/several/model.h"
#include "support/integer.h"

/* Columns are padded with zeros to whole vectors of this many numbers. */
enum { BT_COLUMN_LANES = 4 };

typedef struct bt_variable {
    int64_t low, high;
    uint32_t id;
    int32_t direction; /* with a column: 1 if it rests at `low`, -1 at `high` */
} bt_variable;

/* A change in a good's quantity. A selection is a list of these. */
typedef struct bt_move {
    size_t good;
    int64_t amount;
} bt_move;

typedef struct bt_node {
    const bt_model *model;
    size_t height; /* of a padded column */
    size_t column_count;
    int64_t base; /* levels[BT_VALUE_ROW] is measured from this, to keep its digits */

    double *levels;         /* owns the next three */
    double *tableau;        /* column after column */
    int64_t *room;          /* with the fixed goods taken, and every variable at 0 */
    bt_variable *variables; /* by row from 1, then by column: a variable's *place* */
    size_t column_capacity;
} bt_node;

/* Makes room for this many columns, and forgets the contents. Start from {0}. */
bool bt_node_reserve(bt_node *node, const bt_model *model, size_t columns);

/* What a node with this many columns takes. */
size_t bt_node_bytes(const bt_model *model, size_t columns);

/* Leaves the node as {0}. */
void bt_node_free(bt_node *node);

/* Reuses the memory of `node` if it can. False means no memory. */
bool bt_node_copy(bt_node *node, const bt_node *from);

/* Leaves no columns, and the whole capacity to the tally and the slacks, which are basic. */
void bt_node_clear(bt_node *node);

/* Appends a column for a good, with its whole stock as its range, at the end that keeps its cost
 * from being negative. `slack_places` has, by row, the place of its slack or of the tally; it may
 * be NULL if there has been no pivot. */
bt_variable *bt_node_add_good(bt_node *node, size_t good, const size_t *slack_places);

/* Appends a copy of another node's column, and returns its variable. */
bt_variable *bt_node_append(bt_node *node, const bt_node *from, size_t place);

/* Works out the levels afresh from the exact numbers, after any change to ranges or room. */
void bt_node_refresh(bt_node *node, int64_t *scratch_room);

/* Narrows a variable's range, and keeps the levels in step. */
void bt_node_narrow(bt_node *node, size_t place, int64_t low, int64_t high);

/* Takes the column of a fixed good out. The last column gets its place. */
void bt_node_remove(bt_node *node, size_t place);

static inline size_t bt_node_places(const bt_node *node) {
    return node->model->row_count + node->column_count;
}

static inline double *bt_node_column(const bt_node *node, size_t place) {
    return &node->tableau[(place - node->model->row_count) * node->height];
}

/* The end of its range at which a variable with a column rests. */
static inline int64_t bt_variable_rest(const bt_variable *variable) {
    return variable->direction > 0 ? variable->low : variable->high;
}

/* The row whose spare room the tally or a slack takes up, or BT_VALUE_ROW for a good. */
static inline size_t bt_variable_row(const bt_model *model, const bt_variable *variable) {
    return variable->id < model->good_count ? BT_VALUE_ROW
                                            : variable->id - model->good_count + BT_COUNT_ROW;
}

/* Goods and the tally take whole numbers. Slacks do not. */
static inline bool bt_variable_is_whole(const bt_model *model, const bt_variable *variable) {
    return variable->id <= model->good_count;
}

static inline void bt_add_move(bt_buffer *moves, size_t good, int64_t amount) {
    if (amount != 0)
        bt_buffer_append(moves, &(bt_move){.good = good, .amount = amount}, sizeof(bt_move));
}

/* The least value above `best`, as the value row holds it. */
static inline bt_int128 bt_value_above(const bt_model *model, int64_t best) {
    return ((bt_int128)best + 1) * (INT64_C(1) << model->rows[BT_VALUE_ROW].shift);
}

/* The whole number within its range that is nearest to `level`. */
int64_t bt_variable_round(const bt_variable *variable, double level);

#endif
