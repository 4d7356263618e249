/* Settles whether a table writes 1,250.5 or 1.250,5, and reads its numbers that way. */
#ifndef BACKTRACK_INPUT_KNAPSACK_NOTATION_H
#define BACKTRACK_INPUT_KNAPSACK_NOTATION_H

#include "input/knapsack/instance.h"

/* Start from {.stated = ..., .mark = the user's choice or MARK_NONE}. */
typedef struct notation {
    const instance *stated; /* its columns have their roles */
    decimal_marks mark;     /* once it is settled */
    size_t settled_on;      /* the line that did so; 0 if the user did */
    bool surveyed;          /* the whole table has been searched for such a line */
    bool contradicts;       /* and its other columns show both marks */
} notation;

/* Reads a cell that should be a `role` such as "weight". */
bool notation_read(notation *style, bt_bytes cell, const char *role, const place *at, amount *read);

#endif
