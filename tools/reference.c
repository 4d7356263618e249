/* Writes the manual page's option lists and the shell completions, from the program's own tables.
 *
 *     reference man|bash|zsh|fish OUTPUT [TEMPLATE] */
#include "cli/help.h"
#include "input/text.h"
#include "support/file.h"
#include "support/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

typedef void option_writer(bt_buffer *out, const command *subcommand, const option_spec *option);

static void put_each(bt_buffer *out, const command *subcommand, option_table table,
                     option_writer *put) {
    for (size_t i = 0; i < table.count; i++)
        put(out, subcommand, &table.options[i]);
}

static void put_all_of(bt_buffer *out, const command *subcommand, option_writer *put) {
    put_each(out, subcommand, subcommand->options, put);
    put_each(out, subcommand, common_options, put);
}

/* `before` goes in front of each character that is among `special`. */
static void put_guarded(bt_buffer *out, const char *text, const char *special, const char *before) {
    for (; *text; text++) {
        bt_put(out, strchr(special, *text) ? before : "");
        bt_put_char(out, *text);
    }
}

static void put_words(bt_buffer *out, const option_spec *option) {
    for (const char *text = option->argument; *text; text++)
        bt_put_char(out, (char)(*text == '|' ? ' ' : *text));
}

/* ---- The manual page, as scdoc ---- */

static void put_man_option(bt_buffer *out, const command *subcommand, const option_spec *option) {
    (void)subcommand;
    bt_put_char(out, '*');
    put_option_synopsis(out, option);
    bt_put(out, "*\n\t");
    put_guarded(out, option->help, "\\*_#-", "\\");
    bt_put(out, ".\n\n");
}

/* A line "@common", or "@" and a subcommand, stands for those options. */
static void put_man(bt_buffer *out, const text_file *template) {
    for (text_line line = {0}; text_next_line(template, &line);) {
        if (line.data[0] != '@') {
            bt_buffer_printf(out, "%.*s\n", (int)line.size, line.data);
            continue;
        }
        option_table table = common_options;
        for (const command *const *each = commands; *each; each++)
            if (strncmp(line.data + 1, (*each)->name, line.size - 1) == 0)
                table = (*each)->options;
        put_each(out, NULL, table, put_man_option);
    }
}

/* ---- bash ---- */

static void put_bash_value(bt_buffer *out, const command *subcommand, const option_spec *option) {
    if (option->kind == OPTION_FLAG || option->optional)
        return;
    bt_buffer_printf(out, "    %s:--%s", subcommand->name, option->name);
    if (option->letter)
        bt_buffer_printf(out, " | %s:-%c", subcommand->name, option->letter);
    bt_put(out, ") ");
    if (option->kind == OPTION_WORD) {
        bt_put(out, "words='");
        put_words(out, option);
        bt_put(out, "' ");
    } else if (option->kind != OPTION_FILE) {
        bt_put(out, "compopt +o default ");
    }
    bt_put(out, ";;\n");
}

static void put_bash_name(bt_buffer *out, const command *subcommand, const option_spec *option) {
    (void)subcommand;
    bt_buffer_printf(out, " --%s", option->name);
}

static void put_bash(bt_buffer *out) {
    bt_put(out, "_backtrack() {\n    local words=\n    case ${COMP_WORDS[1]}:$3 in\n");
    for (const command *const *each = commands; *each; each++)
        put_all_of(out, *each, put_bash_value);
    bt_put(out, "    *:\"$1\" | help:help) words='help --help --version");
    for (const command *const *each = commands; *each; each++)
        bt_buffer_printf(out, " %s", (*each)->name);
    bt_put(out, "' ;;\n");
    for (const command *const *each = commands; *each; each++) {
        bt_buffer_printf(out, "    %s:*) [[ $2 == -* ]] && words='", (*each)->name);
        put_all_of(out, *each, put_bash_name);
        bt_put(out, "' ;;\n");
    }
    bt_put(out, "    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
                "complete -o default -F _backtrack backtrack\n");
}

/* ---- zsh ---- */

static void put_zsh_option(bt_buffer *out, const command *subcommand, const option_spec *option) {
    (void)subcommand;
    const bool takes_value = option->kind != OPTION_FLAG;
    const char *equals = option->optional ? "=-" : takes_value ? "=" : "";
    bt_put(out, option->repeatable ? "        '*'" : "        ");
    if (option->letter)
        bt_buffer_printf(out, "{-%c%s,--%s%s}", option->letter, takes_value ? "+" : "",
                         option->name, equals);
    else
        bt_buffer_printf(out, "--%s%s", option->name, equals);
    bt_put(out, "\"[");
    put_guarded(out, option->help, "[]\"$`\\", "\\");
    bt_put(out, option->optional ? "]:" : "]");
    if (option->kind == OPTION_WORD) {
        bt_put(out, ":value:(");
        put_words(out, option);
        bt_put(out, ")");
    } else if (takes_value) {
        bt_put(out, option->kind == OPTION_FILE ? ":file:_files" : ":value: ");
    }
    bt_put(out, "\" \\\n");
}

static void put_zsh(bt_buffer *out) {
    bt_put(out, "#compdef backtrack\n\nif (( CURRENT == 2 )) || [[ $words[2] == help ]]; then\n"
                "    local -a subcommands=('help:Show help'");
    for (const command *const *each = commands; *each; each++)
        bt_buffer_printf(out, " \"%s:%s\"", (*each)->name, (*each)->summary);
    bt_put(out, ")\n    _describe subcommand subcommands\n    return\nfi\n"
                "shift words\n(( CURRENT-- ))\ncase $words[1] in\n");
    for (const command *const *each = commands; *each; each++) {
        bt_buffer_printf(out, "%s)\n    _arguments -s \\\n", (*each)->name);
        put_all_of(out, *each, put_zsh_option);
        bt_put(out, "        '*:file:_files' ;;\n");
    }
    bt_put(out, "esac\n");
}

/* ---- fish ---- */

static void put_fish_description(bt_buffer *out, const char *text) {
    bt_put(out, " -d '");
    put_guarded(out, text, "'\\", "\\");
    bt_put(out, "'\n");
}

static void put_fish_option(bt_buffer *out, const command *subcommand, const option_spec *option) {
    bt_buffer_printf(out, "complete -c backtrack -n '__fish_seen_subcommand_from %s' -l %s",
                     subcommand->name, option->name);
    if (option->letter)
        bt_buffer_printf(out, " -s %c", option->letter);
    if (option->kind != OPTION_FLAG && !option->optional)
        bt_put(out, option->kind == OPTION_FILE ? " -r" : " -x");
    if (option->kind == OPTION_WORD) {
        bt_put(out, " -a '");
        put_words(out, option);
        bt_put(out, "'");
    }
    put_fish_description(out, option->help);
}

static void put_fish(bt_buffer *out) {
    bt_put(out, "complete -c backtrack -n __fish_use_subcommand -f -a help -d 'Show help'\n");
    for (const command *const *each = commands; *each; each++) {
        bt_buffer_printf(out, "complete -c backtrack -n __fish_use_subcommand -f -a %s",
                         (*each)->name);
        put_fish_description(out, (*each)->summary);
        put_all_of(out, *each, put_fish_option);
    }
}

int main(int argc, char **argv) {
    bt_buffer out = {0};
    text_file template = {0};
    bt_error error = {"usage: reference man|bash|zsh|fish OUTPUT [TEMPLATE]"};
    if (argc == 4 && text_load(argv[3], NULL, SIZE_MAX, &template, &error))
        put_man(&out, &template);
    else if (argc == 3 && strcmp(argv[1], "bash") == 0)
        put_bash(&out);
    else if (argc == 3 && strcmp(argv[1], "zsh") == 0)
        put_zsh(&out);
    else if (argc == 3 && strcmp(argv[1], "fish") == 0)
        put_fish(&out);

    const int file = out.size > 0 && !out.failed ? creat(argv[2], 0644) : -1;
    const bool written = file >= 0 && bt_write_all(file, bt_buffer_bytes(&out)) && close(file) == 0;
    if (!written && out.size > 0)
        perror(argv[2]);
    else if (!written)
        (void)fprintf(stderr, "%s\n", error.message);
    text_free(&template);
    bt_buffer_free(&out);
    return !written;
}
