/* The paths in one grid. */
#ifndef BACKTRACK_CLI_WORDPATH_ANSWER_H
#define BACKTRACK_CLI_WORDPATH_ANSWER_H

#include "backtrack/wordpath.h"
#include "cli/session.h"

/* Searches, and prints what the options ask for. */
exit_status answer_puzzle(session *run, const bt_wordpath *puzzle);

#endif
