/* Any command line, an argument a line, is parsed or refused with a message. Nothing is run. */
#include "cli/command.h"
#include "fuzz/fuzz.h"
#include "support/memory.h"

#include <string.h>

enum { MOST_ARGUMENTS = 32 };

static void parse(const command *subcommand, const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    char name[] = "subcommand";
    char *argv[MOST_ARGUMENTS + 1] = {name};
    int argc = 1;
    for (char *rest = text; rest && argc < MOST_ARGUMENTS;)
        argv[argc++] = strsep(&rest, "\n");

    common_settings common = {0};
    command_line parsed = {.tables = {subcommand->options, common_options},
                           .settings = {bt_allocate(1, subcommand->settings_size), &common}};
    bt_error error = {""};
    if (!arguments_parse(&parsed, argc, argv, &error) && !error.message[0])
        abort();
    arguments_free(&parsed);
    free(parsed.settings[0]);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (const command *const *each = commands; *each; each++)
        parse(*each, data, size);
    return 0;
}
