/* The program: finds the subcommand, parses its options, and runs it. */
#include "cli/command.h"
#include "cli/help.h"
#include "cli/terminal.h"
#include "cli/values.h"
#include "support/memory.h"
#include "support/text.h"

#include <signal.h>

static const command *find_command(const char *name, bt_error *error) {
    suggestion nearest = {.typed = name};
    for (const command *const *each = commands; *each; each++) {
        if (strcmp((*each)->name, name) == 0)
            return *each;
        suggestion_consider(&nearest, (*each)->name);
    }
    suggestion_consider(&nearest, "help");
    if (*name == '-')
        bt_error_format(error, "a subcommand must come before %s; see `backtrack --help`", name);
    else if (nearest.best)
        bt_error_format(error, "unknown subcommand \"%s\"; did you mean \"%s\"?", name,
                        nearest.best);
    else
        bt_error_format(error, "unknown subcommand \"%s\"; see `backtrack --help`", name);
    return NULL;
}

static exit_status run_command(session *run, const command *subcommand, int argc, char **argv) {
    void *settings = bt_allocate(1, subcommand->settings_size);
    if (!settings)
        return FAIL(run, BT_NO_MEMORY);
    run->arguments = (command_line){.tables = {subcommand->options, common_options},
                                    .settings = {settings, &run->settings}};
    exit_status status = EXIT_ANSWERED;
    const bool parsed = arguments_parse(&run->arguments, argc, argv, &run->error);
    if (parsed && run->settings.help) {
        run->settings.quiet = false;
        put_command_help(&run->out, subcommand);
    } else {
        status = parsed && session_open(run) ? subcommand->run(run, settings) : EXIT_ERROR;
    }
    arguments_free(&run->arguments);
    free(settings);
    return status;
}

static bool is_one_of(const char *word, const char *words) {
    unsigned index = 0;
    bt_error ignored;
    return parse_word(word, words, &index, &ignored);
}

static exit_status dispatch(session *run, int argc, char **argv) {
    if (argc < 2)
        return FAIL(run, "name a subcommand: queens, knapsack or wordpath; see `backtrack --help`");
    const bool wants_version = is_one_of(argv[1], "--version|-V");
    if (wants_version && argc > 2)
        return FAIL(run, "unexpected \"%.40s\"; give --version alone", argv[2]);
    if (wants_version) {
        bt_put(&run->out, "backtrack " BT_VERSION "\n");
        return EXIT_ANSWERED;
    }
    const bool wants_help = is_one_of(argv[1], "help|--help|-h");
    if (wants_help && (argc == 2 || is_one_of(argv[2], "help|--help|-h"))) {
        put_program_help(&run->out);
        return EXIT_ANSWERED;
    }
    const command *subcommand = find_command(argv[wants_help ? 2 : 1], &run->error);
    if (!subcommand)
        return EXIT_ERROR;
    if (!wants_help)
        return run_command(run, subcommand, argc - 1, argv + 1);
    put_command_help(&run->out, subcommand);
    return EXIT_ANSWERED;
}

int cli_main(int argc, char **argv) {
    /* A closed pipe ends the program silently, whatever its parent set. A file that reaches its
     * size limit is a failed write like any other. */
    (void)signal(SIGPIPE, SIG_DFL);
    (void)signal(SIGXFSZ, SIG_IGN);

    session run = {0};
    const exit_status status = session_close(&run, dispatch(&run, argc, argv));
    interrupts_raise();
    return (int)status;
}
