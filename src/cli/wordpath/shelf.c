#include "cli/wordpath/shelf.h"

#include "cli/escape.h"
#include "support/integer.h"
#include "support/text.h"

enum { GAP = 4 }; /* columns between two panels */

bool path_shelf_open(path_shelf *shelf, const word_report *report) {
    *shelf = (path_shelf){.room = report->run->width};
    return drawing_open(&shelf->drawing, report,
                        (extent){.columns = shelf->room, .rows = TALLEST_DRAWN});
}

void path_shelf_close(path_shelf *shelf) {
    for (size_t i = 0; i < BT_LENGTH(shelf->lines); i++)
        bt_buffer_free(&shelf->lines[i].text);
    bt_buffer_free(&shelf->title);
    drawing_close(&shelf->drawing);
}

void path_shelf_empty(path_shelf *shelf, bt_buffer *out) {
    for (size_t i = 0; i <= shelf->drawing.rows && shelf->used > 0; i++) {
        shelf_line *line = &shelf->lines[i];
        bt_buffer_append(out, line->text.data, line->text.size);
        bt_put_char(out, '\n');
        out->failed |= line->text.failed;
        line->text.size = line->width = 0;
    }
    if (shelf->used > 0 || shelf->after_plain_line)
        bt_put_char(out, '\n');
    shelf->used = 0;
    shelf->after_plain_line = false;
}

static bt_bytes title_of(path_shelf *shelf, const bt_word_path *path) {
    shelf->title.size = 0;
    put_path_title(&shelf->title, shelf->drawing.puzzle, path);
    return bt_buffer_bytes(&shelf->title);
}

static void add_panel(path_shelf *shelf, bt_bytes title, size_t width) {
    const grid_drawing *drawing = &shelf->drawing;
    for (size_t i = 0; i <= drawing->rows; i++) {
        shelf_line *line = &shelf->lines[i];
        bt_put_repeated(&line->text, " ", shelf->used - line->width);
        if (i > 0) {
            line->width = shelf->used + put_drawn_row(&line->text, drawing, i - 1);
        } else {
            put_style(&line->text, drawing->color, STYLE_BOLD);
            put_terminal_text(&line->text, title);
            put_style(&line->text, drawing->color, STYLE_PLAIN);
            line->width = shelf->used + terminal_text_width(title);
        }
    }
    shelf->used += width + GAP;
}

void path_shelf_add(path_shelf *shelf, const bt_word_path *path, bt_buffer *out) {
    grid_drawing *drawing = &shelf->drawing;
    const bt_bytes title = title_of(shelf, path);
    out->failed |= shelf->title.failed;
    size_t width = SIZE_MAX;
    if (drawing_is_whole(drawing)) {
        drawing_clear(drawing, path->length);
        width = drawing_width(drawing);
    }
    if (width > shelf->room) {
        if (!shelf->after_plain_line)
            path_shelf_empty(shelf, out);
        put_path_line(out, drawing->puzzle, path, FORMAT_PLAIN);
        shelf->after_plain_line = true;
        return;
    }
    const size_t title_width = terminal_text_width(title);
    width = BT_MAX(width, title_width);
    if (shelf->used + width > shelf->room || shelf->after_plain_line)
        path_shelf_empty(shelf, out);
    for (uint32_t i = 0; i < path->length; i++)
        drawing_extend(drawing, path->cells[i]);
    add_panel(shelf, title, width);
}
