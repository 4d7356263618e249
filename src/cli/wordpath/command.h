/* The wordpath subcommand. */
#ifndef BACKTRACK_CLI_WORDPATH_COMMAND_H
#define BACKTRACK_CLI_WORDPATH_COMMAND_H

#include "cli/command.h"

extern const command wordpath_command;

#endif
