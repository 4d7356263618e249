#include "cli/wordpath/drawing.h"

#include "cli/escape.h"
#include "support/integer.h"
#include "support/memory.h"
#include "support/text.h"

static bt_bytes face_at(const grid_drawing *drawing, size_t row, size_t column) {
    return cell_face(drawing->puzzle, row * drawing->puzzle->grid.columns + column);
}

bool drawing_open(grid_drawing *drawing, const word_report *report, extent most) {
    const bt_grid *grid = &report->puzzle->grid;
    *drawing = (grid_drawing){.puzzle = report->puzzle,
                              .color = report->run->color,
                              .rows = BT_MIN(grid->rows, most.rows),
                              .columns = BT_MIN(grid->columns, most.columns),
                              .style = STYLE_ACCENT,
                              .last_style = STYLE_ACCENT};
    for (size_t row = 0; row < drawing->rows; row++) {
        for (size_t column = 0; column < drawing->columns; column++) {
            const bt_bytes face = face_at(drawing, row, column);
            const size_t width = terminal_text_width(face);
            const char last = ((const char *)face.data)[face.size - 1];
            drawing->face_width = BT_MAX(drawing->face_width, width);
            drawing->has_digits |= last >= '0' && last <= '9';
        }
    }
    drawing->numbers = bt_allocate(drawing->rows * drawing->columns, sizeof *drawing->numbers);
    return drawing->numbers;
}

void drawing_close(grid_drawing *drawing) {
    free(drawing->numbers);
}

bool drawing_is_whole(const grid_drawing *drawing) {
    const bt_grid *grid = &drawing->puzzle->grid;
    return drawing->rows == grid->rows && drawing->columns == grid->columns;
}

static size_t number_width(const grid_drawing *drawing, size_t number) {
    char digits[BT_MAX_DIGITS];
    return number ? drawing->has_digits + (size_t)(bt_write_digits(digits, number) - digits) : 0;
}

void drawing_clear(grid_drawing *drawing, size_t longest) {
    memset(drawing->numbers, 0, drawing->rows * drawing->columns * sizeof *drawing->numbers);
    drawing->length = 0;
    drawing->number_width = number_width(drawing, longest);
}

void drawing_extend(grid_drawing *drawing, size_t cell) {
    const size_t row = cell / drawing->puzzle->grid.columns;
    const size_t column = cell % drawing->puzzle->grid.columns;
    drawing->length++;
    if (row < drawing->rows && column < drawing->columns)
        drawing->numbers[row * drawing->columns + column] = (uint32_t)drawing->length;
}

static size_t pitch(const grid_drawing *drawing) {
    return drawing->face_width + drawing->number_width + 1;
}

size_t drawing_width(const grid_drawing *drawing) {
    return drawing->columns * pitch(drawing) - 1;
}

static text_style style_of(const grid_drawing *drawing, uint32_t number) {
    if (number == 0)
        return STYLE_FAINT;
    return number == drawing->length ? drawing->last_style : drawing->style;
}

size_t put_drawn_row(bt_buffer *out, const grid_drawing *drawing, size_t row) {
    const bool color = drawing->color && drawing->length > 0;
    size_t width = 0;
    for (size_t column = 0; column < drawing->columns; column++) {
        const bt_bytes face = face_at(drawing, row, column);
        const uint32_t number = drawing->numbers[row * drawing->columns + column];
        bt_put_repeated(out, " ", column * pitch(drawing) - width);
        put_style(out, color, style_of(drawing, number));
        put_terminal_text(out, face);
        if (number > 0) {
            bt_put(out, drawing->has_digits ? ":" : "");
            bt_put_number(out, number);
        }
        put_style(out, color, STYLE_PLAIN);
        width = column * pitch(drawing) + terminal_text_width(face) + number_width(drawing, number);
    }
    return width;
}

void put_drawing(bt_buffer *out, const grid_drawing *drawing) {
    for (size_t row = 0; row < drawing->rows; row++) {
        put_drawn_row(out, drawing, row);
        bt_put_char(out, '\n');
    }
}
