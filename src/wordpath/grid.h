/* A grid of text into a grid of letters. */
#ifndef BACKTRACK_WORDPATH_GRID_H
#define BACKTRACK_WORDPATH_GRID_H

#include "wordpath/alphabet.h"

/* A bt_letter_grid and its storage. Start from {0}. One grid after another may be coded into it. */
typedef struct bt_coded_grid {
    bt_letter_grid grid;
    size_t cell_capacity, run_capacity;
    bt_strings runs;
} bt_coded_grid;

/* Whether a cell of this one byte is sure to be just that letter. */
static inline bool bt_is_plain_cell(unsigned char byte, bool boggle) {
    return (byte > '?') & (byte < BT_ASCII_LETTERS) & !(boggle & ((byte | ('a' - 'A')) == 'q'));
}

/* Codes `text` by the rules of `puzzle`. If it is false, `error` says why, or is empty because
 * the search is stopping. */
bool bt_code_grid(bt_coded_grid *coded, const bt_grid *text, const bt_wordpath *puzzle,
                  bt_alphabet *alphabet, bt_worker *worker, bt_error *error);

void bt_coded_grid_free(bt_coded_grid *coded);

#endif
