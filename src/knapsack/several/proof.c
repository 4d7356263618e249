/* Rounding multipliers, and working out their ceiling in 128 bits. */
#include "knapsack/several/proof.h"

#include <math.h>
#include <string.h>

/* A ceiling above every value. */
static const bt_proof NO_PROOF = {.ceiling = (bt_int128)1 << 125, .value_multiplier = 1};

/* A row adds less than 2^65 times its multiplier to any sum here, so this many bits cannot
 * overflow. */
static int widest_multiplier(const bt_model *model) {
    return __builtin_clzll(model->row_count) - 3;
}

/* The greatest power of two that is at most `number`, which is positive. */
static double leading_power(double number) {
    const uint64_t exponent_mask = UINT64_C(0x7ff) << 52;
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    bits &= exponent_mask;
    memcpy(&number, &bits, sizeof bits);
    return number;
}

static void round_multipliers(bt_simplex *simplex, const bt_model *model, const double *prices) {
    const size_t rows = model->row_count;
    double greatest = 0;
    for (size_t row = 0; row < rows; row++) {
        const double size = fabs(prices[row]) * model->rows[row].scale;
        greatest = BT_MAX(size, greatest);
    }
    const double top = (double)(INT64_C(1) << widest_multiplier(model));
    const double factor = top / 2 / leading_power(greatest);
    for (size_t row = 0; row < rows; row++) {
        const double scaled = prices[row] * model->rows[row].scale * factor;
        const double least = row == BT_COUNT_ROW ? -top : 0;
        const double sound = scaled >= least && scaled <= top ? scaled : 0; /* NaN too is 0 */
        simplex->multipliers[row] = (int64_t)(sound + copysign(0.5, sound));
    }
    simplex->multipliers[BT_VALUE_ROW] = BT_MAX(simplex->multipliers[BT_VALUE_ROW], 1);
}

/* A row's price is the cost in its slack's column. */
static void read_multipliers(bt_simplex *simplex, const bt_node *node, bt_dual_step proposal) {
    const bt_model *model = node->model;
    double *prices = memset(simplex->column, 0, node->height * sizeof *prices);
    const size_t places = bt_node_places(node);
    const double *column = node->tableau;
    for (size_t place = model->row_count; place < places; place++, column += node->height) {
        const bt_variable *variable = &node->variables[place];
        prices[bt_variable_row(model, variable)] =
            (column[BT_VALUE_ROW] + proposal.length * column[proposal.row]) * variable->direction;
    }
    if (proposal.row != BT_VALUE_ROW)
        prices[bt_variable_row(model, &node->variables[proposal.row])] = proposal.length;
    prices[BT_VALUE_ROW] = 1;
    round_multipliers(simplex, model, prices);
}

/* Many rows have no price, and add nothing to any sum. Returns how many have one. */
static size_t list_priced_rows(bt_simplex *simplex, size_t rows) {
    size_t count = 0;
    for (size_t row = 0; row < rows; row++) {
        simplex->priced[count] =
            (bt_priced_row){.row = row, .multiplier = simplex->multipliers[row]};
        count += simplex->multipliers[row] != 0;
    }
    return count;
}

static bt_int128 price_of(const bt_priced_row *priced, size_t count, const int64_t *column) {
    bt_int128 sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (bt_int128)priced[i].multiplier * column[priced[i].row];
    return sum;
}

static bt_proof check(bt_simplex *simplex, const bt_node *node) {
    const bt_model *model = node->model;
    const bt_priced_row *priced = simplex->priced;
    const size_t count = list_priced_rows(simplex, model->row_count);
    const size_t places = bt_node_places(node);
    bt_int128 ceiling = price_of(priced, count, node->room);
    for (size_t place = 1; place < places; place++) {
        const bt_variable *variable = &node->variables[place];
        if (!bt_variable_is_whole(model, variable))
            continue;
        const bt_int128 gain = -price_of(priced, count, bt_model_column(model, variable->id));
        simplex->gains[place] = gain;
        const int64_t span = (variable->high - variable->low) & -(int64_t)(gain >= 0);
        ceiling += gain * (variable->low + span);
    }
    bt_simplex_charge(simplex, 4 + places * (count + 4) / 32);
    return (bt_proof){.ceiling = ceiling, .value_multiplier = simplex->multipliers[BT_VALUE_ROW]};
}

static bool solve_and_check(bt_simplex *simplex, bt_node *node, double cutoff, bt_proof *proof) {
    bt_dual_step proposal;
    const bool cut_short = simplex->calls->solve(simplex, node, cutoff, &proposal);
    if (!simplex->stopped)
        read_multipliers(simplex, node, proposal);
    if (simplex->stopped || !bt_simplex_breathe(simplex, node)) {
        *proof = NO_PROOF;
        return false;
    }
    *proof = check(simplex, node);
    return cut_short;
}

bt_proof bt_proof_solve(bt_simplex *simplex, bt_node *node, int64_t best) {
    bt_proof proof;
    if (solve_and_check(simplex, node, bt_simplex_cutoff(node, best), &proof) &&
        bt_proof_budget(&proof, node->model, best) >= 0)
        solve_and_check(simplex, node, -INFINITY, &proof); /* rounding had misled it */
    return proof;
}

void bt_proof_narrow(const bt_simplex *simplex, bt_node *node, bt_int128 budget, bt_buffer *moves) {
    const bt_model *model = node->model;
    for (size_t place = bt_node_places(node); place-- > model->row_count;) {
        bt_variable *variable = &node->variables[place];
        if (!bt_variable_is_whole(model, variable))
            continue;
        const bt_int128 gain = simplex->gains[place];
        const bt_int128 cost = variable->direction > 0 ? -gain : gain;
        if (cost * (variable->high - variable->low) > budget) {
            const int64_t reach = cost > budget ? 0 : (int64_t)(budget / cost);
            const int64_t rest = bt_variable_rest(variable);
            variable->low = variable->direction > 0 ? rest : rest - reach;
            variable->high = variable->low + reach;
        }
        if (variable->low == variable->high && variable->id < model->good_count) {
            bt_add_move(moves, variable->id, variable->low);
            bt_node_remove(node, place);
        }
    }
}

int64_t bt_proof_bound(const bt_proof *proof, const bt_model *model, bt_int128 loss) {
    if (proof->ceiling < loss)
        return -1;
    const bt_int128 bound =
        (proof->ceiling - loss) / proof->value_multiplier >> model->rows[BT_VALUE_ROW].shift;
    return (int64_t)BT_MIN(bound, INT64_MAX);
}
