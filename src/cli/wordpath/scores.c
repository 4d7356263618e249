#include "cli/wordpath/scores.h"

#include "cli/escape.h"
#include "support/text.h"

#include <inttypes.h>

typedef struct scoreboard {
    const board_file *boards;
    output_format format;
    bool boggle;
    bt_board_score best; /* the first of the best so far, for `pretty` */
} scoreboard;

static void put_header(void *context, bt_buffer *out) {
    const scoreboard *table = context;
    if (table->format == FORMAT_CSV)
        bt_put(out, table->boggle ? "grid,words,score\n" : "grid,words\n");
    if (table->format == FORMAT_PRETTY)
        bt_put(out, table->boggle ? "  words   score  grid\n" : "  words  grid\n");
}

static void put_delimited(void *context, bt_bytes solution, bt_buffer *out) {
    const scoreboard *table = context;
    const bt_board_score *board = solution.data;
    const bool csv = table->format == FORMAT_CSV;
    (csv ? put_csv_field : put_terminal_text)(out, board_text(table->boards, board->index));
    bt_put_char(out, csv ? ',' : '\t');
    bt_put_number(out, board->words);
    if (table->boggle) {
        bt_put_char(out, csv ? ',' : '\t');
        bt_put_number(out, board->score);
    }
    bt_put_char(out, '\n');
}

static void put_json(void *context, bt_bytes solution, bt_buffer *out) {
    const scoreboard *table = context;
    const bt_board_score *board = solution.data;
    bt_put(out, "{\"type\":\"solution\",\"grid\":");
    put_json_string(out, board_text(table->boards, board->index));
    bt_put(out, ",\"words\":");
    bt_put_number(out, board->words);
    if (table->boggle) {
        bt_put(out, ",\"score\":");
        bt_put_number(out, board->score);
    }
    bt_put(out, "}\n");
}

static uint64_t merit(const scoreboard *table, const bt_board_score *board) {
    return table->boggle ? board->score : board->words;
}

static void put_pretty(void *context, bt_bytes solution, bt_buffer *out) {
    scoreboard *table = context;
    const bt_board_score *board = solution.data;
    if (merit(table, board) > merit(table, &table->best))
        table->best = *board;
    bt_buffer_printf(out, "%7" PRIu64 " ", board->words);
    if (table->boggle)
        bt_buffer_printf(out, "%7" PRIu64 " ", board->score);
    bt_put_char(out, ' ');
    put_terminal_text(out, board_text(table->boards, board->index));
    bt_put_char(out, '\n');
}

static void put_closing_line(void *context, const bt_result *result, bt_buffer *out) {
    const scoreboard *table = context;
    bt_put_char(out, '\n');
    put_amount(out, result->count, "board");
    bt_put(out,
           result->status == BT_COMPLETE ? ", searched in full" : " before the search stopped");
    if (merit(table, &table->best) > 0) {
        bt_put(out, "; the best is ");
        put_terminal_text(out, board_text(table->boards, table->best.index));
        bt_put(out, ", with ");
        put_amount(out, merit(table, &table->best), table->boggle ? "point" : "word");
    }
    bt_put(out, ".\n");
}

exit_status score_boards(session *run, const bt_wordpath *puzzle, board_file *boards) {
    scoreboard table = {.boards = boards, .format = run->format, .boggle = puzzle->boggle};
    view looks = {.context = &table, .begin = put_header};
    if (run->format == FORMAT_PRETTY) {
        looks.show = put_pretty;
        looks.end = put_closing_line;
    } else {
        looks.format = run->format == FORMAT_JSON ? put_json : put_delimited;
    }
    if (!session_begin(run, &looks))
        return EXIT_ERROR;
    const bt_boards source = boards_source(boards);
    bt_result result;
    bt_wordpath_score(puzzle, &source, &run->search, &result);
    const exit_status status = session_end(run, &result);
    return status == EXIT_NO_SOLUTION ? EXIT_ANSWERED : status;
}
