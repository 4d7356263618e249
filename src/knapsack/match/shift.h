/* The inner loop of the table with a bit for each sum. */
#ifndef BACKTRACK_KNAPSACK_MATCH_SHIFT_H
#define BACKTRACK_KNAPSACK_MATCH_SHIFT_H

#include "support/isa.h"

/* In `count` words, also sets each bit that is `step` places after one that was set. It reads from
 * step / 64 + 1 words before them. */
typedef void bt_shift_function(uint64_t *words, int64_t count, int64_t step);
BT_ISA_DECLARE(bt_shift_function, bt_shift_in);

#endif
