/* Winding paths would hide each other, so each has a copy of the grid. Straight ones share one, as
 * on a solved word search, with a key below it; so do all paths when copies would be too large. */
#include "cli/wordpath/picture.h"

#include "cli/escape.h"
#include "cli/svg.h"
#include "cli/wordpath/report.h"
#include "support/integer.h"
#include "support/text.h"

#include <math.h>

/* In pixels. */
enum {
    CELL = 40,
    MARGIN = 20,
    FONT = 20,
    CAPTION_FONT = 16,
    CAPTION = 26,      /* the height of its line */
    CAPTION_PITCH = 11 /* for each terminal column of it: capitals need that much */
};

enum {
    MOST_COPIED_CELLS = 40000,
    WIDEST_CAPTION = 40, /* columns: a longer one is set smaller */
};

typedef struct canvas {
    bt_buffer *out;
    const bt_wordpath *puzzle;
    bt_buffer title;
} canvas;

static size_t left_of(const canvas *page, size_t cell) {
    return cell % page->puzzle->grid.columns * CELL;
}

static size_t top_of(const canvas *page, size_t cell) {
    return cell / page->puzzle->grid.columns * CELL;
}

static bool is_hole(bt_bytes face) {
    const char first = *(const char *)face.data;
    return face.size == 1 && (first == '#' || first == '.');
}

static void put_letter(const canvas *page, size_t cell) {
    const bt_bytes face = cell_face(page->puzzle, cell);
    const size_t x = left_of(page, cell);
    const size_t y = top_of(page, cell);
    if (is_hole(face)) {
        bt_buffer_printf(page->out,
                         "<rect x=\"%zu\" y=\"%zu\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n", x,
                         y, CELL, CELL, SVG_SHADE);
        return;
    }
    const size_t width = terminal_text_width(face);
    const size_t font = width > 1 ? (size_t)3 * FONT / (width + 2) + 1 : FONT;
    bt_buffer_printf(page->out, "<text x=\"%zu\" y=\"%zu\"", x + CELL / 2, y + CELL / 2 + font / 3);
    if (font != FONT)
        bt_buffer_printf(page->out, " font-size=\"%zu\"", font);
    bt_put_char(page->out, '>');
    put_xml_text(page->out, face);
    bt_put(page->out, "</text>\n");
}

/* The two layers of a grid, between which its paths lie. */
static void define_grid(const canvas *page) {
    const bt_grid *grid = &page->puzzle->grid;
    const size_t width = grid->columns * CELL;
    const size_t height = grid->rows * CELL;
    bt_buffer_printf(page->out,
                     "<defs>\n<path id=\"cells\" fill=\"%s\" stroke=\"%s\" d=\"M0 0H%zuV%zuH0z",
                     SVG_LIGHT, SVG_SHADE, width, height);
    for (size_t x = CELL; x < width; x += CELL)
        bt_buffer_printf(page->out, "M%zu 0V%zu", x, height);
    for (size_t y = CELL; y < height; y += CELL)
        bt_buffer_printf(page->out, "M0 %zuH%zu", y, width);
    bt_buffer_printf(
        page->out, "\"/>\n<g id=\"letters\" fill=\"%s\" font-size=\"%d\" text-anchor=\"middle\">\n",
        SVG_INK, FONT);
    for (size_t cell = 0; cell < grid->rows * grid->columns; cell++)
        put_letter(page, cell);
    bt_put(page->out, "</g>\n</defs>\n");
}

/* A band along the cells, and a ring round the first. */
static void put_band(const canvas *page, const bt_word_path *path, const char *color, int width) {
    const size_t x = left_of(page, path->cells[0]) + CELL / 2;
    const size_t y = top_of(page, path->cells[0]) + CELL / 2;
    bt_buffer_printf(page->out,
                     "<path fill=\"none\" stroke=\"%s\" stroke-opacity=\"0.4\" stroke-width=\"%d\" "
                     "stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"M%zu %zu",
                     color, width, x, y);
    for (uint32_t i = 1; i < path->length; i++)
        bt_buffer_printf(page->out, " %zu %zu", left_of(page, path->cells[i]) + CELL / 2,
                         top_of(page, path->cells[i]) + CELL / 2);
    bt_buffer_printf(page->out,
                     "\"/>\n<circle cx=\"%zu\" cy=\"%zu\" r=\"14\" fill=\"none\" stroke=\"%s\" "
                     "stroke-width=\"2.5\"/>\n",
                     x, y, color);
}

static void put_numbers(const canvas *page, const bt_word_path *path) {
    bt_put(page->out, "<g font-size=\"9\" fill=\"" SVG_INK "\">\n");
    for (uint32_t i = 0; i < path->length; i++)
        bt_buffer_printf(page->out, "<text x=\"%zu\" y=\"%zu\">%u</text>\n",
                         left_of(page, path->cells[i]) + 2, top_of(page, path->cells[i]) + 9,
                         i + 1);
    bt_put(page->out, "</g>\n");
}

/* Returns its width in columns. */
static size_t make_title(canvas *page, const bt_word_path *path) {
    page->title.size = 0;
    put_path_title(&page->title, page->puzzle, path);
    return terminal_text_width(bt_buffer_bytes(&page->title));
}

static void put_caption(canvas *page, const bt_word_path *path, const char *color, size_t x,
                        size_t y) {
    const size_t width = make_title(page, path);
    const size_t font =
        width > WIDEST_CAPTION ? (size_t)CAPTION_FONT * WIDEST_CAPTION / width : CAPTION_FONT;
    bt_buffer_printf(
        page->out, "<text x=\"%zu\" y=\"%zu\" font-size=\"%zu\" font-weight=\"bold\" fill=\"%s\">",
        x, y, BT_MAX(font, 1), color);
    put_xml_text(page->out, bt_buffer_bytes(&page->title));
    bt_put(page->out, "</text>\n");
}

static void open_panel(const canvas *page, size_t x, size_t y) {
    bt_buffer_printf(page->out, "<g transform=\"translate(%zu %zu)\">\n<use href=\"#cells\"/>\n", x,
                     y);
}

static void close_panel(const canvas *page) {
    bt_put(page->out, "<use href=\"#letters\"/>\n</g>\n");
}

static void put_copies(canvas *page, const bt_bytes *solutions, size_t count, size_t caption) {
    const bt_grid *grid = &page->puzzle->grid;
    const size_t width = BT_MAX(grid->columns * CELL, caption) + MARGIN;
    const size_t height = grid->rows * CELL + CAPTION + MARGIN;
    const size_t across =
        BT_MIN(count, (size_t)ceil(sqrt(2.0 * (double)(count * height) / (double)width)));
    const size_t down = (count + across - 1) / across;
    svg_open(page->out, MARGIN + across * width, MARGIN + down * height, "Word paths");
    define_grid(page);
    for (size_t i = 0; i < count; i++) {
        const size_t x = MARGIN + i % across * width;
        const size_t y = MARGIN + i / across * height;
        put_caption(page, solutions[i].data, SVG_INK, x, y + CAPTION_FONT);
        open_panel(page, x, y + CAPTION);
        put_band(page, solutions[i].data, svg_color(i), CELL * 2 / 5);
        put_numbers(page, solutions[i].data);
        close_panel(page);
    }
}

static void put_overlay(canvas *page, const bt_bytes *solutions, size_t count, size_t caption) {
    const bt_grid *grid = &page->puzzle->grid;
    const size_t width = BT_MAX(grid->columns * CELL, caption);
    const size_t across = (width + MARGIN) / (caption + MARGIN);
    const size_t down = (count + across - 1) / across;
    const size_t bottom = MARGIN + grid->rows * CELL;
    svg_open(page->out, width + 2 * MARGIN, bottom + down * CAPTION + MARGIN, "Word paths");
    define_grid(page);
    open_panel(page, MARGIN, MARGIN);
    for (size_t i = 0; i < count; i++)
        put_band(page, solutions[i].data, svg_color(i), CELL * 3 / 5);
    close_panel(page);
    for (size_t i = 0; i < count; i++)
        put_caption(page, solutions[i].data, svg_color(i), MARGIN + i % across * (caption + MARGIN),
                    bottom + (i / across + 1) * CAPTION);
}

void put_path_picture(void *context, const bt_bytes *solutions, size_t count, bt_buffer *out) {
    word_report *report = context;
    const bt_wordpath *puzzle = report->puzzle;
    canvas page = {.out = out, .puzzle = puzzle};
    size_t widest = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t width = make_title(&page, solutions[i].data);
        widest = BT_MAX(widest, BT_MIN(width, WIDEST_CAPTION));
        report_tally(report, solutions[i].data);
    }
    const bool copies = count > 0 && puzzle->moves != BT_MOVES_LINE &&
                        count * puzzle->grid.rows * puzzle->grid.columns <= MOST_COPIED_CELLS;
    (copies ? put_copies : put_overlay)(&page, solutions, count, widest * CAPTION_PITCH);
    svg_close(out);
    out->failed |= page.title.failed;
    bt_buffer_free(&page.title);
}
