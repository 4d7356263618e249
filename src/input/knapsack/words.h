/* The words that people put in headers, beside amounts and on totals. Letter case never matters. */
#ifndef BACKTRACK_INPUT_KNAPSACK_WORDS_H
#define BACKTRACK_INPUT_KNAPSACK_WORDS_H

#include "backtrack/base.h"

/* Lists of words end with NULL. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

extern const char *const weight_headers[], *const value_headers[], *const quantity_headers[];
extern const char *const name_headers[]; /* in order of preference */

/* How a header answers to a word such as "weight". */
typedef enum likeness {
    UNLIKE,
    LIKE_AT_FIRST,  /* "Weight class" */
    LIKE_WITH_UNIT, /* "Weight (kg)", "weight_lbs" */
    LIKE_EXACTLY,
} likeness;

/* The closest for any of the words. */
likeness header_likeness(bt_bytes header, const char *const *words);

/* Whether the numbers under this header name things, rather than measure them: "Order no." */
bool header_identifies(bt_bytes header);

/* "kg", "(EUR)", "$", or "-" for none. */
bool is_unit(bt_bytes text);

/* "EUR", "kr". */
bool is_currency_code(bt_bytes word);

typedef enum total_label {
    NO_TOTAL,
    MAYBE_TOTAL,  /* "Total due", "Acme total", but also "Total Gym" */
    SURELY_TOTAL, /* "Total", "Grand total:", "Sum (kg)" */
} total_label;

total_label label_as_total(bt_bytes label);

/* Of a total's label: whether it says that more is to come. */
bool labels_subtotal(bt_bytes label);

/* "Average", "Median:". */
bool labels_statistic(bt_bytes label);

static inline bool is_letter(char character) {
    return (character | ' ') >= 'a' && (character | ' ') <= 'z';
}

#endif
