/* The knapsack subcommand: its options, and the way from them to an answer for each instance. */
#include "cli/knapsack/command.h"

#include "cli/knapsack/report.h"
#include "input/knapsack/read.h"

#define FIELD(name) offsetof(knapsack_settings, name)

/* A hundred bytes for each of the most items that there can be. */
enum { LARGEST_FILE = 1 << 30 };

/* clang-format off */
static const option_spec options[] = {
    {.name = "capacity", .letter = 'W', .kind = OPTION_TEXT, .field = FIELD(capacities),
     .argument = "[COLUMN=]X", .repeatable = true,
     .help = "The weight limit; or a limit on a column, repeatable"},
    {.name = "weights", .letter = 'w', .kind = OPTION_TEXT, .field = FIELD(weights),
     .argument = "LIST", .help = "Items in place of FILE, between commas or spaces",
     .excludes = "weight-column value-column name-column quantity-column decimal-mark "
                 "input-format instance encoding"},
    {.name = "values", .letter = 'v', .kind = OPTION_TEXT, .field = FIELD(values),
     .argument = "LIST", .needs = "weights", .help = "Their values; default: their weights"},
    {.name = "weight-column", .kind = OPTION_TEXT, .field = FIELD(weight_column),
     .argument = "COLUMN", .help = "By header or number; default: weight, cost, amount, size"},
    {.name = "value-column", .kind = OPTION_TEXT, .field = FIELD(value_column),
     .argument = "COLUMN", .help = "Default: value, profit; \"none\" fills the bag by weight"},
    {.name = "name-column", .kind = OPTION_TEXT, .field = FIELD(name_column),
     .argument = "COLUMN", .help = "Default: name, else item, else id"},
    {.name = "quantity-column", .kind = OPTION_TEXT, .field = FIELD(quantity_column),
     .argument = "COLUMN", .help = "The stock of each item; default: quantity, qty; or \"none\""},
    {.name = "decimal-mark", .kind = OPTION_WORD, .field = FIELD(decimal_mark), .argument = ".|,",
     .help = "Settles numbers in FILE that have two readings"},
    {.name = "input-format", .kind = OPTION_WORD, .field = FIELD(input_format),
     .argument = LAYOUT_NAMES, .help = "The layout of FILE; default: told by its shape"},
    {.name = "instance", .kind = OPTION_NUMBER, .field = FIELD(instance), .argument = "K",
     .least = 1, .most = INT64_MAX, .help = "Of a file that holds several, only the K-th"},
    {.name = "unbounded", .kind = OPTION_FLAG, .field = FIELD(unbounded),
     .excludes = "quantity-column", .help = "Any number of each item"},
    {.name = "max-items", .kind = OPTION_NUMBER, .field = FIELD(max_items), .argument = "K",
     .most = INT64_MAX, .help = "Take at most K, counting each unit"},
    {.name = "top", .kind = OPTION_NUMBER, .field = FIELD(top), .argument = "K", .least = 1,
     .most = INT64_MAX, .excludes = "all limit count", .help = "The K best selections, best first"},
    {.name = "target", .kind = OPTION_TEXT, .field = FIELD(target), .argument = "X",
     .excludes = "capacity values value-column",
     .help = "The fewest items whose weights add up to exactly X"},
    {.name = "tolerance", .kind = OPTION_TEXT, .field = FIELD(tolerance), .argument = "D",
     .needs = "target", .help = "Or to within D of it; closer is better"},
};
/* clang-format on */

/* The first of these options that was given, or NULL. The names end with NULL. */
static const char *first_of(const session *run, const char *const *names) {
    while (*names && !arguments_has(&run->arguments, *names))
        names++;
    return *names;
}

#define FIRST_GIVEN(run, ...) first_of((run), (const char *const[]){__VA_ARGS__, NULL})

static bool check_usage(session *run, const knapsack_settings *settings) {
    const command_line *arguments = &run->arguments;
    if (arguments->operand_count > 1)
        return BT_ERROR(&run->error,
                        "\"%s\" is one argument too many; give one FILE, and put a "
                        "list that has spaces in quotes",
                        arguments->operands[1]);
    if (settings->weights && arguments->operand_count > 0)
        return BT_ERROR(&run->error,
                        "--weights and the file \"%s\" cannot go together; drop one, "
                        "or put a list that has spaces in quotes",
                        arguments->operands[0]);
    if (!settings->weights && arguments->operand_count == 0)
        return BT_ERROR(&run->error, "no items; give a FILE, \"-\" for standard input, or "
                                     "--weights LIST");
    const char *spread = FIRST_GIVEN(run, "checkpoint", "merge", "shard");
    const char *many = FIRST_GIVEN(run, "all", "limit", "count", "top");
    return !spread || !many ||
           BT_ERROR(&run->error, "--%s goes only with the one best answer; drop it or --%s", spread,
                    many);
}

/* Options that turn out not to apply, now that the file is read. */
static bool check_fit(session *run, const instance_list *list, const char *source) {
    const char *option =
        FIRST_GIVEN(run, "weight-column", "value-column", "name-column", "quantity-column");
    if (option && list->layout != LAYOUT_TABLE)
        return BT_ERROR(&run->error,
                        "--%s goes only with a table, and %s has no header; drop it, "
                        "or add one",
                        option, source);
    if (FIRST_GIVEN(run, "decimal-mark") && list->layout > LAYOUT_LIST)
        return BT_ERROR(&run->error,
                        "--decimal-mark goes only with a table or a list, and %s is "
                        "a benchmark file; drop it",
                        source);
    if (run->format == FORMAT_SVG && list->instances->limit_count > MOST_PICTURED)
        return BT_ERROR(&run->error, "--format svg draws at most %d limits; use another format",
                        MOST_PICTURED);
    option = run->format == FORMAT_SVG
                 ? "format svg"
                 : FIRST_GIVEN(run, "checkpoint", "merge", "shard", "trace", "animate");
    return !option || list->count == 1 ||
           BT_ERROR(&run->error,
                    "--%s takes one instance, and %s holds %zu; choose with --instance", option,
                    source, list->count);
}

static exit_status solve(session *run, const knapsack_question *question, const instance_list *list,
                         const instance *stated) {
    posed_knapsack posed = {0};
    report shown = {.run = run,
                    .question = question,
                    .list = list,
                    .stated = stated,
                    .knapsack = &posed.knapsack};
    exit_status status = EXIT_ERROR;
    if (pose(stated, question, &posed, &run->error)) {
        const view looks = report_view(&shown);
        if (session_begin(run, &looks)) {
            bt_result result;
            bt_knapsack_solve(&posed.knapsack, &run->search, &result);
            status = session_end(run, &result);
        }
    }
    posed_free(&posed);
    return status;
}

/* Each instance in turn, until one fails or is stopped. */
static exit_status solve_all(session *run, const knapsack_question *question, instance_list *list,
                             const char *source) {
    if (!check_fit(run, list, source))
        return EXIT_ERROR;
    for (size_t i = 0; i < list->count; i++)
        if (!pose_limits(&list->instances[i], list->layout, question, source, &run->error))
            return EXIT_ERROR;
    exit_status worst = EXIT_ANSWERED;
    for (size_t i = 0; i < list->count && worst <= EXIT_NO_SOLUTION; i++) {
        const exit_status status = solve(run, question, list, &list->instances[i]);
        worst = BT_MAX(worst, status);
    }
    return worst;
}

/* A large table takes more memory than its numbers, so only what will be shown is kept. */
static bool read_items(session *run, const knapsack_settings *settings, read_request request,
                       text_file *file, instance_list *list) {
    if (settings->weights)
        return read_knapsack_lists(settings->weights, settings->values, &request, list,
                                   &run->error);
    request.numbers_only = run->format == FORMAT_PLAIN && !FIRST_GIVEN(run, "trace", "animate");
    const bool sound = text_load(run->arguments.operands[0], run->settings.encoding, LARGEST_FILE,
                                 file, &run->error) &&
                       read_knapsack_file(file, &request, list, &run->error);
    if (run->format != FORMAT_CSV)
        text_free(file);
    return sound;
}

static exit_status run_knapsack(session *run, const void *own_settings) {
    const knapsack_settings *settings = own_settings;
    if (run->search.goal == BT_FIRST) {
        run->search.goal = BT_BEST;
        run->search.limit = settings->top;
    }
    knapsack_question question = {0};
    text_file file = {.name = "--weights"};
    instance_list list = {0};
    exit_status status = EXIT_ERROR;
    if (check_usage(run, settings) &&
        question_parse(settings, &run->arguments, &question, &run->error) &&
        read_items(run, settings, question.request, &file, &list))
        status = solve_all(run, &question, &list, file.name);
    instances_free(&list);
    text_free(&file);
    question_free(&question);
    return status;
}

const command knapsack_command = {
    .name = "knapsack",
    .summary = "Choose the items of greatest value that fit, or that add up to a target",
    .usage = "[FILE] [OPTIONS]",
    .examples = "backtrack knapsack -W 50 -w 10,20,30 -v 60,100,120\n"
                "backtrack knapsack gear.csv --capacity weight=12.5 --capacity volume=40\n"
                "backtrack knapsack open-invoices.csv --target 18240.55 --top 5\n",
    .options = {options, BT_LENGTH(options)},
    .settings_size = sizeof(knapsack_settings),
    .run = run_knapsack,
};
