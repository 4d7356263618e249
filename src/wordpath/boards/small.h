/* Counts the words on many small boards whose cells are one symbol each. */
#ifndef BACKTRACK_WORDPATH_BOARDS_SMALL_H
#define BACKTRACK_WORDPATH_BOARDS_SMALL_H

#include "support/isa.h"
#include "wordpath/dictionary/trie.h"

/* A set of cells has bit BT_SYMBOL_BITS + i for cell i, which leaves room for a symbol below. */
enum { BT_SYMBOL_BITS = 5, BT_SMALL_CELLS = 32 - BT_SYMBOL_BITS };

typedef struct bt_small_board {
    uint32_t cells[BT_SMALL_CELLS]; /* each is the set of its neighbours, plus its symbol */
    uint32_t cell_count;            /* 0 for a board that is to be passed over */

    /* The answer. A board with too many paths is left unscored. */
    bool scored;
    uint32_t words, score;
} bt_small_board;

/* Little of the scratch is ever touched, so it is better off on small pages. */
enum { BT_SMALL_SCRATCH = 4200 << 10, BT_SMALL_ALIGNMENT = 64 };

typedef struct bt_small_batch {
    const bt_trie *trie;
    bt_small_board *boards;
    size_t count;
    void *scratch;  /* BT_SMALL_SCRATCH bytes */
    uint8_t *marks; /* a zero for each node, before and after */
    bt_worker *worker;
} bt_small_batch;

/* It returns early if the search is stopping. */
typedef void bt_small_function(const bt_small_batch *batch);
BT_ISA_DECLARE(bt_small_function, bt_score_small);

#endif
