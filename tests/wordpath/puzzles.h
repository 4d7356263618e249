/* Random puzzles as text, and a brute force that knows what the text means without reading it: it
 * works on the letters from which the text was written. */
#ifndef BACKTRACK_TESTS_WORDPATH_PUZZLES_H
#define BACKTRACK_TESTS_WORDPATH_PUZZLES_H

#include "backtrack/wordpath.h"

enum { MOST_CELLS = 256, MOST_LETTERS = 16, MOST_ARGUMENTS = 3 };

/* Letters that match under the puzzle's rules have the same key. */
typedef struct phrase {
    uint16_t keys[MOST_LETTERS];
    uint32_t length;
} phrase;

typedef struct model_grid {
    bt_grid grid;
    phrase cells[MOST_CELLS]; /* a hole has no letters */
    bool wild[MOST_CELLS];
    uint32_t starts[MOST_CELLS + 1];
    bt_buffer text;
} model_grid;

typedef struct model_word {
    phrase letters;
    const char *text;
    size_t start, size; /* in the puzzle's `text` */
    bool is_first;      /* no word before it matches it */
} model_word;

typedef struct model_puzzle {
    bt_wordpath puzzle;
    uint64_t seed;
    unsigned bases; /* letters, apart from case and accents */
    bool ascii;
    unsigned oddity; /* the cells in a hundred that are holes, wildcards or several letters */

    model_word *words;
    size_t word_count;
    bt_buffer text;
    const char *arguments[MOST_ARGUMENTS];
    bt_dictionary dictionaries[2];
} model_puzzle;

/* Draws the rules and the script. */
void model_open(model_puzzle *model, uint64_t seed);

void model_draw_grid(model_puzzle *model, size_t rows, size_t columns, model_grid *grid);

/* Most are walked on one of the grids, and some of those are then spoilt, or repeated. */
void model_draw_words(model_puzzle *model, const model_grid *grids, size_t grid_count,
                      size_t count);

void model_close(model_puzzle *model);

/* The paths that the word is owed, up to `most`: none if it is a repeat or too short. */
uint64_t model_paths(const model_puzzle *model, const model_grid *grid, const model_word *word,
                     uint64_t most);

uint32_t model_score(const model_puzzle *model, const model_word *word);

bool model_is_path(const model_puzzle *model, const model_grid *grid, const model_word *word,
                   const uint32_t *cells, uint32_t length);

#endif
