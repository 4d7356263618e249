/* Text into letters. Each different character is folded once, and remembered. */
#ifndef BACKTRACK_WORDPATH_ALPHABET_H
#define BACKTRACK_WORDPATH_ALPHABET_H

#include "support/unicode.h"
#include "wordpath/letters.h"
#include "wordpath/string_set.h"

enum { BT_ASCII_LETTERS = 128 };

/* Start from bt_alphabet_for. */
typedef struct bt_alphabet {
    bt_folding folding;
    bt_strings letters;    /* folded; number i has the code BT_ASCII_LETTERS + i */
    bt_strings characters; /* as they were written */
    bt_strings readings;   /* number i is the letters of character i: two for "ß" */

    /* What bt_spell has just read. */
    bt_letter *spelt;
    size_t length, capacity;
} bt_alphabet;

typedef enum bt_spelling { BT_SPELT, BT_NOT_UTF8, BT_SPELLING_FAILED /* no memory */ } bt_spelling;

/* An alphabet of ASCII alone, which folds by the puzzle's rules. It allocates nothing yet. */
bt_alphabet bt_alphabet_for(const bt_wordpath *puzzle);

/* Gives a new alphabet the codes that `from` has, for use on another thread. */
bool bt_alphabet_copy_codes(bt_alphabet *to, const bt_alphabet *from);

void bt_alphabet_free(bt_alphabet *alphabet);

/* Every code so far is below this. */
static inline uint32_t bt_alphabet_size(const bt_alphabet *alphabet) {
    return BT_ASCII_LETTERS + (uint32_t)alphabet->letters.count;
}

/* The code of an ASCII byte. */
static inline bt_letter bt_ascii_letter(const bt_alphabet *alphabet, unsigned char byte) {
    const bt_letter shift = alphabet->folding.keep_case ? 0 : 'a' - 'A';
    return byte + ((bt_letter)byte - 'A' <= 'Z' - 'A' ? shift : 0);
}

/* Reads the text into `spelt` and `length`. */
bt_spelling bt_spell(bt_alphabet *alphabet, const char *text, size_t size);

#endif
