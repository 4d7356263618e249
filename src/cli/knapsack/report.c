#include "cli/knapsack/report.h"

#include "support/text.h"

bt_int128 selection_total(selection chosen, const number_column *column) {
    bt_int128 total = 0;
    for (size_t i = 0; i < chosen.count; i++)
        total += (bt_int128)column->numbers[chosen.picks[i].item] * chosen.picks[i].quantity;
    return total;
}

static void format_plain(void *context, bt_bytes solution, bt_buffer *out) {
    const instance *stated = ((const report *)context)->stated;
    const selection chosen = selection_of(solution);
    column_put(out, instance_values(stated), selection_total(chosen, instance_values(stated)));
    for (size_t i = 0; i < stated->limit_count; i++) {
        bt_put_char(out, i == 0 ? '\t' : ',');
        column_put(out, &stated->limits[i].weights,
                   selection_total(chosen, &stated->limits[i].weights));
    }
    bt_put_char(out, '\t');
    for (size_t i = 0; i < chosen.count; i++) {
        if (i > 0)
            bt_put_char(out, ' ');
        bt_put_number(out, (uint64_t)chosen.picks[i].item + 1);
        if (chosen.picks[i].quantity > 1) {
            bt_put_char(out, 'x');
            bt_put_number(out, (uint64_t)chosen.picks[i].quantity);
        }
    }
    bt_put_char(out, '\n');
}

static void put_value(void *context, int64_t value, bt_buffer *out) {
    column_put(out, instance_values(((const report *)context)->stated), value);
}

view report_view(report *shown) {
    return (view){.context = shown,
                  .format = format_plain,
                  .value = shown->knapsack->has_target ? NULL : put_value};
}
