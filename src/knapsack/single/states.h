/* Lists of undominated states: the dynamic programme under the core, the pairs and the beam. */
#ifndef BACKTRACK_KNAPSACK_SINGLE_STATES_H
#define BACKTRACK_KNAPSACK_SINGLE_STATES_H

#include "knapsack/single/solver.h"

/* Adding an item to a starting selection, or removing it: then weight and value are negative. */
typedef struct bt_item_flip {
    int64_t weight;
    int64_t value;
    uint32_t loss;
    uint32_t id;
} bt_item_flip;

/* The totals of a set of flips. */
typedef struct bt_state {
    int64_t weight;
    int64_t value;
    uint32_t loss;
    uint32_t trail; /* its last step; 0 for the empty set */
} bt_state;

typedef struct bt_trail_step {
    uint32_t previous;
    uint32_t id;
} bt_trail_step;

/* Weights and values both rise strictly along a list. */
typedef struct bt_states {
    bt_state *states;
    size_t count;
    size_t capacity;
    bt_state *spare;
    size_t spare_capacity;
    size_t limit; /* on either capacity */
    bool full;    /* whether it has refused a flip for want of memory */

    bt_trail_step *steps;
    size_t step_count;
    size_t step_capacity;
    size_t steps_in_use; /* at the last collection */
} bt_states;

/* Which states are worth keeping. Index 0 is for states within `room`, and 1 for those over it. */
typedef struct bt_outlook {
    int64_t room;
    int64_t heaviest;
    int64_t least_value;
    int64_t most_loss[2]; /* that a state may have so far */
    uint64_t slope[2];    /* it will lose this / 2^32 more for each unit of distance from `room`, */
    uint64_t budget[2];   /* and may lose this much in all */
} bt_outlook;

/* Starts a list with the empty set. It will take no more than about `memory` bytes. */
bool bt_states_start(bt_solver *solver, bt_states *list, size_t memory);
void bt_states_free(bt_states *list);

/* Makes room for one more flip. False if the list is full, or the search has stopped. */
bool bt_states_reserve(bt_solver *solver, bt_states *list);

/* Merges the list with its flipped copy. The list means nothing once the search has stopped. */
void bt_states_extend(bt_solver *solver, bt_states *list, const bt_item_flip *flip,
                      const bt_outlook *outlook);

/* How many states weigh at most `weight`. The last of them is the most valuable. */
size_t bt_states_within(const bt_states *list, int64_t weight);

/* Applies the state's flips to a selection. */
void bt_states_apply(const bt_states *list, const bt_state *state, bool *taken);

#endif
