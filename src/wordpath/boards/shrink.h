/* A grid into a bt_small_board, if it is one. */
#ifndef BACKTRACK_WORDPATH_BOARDS_SHRINK_H
#define BACKTRACK_WORDPATH_BOARDS_SHRINK_H

#include "wordpath/boards/scorer.h"

typedef struct bt_shrinker {
    uint8_t symbols[UINT8_MAX + 1]; /* of each cell of one byte */

    /* The last shape that was seen. */
    size_t rows, columns;
    uint32_t neighbours[BT_SMALL_CELLS];
} bt_shrinker;

/* Tabulates the symbols of one-byte cells, for the lexicon's trie. */
void bt_shrinker_init(bt_shrinker *shrinker, const bt_lexicon *lexicon);

/* Leaves `cell_count` 0 if the kernel does not cover the grid, or if it is not valid. */
void bt_shrink(bt_shrinker *shrinker, bt_scorer *scorer, const bt_grid *text,
               bt_small_board *board);

#endif
