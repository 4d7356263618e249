/* Numbers as spreadsheets show them: $1,250.00, 1.250,00 EUR, (45.00), 1 250, 1.2E+03. */
#ifndef BACKTRACK_INPUT_KNAPSACK_AMOUNT_H
#define BACKTRACK_INPUT_KNAPSACK_AMOUNT_H

#include "support/decimal.h"

/* A set of decimal marks, in the order of the words of --decimal-mark. */
typedef enum decimal_marks { MARK_NONE, MARK_POINT, MARK_COMMA, MARK_EITHER } decimal_marks;

typedef struct amount {
    bt_decimal number;
    bt_bytes currency; /* within the text; empty if it has none */
} amount;

/* Reads all of `text`, which lies within a string, with one mark. The other may group thousands. */
bt_decimal_status amount_read(bt_bytes text, decimal_marks mark, amount *read);

/* The marks with which the text is a number: either for 12 and for 1,250, the comma for 12,5. */
decimal_marks amount_marks(bt_bytes text);

/* Whether the text holds a point or a comma, so that the mark matters. */
bool amount_has_mark(bt_bytes text);

static inline bool is_amount(bt_bytes text) {
    return amount_marks(text) != MARK_NONE;
}

#endif
