/* Tracing is a problem that wraps another and reports each call, so the loop knows nothing of it.
 */
#ifndef BACKTRACK_SEARCH_TRACE_H
#define BACKTRACK_SEARCH_TRACE_H

#include "backtrack/search.h"

/* The input of the wrapping problem. */
typedef struct bt_traced {
    const bt_problem *problem;
    const void *input;
} bt_traced;

/* A problem with the tree of `problem`, whose input is a bt_traced. */
bt_problem bt_trace_problem(const bt_problem *problem);

#endif
