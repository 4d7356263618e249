#include "cli/wordpath/word_list.h"

#include "cli/escape.h"
#include "cli/terminal.h"
#include "support/integer.h"
#include "support/memory.h"
#include "support/text.h"

enum { GAP = 2 }; /* columns before each word */

typedef struct entry {
    const bt_word_path *path;
    size_t rank;  /* in the order given */
    size_t width; /* in terminal columns */
} entry;

static int longest_first(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    return a->path->letters != b->path->letters ? BT_COMPARE(b->path->letters, a->path->letters)
                                                : BT_COMPARE(a->rank, b->rank);
}

/* A straight word is followed by its two ends, which is all that there is to its path. */
static size_t put_entry(bt_buffer *out, const bt_wordpath *puzzle, const bt_word_path *path) {
    put_terminal_text(out, word_text(path));
    const size_t word_end = out->size;
    if (puzzle->moves == BT_MOVES_LINE) {
        bt_put_char(out, ' ');
        put_position(out, &puzzle->grid, path->cells[0]);
        bt_put_char(out, '-');
        put_position(out, &puzzle->grid, path->cells[path->length - 1]);
    }
    return terminal_text_width(word_text(path)) + out->size - word_end;
}

static void put_heading(bt_buffer *out, const word_report *report, const bt_word_path *path,
                        size_t count) {
    put_style(out, report->run->color, STYLE_BOLD);
    put_amount(out, path->letters, "letter");
    bt_put(out, ": ");
    put_amount(out, count, "word");
    if (report->puzzle->boggle) {
        bt_put(out, " at ");
        put_amount(out, path->score, "point");
        bt_put(out, " = ");
        bt_put_number(out, count * path->score);
    }
    put_style(out, report->run->color, STYLE_PLAIN);
    bt_put_char(out, '\n');
}

static void put_group(bt_buffer *out, const word_report *report, const entry *entries,
                      size_t count) {
    size_t widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = BT_MAX(widest, entries[i].width);
    const size_t across = BT_MAX(report->run->width / (GAP + widest), 1);
    put_heading(out, report, entries->path, count);
    for (size_t i = 0; i < count; i++) {
        bt_put_repeated(out, " ", GAP + (i % across ? widest - entries[i - 1].width : 0));
        put_entry(out, report->puzzle, entries[i].path);
        if ((i + 1) % across == 0 || i + 1 == count)
            bt_put_char(out, '\n');
    }
    bt_put_char(out, '\n');
}

void put_word_list(bt_buffer *out, const word_report *report, bt_word_path *const *paths,
                   size_t count) {
    entry *entries = bt_allocate(count, sizeof *entries);
    if (!entries) {
        out->failed = true;
        return;
    }
    for (size_t i = 0, size = out->size; i < count; i++) {
        entries[i] =
            (entry){.path = paths[i], .rank = i, .width = put_entry(out, report->puzzle, paths[i])};
        out->size = size; /* it was written only to be measured */
    }
    qsort(entries, count, sizeof *entries, longest_first);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].path->letters == entries[first].path->letters)
            end++;
        put_group(out, report, entries + first, end - first);
    }
    free(entries);
}
