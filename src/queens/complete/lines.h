/* What the two searches that complete a board have in common.
 *
 * Each row and each column, a *line*, needs exactly one queen. Both searches take a line that has
 * few free squares left, and try each of them. A choice names the line as well as the square, so a
 * saved path keeps its meaning however a later release picks its lines: see docs/queens.md. */
#ifndef BACKTRACK_QUEENS_COMPLETE_LINES_H
#define BACKTRACK_QUEENS_COMPLETE_LINES_H

#include "backtrack/queens.h"
#include "support/isa.h"

enum { BT_ROWS, BT_COLUMNS, BT_SIDES };

/* The squares of line `number` on this side, from the one at `rank` on. */
typedef struct bt_branch {
    unsigned side;
    uint32_t number, rank;
} bt_branch;

/* In decimal, a choice reads as a digit for the side and five each for the number and the rank, all
 * counted from 1. So one past a line's last square is not in the next line. */
enum { BT_BRANCH_FIELD = 100000 };

static inline bt_choice bt_branch_choice(bt_branch branch) {
    const bt_choice line = (bt_choice)(branch.side + 1) * BT_BRANCH_FIELD + branch.number + 1;
    return line * BT_BRANCH_FIELD + branch.rank + 1;
}

/* False if the number names no square of this board. */
static inline bool bt_branch_from(bt_choice choice, uint32_t size, bt_branch *branch) {
    const bt_choice side = choice / BT_BRANCH_FIELD / BT_BRANCH_FIELD - 1;
    *branch = (bt_branch){.side = (unsigned)side,
                          .number = (uint32_t)(choice / BT_BRANCH_FIELD % BT_BRANCH_FIELD) - 1,
                          .rank = (uint32_t)(choice % BT_BRANCH_FIELD) - 1};
    return side < BT_SIDES && branch->number < size && branch->rank < size;
}

/* The input of both searches. */
typedef struct bt_completion {
    const bt_queens *board; /* no two of its given queens clash, and none is on a blocked square */

    /* For each line, the square of rank 0. Ranks go on from there, and wrap round. */
    const uint32_t *start[BT_SIDES];
} bt_completion;

/* What checkpoints know a bt_completion by. */
uint64_t bt_completion_fingerprint(const void *completion);

/* For a board of up to BT_QUEENS_MAX_SMALL rows. */
typedef const bt_problem *bt_small_board_function(void);
BT_ISA_DECLARE(bt_small_board_function, bt_small_board_problem);

/* For any board. */
const bt_problem *bt_large_board_problem(void);

#endif
