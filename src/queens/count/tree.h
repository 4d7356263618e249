/* The count as a problem for the engine. docs/queens-counting.md specifies its choices:
 *
 *     root -+- block of columns -- even rows -- last two odd rows -- odd rows    colours.h
 *           `- the symmetric solutions -- a column in each of the first rows     symmetric.h */
#ifndef BACKTRACK_QUEENS_COUNT_TREE_H
#define BACKTRACK_QUEENS_COUNT_TREE_H

#include "backtrack/search.h"
#include "queens/count/estimate.h"

/* The problem's input. */
typedef struct bt_census {
    bt_lines lines;
    bool with_symmetric; /* then the tree's count is eight times the number of classes */
    bt_tuning tuning;
} bt_census;

extern const bt_problem bt_census_problem;

#endif
