#include "cli/queens/answer.h"

#include "cli/escape.h"
#include "cli/queens/boards.h"
#include "cli/queens/lines.h"
#include "cli/queens/picture.h"
#include "support/text.h"

typedef struct printer {
    const session *run;
    const bt_queens *board;
    line_style lines;
    shelf boards;
} printer;

static void begin(void *context, bt_buffer *out) {
    const printer *print = context;
    put_lines_header(&print->lines, out);
}

static void format(void *context, bt_bytes solution, bt_buffer *out) {
    const printer *print = context;
    put_line(&print->lines, solution.data, out);
}

static void show(void *context, bt_bytes solution, bt_buffer *out) {
    printer *print = context;
    shelf_add(&print->boards, solution.data, out);
}

static const char *verdict(const bt_search *search, const bt_result *result) {
    if (result->status != BT_COMPLETE)
        return " before the search stopped; there may be more";
    if (result->count == (search->goal == BT_FIRST ? 1 : search->limit) && result->count > 0)
        return "; there may be more, which --all lists";
    if (search->shards > 1)
        return "; proved to be all in this shard";
    return result->count > 0 ? "; proved to be all" : "; proved impossible";
}

static void end(void *context, const bt_result *result, bt_buffer *out) {
    printer *print = context;
    const bool only_one = print->board->size > BT_QUEENS_MAX_SEARCHED;
    shelf_empty(&print->boards, out);
    put_amount(out, result->count, "solution");
    bt_put(out, print->board->unique ? " up to rotation and reflection" : "");
    bt_put(out, only_one ? ", by construction" : verdict(&print->run->search, result));
    bt_put_char(out, '\n');
}

static void picture(void *context, const bt_bytes *solutions, size_t count, bt_buffer *out) {
    const printer *print = context;
    put_queens_picture(print->board, solutions, count, out);
}

static void label(void *context, const bt_choice *path, size_t depth, bt_buffer *out) {
    (void)context;
    bt_buffer_printf(out, "row %zu, column %u", depth, (unsigned)path[depth - 1] + 1);
}

static void frame(void *context, bt_step step, const bt_choice *path, size_t depth,
                  bt_buffer *out) {
    const printer *print = context;
    put_search_frame(print->board, print->run->color, step, path, depth, out);
}

static exit_status print_answer(session *run, printer *print) {
    const bool pretty = run->format == FORMAT_PRETTY;
    const bool draws = pretty && print->boards.places > 0;
    const bool streams = print->board->size > BT_QUEENS_MAX_SEARCHED &&
                         run->search.goal == BT_FIRST && !print->board->unique &&
                         !run->settings.trace && !run->settings.animate;
    const view looks = {
        .context = print,
        .begin = streams ? NULL : begin,
        .format = draws ? NULL : format,
        .show = draws ? show : NULL,
        .end = pretty ? end : NULL,
        .picture = picture,
        .label = label,
        .frame = frame,
    };
    if (!session_begin(run, &looks))
        return EXIT_ERROR;
    bt_result result = {.status = BT_COMPLETE, .count = 1};
    if (!streams)
        bt_queens_solve(print->board, &run->search, &result);
    else if (!run->settings.quiet)
        stream_constructed(&print->lines, run);
    return session_end(run, &result);
}

exit_status answer_queens(session *run, const bt_queens *board) {
    if (run->format == FORMAT_SVG && board->size > MOST_PICTURED)
        return FAIL(run, "--format svg draws at most %d squares a side; use --format plain",
                    MOST_PICTURED);
    printer print = {.run = run, .board = board};
    const bool ready = lines_open(&print.lines, board->size, run->format) &&
                       shelf_open(&print.boards, board, run->width, run->color);
    const exit_status status =
        ready ? print_answer(run, &print) : (exit_status)FAIL(run, BT_NO_MEMORY);
    lines_close(&print.lines);
    shelf_close(&print.boards);
    return status;
}
