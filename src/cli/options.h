/* Options. Each is declared once, as a row of a table that feeds getopt_long, --help, the manual
 * page and shell completion. Its value lands in a field of a settings struct, which starts as 0. */
#ifndef BACKTRACK_CLI_OPTIONS_H
#define BACKTRACK_CLI_OPTIONS_H

#include "backtrack/base.h"

typedef enum option_kind {
    OPTION_FLAG,    /* bool */
    OPTION_NUMBER,  /* uint64_t, from `least` to `most` */
    OPTION_TEXT,    /* const char *, or a text_list if it is `repeatable` */
    OPTION_FILE,    /* the same, but shells complete it, and only one may be "-" */
    OPTION_WORD,    /* unsigned: which of the words in `argument`, "a|b|c", counted from 1 */
    OPTION_SECONDS, /* double */
    OPTION_BYTES,   /* uint64_t */
    OPTION_SHARD,   /* shard_choice */
} option_kind;

typedef struct text_list {
    const char **items;
    size_t count, capacity;
} text_list;

typedef struct shard_choice {
    uint64_t part, parts;
} shard_choice;

typedef struct option_spec {
    const char *name;
    char letter;
    option_kind kind;
    size_t field;         /* offsetof */
    const char *argument; /* as --help shows it */
    const char *help;     /* one line, without a full stop */
    uint64_t least, most;
    bool repeatable;
    bool optional;        /* for a word: with none given, it is the first */
    const char *excludes; /* names, between spaces, of options that contradict this one */
    const char *needs;    /* names of options, one of which must come with this one */
} option_spec;

typedef struct option_table {
    const option_spec *options;
    size_t count;
} option_table;

enum { OPTION_TABLES = 2, MOST_OPTIONS = 64 };

typedef struct command_line {
    option_table tables[OPTION_TABLES]; /* the subcommand's, then the common one */
    void *settings[OPTION_TABLES];

    const char *given[MOST_OPTIONS]; /* the text of each option that was given */
    char **operands;
    size_t operand_count;
} command_line;

/* Fills the settings and the rest of `parsed`, whose tables and settings are set. argv[0] is the
 * subcommand. The caller frees `parsed` in any case. */
bool arguments_parse(command_line *parsed, int argc, char **argv, bt_error *error);

/* Whether the option with this long name was given. */
bool arguments_has(const command_line *parsed, const char *name);

void arguments_free(command_line *parsed);

#endif
