/* The board and the queen are each defined once, a square to the unit, and then placed. */
#include "cli/queens/picture.h"

#include "cli/svg.h"
#include "support/integer.h"
#include "support/text.h"

/* In pixels. */
enum { MARGIN = 16, PAGE_WIDTH = 1200, LARGEST_SQUARE = 48, SMALLEST_SQUARE = 4 };

typedef struct layout {
    size_t across, down; /* boards */
    size_t square, pitch;
} layout;

static layout lay_out(size_t size, size_t boards) {
    size_t across = 1;
    while (across * across < boards)
        across++;
    const size_t square =
        BT_MAX(BT_MIN(PAGE_WIDTH / (across * size), LARGEST_SQUARE), SMALLEST_SQUARE);
    return (layout){.across = across,
                    .down = (boards + across - 1) / across,
                    .square = square,
                    .pitch = square * size + MARGIN};
}

/* One rectangle for each run of blocked squares in the row. */
static void put_blocks(const bt_queens *board, uint32_t row, bt_buffer *out) {
    for (uint32_t column = 0; column < board->size; column++) {
        const uint32_t start = column;
        while (column < board->size && bt_queens_is_blocked(board, row, column))
            column++;
        if (column > start)
            bt_buffer_printf(out, "<path d=\"M%u %uH%uv1H%uz\"/>\n", start, row, column, start);
    }
}

static void put_definitions(const bt_queens *board, bt_buffer *out) {
    bt_put(out, "<defs>\n<g id=\"queen\"><path d=\"M.26 .7L.14 .3L.36 .52L.5 .22L.64 .52L.86 .3"
                "L.74 .7zM.25 .75h.5v.1h-.5z\"/><circle cx=\".14\" cy=\".28\" r=\".06\"/>"
                "<circle cx=\".5\" cy=\".19\" r=\".06\"/><circle cx=\".86\" cy=\".28\" r=\".06\"/>"
                "</g>\n");
    bt_buffer_printf(out, "<g id=\"board\">\n<path d=\"M0 0H%uV%uH0z\" fill=\"" SVG_LIGHT "\"/>\n",
                     board->size, board->size);
    /* The dark squares are those in an odd row or an odd column, but not both. */
    bt_put(out, "<path fill=\"" SVG_SHADE "\" fill-rule=\"evenodd\" d=\"");
    for (uint32_t line = 1; line < board->size; line += 2)
        bt_buffer_printf(out, "M0 %uH%uv1H0zM%u 0V%uh1V0z", line, board->size, line, board->size);
    bt_put(out, "\"/>\n<g fill=\"" SVG_INK "\" opacity=\".7\">\n");
    for (uint32_t row = 0; row < board->size; row++)
        put_blocks(board, row, out);
    bt_put(out, "</g>\n</g>\n</defs>\n");
}

/* Given queens stand out in another colour. */
static void put_queens(const bt_queens *board, const uint32_t *columns, bt_buffer *out) {
    for (uint32_t row = 0; row < board->size; row++) {
        if (columns[row] == BT_NO_QUEEN)
            continue;
        bt_buffer_printf(out, "<use href=\"#queen\" x=\"%u\" y=\"%u\"", columns[row], row);
        if (board->given && board->given[row] != BT_NO_QUEEN)
            bt_buffer_printf(out, " fill=\"%s\"", svg_color(1));
        bt_put(out, "/>\n");
    }
}

void put_queens_picture(const bt_queens *board, const bt_bytes *solutions, size_t count,
                        bt_buffer *out) {
    const size_t boards = BT_MAX(count, 1);
    const layout page = lay_out(board->size, boards);
    svg_open(out, page.across * page.pitch + MARGIN, page.down * page.pitch + MARGIN,
             count > 0 ? "Queens" : "Queens: no solution found");
    put_definitions(board, out);
    for (size_t i = 0; i < boards; i++) {
        bt_buffer_printf(out,
                         "<g transform=\"translate(%zu %zu) scale(%zu)\" fill=\"" SVG_INK "\">\n"
                         "<use href=\"#board\"/>\n",
                         MARGIN + i % page.across * page.pitch,
                         MARGIN + i / page.across * page.pitch, page.square);
        const uint32_t *columns = count > 0 ? solutions[i].data : board->given;
        if (columns)
            put_queens(board, columns, out);
        bt_put(out, "</g>\n");
    }
    svg_close(out);
}
