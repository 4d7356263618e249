#include "cli/knapsack/sheet.h"

#include "cli/escape.h"
#include "support/memory.h"
#include "support/text.h"
#include "support/unicode.h"

enum { WIDEST_NAME = 40, WIDEST_HEADING = 24 };

static bool counts_units(const report *shown) {
    return shown->knapsack->stocks || shown->knapsack->has_max_items;
}

static void put_name(sheet *page, size_t row) {
    static const char *const feet[2][SHEET_FOOT] = {{"Total", "Limit", "Left"},
                                                    {"Total", "Target", "Left"}};
    const instance *stated = page->shown->stated;
    if (row == 0)
        put_clipped(&page->cell, row_cell(&stated->table.head.header, stated->table.name_column),
                    WIDEST_HEADING);
    else if (row <= page->chosen.count)
        put_clipped(&page->cell, instance_name(stated, (size_t)page->chosen.picks[row - 1].item),
                    WIDEST_NAME);
    else
        bt_put(&page->cell, feet[page->shown->knapsack->has_target][row - 1 - page->chosen.count]);
}

static void put_units(sheet *page, size_t row) {
    const bt_knapsack *knapsack = page->shown->knapsack;
    const selection chosen = page->chosen;
    if (row == 0) {
        bt_put(&page->cell, "taken");
        return;
    }
    if (row <= chosen.count) {
        bt_put_number(&page->cell, (uint64_t)chosen.picks[row - 1].quantity);
        return;
    }
    const size_t foot = row - 1 - chosen.count;
    int64_t units = 0;
    for (size_t i = 0; i < chosen.count; i++)
        units += chosen.picks[i].quantity;
    if (foot == SHEET_TOTAL)
        bt_put_number(&page->cell, (uint64_t)units);
    else if (knapsack->has_max_items && !knapsack->has_target)
        bt_put_number(&page->cell, (uint64_t)(knapsack->max_items - (foot == SHEET_LEFT) * units));
}

/* The values follow the last limit. */
static void put_numbers(sheet *page, size_t row, size_t limit) {
    const instance *stated = page->shown->stated;
    const selection chosen = page->chosen;
    const bool is_limit = limit < stated->limit_count;
    const number_column *numbers = is_limit ? &stated->limits[limit].weights : &stated->values;
    if (row == 0) {
        const bt_bytes header = row_cell(&stated->table.head.header, numbers->source);
        put_clipped(&page->cell, header.size > 0 ? header : bt_string_bytes(column_role(numbers)),
                    WIDEST_HEADING);
        if (header.size == 0 && is_limit && stated->limit_count > 1)
            bt_buffer_printf(&page->cell, " %zu", limit + 1);
    } else if (row <= chosen.count) {
        const selection one = {.picks = &chosen.picks[row - 1], .count = 1};
        column_put(&page->cell, numbers, selection_total(one, numbers));
    } else if (row - 1 - chosen.count == SHEET_TOTAL) {
        column_put(&page->cell, numbers, selection_total(chosen, numbers));
    } else if (is_limit) {
        const bool left = row - 1 - chosen.count == SHEET_LEFT;
        put_remainder(&page->cell, page->shown, limit, left ? selection_total(chosen, numbers) : 0);
    }
}

bt_bytes sheet_cell(sheet *page, size_t row, size_t column) {
    const size_t first_limit = SHEET_NAME + 1U + counts_units(page->shown);
    page->cell.size = 0;
    if (column >= first_limit)
        put_numbers(page, row, column - first_limit);
    else if (column > SHEET_NAME)
        put_units(page, row);
    else if (column == SHEET_NAME)
        put_name(page, row);
    else if (row == 0)
        bt_put(&page->cell, "#");
    else if (row <= page->chosen.count)
        bt_put_number(&page->cell, (uint64_t)page->chosen.picks[row - 1].item + 1);
    return bt_buffer_bytes(&page->cell);
}

size_t sheet_cell_width(const sheet *page) {
    const bt_bytes cell = bt_buffer_bytes(&page->cell);
    return bt_ascii_prefix(cell.data, cell.size) == cell.size ? cell.size
                                                              : terminal_text_width(cell);
}

sheet sheet_open(const report *shown, selection chosen, size_t most_picks, bt_buffer *out) {
    const instance *stated = shown->stated;
    const size_t columns =
        SHEET_NAME + 1U + counts_units(shown) + stated->limit_count + stated->has_values;
    sheet page = {.shown = shown, .chosen = chosen, .widths = bt_allocate(columns, sizeof(size_t))};
    if (!page.widths) {
        out->failed = true;
        return page;
    }
    page.rows = 1 + chosen.count + SHEET_FOOT;
    page.columns = columns;
    for (size_t row = 0; row < page.rows; row++) {
        for (size_t column = 0; column < columns && (row <= most_picks || row > chosen.count);
             column++) {
            sheet_cell(&page, row, column);
            const size_t width = sheet_cell_width(&page);
            page.widths[column] = BT_MAX(page.widths[column], width);
        }
    }
    return page;
}

void sheet_close(sheet *page, bt_buffer *out) {
    out->failed |= page->cell.failed;
    bt_buffer_free(&page->cell);
    free(page->widths);
}
