/* One run of a subcommand: all that the three have in common, from options to exit status. */
#ifndef BACKTRACK_CLI_SESSION_H
#define BACKTRACK_CLI_SESSION_H

#include "cli/animation.h"
#include "cli/common_options.h"
#include "cli/meter.h"
#include "cli/tracing.h"
#include "cli/view.h"
#include "support/error.h"

typedef enum exit_status { EXIT_ANSWERED, EXIT_NO_SOLUTION, EXIT_ERROR, EXIT_STOPPED } exit_status;

/* Fails a subcommand: `return FAIL(run, "--size: ...");` */
#define FAIL(run, ...) (bt_error_format(&(run)->error, __VA_ARGS__), EXIT_ERROR)

enum { MOST_PICTURED = 1000 }; /* solutions in one SVG document, and cells along a side */

typedef struct session {
    /* For the subcommand to read. */
    common_settings settings;
    command_line arguments;
    output_format format;
    bool color;
    size_t width; /* of the terminal */

    /* For the subcommand to use. The goal is BT_COUNT with --count, BT_ALL with --all or --limit,
     * and otherwise BT_FIRST; it may change that and the limit before session_begin. */
    bt_search search;
    bt_buffer out; /* on its way to standard output */
    bt_error error;

    /* The session's own. */
    view view;
    bool begun, counted, failed;
    double started_at;
    bt_result effort; /* of all its searches */
    bt_buffer pictured;
    size_t pictured_count;
    meter meter;
    tracing tracing;
    animation animation;
} session;

/* Derives the rest from `settings`. */
bool session_open(session *run);

/* Connects `run->search` to the view. Each success is followed by one session_end. */
bool session_begin(session *run, const view *looks);

/* Prints what closes the results: a count, a summary, a picture, and why the search stopped. */
exit_status session_end(session *run, const bt_result *result);

/* Writes `run->out` if enough has gathered. Solutions need no such call; it is for output that a
 * subcommand streams by itself. False if the write failed, with `run->error` set. */
bool session_drain(session *run);

/* Writes the rest, then the statistics or the error, and returns the final status. */
exit_status session_close(session *run, exit_status status);

#endif
