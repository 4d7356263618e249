#include "cli/help.h"

#include "support/text.h"

enum { HELP_COLUMN = 30 };

void put_option_synopsis(bt_buffer *out, const option_spec *option) {
    if (option->letter)
        bt_buffer_printf(out, "-%c, ", option->letter);
    bt_buffer_printf(out, "--%s", option->name);
    if (option->optional)
        bt_buffer_printf(out, "[=%s]", option->argument);
    else if (option->argument)
        bt_buffer_printf(out, " %s", option->argument);
}

static void put_options(bt_buffer *out, const char *heading, option_table table) {
    bt_buffer_printf(out, "\n%s:\n", heading);
    for (size_t i = 0; i < table.count; i++) {
        const option_spec *option = &table.options[i];
        const size_t start = out->size;
        bt_put(out, option->letter ? "  " : "      ");
        put_option_synopsis(out, option);
        const size_t width = out->size - start;
        const bool fits = width + 2 <= HELP_COLUMN;
        bt_put(out, fits ? "" : "\n");
        bt_put_repeated(out, " ", fits ? HELP_COLUMN - width : HELP_COLUMN);
        bt_buffer_printf(out, "%s\n", option->help);
    }
}

/* Indents at most `count` lines. */
static void put_examples(bt_buffer *out, const char *lines, size_t count) {
    for (size_t i = 0; i < count && *lines; i++) {
        const int size = (int)strcspn(lines, "\n");
        bt_buffer_printf(out, "  %.*s\n", size, lines);
        lines += size + 1;
    }
}

static void put_statuses(bt_buffer *out) {
    bt_put(out, "\nExit status: 0 answered, 1 no solution, 2 error, 3 stopped at a limit.\n");
}

void put_program_help(bt_buffer *out) {
    bt_put(out, "Usage: backtrack SUBCOMMAND [OPTIONS]\n"
                "       backtrack help [SUBCOMMAND] | --help | --version\n\n"
                "Exact solvers on one backtracking engine.\n\nSubcommands:\n");
    for (const command *const *each = commands; *each; each++)
        bt_buffer_printf(out, "  %-10s%s\n", (*each)->name, (*each)->summary);
    put_options(out, "Options of every subcommand", common_options);
    bt_put(out, "\nExamples:\n");
    for (const command *const *each = commands; *each; each++)
        put_examples(out, (*each)->examples, 1);
    put_statuses(out);
}

void put_command_help(bt_buffer *out, const command *subcommand) {
    bt_buffer_printf(out, "Usage: backtrack %s %s\n\n%s.\n", subcommand->name, subcommand->usage,
                     subcommand->summary);
    put_options(out, "Options", subcommand->options);
    put_options(out, "Options of every subcommand", common_options);
    bt_put(out, "\nExamples:\n");
    put_examples(out, subcommand->examples, SIZE_MAX);
    put_statuses(out);
}
