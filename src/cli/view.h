/* How a subcommand's solutions look. The session calls only the parts that the options ask for, and
 * any part may be NULL. Each appends to `out`. */
#ifndef BACKTRACK_CLI_VIEW_H
#define BACKTRACK_CLI_VIEW_H

#include "backtrack/search.h"

typedef struct view {
    void *context;

    /* Results, in any format but svg, unless they are only counted. Set `format`, which runs on
     * many threads at once, or `show`, which runs in order and so may keep state. */
    void (*begin)(void *context, bt_buffer *out);
    void (*format)(void *context, bt_bytes solution, bt_buffer *out);
    void (*show)(void *context, bt_bytes solution, bt_buffer *out);
    void (*end)(void *context, const bt_result *result, bt_buffer *out);

    /* More members for the JSON summary, each after a comma. */
    void (*summary)(void *context, const bt_result *result, bt_buffer *out);

    /* An engine value as a number in the user's units, for progress and for a stopped run's bound.
     */
    void (*value)(void *context, int64_t value, bt_buffer *out);

    /* One SVG document of all the solutions. */
    void (*picture)(void *context, const bt_bytes *solutions, size_t count, bt_buffer *out);

    /* The textbook search. `label` names the last choice of a path, in a few words that it does
     * not escape. `frame` draws the node for a terminal. */
    void (*label)(void *context, const bt_choice *path, size_t depth, bt_buffer *out);
    void (*frame)(void *context, bt_step step, const bt_choice *path, size_t depth, bt_buffer *out);
} view;

#endif
