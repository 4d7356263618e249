/* A subcommand. It reads its input, describes its output as a view, and calls its solver:
 *
 *     if (!read_puzzle(settings, &puzzle, &run->error) || !session_begin(run, &puzzle_view))
 *         return EXIT_ERROR;
 *     bt_puzzle_solve(&puzzle, &run->search, &result);
 *     return session_end(run, &result);
 */
#ifndef BACKTRACK_CLI_COMMAND_H
#define BACKTRACK_CLI_COMMAND_H

#include "cli/session.h"

typedef struct command {
    const char *name;
    const char *summary;  /* one line */
    const char *usage;    /* what follows the name, such as "[FILE] [OPTIONS]" */
    const char *examples; /* command lines, each ending in a line end */
    option_table options;
    size_t settings_size;

    /* With EXIT_ERROR, `run->error` says why, and the program prints it. */
    exit_status (*run)(session *run, const void *settings);
} command;

/* Ends with NULL. */
extern const command *const commands[];

/* The program: `main` with a name that tests can call. */
int cli_main(int argc, char **argv);

#endif
