/* The memory that the simplex method and the proofs work in. */
#include "knapsack/several/simplex.h"

#include "support/memory.h"

bool bt_simplex_init(bt_simplex *simplex, const bt_model *model, bt_isa isa, bt_worker *worker) {
    *simplex = (bt_simplex){
        .calls = BT_ISA_SELECT(bt_isa_available(isa), &bt_simplex),
        .worker = worker,
        .column = bt_allocate_table(2 * (model->row_count + BT_COLUMN_LANES), sizeof(double)),
        .multipliers = bt_allocate(model->row_count, sizeof(int64_t)),
        .priced = bt_allocate(model->row_count, sizeof(bt_priced_row)),
        .room = bt_allocate(model->row_count, sizeof(int64_t)),
    };
    return simplex->column && simplex->multipliers && simplex->priced && simplex->room;
}

bool bt_simplex_reserve(bt_simplex *simplex, const bt_node *node) {
    return BT_RESERVE(simplex->breakpoints, simplex->breakpoint_capacity,
                      node->column_capacity + 1) &&
           BT_RESERVE(simplex->gains, simplex->gain_capacity,
                      node->model->row_count + node->column_capacity);
}

void bt_simplex_free(bt_simplex *simplex) {
    free(simplex->breakpoints);
    free(simplex->column);
    free(simplex->multipliers);
    free(simplex->priced);
    free(simplex->room);
    free(simplex->gains);
}
