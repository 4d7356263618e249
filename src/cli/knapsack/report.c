#include "cli/knapsack/report.h"

#include "cli/escape.h"
#include "cli/knapsack/csv.h"
#include "cli/knapsack/lines.h"
#include "cli/knapsack/picture.h"
#include "cli/knapsack/pretty.h"
#include "cli/knapsack/steps.h"
#include "support/text.h"

bt_int128 selection_total(selection chosen, const number_column *column) {
    bt_int128 total = 0;
    for (size_t i = 0; i < chosen.count; i++)
        total += (bt_int128)column->numbers[chosen.picks[i].item] * chosen.picks[i].quantity;
    return total;
}

bool report_lists(const report *shown) {
    return shown->run->search.goal == BT_ALL || shown->run->search.limit > 0;
}

void put_remainder(bt_buffer *out, const report *shown, size_t limit, bt_int128 total) {
    const weight_limit *own = &shown->stated->limits[limit];
    const bt_decimal goal = shown->knapsack->has_target ? shown->question->target : own->capacity;
    const unsigned scale = BT_MAX(goal.scale, own->weights.scale);
    const bt_int128 used = total * bt_power_of_ten(scale - own->weights.scale);
    bt_put_decimal(out, bt_decimal_scaled(goal, scale) - used, scale,
                   BT_MAX(goal.scale, own->weights.shown));
}

void put_clipped(bt_buffer *out, bt_bytes text, size_t most_columns) {
    enum {
        MOST_BYTES_A_COLUMN = 8, /* bounds the work on a name of megabytes */
        WIDEST_ESCAPE = 4,       /* columns for one byte */
    };
    const char *bytes = text.data;
    bt_bytes kept = slice(text, 0, BT_MIN(text.size, MOST_BYTES_A_COLUMN * most_columns));
    const bool whole = kept.size == text.size && (text.size * WIDEST_ESCAPE <= most_columns ||
                                                  terminal_text_width(text) <= most_columns);
    while (!whole && kept.size > 0 &&
           (kept.size == text.size || (bytes[kept.size] & 0xc0) == 0x80 ||
            terminal_text_width(kept) >= most_columns))
        kept.size--;
    put_terminal_text(out, kept);
    bt_put(out, whole ? "" : "…");
}

static void put_value(void *context, int64_t value, bt_buffer *out) {
    column_put(out, instance_values(((const report *)context)->stated), value);
}

view report_view(report *shown) {
    static const view formats[] = {
        [FORMAT_PRETTY] = {.begin = pretty_begin, .show = pretty_show, .end = pretty_end},
        [FORMAT_PLAIN] = {.format = format_plain},
        [FORMAT_JSON] = {.format = format_json, .summary = put_json_instance},
        [FORMAT_CSV] = {.begin = csv_begin, .show = csv_show},
        [FORMAT_SVG] = {.picture = draw_bags},
    };
    view looks = formats[shown->run->format];
    looks.context = shown;
    looks.value = shown->knapsack->has_target ? NULL : put_value;
    looks.label = put_step_label;
    looks.frame = put_step_frame;
    return looks;
}
