/* The relaxation as a bound for someone else's search.
 *
 * One node lives from call to call. Goods that have run out lose their columns, goods that are back
 * get new ones, and a few pivots then solve it again. Quantities are measured from none. */
#include "knapsack/several/several.h"

#include "knapsack/several/proof.h"
#include "support/memory.h"

#include <string.h>

/* Rounding errors pile up in the tableau, so it is started afresh now and then. */
enum { CALLS_BETWEEN_RESTARTS = 256 };

struct bt_several_bound {
    bt_model model;
    bt_node node;
    bt_simplex simplex;
    size_t *slack_places; /* by row */
    int64_t *wanted;      /* by good: its stock in this call, until the node has it */
    uint64_t calls;
};

bt_several_bound *bt_several_bound_new(const bt_knapsack *knapsack, bt_worker *worker) {
    bt_several_bound *bound = bt_allocate(1, sizeof *bound);
    if (!bound) {
        bt_out_of_memory(worker);
        return NULL;
    }
    const bt_model *model = &bound->model;
    if (bt_model_build(&bound->model, knapsack, BT_FOR_EVERY_ITEM, worker)) {
        bound->slack_places = bt_allocate(model->row_count, sizeof *bound->slack_places);
        bound->wanted = bt_allocate_table(model->good_count, sizeof *bound->wanted);
        if (bound->slack_places && bound->wanted &&
            bt_simplex_init(&bound->simplex, model, BT_ISA_PORTABLE, worker) &&
            bt_node_reserve(&bound->node, model, model->good_count + model->row_count) &&
            bt_simplex_reserve(&bound->simplex, &bound->node))
            return bound;
        bt_out_of_memory(worker);
    }
    bt_several_bound_free(bound);
    return NULL;
}

void bt_several_bound_free(bt_several_bound *bound) {
    if (!bound)
        return;
    bt_model_free(&bound->model);
    bt_node_free(&bound->node);
    bt_simplex_free(&bound->simplex);
    free(bound->slack_places);
    free(bound->wanted);
    free(bound);
}

/* Gives the node the `wanted` stocks. */
static void restock(bt_several_bound *bound) {
    const bt_model *model = &bound->model;
    bt_node *node = &bound->node;
    if (bound->calls++ % CALLS_BETWEEN_RESTARTS == 0)
        bt_node_clear(node);
    for (size_t place = bt_node_places(node); --place > 0;) {
        bt_variable *variable = &node->variables[place];
        if (variable->id >= model->good_count)
            continue;
        variable->high = bound->wanted[variable->id];
        bound->wanted[variable->id] = 0;
        if (variable->high == 0 && place >= model->row_count)
            bt_node_remove(node, place);
    }
    for (size_t place = 1; place < bt_node_places(node); place++)
        bound->slack_places[bt_variable_row(model, &node->variables[place])] = place;
    bound->slack_places[BT_VALUE_ROW] = BT_VALUE_ROW;
    for (size_t good = 0; good < model->good_count; good++)
        if (bound->wanted[good] > 0)
            bt_node_add_good(node, good, bound->slack_places)->high = bound->wanted[good];
}

static void set_room(const bt_model *model, const int64_t *by_limit, int64_t *by_row) {
    for (size_t row = 0; row < model->row_count; row++)
        by_row[row] = model->rows[row].capacity;
    for (size_t i = 0; by_limit && i < model->limit_count; i++) {
        const bt_model_limit *limit = &model->limits[i];
        const int shift = model->rows[limit->row].shift;
        const int64_t room = limit->divisor > 1 ? by_limit[i] / limit->divisor : by_limit[i];
        if (room < by_row[limit->row] >> shift)
            by_row[limit->row] = room << shift;
    }
}

/* With no `room`, it is the capacities. */
static bt_proof relax(bt_several_bound *bound, const int64_t *room, int64_t best) {
    bound->simplex.stopped = false; /* the thread may have moved on to other work */
    restock(bound);
    set_room(&bound->model, room, bound->node.room);
    bt_node_refresh(&bound->node, bound->simplex.room);
    return bt_proof_solve(&bound->simplex, &bound->node, best);
}

void bt_several_prices(bt_several_bound *bound, double *prices) {
    const bt_model *model = &bound->model;
    memcpy(bound->wanted, model->stocks, model->good_count * sizeof *bound->wanted);
    const bt_proof proof = relax(bound, NULL, -1);
    const double per_value = (double)(proof.value_multiplier * bt_value_above(model, 0));
    int64_t *multipliers = bound->simplex.multipliers;
    for (size_t i = 0; i < model->limit_count; i++) {
        const bt_model_limit *limit = &model->limits[i];
        const bt_model_row *row = &model->rows[limit->row];
        prices[i] = 0;
        if (limit->capacity > row->capacity >> row->shift || multipliers[limit->row] <= 0)
            continue;
        const double per_unit =
            (double)multipliers[limit->row] * (double)(INT64_C(1) << row->shift);
        prices[i] = per_unit / per_value * (double)model->value_divisor / (double)limit->divisor;
        multipliers[limit->row] = 0; /* of two equal limits on the count, one has the price */
    }
}

bool bt_several_hopeless(bt_several_bound *bound, const int64_t *stocks, const int64_t *room,
                         int64_t needed) {
    const bt_model *model = &bound->model;
    if (needed <= 0)
        return false;
    const int64_t best = (needed - 1) / model->value_divisor;
    if (best >= model->total_value)
        return true;
    for (size_t item = 0; item < model->knapsack->item_count; item++) {
        const uint32_t good = model->good_of[item];
        if (good != BT_NO_GOOD)
            bound->wanted[good] = BT_MIN(stocks[item], model->stocks[good]);
    }
    const bt_proof proof = relax(bound, room, best);
    return bt_proof_budget(&proof, model, best) < 0;
}
