/* Solves a board, and prints the answer in the session's format. */
#ifndef BACKTRACK_CLI_QUEENS_ANSWER_H
#define BACKTRACK_CLI_QUEENS_ANSWER_H

#include "backtrack/queens.h"
#include "cli/session.h"

exit_status answer_queens(session *run, const bt_queens *board);

#endif
