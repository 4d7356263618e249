#include "input/knapsack/roles.h"

#include "input/knapsack/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct casting {
    instance *stated;
    const table_row *header, *sample;
    place at;
} casting;

column_mention mention_column(const table_row *header, size_t column) {
    column_mention mention;
    (void)snprintf(mention.text, sizeof mention.text, "\"%s\" (column %zu)",
                   excerpt_of(row_cell(header, column)).text, column + 1);
    return mention;
}

/* Ends the error's message with the headers that there are. */
static bool list_headers(const casting *cast) {
    enum { MOST_LISTED = 10 };
    bt_error *error = cast->at.error;
    for (size_t column = 0; column < BT_MIN(cast->header->count, MOST_LISTED); column++)
        bt_error_format(error, "%s%s \"%s\"", error->message, column > 0 ? "," : ":",
                        excerpt_of(row_cell(cast->header, column)).text);
    return FAIL_AT(&cast->at, "%s%s", error->message,
                   cast->header->count > MOST_LISTED ? ", ..." : "");
}

static bool declines(const table_row *header, const char *chosen) {
    size_t rival = 0;
    return chosen && strcmp(chosen, "none") == 0 &&
           header_column(header, chosen, &rival) == NO_COLUMN;
}

/* The user's choice, if there is one. */
static bool take_chosen(const casting *cast, const char *chosen, size_t *column) {
    size_t rival = NO_COLUMN;
    if (!chosen)
        return true;
    *column = header_column(cast->header, chosen, &rival);
    if (rival != NO_COLUMN)
        return FAIL_AT(&cast->at, "\"%s\" could be %s or %s; give the column's number", chosen,
                       mention_column(cast->header, *column).text,
                       mention_column(cast->header, rival).text);
    if (*column != NO_COLUMN)
        return true;
    bt_error_format(cast->at.error, "there is no column \"%s\"; give a number, or one of", chosen);
    return list_headers(cast);
}

static bool take_optional(const casting *cast, const char *chosen, size_t *column) {
    return declines(cast->header, chosen) || take_chosen(cast, chosen, column);
}

/* The user's --value-column cost must not make the cost a weight too, while "mass" lies unused. */
static bool may_share(const casting *cast, const number_column *numbers, size_t shared) {
    if (numbers->kind == COLUMN_QUANTITY)
        return false;
    if (header_likeness(row_cell(cast->header, shared), WORDS(column_role(numbers))) != UNLIKE)
        return true;
    for (size_t column = 0; column < cast->header->count; column++)
        if (!instance_numbers_at(cast->stated, column) && is_amount(row_cell(cast->sample, column)))
            return false;
    return true;
}

/* A column that has another role is taken only if no other answers. One whose header merely starts
 * with the word, such as "Amount due", is never taken, but if it holds a number it is a rival. */
static bool take_usual(const casting *cast, const char *const *words, number_column *numbers) {
    const char *role = column_role(numbers);
    size_t found = NO_COLUMN, rival = NO_COLUMN, shared = NO_COLUMN;
    for (size_t column = 0; column < cast->header->count; column++) {
        const bt_bytes header = row_cell(cast->header, column);
        const likeness like = header_likeness(header, words);
        if (instance_numbers_at(cast->stated, column) || column == cast->stated->table.name_column)
            shared = like >= LIKE_WITH_UNIT ? BT_MIN(shared, column) : shared;
        else if (like >= LIKE_WITH_UNIT && found == NO_COLUMN)
            found = column;
        else if (like >= LIKE_WITH_UNIT || (like == LIKE_AT_FIRST && !header_identifies(header) &&
                                            is_amount(row_cell(cast->sample, column))))
            rival = BT_MIN(rival, column);
    }
    if (found != NO_COLUMN && rival != NO_COLUMN)
        return FAIL_AT(&cast->at, "both %s and %s could be the %s; choose with --%s-column",
                       mention_column(cast->header, BT_MIN(found, rival)).text,
                       mention_column(cast->header, BT_MAX(found, rival)).text, role, role);
    if (rival != NO_COLUMN)
        return FAIL_AT(&cast->at, "%s could be the %s; if it is, name it with --%s-column%s",
                       mention_column(cast->header, rival).text, role, role,
                       words == weight_headers ? "" : ", and if not, give that option \"none\"");
    numbers->source = found == NO_COLUMN && may_share(cast, numbers, shared) ? shared : found;
    return true;
}

/* Columns between spaces or bars read as one column of words. */
static bool lacks_separators(const casting *cast) {
    return cast->header->count == 1 && strpbrk(row_cell(cast->header, 0).data, " |") &&
           !is_amount(row_cell(cast->sample, 0));
}

static bool take_weights(const casting *cast, size_t limit) {
    number_column *weights = &cast->stated->limits[limit].weights;
    if (weights->source == NO_COLUMN && !take_usual(cast, weight_headers, weights))
        return false;
    if (weights->source == NO_COLUMN && lacks_separators(cast))
        return FAIL_AT(&cast->at,
                       "\"%s\" is one cell; put commas, semicolons or tabs between the "
                       "columns",
                       excerpt_of(row_cell(cast->header, 0)).text);
    if (weights->source == NO_COLUMN) {
        bt_error_format(cast->at.error, "found no weight, cost, amount or size column; add a "
                                        "header row, or give --weight-column one of");
        return list_headers(cast);
    }
    for (size_t other = 0; other < limit; other++)
        if (cast->stated->limits[other].weights.source == weights->source)
            return FAIL_AT(&cast->at, "--capacity is given twice for %s; keep one",
                           mention_column(cast->header, weights->source).text);
    return true;
}

/* A row of numbers that is taken for the header would be an item lost. */
static bool check_header(const casting *cast, const read_request *request) {
    const bt_bytes header = row_cell(cast->header, cast->stated->limits->weights.source);
    const char *chosen = request->limit_columns ? request->limit_columns[0] : NULL;
    const bool named = chosen && strcmp(chosen, header.data) == 0 &&
                       strtoul(chosen, NULL, 10) > cast->header->count;
    return named || !is_amount(header) ||
           FAIL_AT(&cast->at, "a table needs a header, and this row has \"%s\"; add one above it",
                   excerpt_of(header).text);
}

static bool starts_with_word(bt_bytes text) {
    const char *first = text.data;
    return (is_letter(*first) || (*first & 0x80)) && !is_amount(text);
}

/* Names change no answer, so without a usual header the first column of words will do. */
static void take_names(const casting *cast) {
    table_text *table = &cast->stated->table;
    for (const char *const *word = name_headers; *word; word++)
        for (size_t column = 0; column < cast->header->count; column++)
            if (table->name_column == NO_COLUMN &&
                header_likeness(row_cell(cast->header, column), WORDS(*word)) >= LIKE_WITH_UNIT)
                table->name_column = column;
    table->names_guessed = table->name_column == NO_COLUMN;
    for (size_t column = 0; column < cast->header->count; column++)
        if (table->name_column == NO_COLUMN && starts_with_word(row_cell(cast->sample, column)))
            table->name_column = column;
}

bool roles_assign(instance *stated, const table_row *sample, const read_request *request,
                  bt_error *error) {
    const table_head *head = &stated->table.head;
    const casting cast = {
        .stated = stated,
        .header = &head->header,
        .sample = sample,
        .at = {.name = head->file->name, .line = row_line(&head->header), .error = error},
    };
    for (size_t limit = 0; limit < stated->limit_count && request->limit_columns; limit++)
        if (!take_chosen(&cast, request->limit_columns[limit],
                         &stated->limits[limit].weights.source))
            return false;
    if (!take_optional(&cast, request->value_column, &stated->values.source) ||
        !take_optional(&cast, request->quantity_column, &stated->stocks.source) ||
        !take_optional(&cast, request->name_column, &stated->table.name_column))
        return false;

    for (size_t limit = 0; limit < stated->limit_count; limit++)
        if (!take_weights(&cast, limit))
            return false;
    const bool seeks_values = !request->has_target && !request->value_column;
    const bool seeks_stocks =
        !request->has_target && !request->unbounded && !request->quantity_column;
    if (!check_header(&cast, request) ||
        (seeks_values && !take_usual(&cast, value_headers, &stated->values)) ||
        (seeks_stocks && !take_usual(&cast, quantity_headers, &stated->stocks)))
        return false;
    if (!request->name_column)
        take_names(&cast);
    stated->has_values = stated->values.source != NO_COLUMN;
    stated->has_stocks = stated->stocks.source != NO_COLUMN;
    return true;
}

bool roles_lack_values(const instance *stated, const read_request *request) {
    return request->has_capacity && !request->value_column && !stated->has_values;
}

bool roles_could_be_values(const instance *stated, size_t column) {
    const table_text *table = &stated->table;
    const bt_bytes header = row_cell(&table->head.header, column);
    return (column != table->name_column || table->names_guessed) && !header_identifies(header) &&
           header_likeness(header, quantity_headers) < LIKE_WITH_UNIT;
}

bool roles_could_be_units(const instance *stated, size_t column) {
    const bt_bytes header = row_cell(&stated->table.head.header, column);
    if (header_likeness(header, WORDS("currency", "currency code", "ccy")) == LIKE_EXACTLY)
        return true;
    const number_column *before = column > 0 ? instance_numbers_at(stated, column - 1) : NULL;
    return before && before->kind != COLUMN_QUANTITY &&
           header_likeness(header, WORDS("unit", "units", "weight unit")) == LIKE_EXACTLY;
}
