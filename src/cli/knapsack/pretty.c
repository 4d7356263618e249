#include "cli/knapsack/pretty.h"

#include "cli/escape.h"
#include "cli/knapsack/sheet.h"
#include "cli/terminal.h"
#include "support/text.h"

#include <inttypes.h>

enum { GUTTER = 2 };

void pretty_begin(void *context, bt_buffer *out) {
    const report *shown = context;
    if (shown->list->count_in_file == 1)
        return;
    bt_put(out, shown->stated == shown->list->instances ? "" : "\n");
    put_style(out, shown->run->color, STYLE_ACCENT);
    bt_buffer_printf(out, "Instance %zu of %zu", shown->stated->number, shown->list->count_in_file);
    put_style(out, shown->run->color, STYLE_PLAIN);
    bt_put(out, "\n\n");
}

/* Names stand to the left, numbers to the right, and no line ends in spaces. */
static void put_row(sheet *page, size_t row, text_style style, bt_buffer *out) {
    const bool color = page->shown->run->color && style != STYLE_PLAIN;
    put_style(out, color, style);
    size_t owed = 0;
    for (size_t column = 0; column < page->columns; column++) {
        const bt_bytes cell = sheet_cell(page, row, column);
        const size_t width = sheet_cell_width(page);
        const size_t spare = page->widths[column] - BT_MIN(width, page->widths[column]);
        const size_t before = column == SHEET_NAME ? 0 : spare;
        owed += before;
        for (; owed > 0 && cell.size > 0; owed--)
            bt_put_char(out, ' ');
        bt_buffer_append(out, cell.data, cell.size);
        owed += spare - before + GUTTER;
    }
    put_style(out, color, STYLE_PLAIN);
    bt_put_char(out, '\n');
}

static void put_rule(const sheet *page, bt_buffer *out) {
    put_style(out, page->shown->run->color, STYLE_FAINT);
    for (size_t column = 0; column < page->columns; column++)
        bt_put_repeated(out, "─", page->widths[column] + (column > 0 ? GUTTER : 0));
    put_style(out, page->shown->run->color, STYLE_PLAIN);
    bt_put_char(out, '\n');
}

void pretty_show(void *context, bt_bytes solution, bt_buffer *out) {
    report *shown = context;
    const selection chosen = selection_of(solution);
    if (report_lists(shown)) {
        put_style(out, shown->run->color, STYLE_ACCENT);
        bt_buffer_printf(out, "%s %" PRIu64, shown->knapsack->has_target ? "Match" : "Selection",
                         ++shown->printed);
        put_style(out, shown->run->color, STYLE_PLAIN);
        bt_put_char(out, '\n');
    }
    sheet page = sheet_open(shown, chosen, chosen.count, out);
    put_row(&page, 0, STYLE_BOLD, out);
    for (size_t row = 1; row <= chosen.count; row++)
        put_row(&page, row, STYLE_PLAIN, out);
    bt_put(out, chosen.count == 0 ? "(nothing)\n" : "");
    put_rule(&page, out);
    for (size_t foot = 0; foot < SHEET_FOOT; foot++)
        put_row(&page, 1 + chosen.count + foot, foot == SHEET_TOTAL ? STYLE_BOLD : STYLE_PLAIN,
                out);
    bt_put_char(out, '\n');
    sheet_close(&page, out);
}

static void put_how_many(const report *shown, bt_count count, bt_buffer *out) {
    if (!shown->knapsack->has_target) {
        put_amount(out, count, "selection");
        return;
    }
    bt_buffer_count(out, count);
    bt_put(out, count == 1 ? " match" : " matches");
}

static const char *what_is_proved(const report *shown, const bt_result *result) {
    const bt_search *search = &shown->run->search;
    const bool matches = shown->knapsack->has_target;
    const bool cut_short = search->limit > 0 && result->count == search->limit;
    if (search->shards > 1)
        return " in this shard; --merge gives the proved best of all.";
    if (result->count == 0)
        return ": it is proved that there is none.";
    if (search->goal == BT_ALL && matches)
        return cut_short ? "; there may be more." : ", proved to be all that there are.";
    if (search->goal == BT_ALL)
        return cut_short ? ", proved optimal; there may be more."
                         : ", proved optimal; no other is as good.";
    if (search->limit > 0)
        return cut_short ? ", proved to be the best." : ", proved to be all that there are.";
    if (!matches)
        return ", proved optimal.";
    return shown->knapsack->tolerance > 0
               ? ", proved closest. Others may match too: --top 5 shows the next best."
               : ", proved to have the fewest items. Others may match too: --top 5 shows them.";
}

void pretty_end(void *context, const bt_result *result, bt_buffer *out) {
    const report *shown = context;
    const bool complete = result->status == BT_COMPLETE;
    put_style(out, shown->run->color, complete && result->count > 0 ? STYLE_GOOD : STYLE_BAD);
    put_how_many(shown, result->count, out);
    if (complete) {
        bt_put(out, what_is_proved(shown, result));
    } else if (shown->knapsack->has_target || shown->run->search.goal == BT_ALL) {
        bt_put(out, " so far; the search was stopped, and there may be others.");
    } else if (result->bound == INT64_MAX) {
        bt_put(out, " so far, not proved best.");
    } else {
        bt_put(out, " so far, not proved best; the optimum is at most ");
        column_put(out, instance_values(shown->stated), result->bound);
        bt_put_char(out, '.');
    }
    put_style(out, shown->run->color, STYLE_PLAIN);
    bt_put_char(out, '\n');
}
