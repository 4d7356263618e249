/* backtrack queens. */
#ifndef BACKTRACK_CLI_QUEENS_COMMAND_H
#define BACKTRACK_CLI_QUEENS_COMMAND_H

#include "cli/command.h"

extern const command queens_command;

#endif
