/* What the readers share: where one is, so that its errors say so, and pieces of text. */
#ifndef BACKTRACK_INPUT_KNAPSACK_PLACE_H
#define BACKTRACK_INPUT_KNAPSACK_PLACE_H

#include "support/decimal.h"
#include "support/error.h"

typedef struct place {
    const char *name; /* of a file or an option */
    size_t line;      /* 0 in an option, or for the file as a whole */
    bt_error *error;
} place;

/* Puts "NAME:LINE: " before the error's message. */
void place_prefix(const place *at);

/* An expression that is false: `return FAIL_AT(at, "the weight is empty");` */
#define FAIL_AT(at, ...) (bt_error_format((at)->error, __VA_ARGS__), place_prefix(at), false)

/* Users' text, cut to a length that suits a message: `printf("%s", excerpt_of(text).text)`. */
typedef struct excerpt {
    char text[64];
} excerpt;

excerpt excerpt_of(bt_bytes text);

/* The cure for a number that has two readings. */
#define CHOOSE_A_MARK "say which is the decimal mark with --decimal-mark . or --decimal-mark ,"

/* Says why `text`, which should be a `role` such as "weight", could not be read. */
void explain_number(const place *at, const char *role, bt_bytes text, bt_decimal_status status);

static inline bt_bytes slice(bt_bytes text, size_t start, size_t end) {
    return (bt_bytes){.data = (const char *)text.data + start, .size = end - start};
}

static inline bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

#endif
