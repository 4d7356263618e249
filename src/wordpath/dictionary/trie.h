/* A tree of all the words' beginnings, so that one walk over a grid looks for every word at once.
 *
 * Edges are labelled with *symbols*, of which there are few enough to fit in a mask. Each of the
 * commonest letters is one symbol. Any other is BT_ESCAPE and a fixed number of digits.
 *
 * A node's child is found by one addition, `base + symbol`. The children of different nodes are
 * interleaved to fill each other's gaps, and the mask says which slots are a node's own. */
#ifndef BACKTRACK_WORDPATH_DICTIONARY_TRIE_H
#define BACKTRACK_WORDPATH_DICTIONARY_TRIE_H

#include "wordpath/letters.h"

enum {
    BT_QU,           /* a short cut over "q" and "u", for Boggle */
    BT_FIRST_SYMBOL, /* from here up to BT_ESCAPE, a common letter, or a digit of a rare one */
    BT_ESCAPE = 29,  /* the start of a rare letter */
    BT_ANY_SYMBOL,   /* on no edge: a wildcard */
    BT_NO_SYMBOL,    /* on no edge: a cell that no word can use */
    BT_SYMBOL_MASK = 31,
    BT_ODD = 128, /* added to the first symbol of a cell that is not just that symbol */
    BT_DIGITS = BT_ESCAPE - BT_FIRST_SYMBOL,
};

enum { BT_TRIE_LONGEST = 64 }; /* letters. Longer words are left out */

enum { BT_BASE_BITS = 28, BT_BASE_MASK = (1 << BT_BASE_BITS) - 1, BT_LONG_WORD = 15 };

typedef struct bt_trie_node {
    uint32_t children; /* a bit for each symbol */

    /* The low bits are the base. The rest are the length of the word that ends here, up to
     * BT_LONG_WORD, or 0 if none does. */
    uint32_t link;
} bt_trie_node;

typedef struct bt_trie {
    bt_trie_node *nodes; /* the root is the first. NULL if there is no trie */
    uint32_t *words;     /* for each node where a word ends, its index. It follows `nodes` */
    size_t size;

    uint32_t *ranks; /* of each letter, by how common it is; BT_UNUSED if no word has it */
    uint32_t alphabet, used_letters;
    unsigned digits; /* after BT_ESCAPE */

    bool has_qu;                        /* BT_QU edges */
    bool lacks_words;                   /* that were too long */
    uint32_t longest;                   /* of the words that are in it */
    uint32_t words_from[BT_ESCAPE + 1]; /* how many start with each symbol */
} bt_trie;

#define BT_UNUSED UINT32_MAX

typedef struct bt_trie_source {
    const bt_word *words; /* all different, with their letters in one array, in order */
    size_t word_count;
    uint32_t alphabet;
    bool with_qu;
    size_t memory;
} bt_trie_source;

/* How much of that array they cover. */
static inline size_t bt_letter_span(const bt_word *words, size_t count) {
    return count ? (size_t)(words[count - 1].letters - words[0].letters) + words[count - 1].length
                 : 0;
}

/* Leaves no trie if that would take more than `memory`, or if the search is stopping. */
void bt_trie_build(bt_trie *trie, const bt_trie_source *source, bt_worker *worker);

void bt_trie_free(bt_trie *trie);

static inline size_t bt_trie_memory(const bt_trie *trie) {
    return trie->size * (sizeof *trie->nodes + sizeof *trie->words);
}

/* The index of a child. It is the node's own only if `children` has the symbol. */
static inline uint32_t bt_child(bt_trie_node node, unsigned symbol) {
    return (node.link & BT_BASE_MASK) + symbol;
}

/* Of the word that ends at the node, up to BT_LONG_WORD; 0 if none does. */
static inline uint32_t bt_word_length_at(bt_trie_node node) {
    return node.link >> BT_BASE_BITS;
}

/* The first symbol of a letter, or BT_NO_SYMBOL. */
static inline unsigned bt_first_symbol(const bt_trie *trie, bt_letter letter) {
    const uint32_t rank = letter < trie->alphabet ? trie->ranks[letter] : BT_UNUSED;
    return rank < BT_DIGITS ? BT_FIRST_SYMBOL + rank : rank == BT_UNUSED ? BT_NO_SYMBOL : BT_ESCAPE;
}

/* The first symbol of a cell, perhaps with BT_ODD. `runs` are those of its grid. */
static inline uint8_t bt_cell_symbol(const bt_trie *trie, const bt_run_of_letters *runs,
                                     bt_cell cell) {
    if (cell >= BT_CELL_RUN)
        return (uint8_t)(BT_ODD | bt_first_symbol(trie, runs[cell - BT_CELL_RUN].letters[0]));
    const unsigned symbol = cell == BT_CELL_ANY ? BT_ANY_SYMBOL : bt_first_symbol(trie, cell);
    return (uint8_t)(symbol == BT_ESCAPE || symbol == BT_ANY_SYMBOL ? BT_ODD | symbol : symbol);
}

enum { BT_MOST_SYMBOLS = 8 }; /* of one letter */

/* Writes the symbols of a letter, and returns how many there are. */
static inline unsigned bt_symbols_of(const bt_trie *trie, bt_letter letter, uint8_t *symbols) {
    symbols[0] = (uint8_t)bt_first_symbol(trie, letter);
    if (symbols[0] != BT_ESCAPE)
        return 1;
    uint32_t rest = trie->ranks[letter] - BT_DIGITS;
    for (unsigned digit = 1; digit <= trie->digits; digit++, rest /= BT_DIGITS)
        symbols[digit] = (uint8_t)(BT_FIRST_SYMBOL + rest % BT_DIGITS);
    return 1 + trie->digits;
}

/* Takes a word out, with the branches that lead to no other. It changes only nodes under the
 * word's first symbol, so threads may remove words with different first symbols at once. */
void bt_trie_remove(bt_trie *trie, const bt_word *word);

#endif
