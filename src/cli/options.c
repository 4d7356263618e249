#include "cli/options.h"

#include "cli/values.h"
#include "support/error.h"
#include "support/memory.h"

#include <getopt.h>
#include <string.h>

/* The two tables are numbered as one. getopt_long returns a long option as this plus its number. */
enum { FIRST_LONG_CODE = 256, NOT_FOUND = MOST_OPTIONS };

static size_t option_count(const command_line *parsed) {
    return parsed->tables[0].count + parsed->tables[1].count;
}

static const option_spec *spec_at(const command_line *parsed, size_t index) {
    const size_t own = parsed->tables[0].count;
    return index < own ? &parsed->tables[0].options[index]
                       : &parsed->tables[1].options[index - own];
}

static void *field_at(const command_line *parsed, size_t index) {
    return (char *)parsed->settings[index >= parsed->tables[0].count] +
           spec_at(parsed, index)->field;
}

static size_t index_of_code(const command_line *parsed, int code) {
    if (code >= FIRST_LONG_CODE)
        return (size_t)(code - FIRST_LONG_CODE);
    for (size_t i = 0; code && i < option_count(parsed); i++)
        if (spec_at(parsed, i)->letter == code)
            return i;
    return NOT_FOUND;
}

/* The first option among `names`, which are between spaces, that was given; or NULL. */
static const char *first_given(const command_line *parsed, const char *names) {
    for (const char *name = names; *name; name += strspn(name, " ")) {
        const size_t size = strcspn(name, " ");
        for (size_t i = 0; i < option_count(parsed); i++) {
            const char *candidate = spec_at(parsed, i)->name;
            if (parsed->given[i] && strlen(candidate) == size && !memcmp(candidate, name, size))
                return candidate;
        }
        name += size;
    }
    return NULL;
}

bool arguments_has(const command_line *parsed, const char *name) {
    return first_given(parsed, name) != NULL;
}

static bool store_text(const option_spec *spec, const char *text, void *field, bt_error *error) {
    if (spec->kind == OPTION_FILE && !*text)
        return BT_ERROR(error, "the file name is empty");
    if (!spec->repeatable) {
        *(const char **)field = text;
        return true;
    }
    text_list *list = field;
    if (!BT_RESERVE(list->items, list->capacity, list->count + 1))
        return BT_ERROR(error, BT_NO_MEMORY);
    list->items[list->count++] = text;
    return true;
}

static bool store(const option_spec *spec, const char *text, void *field, bt_error *error) {
    switch (spec->kind) {
    case OPTION_FLAG:
        *(bool *)field = true;
        return true;
    case OPTION_NUMBER:
        return parse_number(text, spec->least, spec->most, field, error);
    case OPTION_WORD:
        *(unsigned *)field = 1;
        return (spec->optional && !*text) || parse_word(text, spec->argument, field, error);
    case OPTION_SECONDS:
        return parse_seconds(text, field, error);
    case OPTION_BYTES:
        return parse_bytes(text, spec->least, field, error);
    case OPTION_SHARD:
        return parse_shard(text, field, error);
    default:
        return store_text(spec, text, field, error);
    }
}

static bool take_option(command_line *parsed, size_t index, const char *text, bt_error *error) {
    const option_spec *spec = spec_at(parsed, index);
    const char *earlier = parsed->given[index];
    if (earlier && !spec->repeatable && strcmp(earlier, text) != 0)
        return BT_ERROR(error, "--%s is given twice, as \"%s\" and \"%s\"; keep one", spec->name,
                        earlier, text);
    parsed->given[index] = text;
    return store(spec, text, field_at(parsed, index), error) ||
           BT_ERROR(error, "--%s: %s", spec->name, error->message);
}

/* getopt_long takes the start of a name, unless it is the start of several. */
static bool explain_ambiguity(const command_line *parsed, const char *typed, bt_error *error) {
    const char *start = typed + strlen("--");
    size_t matches = 0;
    bt_error_format(error, "%s could be", typed);
    for (size_t i = 0; i < option_count(parsed); i++) {
        const char *name = spec_at(parsed, i)->name;
        if (*start && strncmp(name, start, strlen(start)) == 0)
            bt_error_format(error, "%s%s --%s", error->message, matches++ ? " or" : "", name);
    }
    bt_error_format(error, "%s; write it out", error->message);
    return matches > 1;
}

/* Explains why getopt_long refused the argument that it has just passed. */
static bool explain_refusal(const command_line *parsed, char **argv, int code, bt_error *error) {
    const size_t index = index_of_code(parsed, optopt);
    if (index != NOT_FOUND && code == ':')
        return BT_ERROR(error, "--%s needs a value: %s", spec_at(parsed, index)->name,
                        spec_at(parsed, index)->argument);
    if (index != NOT_FOUND)
        return BT_ERROR(error, "--%s takes no value", spec_at(parsed, index)->name);
    if (optopt)
        return BT_ERROR(error, "unknown option -%c; see `backtrack %s --help`", optopt, argv[0]);

    char *typed = argv[optind - 1];
    typed[strcspn(typed, "=")] = '\0';
    if (strcmp(typed, "--version") == 0)
        return BT_ERROR(error, "--version takes no subcommand; run `backtrack --version`");
    if (explain_ambiguity(parsed, typed, error))
        return false;
    suggestion nearest = {.typed = typed + 2};
    for (size_t i = 0; i < option_count(parsed); i++)
        suggestion_consider(&nearest, spec_at(parsed, i)->name);
    if (nearest.best)
        return BT_ERROR(error, "unknown option %s; did you mean --%s?", typed, nearest.best);
    return BT_ERROR(error, "unknown option %s; see `backtrack %s --help`", typed, argv[0]);
}

static bool explain_need(const option_spec *spec, bt_error *error) {
    bt_error_format(error, "--%s goes only with", spec->name);
    for (const char *name = spec->needs; *name; name += strspn(name, " ")) {
        const int size = (int)strcspn(name, " ");
        bt_error_format(error, "%s%s --%.*s", error->message, name == spec->needs ? "" : " or",
                        size, name);
        name += size;
    }
    return false;
}

static size_t uses_of_standard_input(const command_line *parsed, size_t index) {
    if (!spec_at(parsed, index)->repeatable)
        return strcmp(parsed->given[index], "-") == 0;
    const text_list *list = field_at(parsed, index);
    size_t uses = 0;
    for (size_t i = 0; i < list->count; i++)
        uses += strcmp(list->items[i], "-") == 0;
    return uses;
}

static bool check_together(const command_line *parsed, bt_error *error) {
    size_t readers = 0;
    for (size_t i = 0; i < option_count(parsed); i++) {
        const option_spec *spec = spec_at(parsed, i);
        if (!parsed->given[i])
            continue;
        const char *rival = spec->excludes ? first_given(parsed, spec->excludes) : NULL;
        if (rival)
            return BT_ERROR(error, "--%s and --%s cannot go together; drop one", spec->name, rival);
        if (spec->needs && !first_given(parsed, spec->needs))
            return explain_need(spec, error);
        readers += spec->kind == OPTION_FILE ? uses_of_standard_input(parsed, i) : 0;
    }
    return readers <= 1 || BT_ERROR(error, "standard input, \"-\", can be read only once");
}

/* The "dot" of `--trace dot` would pass for a file, or for a word to look for. */
static bool check_no_loose_value(const option_spec *spec, const char *next, bt_error *error) {
    unsigned word = 0;
    return !spec->optional || !next || !parse_word(next, spec->argument, &word, error) ||
           BT_ERROR(error, "--%s takes its value after \"=\"; write --%s=%s", spec->name,
                    spec->name, next);
}

static void describe_to_getopt(const command_line *parsed, struct option *longs, char *letters) {
    *letters++ = ':'; /* report a missing value, and print nothing */
    for (size_t i = 0; i < option_count(parsed); i++) {
        const option_spec *spec = spec_at(parsed, i);
        const int takes = spec->optional ? optional_argument : required_argument;
        longs[i] = (struct option){.name = spec->name,
                                   .has_arg = spec->kind == OPTION_FLAG ? no_argument : takes,
                                   .val = FIRST_LONG_CODE + (int)i};
        if (spec->letter)
            *letters++ = spec->letter;
        if (spec->letter && spec->kind != OPTION_FLAG)
            *letters++ = ':';
    }
}

bool arguments_parse(command_line *parsed, int argc, char **argv, bt_error *error) {
    struct option longs[MOST_OPTIONS + 1] = {0};
    char letters[2 * MOST_OPTIONS + 2] = {0};
    describe_to_getopt(parsed, longs, letters);

    optind = 0; /* start afresh */
    for (int code = 0; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        if (code == '?' || code == ':')
            return explain_refusal(parsed, argv, code, error);
        const size_t index = index_of_code(parsed, code);
        const char *next = !optarg && optind < argc ? argv[optind] : NULL;
        if (!check_no_loose_value(spec_at(parsed, index), next, error) ||
            !take_option(parsed, index, optarg ? optarg : "", error))
            return false;
    }
    parsed->operands = argv + optind;
    parsed->operand_count = (size_t)(argc - optind);
    return arguments_has(parsed, "help") || check_together(parsed, error);
}

void arguments_free(command_line *parsed) {
    for (size_t i = 0; i < option_count(parsed); i++)
        if (parsed->given[i] && spec_at(parsed, i)->repeatable)
            free(((text_list *)field_at(parsed, i))->items);
}
