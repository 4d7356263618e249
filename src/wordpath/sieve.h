/* The first pass over a dictionary: it finds the lines, and drops most of those that pairs.h rules
 * out, without looking at them one by one. */
#ifndef BACKTRACK_WORDPATH_SIEVE_H
#define BACKTRACK_WORDPATH_SIEVE_H

#include "support/isa.h"
#include "wordpath/pairs.h"

/* One call reads this many bytes, so it keeps at most half as many lines, and one begun before. */
enum { BT_SIEVE_BYTES = 2048, BT_SIEVE_LINES = BT_SIEVE_BYTES / 2 + 1 };

typedef struct bt_text_line {
    size_t start, end; /* without the line feed */
    size_t number;     /* how many lines that are not blank come before it */
} bt_text_line;

/* Set the first three fields, and zero the rest. */
typedef struct bt_sieve {
    const char *text;
    size_t size;
    const bt_pairs *pairs;

    size_t done;  /* bytes read: more than `size` at the end */
    size_t lines; /* ended so far, and not blank */

    /* The line that is not yet ended. */
    size_t line_start;
    bool has_text, has_bad_pair, has_other_script;
} bt_sieve;

/* Reads on, and returns how many lines it kept. It keeps none that is blank, and all that are not
 * ASCII. */
typedef size_t bt_sift_function(bt_sieve *sieve, bt_text_line kept[BT_SIEVE_LINES]);
BT_ISA_DECLARE(bt_sift_function, bt_sift);

#endif
