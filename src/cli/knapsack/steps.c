#include "cli/knapsack/steps.h"

#include "cli/escape.h"
#include "cli/terminal.h"
#include "support/text.h"

#include <inttypes.h>

enum { GAUGE = 40, MOST_GAUGES = 4, LISTED_ITEMS = 12, WIDEST_NAME = 24 };

typedef struct node {
    const report *shown;
    const bt_choice *path;
    size_t depth;
} node;

static int64_t taken(node at, size_t item) {
    return bt_knapsack_taken(at.shown->knapsack, item, at.path[item]);
}

static bt_int128 total_at(node at, const number_column *column) {
    bt_int128 total = 0;
    for (size_t item = 0; item < at.depth; item++)
        total += (bt_int128)taken(at, item) * column->numbers[item];
    return total;
}

/* "weight 30, value 160": of the bag at this node, or of one item if `item` is not NULL. */
static void put_measures(node at, const size_t *item, bt_buffer *out) {
    const instance *stated = at.shown->stated;
    for (size_t i = 0; i < stated->limit_count + stated->has_values; i++) {
        const number_column *column =
            i < stated->limit_count ? &stated->limits[i].weights : &stated->values;
        if (i == 0 || i == stated->limit_count)
            bt_buffer_printf(out, "%s%s ", i > 0 ? ", " : "", column_role(column));
        else
            bt_put_char(out, '/');
        column_put(out, column, item ? column->numbers[*item] : total_at(at, column));
    }
}

void put_step_label(void *context, const bt_choice *path, size_t depth, bt_buffer *out) {
    const node at = {.shown = context, .path = path, .depth = depth};
    const int64_t units = taken(at, depth - 1);
    const bt_bytes name = instance_name(at.shown->stated, depth - 1);
    bt_put(out, units > 0 ? "take " : "leave ");
    if (units > 1)
        bt_buffer_printf(out, "%" PRId64 " of ", units);
    if (name.size > 0)
        put_clipped(out, name, WIDEST_NAME);
    else
        bt_buffer_printf(out, "item %zu", depth);
    bt_put(out, ": ");
    put_measures(at, NULL, out);
}

static void put_gauge(node at, size_t limit, text_style style, bt_buffer *out) {
    const bt_knapsack *knapsack = at.shown->knapsack;
    const number_column *weights = &at.shown->stated->limits[limit].weights;
    const bt_int128 load = total_at(at, weights);
    const bt_int128 room = knapsack->has_target ? knapsack->target : knapsack->capacities[limit];
    const bt_int128 share = room != 0 ? load * GAUGE / room : 0;
    const size_t filled = (size_t)BT_MIN(BT_MAX(share, 0), GAUGE);
    bt_put_char(out, '[');
    put_style(out, at.shown->run->color, style);
    bt_put_repeated(out, "█", filled);
    put_style(out, at.shown->run->color, STYLE_PLAIN);
    bt_put_repeated(out, "·", GAUGE - filled);
    bt_put(out, "] ");
    column_put(out, weights, load);
    bt_put(out, " of ");
    put_remainder(out, at.shown, limit, 0);
    bt_put_char(out, ' ');
    put_clipped(out, row_cell(&at.shown->stated->table.head.header, weights->source), WIDEST_NAME);
    bt_put_char(out, '\n');
}

static void put_item(node at, size_t item, bool current, text_style style, bt_buffer *out) {
    const bool decided = item < at.depth;
    const int64_t units = decided ? taken(at, item) : 0;
    const text_style usual = units > 0 ? STYLE_PLAIN : STYLE_FAINT;
    put_style(out, at.shown->run->color, current ? style : usual);
    const char *fate = units > 0 ? "in" : "out";
    bt_buffer_printf(out, "%c %-3s %3zu  ", current ? '>' : ' ', decided ? fate : "?", item + 1);
    if (units > 1)
        bt_buffer_printf(out, "%" PRId64 " of ", units);
    const bt_bytes name = instance_name(at.shown->stated, item);
    put_clipped(out, name, WIDEST_NAME);
    bt_put(out, name.size > 0 ? ": " : "");
    put_measures(at, &item, out);
    put_style(out, at.shown->run->color, STYLE_PLAIN);
    bt_put_char(out, '\n');
}

void put_step_frame(void *context, bt_step step, const bt_choice *path, size_t depth,
                    bt_buffer *out) {
    static const text_style styles[] = {[BT_STEP_CHOOSE] = STYLE_ACCENT,
                                        [BT_STEP_PRUNE] = STYLE_BAD,
                                        [BT_STEP_UNDO] = STYLE_ACCENT,
                                        [BT_STEP_SOLUTION] = STYLE_GOOD};
    /* An undo is shown as done: the item is undecided again. */
    const node at = {.shown = context, .path = path, .depth = depth - (step == BT_STEP_UNDO)};
    const bt_knapsack *knapsack = at.shown->knapsack;
    for (size_t limit = 0; limit < BT_MIN(knapsack->limit_count, MOST_GAUGES); limit++)
        put_gauge(at, limit, styles[step], out);
    bt_put(out, "In the bag: ");
    put_measures(at, NULL, out);
    bt_put(out, "\n\n");

    const size_t end = BT_MIN(BT_MAX(depth + 2, LISTED_ITEMS), knapsack->item_count);
    for (size_t item = end - BT_MIN(end, LISTED_ITEMS); item < end; item++)
        put_item(at, item, item + 1 == depth, styles[step], out);
}
