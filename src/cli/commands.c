/* The subcommands, in the order that help lists them. */
#include "cli/command.h"
#include "cli/knapsack/command.h"

const command *const commands[] = {&knapsack_command, NULL};
