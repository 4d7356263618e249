/* The first number that has only one reading settles the mark, and the rest must agree. Only if one
 * with two readings comes before it is the table read an extra time, to look ahead. */
#include "input/knapsack/notation.h"

#include "support/memory.h"

#include <string.h>

static bool settles(decimal_marks marks) {
    return marks == MARK_POINT || marks == MARK_COMMA;
}

/* What a column that has no role says. It counts only if it holds nothing but numbers. */
typedef struct testimony {
    bool has_role;
    decimal_marks ruled_out;
    size_t line;
} testimony;

static void survey_row(notation *style, const table_row *row, testimony *columns, size_t count) {
    for (size_t i = 0; i < BT_MIN(count, row->count) && !style->mark; i++) {
        const bt_bytes cell = row_cell(row, i);
        if (cell.size == 0 || columns[i].ruled_out == MARK_EITHER)
            continue;
        const decimal_marks marks = amount_marks(cell);
        if (!columns[i].has_role) {
            columns[i].line = columns[i].ruled_out ? columns[i].line : row_line(row);
            columns[i].ruled_out |= MARK_EITHER & ~marks;
        } else if (settles(marks)) {
            style->mark = marks;
            style->settled_on = row_line(row);
        }
    }
}

static void hear_other_columns(notation *style, const testimony *columns, size_t count) {
    decimal_marks ruled_out = MARK_NONE;
    for (size_t i = 0; i < count; i++) {
        if (settles(columns[i].ruled_out) && i != style->stated->table.name_column) {
            ruled_out |= columns[i].ruled_out;
            style->settled_on = columns[i].line;
        }
    }
    style->contradicts = ruled_out == MARK_EITHER;
    style->mark = settles(ruled_out) ? MARK_EITHER & ~ruled_out : MARK_NONE;
}

static bool survey(notation *style, bt_error *error) {
    const table_head *head = &style->stated->table.head;
    const size_t count = head->header.count;
    testimony *columns = bt_allocate(count, sizeof *columns);
    if (!columns)
        return BT_ERROR(error, BT_NO_MEMORY);
    for (size_t i = 0; i < count; i++)
        columns[i].has_role = instance_numbers_at(style->stated, i) != NULL;

    row_reader in = rows_open(head->file, head->separator, head->end, error);
    table_row row = {0};
    while (!style->mark && rows_next(&in, &row))
        survey_row(style, &row, columns, count);
    if (!style->mark)
        hear_other_columns(style, columns, count);
    style->surveyed = true;
    row_free(&row);
    rows_close(&in);
    free(columns);
    return in.state == ROWS_SOUND;
}

/* With nothing else to go by, the mark is the point, unless the separator casts doubt on that. */
static bool may_assume_point(const notation *style, bt_bytes cell) {
    const char separator = style->stated->table.head.separator;
    if (style->contradicts)
        return false;
    return memchr(cell.data, ',', cell.size) ? separator == ',' : separator != ';';
}

static bool settle(notation *style, bt_bytes cell, const char *role, const place *at) {
    const decimal_marks marks = amount_marks(cell);
    if (settles(marks)) {
        style->mark = marks;
        style->settled_on = at->line;
    }
    if (marks != MARK_EITHER)
        return true;
    if (!style->surveyed && !survey(style, at->error))
        return false;
    return style->mark || may_assume_point(style, cell) ||
           FAIL_AT(at, "%s \"%s\" has two readings; " CHOOSE_A_MARK, role, excerpt_of(cell).text);
}

bool notation_read(notation *style, bt_bytes cell, const char *role, const place *at,
                   amount *read) {
    if (!style->mark && amount_has_mark(cell) && !settle(style, cell, role, at))
        return false;
    const bt_decimal_status status =
        amount_read(cell, style->mark ? style->mark : MARK_POINT, read);
    if (status == BT_DECIMAL_OK)
        return true;
    if (status == BT_DECIMAL_TOO_LONG || !is_amount(cell)) {
        explain_number(at, role, cell, status);
        return false;
    }
    const char *mark = style->mark == MARK_COMMA ? "comma" : "point";
    if (!style->settled_on)
        return FAIL_AT(at, "%s \"%s\" is not a number with a decimal %s; mend it or --decimal-mark",
                       role, excerpt_of(cell).text, mark);
    return FAIL_AT(at,
                   "%s \"%s\" does not go with the decimal %s of line %zu; write all the numbers "
                   "one way",
                   role, excerpt_of(cell).text, mark, style->settled_on);
}
