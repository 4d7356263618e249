/* Choosing and narrowing ranges. Any split is exact, as its sides cover the node between them. */
#include "knapsack/several/split.h"

#include <math.h>

/* Among goods of one size, a best selection takes none of one until it has all that are worth more,
 * or an exchange would improve it. So a split of one of them is a split of their total. */
static void follow_size(bt_node *node, const bt_root *root, const bt_variable *leader) {
    const bt_model *model = node->model;
    if (leader->id >= model->good_count || model->sizes[leader->id] == BT_NO_GOOD)
        return;
    const bool has_some = root->home[leader->id] + leader->low > 0;
    const bool lacks_some = root->home[leader->id] + leader->high < model->stocks[leader->id];
    const int64_t leader_value = -bt_model_column(model, leader->id)[BT_VALUE_ROW];
    for (size_t place = 1; place < bt_node_places(node); place++) {
        const bt_variable *other = &node->variables[place];
        if (other->id >= model->good_count || model->sizes[other->id] != model->sizes[leader->id])
            continue;
        const int64_t value = -bt_model_column(model, other->id)[BT_VALUE_ROW];
        if (has_some && value > leader_value)
            bt_node_narrow(node, place, other->high, other->high);
        if (lacks_some && value < leader_value)
            bt_node_narrow(node, place, other->low, other->low);
    }
}

/* With its flips of 1, 2, ... up to this one, a good goes one short of twice as far. */
static void widen(bt_variable *variable, const bt_variable *whole, int64_t amount) {
    if (amount > 0)
        variable->high = amount + BT_MIN(amount - 1, whole->high - amount);
    else
        variable->low = amount + BT_MAX(amount + 1, whole->low - amount);
}

bool bt_split_step(bt_node *node, const bt_flips *flips, size_t step, bt_simplex *simplex) {
    if (!bt_root_open(flips->root, node, step + 1))
        return false;
    const bt_flip *last = &flips->list[step];
    for (const bt_flip *flip = flips->list; flip <= last; flip++) {
        if (flip->slot == bt_node_places(node))
            bt_node_append(node, &flips->root->node, flip->place);
        widen(&node->variables[flip->slot], bt_flip_variable(flips, flip), flip->amount);
    }
    bt_variable *made = &node->variables[last->slot];
    *(last->amount > 0 ? &made->low : &made->high) = last->amount;
    bt_node_refresh(node, simplex->room);
    follow_size(node, flips->root, made);
    bt_simplex_charge(simplex, 8 + step);
    return bt_simplex_reserve(simplex, node);
}

bt_split bt_split_at_level(const bt_node *node, size_t row) {
    const bt_variable *variable = &node->variables[row];
    const double level = node->levels[row];
    const int64_t below = bt_variable_round(variable, floor(level));
    const int64_t last_low = BT_MIN(below, variable->high - 1);
    return (bt_split){
        .place = row, .last_low = last_low, .high_first = level - (double)last_low > 0.5};
}

bt_split bt_split_in_half(const bt_node *node, size_t place) {
    const bt_variable *variable = &node->variables[place];
    const int64_t middle = variable->low + (variable->high - variable->low) / 2;
    const bool high_first = place < node->model->row_count
                                ? node->levels[place] - (double)middle > 0.5
                                : variable->direction < 0;
    return (bt_split){.place = place, .last_low = middle, .high_first = high_first};
}

bt_split bt_split_anything(const bt_node *node) {
    for (size_t place = 1; place < bt_node_places(node); place++) {
        const bt_variable *variable = &node->variables[place];
        if (variable->id < node->model->good_count && variable->low < variable->high)
            return bt_split_in_half(node, place);
    }
    return (bt_split){0};
}

void bt_split_apply(bt_node *node, const bt_root *root, bt_split split, bt_choice side) {
    const bt_variable *variable = &node->variables[split.place];
    if (split.high_first == (side == 0))
        bt_node_narrow(node, split.place, split.last_low + 1, variable->high);
    else
        bt_node_narrow(node, split.place, variable->low, split.last_low);
    follow_size(node, root, variable);
}
