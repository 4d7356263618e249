/* A selection is one bag for each limit, filled from the bottom to scale, beside its sheet. An item
 * has the same colour in all of them. Items past the first few dozen share one grey layer. */
#include "cli/knapsack/picture.h"

#include "cli/escape.h"
#include "cli/knapsack/sheet.h"
#include "cli/svg.h"
#include "support/text.h"

enum {
    MOST_LAYERS = 30,
    MOST_BAGS = 10, /* the sheet still gives every limit */
    MARGIN = 20,
    HANDLE = 34,
    BAG_WIDTH = 120,
    BAG_HEIGHT = 240,
    BAG_PITCH = 150,
    LINING = 5,
    LINE = 22,
    LETTER = 9, /* the font is of fixed width, so no name runs into the next column */
    GUTTER = 14,
    SWATCH = 12,
    WIDEST_CAPTION = 16,
};

static void open_text(bt_buffer *out, size_t x, size_t y, const char *anchor, const char *more) {
    bt_buffer_printf(out, "<text x=\"%zu\" y=\"%zu\" text-anchor=\"%s\"%s>", x, y, anchor, more);
}

static void close_text(bt_buffer *out, bt_bytes text) {
    put_xml_text(out, text);
    bt_put(out, "</text>\n");
}

static void draw_box(bt_buffer *out, size_t x, size_t y, size_t width, size_t height,
                     const char *fill, const char *more) {
    bt_buffer_printf(out,
                     "<rect x=\"%zu\" y=\"%zu\" width=\"%zu\" height=\"%zu\" fill=\"%s\"%s/>\n", x,
                     y, width, height, fill, more);
}

static const char *layer_color(size_t pick) {
    return pick < MOST_LAYERS ? svg_color(pick) : SVG_SHADE;
}

static bt_int128 size_of(bt_pick pick, const number_column *weights) {
    return (bt_int128)llabs(weights->numbers[pick.item]) * pick.quantity;
}

/* With a target the bag is always full, and a negative amount is a pale layer. */
static void draw_layers(const sheet *page, size_t limit, size_t x, size_t floor, bt_buffer *out) {
    const bt_knapsack *knapsack = page->shown->knapsack;
    const number_column *weights = &page->shown->stated->limits[limit].weights;
    const selection chosen = page->chosen;
    bt_int128 room = knapsack->has_target ? 0 : knapsack->capacities[limit];
    for (size_t i = 0; i < chosen.count && knapsack->has_target; i++)
        room += size_of(chosen.picks[i], weights);

    bt_int128 filled = 0;
    for (size_t i = 0, level = 0; i < chosen.count && room > 0; i++) {
        filled += size_of(chosen.picks[i], weights);
        const size_t top = (size_t)(filled * BAG_HEIGHT / room);
        if (top == level || (i >= MOST_LAYERS && i + 1 < chosen.count))
            continue;
        const size_t seam = top - level > LINING;
        const bool pale = i < MOST_LAYERS && weights->numbers[chosen.picks[i].item] < 0;
        draw_box(out, x, floor - top, BAG_WIDTH, top - level - seam, layer_color(i),
                 pale ? " fill-opacity=\".45\"" : "");
        if (i < MOST_LAYERS && top - level >= SWATCH + LINING) {
            open_text(out, x + BAG_WIDTH / 2, floor - (top + level) / 2 + LINING, "middle",
                      pale ? "" : " fill=\"#fff\"");
            bt_put_number(out, (uint64_t)chosen.picks[i].item + 1);
            bt_put(out, "</text>\n");
        }
        level = top;
    }
}

static void draw_bag(sheet *page, size_t limit, size_t y, bt_buffer *out) {
    const instance *stated = page->shown->stated;
    const size_t x = MARGIN + LINING + limit * BAG_PITCH;
    const size_t rim = y + HANDLE, floor = rim + BAG_HEIGHT;
    bt_buffer_printf(out,
                     "<path d=\"M%zu %zu c0 -36 60 -36 60 0\" fill=\"none\" stroke=\"" SVG_INK
                     "\" stroke-width=\"5\"/>\n",
                     x + BAG_WIDTH / 4, rim - LINING);
    draw_box(out, x - LINING, rim - LINING, BAG_WIDTH + 2 * LINING, BAG_HEIGHT + 2 * LINING,
             SVG_LIGHT, " rx=\"9\" stroke=\"" SVG_INK "\" stroke-width=\"3\"");
    draw_layers(page, limit, x, floor, out);

    const size_t column = page->columns - stated->has_values - stated->limit_count + limit;
    const bt_bytes heading = sheet_cell(page, 0, column);
    const bool squeezed = sheet_cell_width(page) > WIDEST_CAPTION;
    open_text(out, x + BAG_WIDTH / 2, floor + LINING + LINE, "middle",
              squeezed ? " font-size=\"10\"" : "");
    close_text(out, heading);
}

static size_t sheet_width(const sheet *page) {
    size_t width = SWATCH;
    for (size_t column = 0; column < page->columns; column++)
        width += GUTTER + page->widths[column] * LETTER;
    return width;
}

static void draw_row(sheet *page, size_t row, size_t x, size_t y, bt_buffer *out) {
    const bool bold = row == 0 || row == 1 + page->chosen.count + SHEET_TOTAL;
    x += SWATCH;
    for (size_t column = 0; column < page->columns; column++) {
        const size_t start = x + GUTTER;
        x = start + page->widths[column] * LETTER;
        const bt_bytes cell = sheet_cell(page, row, column);
        if (cell.size == 0)
            continue;
        open_text(out, column == SHEET_NAME ? start : x, y, column == SHEET_NAME ? "start" : "end",
                  bold ? " font-weight=\"bold\"" : "");
        close_text(out, cell);
    }
}

/* Returns where it ends. */
static size_t draw_sheet(sheet *page, size_t x, size_t y, bt_buffer *out) {
    const size_t picks = page->chosen.count;
    draw_row(page, 0, x, y += HANDLE, out);
    for (size_t i = 0; i < picks && i <= MOST_LAYERS; i++) {
        y += LINE;
        draw_box(out, x, y - SWATCH + 1, SWATCH, SWATCH, layer_color(i), "");
        if (i < MOST_LAYERS) {
            draw_row(page, 1 + i, x, y, out);
        } else {
            open_text(out, x + SWATCH + GUTTER, y, "start", "");
            bt_buffer_printf(out, "and %zu more</text>\n", picks - i);
        }
    }
    draw_box(out, x, y + LINE / 2, sheet_width(page), 1, SVG_INK, "");
    y += LINE / 2;
    for (size_t foot = 0; foot < SHEET_FOOT; foot++)
        draw_row(page, 1 + picks + foot, x, y += LINE, out);
    return y;
}

/* The size of the document is known only once its body is drawn. */
void draw_bags(void *context, const bt_bytes *solutions, size_t count, bt_buffer *out) {
    const report *shown = context;
    const size_t bags = BT_MIN(shown->stated->limit_count, MOST_BAGS);
    const size_t sheet_at = MARGIN + bags * BAG_PITCH + GUTTER;
    bt_buffer body = {0};
    size_t width = sheet_at;
    size_t y = MARGIN;
    for (size_t i = 0; i < count && !body.failed; i++) {
        sheet page = sheet_open(shown, selection_of(solutions[i]), MOST_LAYERS, &body);
        for (size_t limit = 0; limit < bags && !body.failed; limit++)
            draw_bag(&page, limit, y, &body);
        const size_t sheet_end = draw_sheet(&page, sheet_at, y, &body);
        y = BT_MAX(sheet_end, y + HANDLE + BAG_HEIGHT + LINING + LINE) + MARGIN;
        width = BT_MAX(width, sheet_at + sheet_width(&page) + MARGIN);
        sheet_close(&page, &body);
    }
    if (count == 0) {
        open_text(&body, MARGIN, MARGIN + SWATCH, "start", "");
        close_text(&body, bt_string_bytes("No selection found"));
        y += SWATCH + MARGIN;
    }
    svg_open(out, width, y, "The packed bag");
    bt_put(out, "<g font-family=\"monospace\" font-size=\"14\" fill=\"" SVG_INK "\">\n");
    bt_buffer_append(out, body.data, body.size);
    bt_put(out, "</g>\n");
    svg_close(out);
    out->failed |= body.failed;
    bt_buffer_free(&body);
}
