/* One pass over any grid that finds all the words of a trie with a given first symbol. */
#ifndef BACKTRACK_WORDPATH_DICTIONARY_SWEEP_H
#define BACKTRACK_WORDPATH_DICTIONARY_SWEEP_H

#include "support/isa.h"
#include "wordpath/dictionary/trie.h"

/* A grid with a byte for each place: a symbol, BT_ODD_CELL or BT_NO_SYMBOL. Start from {0}. */
typedef struct bt_symbol_grid {
    const bt_letter_grid *grid;
    uint8_t *symbols;
    size_t capacity;
    bool has_odd_cells;
} bt_symbol_grid;

enum { BT_SYMBOL_PADDING = 64 }; /* bytes after the last place, so that vectors may overrun it */

/* It is false if the search is stopping, perhaps because this has failed it. */
bool bt_symbol_grid_fill(bt_symbol_grid *to, const bt_letter_grid *grid, const bt_trie *trie,
                         bt_worker *worker);

typedef struct bt_sweep {
    const bt_trie *trie;
    const bt_symbol_grid *grid;
    bt_worker *worker;
    void *scratch; /* bt_sweep_memory bytes */

    /* A bit for each word, or NULL. Those that are set are not reported. */
    const uint64_t *known;

    /* Takes a path, as places, for the word with this index. It may remove the word from the trie,
     * or add it to `known`; otherwise it gets the word's other paths too. */
    void (*found)(void *context, uint32_t word, const uint32_t *places, uint32_t length);
    void *context;
} bt_sweep;

/* Walks are extended this many at a time. One more walk's children may overshoot it. */
enum { BT_SWEEP_BLOCK = 256, BT_SWEEP_SLACK = 64 };

/* How many walks of one length a sweep may hold. */
static inline size_t bt_sweep_width(const bt_trie *trie, const bt_letter_grid *grid) {
    return BT_SWEEP_BLOCK + BT_SWEEP_SLACK +
           (grid->wildcards ? BT_MAX_STEPS * (size_t)trie->used_letters : 0);
}

static inline size_t bt_sweep_memory(const bt_trie *trie, const bt_letter_grid *grid) {
    return (trie->longest + 1) * bt_sweep_width(trie, grid) * 3 * sizeof(uint32_t);
}

/* Says whether it finished. It gives up if the search is stopping, and if it stalls: that is, when
 * searching for each word by itself, with better prunes, looks cheaper. Whether it stalls, and the
 * order of the paths, are the same for every instruction set. */
typedef bool bt_sweep_function(const bt_sweep *sweep, unsigned first_symbol);
BT_ISA_DECLARE(bt_sweep_function, bt_sweep_from);

#endif
