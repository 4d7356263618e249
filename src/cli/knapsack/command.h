/* backtrack knapsack */
#ifndef BACKTRACK_CLI_KNAPSACK_COMMAND_H
#define BACKTRACK_CLI_KNAPSACK_COMMAND_H

#include "cli/command.h"

extern const command knapsack_command;

#endif
