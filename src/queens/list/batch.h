/* The listing kernel: fills the last rows of a board, for hundreds of partial boards at once. */
#ifndef BACKTRACK_QUEENS_LIST_BATCH_H
#define BACKTRACK_QUEENS_LIST_BATCH_H

#include "backtrack/queens.h"
#include "support/isa.h"

enum {
    BT_BATCH = 512, /* boards that make it worth going a row down */

    /* Less than a batch of boards, then the children of a batch of moves that ran over by one
     * board's worth, and a vector of slack. */
    BT_BATCH_ROOM = 2 * BT_BATCH + BT_QUEENS_MAX_ORDERED + 16,

    BT_TRACED = 8, /* solutions that are spelt out at a time */
};

/* Partial boards that have the same rows filled, in lexicographic order, as an array for each
 * field. The sets of columns are those of the textbook model, for the next row. */
typedef struct bt_tier {
    size_t count;
    uint32_t unused[BT_BATCH_ROOM];
    uint32_t leftward[BT_BATCH_ROOM], rightward[BT_BATCH_ROOM];
    uint32_t safe[BT_BATCH_ROOM];    /* never empty */
    uint32_t made_by[BT_BATCH_ROOM]; /* the move, from a board of the tier before */
} bt_tier;

/* Eight moves from one board. */
typedef uint16_t bt_move_group __attribute__((vector_size(16)));

typedef struct bt_board_batch {
    uint32_t size;
    uint32_t first_row; /* that the kernel fills; the first tier holds one board, filled up to it */
    bool unique;
    uint32_t open[BT_QUEENS_MAX_ORDERED];    /* in each row, the squares that may be used */
    uint32_t columns[BT_QUEENS_MAX_ORDERED]; /* set for the rows before `first_row` */

    /* For each byte: the places of its set bits, and how many they are. */
    bt_move_group bits_of[256];
    uint8_t bit_count[256];

    _Alignas(8) uint32_t solutions[BT_TRACED][BT_QUEENS_MAX_ORDERED];
    uint16_t moves[BT_BATCH_ROOM];
    bt_tier tiers[]; /* one for each row from `first_row` on */
} bt_board_batch;

/* Emits the solutions below the first tier's board, in order. Says whether to go on. */
typedef bool bt_batch_function(bt_board_batch *batch, bt_worker *worker);
BT_ISA_DECLARE(bt_batch_function, bt_batch_list);

#endif
