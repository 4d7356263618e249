/* --boards: a line for each of many grids. */
#ifndef BACKTRACK_CLI_WORDPATH_SCORES_H
#define BACKTRACK_CLI_WORDPATH_SCORES_H

#include "cli/session.h"
#include "input/wordpath/boards.h"

/* Searches the boards for the words of `puzzle`, and prints how many each has. */
exit_status score_boards(session *run, const bt_wordpath *puzzle, board_file *boards);

#endif
