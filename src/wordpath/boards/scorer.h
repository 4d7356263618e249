/* One thread's tools for scoring boards, and the words that all threads share. */
#ifndef BACKTRACK_WORDPATH_BOARDS_SCORER_H
#define BACKTRACK_WORDPATH_BOARDS_SCORER_H

#include "wordpath/boards/small.h"
#include "wordpath/dictionary/sweep.h"
#include "wordpath/grid.h"
#include "wordpath/word_list.h"

typedef struct bt_lexicon {
    const bt_wordpath *puzzle;
    bt_isa isa;
    bt_alphabet alphabet;
    bt_word_list list;
    bt_trie trie;  /* there is none if memory is short */
    size_t memory; /* for each thread's search of one board */
} bt_lexicon;

/* Set the first two fields, and give `alphabet` the lexicon's codes. */
typedef struct bt_scorer {
    const bt_lexicon *lexicon;
    bt_worker *worker;
    bt_alphabet alphabet;
    bt_coded_grid coded;

    /* For bt_score_any. */
    bt_symbol_grid symbols;
    bt_buffer scratch;
    uint64_t *found; /* a bit for each word */
    bt_board_score score;
} bt_scorer;

/* Scores the grid in `coded`, whatever its size and cells, into `score`. It is false if the search
 * is stopping. */
bool bt_score_any(bt_scorer *scorer);

void bt_scorer_free(bt_scorer *scorer);

#endif
