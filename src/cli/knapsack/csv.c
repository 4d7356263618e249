/* A table's rows come out with all their cells, read again from the file, and with the numbers that
 * were used in plain form. The columns that the answer needs follow, so the user's keep their
 * places. */
#include "cli/knapsack/csv.h"

#include "cli/escape.h"
#include "support/text.h"

static bool is_table(const report *shown) {
    return shown->list->layout == LAYOUT_TABLE;
}

/* The instances of a file share one header. */
static size_t most_limits(const instance_list *list) {
    size_t most = 0;
    for (size_t i = 0; i < list->count; i++)
        most = BT_MAX(most, list->instances[i].limit_count);
    return most;
}

static void put_header(const report *shown, bt_buffer *out) {
    const table_row *header = &shown->stated->table.head.header;
    for (size_t column = 0; column < header->count; column++) {
        bt_put(out, column > 0 ? "," : "");
        put_csv_field(out, row_cell(header, column));
    }
    if (is_table(shown))
        return;
    const size_t limits = most_limits(shown->list);
    bt_put(out, limits == 1 ? "item,value,weight" : "item,value");
    for (size_t i = 0; i < limits && limits > 1; i++)
        bt_buffer_printf(out, ",weight %zu", i + 1);
}

void csv_begin(void *context, bt_buffer *out) {
    const report *shown = context;
    if (shown->stated != shown->list->instances)
        return;
    put_header(shown, out);
    bt_put(out, shown->knapsack->stocks ? ",taken" : "");
    bt_put(out, report_lists(shown) ? ",solution" : "");
    bt_put(out, shown->list->count_in_file > 1 ? ",instance\n" : "\n");
}

static void put_numbers(const instance *stated, size_t item, size_t limits, bt_buffer *out) {
    bt_put_number(out, item + 1);
    bt_put_char(out, ',');
    column_put(out, instance_values(stated), instance_values(stated)->numbers[item]);
    for (size_t i = 0; i < limits; i++) {
        bt_put_char(out, ',');
        if (i < stated->limit_count)
            column_put(out, &stated->limits[i].weights, stated->limits[i].weights.numbers[item]);
    }
}

static void put_cells(const instance *stated, size_t item, row_reader *in, table_row *row,
                      bt_buffer *out) {
    in->line = (text_line){.next = stated->table.items[item].row};
    out->failed = out->failed || !rows_next(in, row); /* it was sound once: only memory can fail */
    for (size_t column = 0; column < stated->table.head.header.count && !out->failed; column++) {
        const number_column *numbers = instance_numbers_at(stated, column);
        bt_put(out, column > 0 ? "," : "");
        if (numbers)
            column_put(out, numbers, numbers->numbers[item]);
        else
            put_csv_field(out, row_cell(row, column));
    }
}

static void put_field(bt_buffer *out, bool wanted, uint64_t number) {
    if (wanted) {
        bt_put_char(out, ',');
        bt_put_number(out, number);
    }
}

void csv_show(void *context, bt_bytes solution, bt_buffer *out) {
    report *shown = context;
    const instance *stated = shown->stated;
    const selection chosen = selection_of(solution);
    const size_t limits = most_limits(shown->list);
    bt_error ignored;
    row_reader in =
        rows_open(stated->table.head.file, stated->table.head.separator, (text_line){0}, &ignored);
    table_row row = {0};
    shown->printed++;
    for (size_t i = 0; i < chosen.count; i++) {
        const size_t item = (size_t)chosen.picks[i].item;
        if (is_table(shown))
            put_cells(stated, item, &in, &row, out);
        else
            put_numbers(stated, item, limits, out);
        put_field(out, shown->knapsack->stocks != NULL, (uint64_t)chosen.picks[i].quantity);
        put_field(out, report_lists(shown), shown->printed);
        put_field(out, shown->list->count_in_file > 1, stated->number);
        bt_put_char(out, '\n');
    }
    row_free(&row);
    rows_close(&in);
}
