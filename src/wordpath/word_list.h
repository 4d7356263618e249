/* The words of a puzzle, coded, each once, in the order that they were given. */
#ifndef BACKTRACK_WORDPATH_WORD_LIST_H
#define BACKTRACK_WORDPATH_WORD_LIST_H

#include "wordpath/alphabet.h"

/* Start from {0}. */
typedef struct bt_word_list {
    bt_word *words;
    size_t count, capacity;
    void *letters; /* of all the words, in order */
} bt_word_list;

typedef struct bt_word_source {
    const bt_wordpath *puzzle;
    bt_alphabet *alphabet;
    bt_isa isa;

    /* If set, words may be left out that plainly have no path on it. Short words always are. */
    const bt_letter_grid *grid;

    /* If set, a flag for each of the puzzle's `words`: whether it is the first spelling. */
    bool *is_first;
} bt_word_source;

/* Reads and codes the words. It is false if the search is stopping; a bad word fails it. */
bool bt_list_words(bt_word_list *list, const bt_word_source *source, bt_worker *worker);

void bt_word_list_free(bt_word_list *list);

#endif
