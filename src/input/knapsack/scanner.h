/* Reads plain numbers from text, between spaces and line ends. */
#ifndef BACKTRACK_INPUT_KNAPSACK_SCANNER_H
#define BACKTRACK_INPUT_KNAPSACK_SCANNER_H

#include "input/knapsack/column.h"
#include "input/text.h"

typedef struct scanner {
    const char *next; /* in a string */
    place at;
    bool commas;     /* a comma may follow a number */
    bool free_lines; /* a number may be on any later line, not only on this one */
} scanner;

scanner scanner_for(const text_file *file, bt_error *error);

/* Moves past spaces, and says whether the line has more. */
bool scan_within_line(scanner *in);

/* Moves past spaces and line ends, and says whether the text has more. */
bool scan_across_lines(scanner *in);

/* Moves to the end of the line, and returns how many numbers it passed: 0 if it met other text. */
size_t scan_past_line(scanner *in);

/* Moves past `word`, if it is next and stands alone. */
bool scan_word(scanner *in, const char *word);

/* Each of these reads one number. `role` names it in errors. */
bool scan_decimal(scanner *in, const char *role, bt_decimal *number);
bool scan_count(scanner *in, const char *role, size_t least, size_t most, size_t *count);
bool scan_into(scanner *in, number_column *column);

/* Reads all the numbers that are left, between commas, spaces or line ends. */
bool scan_list(scanner *in, number_column *column);

#endif
