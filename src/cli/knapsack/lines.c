#include "cli/knapsack/lines.h"

#include "cli/escape.h"
#include "support/text.h"

static void put_total(bt_buffer *out, selection chosen, const number_column *column) {
    column_put(out, column, selection_total(chosen, column));
}

static void put_weights(bt_buffer *out, const instance *stated, selection chosen) {
    for (size_t i = 0; i < stated->limit_count; i++) {
        if (i > 0)
            bt_put_char(out, ',');
        put_total(out, chosen, &stated->limits[i].weights);
    }
}

void format_plain(void *context, bt_bytes solution, bt_buffer *out) {
    const instance *stated = ((const report *)context)->stated;
    const selection chosen = selection_of(solution);
    put_total(out, chosen, instance_values(stated));
    bt_put_char(out, '\t');
    put_weights(out, stated, chosen);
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

void put_json_instance(void *context, const bt_result *result, bt_buffer *out) {
    const report *shown = context;
    (void)result;
    if (shown->list->count_in_file > 1)
        bt_buffer_printf(out, ",\"instance\":%zu", shown->stated->number);
}

void format_json(void *context, bt_bytes solution, bt_buffer *out) {
    const instance *stated = ((const report *)context)->stated;
    const selection chosen = selection_of(solution);
    const bool several = stated->limit_count > 1;
    bt_put(out, "{\"type\":\"solution\"");
    put_json_instance(context, NULL, out);
    bt_put(out, ",\"value\":");
    put_total(out, chosen, instance_values(stated));
    bt_put(out, several ? ",\"weight\":[" : ",\"weight\":");
    put_weights(out, stated, chosen);
    bt_put(out, several ? "],\"items\":[" : ",\"items\":[");
    for (size_t i = 0; i < chosen.count; i++) {
        const bt_pick pick = chosen.picks[i];
        bt_put(out, i > 0 ? ",{\"item\":" : "{\"item\":");
        bt_put_number(out, (uint64_t)pick.item + 1);
        if (instance_has_names(stated)) {
            bt_put(out, ",\"name\":");
            put_json_string(out, instance_name(stated, (size_t)pick.item));
        }
        bt_put(out, ",\"quantity\":");
        bt_put_number(out, (uint64_t)pick.quantity);
        bt_put_char(out, '}');
    }
    bt_put(out, "]}\n");
}
