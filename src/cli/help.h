/* --help, from the tables of commands and options. */
#ifndef BACKTRACK_CLI_HELP_H
#define BACKTRACK_CLI_HELP_H

#include "cli/command.h"

void put_program_help(bt_buffer *out);
void put_command_help(bt_buffer *out, const command *subcommand);

/* Such as "-n, --size N" or "--trace[=text|dot]". */
void put_option_synopsis(bt_buffer *out, const option_spec *option);

#endif
