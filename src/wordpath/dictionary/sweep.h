/* Finds the words of a trie on any grid, in one pass for each first symbol. */
#ifndef BACKTRACK_WORDPATH_DICTIONARY_SWEEP_H
#define BACKTRACK_WORDPATH_DICTIONARY_SWEEP_H

#include "support/isa.h"
#include "wordpath/dictionary/trie.h"

/* A grid with a byte for each place: its bt_cell_symbol. Start from {0}. */
typedef struct bt_symbol_grid {
    const bt_letter_grid *grid;
    uint8_t *symbols;
    size_t capacity;
} bt_symbol_grid;

enum { BT_SYMBOL_PADDING = 64 }; /* bytes after the last place, so that vectors may overrun it */

/* Codes the grid for this trie. It is false if the search is stopping or memory ran out. */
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

/* Where a walk has got to: see sweep_isa.c. */
typedef struct bt_walk_end {
    uint32_t place;
    uint32_t origin; /* the walk before, above eight bits for the directions that it may go on in */
    bt_trie_node node;
} bt_walk_end;

enum {
    BT_SWEEP_BLOCK = 256, /* walks are extended this many at a time */
    BT_SWEEP_MOVE_BYTES = (BT_SWEEP_BLOCK + 1) * BT_MAX_STEPS * sizeof(uint16_t),
};

/* A wildcard may overshoot a block by a walk for each letter. */
static inline size_t bt_sweep_level_memory(const bt_trie *trie, const bt_letter_grid *grid) {
    const size_t walks = BT_SWEEP_BLOCK + (grid->wildcards ? (size_t)trie->used_letters : 0);
    return BT_SWEEP_MOVE_BYTES + walks * sizeof(bt_walk_end);
}

/* The scratch that one sweep needs: a level for each letter of the longest word. */
static inline size_t bt_sweep_memory(const bt_trie *trie, const bt_letter_grid *grid) {
    return (trie->longest + 1) * bt_sweep_level_memory(trie, grid);
}

/* Takes a mask of first symbols, and returns those that it finished. It gives one up if the search
 * is stopping, and if it stalls: that is, when searching for each word by itself, with better
 * prunes, looks cheaper. That, and the order of the paths, are the same for every instruction set.
 */
typedef uint32_t bt_sweep_function(const bt_sweep *sweep, uint32_t first_symbols);
BT_ISA_DECLARE(bt_sweep_function, bt_sweep_from);

#endif
