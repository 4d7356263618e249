/* The floating-point side of the search: it proposes, and proves nothing. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_SIMPLEX_H
#define BACKTRACK_KNAPSACK_SEVERAL_SIMPLEX_H

#include "knapsack/several/node.h"
#include "support/isa.h"

/* A column's cost reaches zero after a dual step of `length`, and moving its variable to the other
 * end then makes up `relief` of the row's excess. */
typedef struct bt_breakpoint {
    double length, relief;
    size_t place;
} bt_breakpoint;

/* The multipliers that the tableau would hold after a dual step of `length` along `row`. */
typedef struct bt_dual_step {
    size_t row;
    double length; /* signed; 0 for the tableau's own multipliers */
} bt_dual_step;

typedef struct bt_priced_row {
    size_t row;
    int64_t multiplier;
} bt_priced_row;

typedef struct bt_simplex bt_simplex;

typedef struct bt_simplex_calls {
    /* Pivots until the relaxation is solved or pivoting stalls, and returns false. Returns true,
     * with the step that seems to show it, as soon as the value level must fall below `cutoff`. */
    bool (*solve)(bt_simplex *simplex, bt_node *node, double cutoff, bt_dual_step *proposal);

    /* The row of the fractional variable that is best to branch on, or BT_VALUE_ROW for none. */
    size_t (*branch_row)(bt_simplex *simplex, const bt_node *node, double cutoff);
} bt_simplex_calls;

BT_ISA_DECLARE(const bt_simplex_calls, bt_simplex);

/* One thread's room to work. */
struct bt_simplex {
    const bt_simplex_calls *calls;
    bt_worker *worker;
    uint64_t work; /* done so far */
    bool stopped;

    bt_breakpoint *breakpoints; /* one for each column, and a spare */
    size_t breakpoint_capacity;
    double *column;        /* two padded columns */
    int64_t *multipliers;  /* by row */
    bt_priced_row *priced; /* those of them that are not 0 */
    int64_t *room;         /* by row */
    bt_int128 *gains;      /* by place */
    size_t gain_capacity;
};

/* False means no memory. Free the simplex either way. */
bool bt_simplex_init(bt_simplex *simplex, const bt_model *model, bt_isa isa, bt_worker *worker);

/* Makes room to solve this node. False means no memory. */
bool bt_simplex_reserve(bt_simplex *simplex, const bt_node *node);
void bt_simplex_free(bt_simplex *simplex);

/* Charges work, and says whether to go on. */
static inline bool bt_simplex_charge(bt_simplex *simplex, uint64_t work) {
    simplex->work += work;
    simplex->stopped |= !bt_continue(simplex->worker, work);
    return !simplex->stopped;
}

/* Between two passes over a node's columns. With millions of them, each pass is worth a poll. */
static inline bool bt_simplex_breathe(bt_simplex *simplex, const bt_node *node) {
    enum { MANY_COLUMNS = 1 << 16 };
    return node->column_count < MANY_COLUMNS || bt_simplex_charge(simplex, MANY_COLUMNS);
}

/* The value level that a selection must reach to be worth more than `best`. */
static inline double bt_simplex_cutoff(const bt_node *node, int64_t best) {
    const bt_model_row *values = &node->model->rows[BT_VALUE_ROW];
    const double unit = (double)(INT64_C(1) << values->shift) * values->scale;
    const double margin = 1e-4; /* so that a bound which just reaches it is not taken for less */
    return ((double)(best - (node->base >> values->shift)) + 1 - margin) * unit;
}

#endif
