/* Stands between the methods and the caller's output, and checks each answer against the input. */
#ifndef BACKTRACK_KNAPSACK_OUTLET_H
#define BACKTRACK_KNAPSACK_OUTLET_H

#include "knapsack/reserve.h"

#include <stdatomic.h>

typedef struct bt_outlet {
    const bt_question *question;
    bt_output output;          /* the caller's */
    int64_t least;             /* an answer that is worth less is wrong too */
    const bt_reserve *reserve; /* if set, it goes out in place of an answer that is worth less */
    uint64_t count;            /* the answers handed over, in all phases */
    bool closed;               /* the caller wants no more */
    atomic_bool found_fault;
} bt_outlet;

/* What a search writes to. */
bt_output bt_outlet_output(bt_outlet *outlet);

/* Hands over an answer that no running search reports. It may fail the result. */
void bt_outlet_hand_over(bt_outlet *outlet, bt_bytes picks, bt_result *result);

/* A phase of `whole` that writes to the outlet, and finds no more than its limit has left. */
bt_search bt_outlet_phase(bt_outlet *outlet, const bt_search *whole, bt_goal goal);

/* Whether `whole` wants more answers than have gone out. */
static inline bool bt_outlet_is_open(const bt_outlet *outlet, const bt_search *whole) {
    return !outlet->closed && (whole->limit == 0 || outlet->count < whole->limit);
}

#endif
