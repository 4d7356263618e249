#include "cli/wordpath/pretty.h"

#include "cli/escape.h"
#include "cli/wordpath/word_list.h"
#include "support/memory.h"
#include "support/text.h"
#include "support/unicode.h"

enum { MOST_DRAWN = 12 }; /* words: more than these are a long list */

bool pretty_open(pretty_page *page, word_report *report, bt_error *error) {
    *page = (pretty_page){.report = report};
    return path_shelf_open(&page->shelf, report) || BT_ERROR(error, BT_NO_MEMORY);
}

static bt_word_path **kept_paths(const pretty_page *page, size_t *count) {
    *count = page->kept.size / sizeof(bt_word_path *);
    return (void *)page->kept.data;
}

void pretty_close(pretty_page *page) {
    size_t count = 0;
    bt_word_path **paths = kept_paths(page, &count);
    for (size_t i = 0; i < count; i++)
        free(paths[i]);
    bt_buffer_free(&page->kept);
    path_shelf_close(&page->shelf);
}

static void show_solution(void *context, bt_bytes solution, bt_buffer *out) {
    pretty_page *page = context;
    const bt_wordpath *puzzle = page->report->puzzle;
    report_tally(page->report, solution.data);
    if (puzzle->every_path || puzzle->dictionary_count == 0) {
        path_shelf_add(&page->shelf, solution.data, out);
        return;
    }
    void *copy = bt_buffer_reserve(&page->kept, sizeof copy)
                     ? bt_duplicate(solution.data, solution.size, 1)
                     : NULL;
    if (copy)
        bt_buffer_append(&page->kept, &copy, sizeof copy);
    out->failed |= !copy;
}

/* The bare grid, if it fits. */
static void put_grid(path_shelf *shelf, bt_buffer *out) {
    drawing_clear(&shelf->drawing, 0);
    if (drawing_is_whole(&shelf->drawing) && drawing_width(&shelf->drawing) <= shelf->room) {
        put_drawing(out, &shelf->drawing);
        bt_put_char(out, '\n');
    }
}

static bool is_shorter(const char *word, size_t characters) {
    for (size_t left = strlen(word); left > 0 && characters > 0; characters--) {
        const size_t size = bt_character_size(word, left);
        word += size;
        left -= size;
    }
    return characters > 0;
}

static void put_missing(const word_report *report, const bt_result *result, bt_buffer *out) {
    const bt_wordpath *puzzle = report->puzzle;
    for (size_t i = 0; i < puzzle->word_count; i++) {
        if (!report_is_missing(report, result, i))
            continue;
        put_style(out, report->run->color, STYLE_BAD);
        put_terminal_text(out, bt_string_bytes(puzzle->words[i]));
        put_style(out, report->run->color, STYLE_PLAIN);
        bt_put(out, " has no path");
        if (is_shorter(puzzle->words[i], puzzle->min_length))
            bt_buffer_printf(out, " of %zu letters or more", puzzle->min_length);
        bt_put(out, ".\n");
    }
}

static const char *verdict(const bt_search *search, const bt_result *result) {
    if (result->status != BT_COMPLETE)
        return "the search stopped, and there may be more";
    if (search->limit && result->count == search->limit)
        return "that is the limit, and there may be more";
    return search->shards > 1 ? "this shard's search is complete" : "the search is complete";
}

static void put_closing_line(const word_report *report, const bt_result *result, bt_buffer *out) {
    if (report->puzzle->every_path) {
        put_amount(out, result->count, "path");
        bt_put(out, " of ");
    }
    put_amount(out, report->words, "word");
    bt_put(out, " found");
    if (report->puzzle->boggle) {
        bt_put(out, ", for a total of ");
        put_amount(out, report->score, "point");
    }
    bt_buffer_printf(out, "; %s.\n", verdict(&report->run->search, result));
}

static void end_page(void *context, const bt_result *result, bt_buffer *out) {
    pretty_page *page = context;
    size_t count = 0;
    bt_word_path **paths = kept_paths(page, &count);
    if (count > MOST_DRAWN || result->count == 0)
        put_grid(&page->shelf, out);
    if (count > MOST_DRAWN)
        put_word_list(out, page->report, paths, count);
    else
        for (size_t i = 0; i < count; i++)
            path_shelf_add(&page->shelf, paths[i], out);
    path_shelf_empty(&page->shelf, out);
    put_missing(page->report, result, out);
    put_closing_line(page->report, result, out);
}

view pretty_view(pretty_page *page) {
    return (view){.context = page, .show = show_solution, .end = end_page};
}
