/* The subcommands, in the order that help lists them. */
#include "cli/command.h"
#include "cli/knapsack/command.h"
#include "cli/queens/command.h"
#include "cli/wordpath/command.h"

const command *const commands[] = {&queens_command, &knapsack_command, &wordpath_command, NULL};
