/* Setting the root up, solving it, and moving its origin to the solution. */
#include "knapsack/several/root.h"

#include "support/memory.h"

#include <math.h>
#include <string.h>

/* A level this close under a whole number is that number, but for rounding. */
static const double NEARLY_WHOLE = 1e-9;

/* With more units than this, a first solution has too few digits after the point. */
static const int64_t MANY_UNITS = INT64_C(1) << 24;

/* The first basis takes everything, whether it fits or not: so no cost is negative. */
static bool start_tableau(bt_root *root) {
    const bt_model *model = &root->model;
    bt_node *node = &root->node;
    bt_node_clear(node);
    for (size_t good = 0; good < model->good_count; good++) {
        bt_node_add_good(node, good, NULL);
        if (!bt_simplex_charge(&root->simplex, 1))
            return false;
    }
    return true;
}

static void move_home(bt_root *root) {
    const bt_model *model = &root->model;
    bt_node *node = &root->node;
    root->price_count = 0;
    for (size_t place = 1; place < bt_node_places(node); place++) {
        bt_variable *variable = &node->variables[place];
        const bool basic = place < model->row_count;
        if (!basic && variable->id >= model->good_count)
            root->price_places[root->price_count++] = place;
        if (!bt_variable_is_whole(model, variable))
            continue;
        const int64_t move =
            basic ? bt_variable_round(variable, floor(node->levels[place] + NEARLY_WHOLE))
                  : bt_variable_rest(variable);
        variable->low -= move;
        variable->high -= move;
        root->home[variable->id] += move;
        bt_model_take(model, variable->id, move, node->room);
    }
}

static bt_proof relax(bt_root *root, int64_t best) {
    bt_node_refresh(&root->node, root->simplex.room);
    bt_simplex_breathe(&root->simplex, &root->node);
    return bt_proof_solve(&root->simplex, &root->node, best);
}

static bool settle(bt_root *root) {
    const int rounds = root->model.stocks[root->model.good_count] > MANY_UNITS ? 2 : 1;
    for (int round = 0; round < rounds && !root->simplex.stopped; round++) {
        root->proof = relax(root, -1);
        if (!root->simplex.stopped)
            move_home(root);
    }
    return !root->simplex.stopped;
}

static void free_solution(bt_root *root) {
    bt_node_free(&root->node);
    bt_simplex_free(&root->simplex);
    free(root->home);
    free(root->price_places);
}

bool bt_root_restart(bt_root *root, bt_worker *worker) {
    const bt_model *model = &root->model;
    free_solution(root);
    root->home = bt_allocate(model->good_count + 1, sizeof *root->home);
    root->price_places = bt_allocate(model->row_count, sizeof *root->price_places);
    if (!bt_simplex_init(&root->simplex, model, root->isa, worker) || !root->home ||
        !root->price_places || !bt_node_reserve(&root->node, model, model->good_count) ||
        !bt_simplex_reserve(&root->simplex, &root->node))
        return bt_out_of_memory(worker);
    return start_tableau(root) && settle(root);
}

bool bt_root_solve(bt_root *root, const bt_knapsack *knapsack, bt_isa isa, bt_worker *worker) {
    root->isa = isa;
    return bt_model_build(&root->model, knapsack, BT_FOR_ONE_BEST, worker) &&
           bt_root_restart(root, worker);
}

void bt_root_free(bt_root *root) {
    free_solution(root);
    bt_model_free(&root->model);
}

size_t bt_root_tally_place(const bt_root *root) {
    size_t place = 1;
    while (root->node.variables[place].id != root->model.good_count)
        place++;
    return place;
}

static void set_tally(bt_root *root, int64_t low, int64_t high) {
    bt_variable *tally = &root->node.variables[bt_root_tally_place(root)];
    tally->low = low;
    tally->high = high;
}

static int64_t bound_with_tally(bt_root *root, int64_t low, int64_t high, int64_t best) {
    set_tally(root, low, high);
    const bt_proof proof = relax(root, best);
    return bt_proof_bound(&proof, &root->model, 0);
}

int64_t bt_root_split_count(bt_root *root, int64_t best, bt_worker *worker) {
    const size_t place = bt_root_tally_place(root);
    const bt_variable tally = root->node.variables[place];
    if (place >= root->model.row_count || tally.high == 0)
        return INT64_MAX;
    root->simplex.worker = worker;
    const int64_t more_units = bound_with_tally(root, tally.low, 0, best);
    const int64_t fewer_units = bound_with_tally(root, 1, tally.high, best);
    if (BT_MAX(more_units, fewer_units) > best) {
        set_tally(root, more_units > best ? tally.low : 1, fewer_units > best ? tally.high : 0);
        settle(root);
    }
    return BT_MAX(more_units, fewer_units);
}

bool bt_root_open(const bt_root *root, bt_node *node, size_t goods) {
    const bt_model *model = &root->model;
    if (!bt_node_reserve(node, model, root->price_count + goods))
        return false;
    for (size_t row = 0; row < model->row_count; row++) {
        bt_variable *variable = &node->variables[row];
        node->room[row] = root->node.room[row];
        *variable = root->node.variables[row];
        if (variable->id < model->good_count)
            variable->low = variable->high = 0;
    }
    for (size_t i = 0; i < root->price_count; i++)
        bt_node_append(node, &root->node, root->price_places[i]);
    return true;
}

bool bt_root_fits(const bt_root *root, const int64_t *room) {
    const bt_model *model = &root->model;
    bool fits =
        room[BT_COUNT_ROW] >= -(root->home[model->good_count] << model->rows[BT_COUNT_ROW].shift);
    for (size_t row = BT_FIRST_WEIGHT_ROW; row < model->row_count; row++)
        fits &= room[row] >= 0;
    return fits;
}
