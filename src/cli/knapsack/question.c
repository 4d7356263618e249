#include "cli/knapsack/question.h"

#include "input/knapsack/amount.h"
#include "support/memory.h"
#include "support/text.h"

static bool parse_amount(const char *role, const char *text, bt_decimal *number, const place *at) {
    const char *end = text;
    const bt_decimal_status status = bt_decimal_scan(&end, number);
    if (status == BT_DECIMAL_OK && !*end)
        return true;
    if (*end && is_amount(bt_string_bytes(text)))
        return FAIL_AT(at,
                       "%s \"%s\" is not a number as options take them; write it as in 1250.5, "
                       "with a decimal point and no grouping or currency",
                       role, excerpt_of(bt_string_bytes(text)).text);
    explain_number(at, role, bt_string_bytes(text), *end ? BT_DECIMAL_MALFORMED : status);
    return false;
}

static bool parse_size(const char *role, const char *text, bt_decimal *number, const place *at) {
    return parse_amount(role, text, number, at) &&
           (number->digits >= 0 || FAIL_AT(at, "the %s must not be negative", role));
}

/* "X" or "COLUMN=X". */
static bool parse_capacity(const char *text, bt_decimal *capacity, char **column, bt_error *error) {
    const place at = {.name = "--capacity", .error = error};
    const char *equals = strrchr(text, '=');
    if (equals == text)
        return FAIL_AT(&at, "name a column before the \"=\", as in weight=12.5");
    if (equals) {
        *column = strndup(text, (size_t)(equals - text));
        if (!*column)
            return BT_ERROR(error, BT_NO_MEMORY);
    }
    return parse_size("capacity", equals ? equals + 1 : text, capacity, &at);
}

static bool parse_capacities(const knapsack_settings *settings, knapsack_question *question,
                             bt_error *error) {
    const size_t count = settings->capacities.count;
    question->capacities = bt_allocate(count, sizeof *question->capacities);
    question->named_columns = bt_allocate(count, sizeof *question->named_columns);
    question->limit_columns = bt_allocate(count, sizeof *question->limit_columns);
    if (!question->capacities || !question->named_columns || !question->limit_columns)
        return BT_ERROR(error, BT_NO_MEMORY);
    question->capacity_count = count;
    question->limit_columns[0] = settings->weight_column;

    size_t unnamed = 0;
    for (size_t i = 0; i < count; i++) {
        char **column = &question->named_columns[i];
        if (!parse_capacity(settings->capacities.items[i], &question->capacities[i], column, error))
            return false;
        question->limit_columns[i] = *column ? *column : settings->weight_column;
        unnamed += !*column;
    }
    if (unnamed > 1)
        return BT_ERROR(error, "--capacity is given twice; keep one, or name each limit's column, "
                               "as in --capacity weight=12 --capacity volume=40");
    if (count > 0 && unnamed == 0 && settings->weight_column)
        return BT_ERROR(error, "--weight-column does nothing when each --capacity names its "
                               "column; drop it");
    return true;
}

bool question_parse(const knapsack_settings *settings, const command_line *arguments,
                    knapsack_question *question, bt_error *error) {
    if (!parse_capacities(settings, question, error))
        return false;
    question->request = (read_request){
        .layout = settings->input_format,
        .instance = settings->instance,
        .has_target = settings->target != NULL,
        .unbounded = settings->unbounded,
        .has_capacity = question->capacity_count > 0,
        .decimal_mark = settings->decimal_mark,
        .limit_columns = question->limit_columns,
        .limit_count = BT_MAX(question->capacity_count, 1),
        .value_column = settings->value_column,
        .name_column = settings->name_column,
        .quantity_column = settings->quantity_column,
    };
    question->has_max_items = arguments_has(arguments, "max-items");
    question->max_items = (int64_t)settings->max_items;

    const place target = {.name = "--target", .error = error};
    const place tolerance = {.name = "--tolerance", .error = error};
    return (!settings->target ||
            parse_amount("target", settings->target, &question->target, &target)) &&
           (!settings->tolerance ||
            parse_size("tolerance", settings->tolerance, &question->tolerance, &tolerance));
}

void question_free(knapsack_question *question) {
    for (size_t i = 0; i < question->capacity_count; i++)
        free(question->named_columns[i]);
    free(question->named_columns);
    free(question->limit_columns);
    free(question->capacities);
}
