#include "cli/wordpath/report.h"

#include "cli/escape.h"
#include "support/text.h"

void report_tally(word_report *report, const bt_word_path *path) {
    if (path->word == report->last_word)
        return;
    report->last_word = path->word;
    report->words++;
    report->score += path->score;
}

/* Whether --limit ended the search before it was done with this argument. */
static bool is_past_limit(const word_report *report, size_t index) {
    for (size_t i = 0; i <= index; i++)
        if (report->puzzle->words[i] == report->last_word)
            return true;
    return !report->last_word;
}

bool report_is_missing(const word_report *report, const bt_result *result, size_t index) {
    const session *run = report->run;
    const bt_search *search = &run->search;
    if (result->status != BT_COMPLETE || search->goal == BT_COUNT || search->shards > 1 ||
        run->animation.quit || !report->summary.missing[index])
        return false;
    return !search->limit || result->count < search->limit || !is_past_limit(report, index);
}

bt_bytes cell_face(const bt_wordpath *puzzle, size_t cell) {
    const bt_bytes text = cell_text(&puzzle->grid, cell);
    const char first = *(const char *)text.data;
    if (puzzle->boggle && text.size == 1 && (first == 'q' || first == 'Q'))
        return bt_string_bytes(first == 'q' ? "qu" : "Qu");
    return text;
}

void put_path_title(bt_buffer *out, const bt_wordpath *puzzle, const bt_word_path *path) {
    bt_buffer_append(out, path->word, path->word_size);
    if (puzzle->boggle)
        bt_buffer_printf(out, " (%u)", path->score);
}

enum { POSITION_SIZE = 2 * BT_MAX_DIGITS + 4 }; /* with its comma, brackets and separator */

static char *write_position(char *to, uint32_t columns, uint32_t cell) {
    to = bt_write_digits(to, cell / columns + 1);
    *to++ = ',';
    return bt_write_digits(to, cell % columns + 1);
}

void put_position(bt_buffer *out, const bt_grid *grid, uint32_t cell) {
    char *to = bt_buffer_reserve(out, POSITION_SIZE);
    if (to)
        out->size = (size_t)(write_position(to, (uint32_t)grid->columns, cell) - out->data);
}

/* "1,1 1,2" or "[1,1],[1,2]" */
BT_INLINE void put_cells(bt_buffer *out, const bt_grid *grid, const bt_word_path *path, bool json) {
    const uint32_t columns = (uint32_t)grid->columns;
    for (uint32_t i = 0; i < path->length; i++) {
        char *to = bt_buffer_reserve(out, POSITION_SIZE);
        if (!to)
            return;
        if (i > 0)
            *to++ = json ? ',' : ' ';
        if (json)
            *to++ = '[';
        to = write_position(to, columns, path->cells[i]);
        if (json)
            *to++ = ']';
        out->size = (size_t)(to - out->data);
    }
}

void put_path_line(bt_buffer *out, const bt_wordpath *puzzle, const bt_word_path *path,
                   output_format format) {
    const char *before_score = "\t";
    if (format == FORMAT_JSON) {
        bt_put(out, "{\"type\":\"solution\",\"word\":");
        put_json_string(out, word_text(path));
        bt_put(out, ",\"path\":[");
        put_cells(out, &puzzle->grid, path, true);
        bt_put_char(out, ']');
        before_score = ",\"score\":";
    } else if (format == FORMAT_CSV) {
        put_csv_field(out, word_text(path));
        bt_put(out, ",\"");
        put_cells(out, &puzzle->grid, path, false);
        bt_put_char(out, '"');
        before_score = ",";
    } else {
        put_terminal_text(out, word_text(path));
        bt_put_char(out, '\t');
        put_cells(out, &puzzle->grid, path, false);
    }
    if (puzzle->boggle) {
        bt_put(out, before_score);
        bt_put_number(out, path->score);
    }
    if (format == FORMAT_JSON)
        bt_put_char(out, '}');
    bt_put_char(out, '\n');
}
