/* The subcommands, in the order that help lists them. */
#include "cli/command.h"

const command *const commands[] = {NULL};
