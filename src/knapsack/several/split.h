/* The ranges of a node: those that a step starts with, and how a branch cuts them in two. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_SPLIT_H
#define BACKTRACK_KNAPSACK_SEVERAL_SPLIT_H

#include "knapsack/several/flips.h"

/* One side has the variable at `place` at most `last_low`, and the other has it higher. */
typedef struct bt_split {
    size_t place; /* 0 for no split */
    int64_t last_low;
    bool high_first;
} bt_split;

/* Makes `node` the subproblem of a step. False means no memory. */
bool bt_split_step(bt_node *node, const bt_flips *flips, size_t step, bt_simplex *simplex);

/* Splits a basic variable that is not fixed, at its level. */
bt_split bt_split_at_level(const bt_node *node, size_t row);

/* Splits any variable that is not fixed in the middle of its range. */
bt_split bt_split_in_half(const bt_node *node, size_t place);

/* For when the relaxation has no fraction to offer, as only rounding leaves a node open. */
bt_split bt_split_anything(const bt_node *node);

/* Narrows the node to its first side, 0, or to its second. */
void bt_split_apply(bt_node *node, const bt_root *root, bt_split split, bt_choice side);

#endif
