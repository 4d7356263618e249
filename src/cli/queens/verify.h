/* --verify: checks placements, and says what is wrong with the first that is no solution. */
#ifndef BACKTRACK_CLI_QUEENS_VERIFY_H
#define BACKTRACK_CLI_QUEENS_VERIFY_H

#include "cli/session.h"
#include "input/queens/board.h"

/* If `size` is 0, each line's length is its size. */
exit_status verify_placements(session *run, const char *path, uint32_t size);

/* "the queens at 1,1 and 3,3 share a diagonal" */
void describe_clash(square first, square second, bt_error *fault);

/* Whether no two queens of the placement clash. If two do, `fault` names them. */
bt_queens_verdict find_clash(const uint32_t *columns, uint32_t size, bt_error *fault);

#endif
