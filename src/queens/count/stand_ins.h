/* On an even board, most of a colour's counts come in equal pairs, and only one is worked out.
 *
 * If a colour has no queen in the first column, reversing all the other columns mirrors it and
 * keeps every parity: the count is the same. Likewise for the last column. Of two sets that such a
 * reversal swaps, the greater is *skipped*, which leaves about three quarters of the even sets and
 * of the odd sets. A cell with a skipped set is copied from its *stand-in*, found by reversing
 * until neither set is skipped. That ends, since two reversals shift the queens towards an edge.
 *
 * This is to columns what families (lines.c) are to rows. Reversals keep a set in its class, and
 * blocks hold whole classes, so a stand-in is always in the same tally. */
#ifndef BACKTRACK_QUEENS_COUNT_STAND_INS_H
#define BACKTRACK_QUEENS_COUNT_STAND_INS_H

#include "queens/count/join.h"

typedef struct bt_copy {
    uint32_t to, from;
} bt_copy;

typedef struct bt_stand_ins {
    bool skipped[2][BT_BLOCK_SETS]; /* by parity, and place in the block */
    bt_copy *copies;                /* has room for every cell of a tally */
    size_t count;
} bt_stand_ins;

/* Plans for the colour that has these columns, or their complements. */
void bt_stand_ins_plan(bt_stand_ins *plan, const bt_lines *lines, const bt_columns columns[2],
                       bool complement, size_t stride);

/* Completes a tally that was counted without the skipped sets. */
void bt_stand_ins_copy(const bt_stand_ins *plan, bt_tally tally);

#endif
