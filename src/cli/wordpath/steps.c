#include "cli/wordpath/steps.h"

#include "cli/escape.h"
#include "support/integer.h"
#include "support/text.h"

#include <unistd.h>

bool steps_open(step_view *steps, const word_report *report, bt_error *error) {
    *steps = (step_view){.puzzle = report->puzzle, .word_number = BT_NO_CHOICE};
    return drawing_open(&steps->drawing, report, terminal_size(STDOUT_FILENO)) ||
           BT_ERROR(error, BT_NO_MEMORY);
}

void steps_close(step_view *steps) {
    drawing_close(&steps->drawing);
}

static bt_bytes word_of(step_view *steps, bt_choice number) {
    if (number != steps->word_number)
        steps->word = bt_wordpath_word(steps->puzzle, number);
    steps->word_number = number;
    return steps->word;
}

static void put_label(void *context, const bt_choice *path, size_t depth, bt_buffer *out) {
    step_view *steps = context;
    const bt_choice last = path[depth - 1];
    const bt_bytes text = depth == 1 ? word_of(steps, last) : cell_face(steps->puzzle, last);
    bt_put(out, depth == 1 ? "word " : "");
    bt_buffer_append(out, text.data, text.size);
    if (depth > 1) {
        bt_put(out, " at ");
        put_position(out, &steps->puzzle->grid, (uint32_t)last);
    }
}

static void put_frame(void *context, bt_step step, const bt_choice *path, size_t depth,
                      bt_buffer *out) {
    static const text_style latest[] = {[BT_STEP_CHOOSE] = STYLE_ACCENT,
                                        [BT_STEP_PRUNE] = STYLE_BAD,
                                        [BT_STEP_UNDO] = STYLE_BAD,
                                        [BT_STEP_SOLUTION] = STYLE_GOOD};
    step_view *steps = context;
    grid_drawing *drawing = &steps->drawing;
    const bt_bytes word = depth > 0 ? word_of(steps, path[0]) : bt_string_bytes("");
    bt_put(out, "word  ");
    put_terminal_text(out, word);
    bt_put(out, "\npath  ");

    /* No path has more cells than this, so the grid keeps its width from frame to frame. */
    drawing_clear(drawing, BT_MAX(word.size, depth));
    drawing->style = step == BT_STEP_SOLUTION ? STYLE_GOOD : STYLE_BOLD;
    drawing->last_style = latest[step];
    for (size_t i = 1; i < depth; i++) {
        drawing_extend(drawing, path[i]);
        put_terminal_text(out, cell_face(steps->puzzle, path[i]));
    }
    bt_put(out, "\n\n");
    put_drawing(out, drawing);
}

view steps_view(step_view *steps) {
    return (view){.context = steps, .label = put_label, .frame = put_frame};
}
