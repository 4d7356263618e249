/* The linear relaxation of the whole problem, which every subproblem starts from.
 *
 * Its solution, rounded down, is *home*. Quantities are measured from there, so a good's range
 * holds 0, and floating point keeps its digits for the small distances that matter. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_ROOT_H
#define BACKTRACK_KNAPSACK_SEVERAL_ROOT_H

#include "knapsack/several/proof.h"

typedef struct bt_root {
    bt_model model;
    bt_isa isa;
    bt_node node;
    bt_simplex simplex; /* with the multipliers and gains of `proof` */
    bt_proof proof;
    int64_t *home;        /* by good, and the tally's */
    size_t *price_places; /* the columns of slacks and of the tally, which hold the rows' prices */
    size_t price_count;
} bt_root;

/* Start from {0}. False means stopped or failed. Free the root either way. */
bool bt_root_solve(bt_root *root, const bt_knapsack *knapsack, bt_isa isa, bt_worker *worker);
void bt_root_free(bt_root *root);

/* Solves it afresh, after a change to the model. */
bool bt_root_restart(bt_root *root, bt_worker *worker);

/* The relaxation may take 7.5 units. This solves it for at most 7 and for at least 8, and returns
 * the higher ceiling, as a value. If one side cannot beat `best`, the root becomes the other.
 * Either way its columns and home may change. */
int64_t bt_root_split_count(bt_root *root, int64_t best, bt_worker *worker);

/* The tally's place among the root's variables. */
size_t bt_root_tally_place(const bt_root *root);

/* Starts `node` with the root's basis and every good fixed at home, and room to append `goods`. */
bool bt_root_open(const bt_root *root, bt_node *node, size_t goods);

/* Whether a selection that leaves this room, with the tally at home, is within every limit. */
bool bt_root_fits(const bt_root *root, const int64_t *room);

#endif
