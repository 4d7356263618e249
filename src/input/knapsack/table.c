#include "input/knapsack/table.h"

#include "input/knapsack/roles.h"
#include "input/knapsack/totals.h"
#include "input/knapsack/words.h"
#include "support/memory.h"

#include <strings.h>

/* What has been seen in a column. */
typedef struct column_record {
    bool watched;          /* it has no role, and could hold the values */
    size_t numbers, words; /* its cells, if it is watched */
    bool gives_units;
    excerpt unit; /* the first that it gave */
} column_record;

typedef struct table_reader {
    instance *stated;
    place at;
    notation style;
    total_finder totals;
    column_record *columns;
    bool numbers_only, has_units;
    size_t surplus; /* empty cells past the header's, which every row must have alike */
} table_reader;

/* A separator inside a bare cell shifts the cells after it. That shows as a row that is too long.
 */
static bool check_length(table_reader *in, const table_row *row) {
    const table_head *head = &in->stated->table.head;
    const size_t width = head->header.count;
    const size_t surplus = row->count > width ? row->count - width : 0;
    bool spills = false;
    for (size_t column = width; column < row->count; column++)
        spills |= row_cell(row, column).size > 0;
    if (instance_size(in->stated) == 0)
        in->surplus = surplus;
    return (!spills && surplus == in->surplus) ||
           FAIL_AT(&in->at,
                   "the row has %zu cells, and %s %zu; put quotes around a cell that holds a "
                   "separator, or mend the row",
                   row->count, in->surplus && !spills ? "the first item" : "the header",
                   width + (spills ? 0 : in->surplus));
}

static bool read_cell(table_reader *in, const table_row *row, number_column *numbers) {
    if (numbers->source == NO_COLUMN)
        return true;
    amount read;
    return notation_read(&in->style, row_cell(row, numbers->source), column_role(numbers), &in->at,
                         &read) &&
           column_append_amount(numbers, &read, &in->at);
}

static void watch_other_columns(table_reader *in, const table_row *row) {
    for (size_t column = 0; column < BT_MIN(row->count, in->stated->table.head.header.count);
         column++) {
        column_record *seen = &in->columns[column];
        if (seen->watched && row_cell(row, column).size > 0)
            ++*(is_amount(row_cell(row, column)) ? &seen->numbers : &seen->words);
    }
}

/* Grams must not be added to kilograms, nor dollars to euros. */
static bool check_units(table_reader *in, const table_row *row) {
    const table_row *header = &in->stated->table.head.header;
    for (size_t column = 0; in->has_units && column < header->count; column++) {
        column_record *seen = &in->columns[column];
        const bt_bytes cell = row_cell(row, column);
        if (!seen->gives_units || cell.size == 0)
            continue;
        const excerpt unit = excerpt_of(cell);
        if (strcasecmp(unit.text, seen->unit.text) == 0 || !is_unit(cell))
            continue;
        if (*seen->unit.text)
            return FAIL_AT(&in->at,
                           "%s says \"%s\" here, and \"%s\" above; convert the numbers to one of "
                           "them, or if it is not about them, rename the column",
                           mention_column(header, column).text, unit.text, seen->unit.text);
        seen->unit = unit;
    }
    return true;
}

static bool read_item(table_reader *in, const table_row *row) {
    instance *stated = in->stated;
    table_text *table = &stated->table;
    const size_t item = instance_size(stated);
    if (!check_length(in, row) || !check_units(in, row))
        return false;
    for (size_t limit = 0; limit < stated->limit_count; limit++)
        if (!read_cell(in, row, &stated->limits[limit].weights))
            return false;
    if (!read_cell(in, row, &stated->values) || !read_cell(in, row, &stated->stocks))
        return false;
    watch_other_columns(in, row);
    if (in->numbers_only)
        return true;

    const bt_bytes name = row_cell(row, table->name_column);
    bt_buffer_append(&table->names, name.data, name.size);
    if (table->names.failed || !BT_RESERVE(table->items, table->capacity, item + 1))
        return BT_ERROR(in->at.error, BT_NO_MEMORY);
    table->items[item] = (item_text){.row = row->before.next, .name_end = table->names.size};
    return true;
}

/* A row such as ",kg,EUR" below the header. */
static bool holds_units(const table_row *row, size_t weights) {
    size_t units = 0;
    for (size_t column = 0; column < row->count; column++)
        units += is_unit(row_cell(row, column));
    return units == row->filled && is_unit(row_cell(row, weights));
}

static bool start_columns(table_reader *in, const table_row *first, const read_request *request) {
    const size_t width = in->stated->table.head.header.count;
    if (!roles_assign(in->stated, first, request, in->at.error))
        return false;
    in->columns = bt_allocate(width, sizeof *in->columns);
    if (!in->columns)
        return BT_ERROR(in->at.error, BT_NO_MEMORY);
    for (size_t column = 0; column < width && roles_lack_values(in->stated, request); column++)
        in->columns[column].watched =
            !instance_numbers_at(in->stated, column) && roles_could_be_values(in->stated, column);
    for (size_t column = 0; column < width; column++) {
        in->columns[column].gives_units = roles_could_be_units(in->stated, column);
        in->has_units |= in->columns[column].gives_units;
    }
    return true;
}

/* Without values, weights stand in for them. That must not pass over the real ones. */
static bool check_unused_numbers(table_reader *in) {
    const table_row *header = &in->stated->table.head.header;
    in->at.line = row_line(header);
    for (size_t column = 0; column < header->count; column++) {
        const column_record *seen = &in->columns[column];
        if (seen->numbers > 0 && seen->numbers >= seen->words)
            return FAIL_AT(&in->at,
                           "%s could be the value; name it with --value-column, or add "
                           "--value-column none to fill the bag by weight",
                           mention_column(header, column).text);
    }
    return true;
}

/* It stays one row ahead, so as to know the last. */
static bool read_rows(table_reader *in, row_reader *source, table_row rows[2],
                      const read_request *request) {
    bool more = rows_next(source, &rows[0]);
    if (more && holds_units(&rows[0], in->stated->table.head.weights))
        more = rows_next(source, &rows[0]);
    if (source->state != ROWS_SOUND || !start_columns(in, &rows[0], request))
        return false;
    for (size_t turn = 0; more; turn ^= 1) {
        const table_row *row = &rows[turn];
        in->at.line = row_line(row);
        more = rows_next(source, &rows[turn ^ 1]);
        bool is_total = false;
        if (source->state != ROWS_SOUND ||
            !totals_judge(&in->totals, row, !more, &in->at, &is_total) ||
            (!is_total && !read_item(in, row)))
            return false;
    }
    return totals_confirm(&in->totals, in->at) && check_unused_numbers(in);
}

bool read_table(const text_file *file, const read_request *request, instance_list *list,
                bt_error *error) {
    instance *stated = instances_add(list, BT_MAX(request->limit_count, 1), request, error);
    const char *chosen = request->limit_columns ? request->limit_columns[0] : NULL;
    if (!stated || !header_find(file, chosen, &stated->table.head, error))
        return false;

    table_reader in = {
        .stated = stated,
        .at = {.name = file->name, .error = error},
        .style = {.stated = stated, .mark = request->decimal_mark},
        .numbers_only = request->numbers_only,
        .totals.style = &in.style,
    };
    const table_head *head = &stated->table.head;
    row_reader source = rows_open(file, head->separator, head->end, error);
    table_row rows[2] = {0};
    const bool sound = read_rows(&in, &source, rows, request);
    row_free(&rows[0]);
    row_free(&rows[1]);
    rows_close(&source);
    free(in.columns);
    return sound;
}
