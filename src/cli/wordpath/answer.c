/* Picks the view of the answer, holds the one for programs, and settles the exit status. */
#include "cli/wordpath/answer.h"

#include "cli/escape.h"
#include "cli/wordpath/picture.h"
#include "cli/wordpath/pretty.h"
#include "cli/wordpath/steps.h"
#include "support/memory.h"
#include "support/text.h"

static void put_csv_header(void *context, bt_buffer *out) {
    const word_report *report = context;
    bt_put(out, report->puzzle->boggle ? "word,path,score\n" : "word,path\n");
}

static void put_line(void *context, bt_bytes solution, bt_buffer *out) {
    const word_report *report = context;
    put_path_line(out, report->puzzle, solution.data, report->run->format);
}

static void tally_and_put_line(void *context, bt_bytes solution, bt_buffer *out) {
    report_tally(context, solution.data);
    put_line(context, solution, out);
}

static void put_json_missing(void *context, const bt_result *result, bt_buffer *out) {
    const word_report *report = context;
    for (size_t i = 0; i < report->puzzle->word_count; i++) {
        if (!report_is_missing(report, result, i))
            continue;
        bt_put(out, "{\"type\":\"missing\",\"word\":");
        put_json_string(out, bt_string_bytes(report->puzzle->words[i]));
        bt_put(out, "}\n");
    }
}

/* Of the words printed; or, when they are only counted, of all, if this run saw them all. */
static void put_json_score(void *context, const bt_result *result, bt_buffer *out) {
    const word_report *report = context;
    const bt_search *search = &report->run->search;
    const bool counted = search->goal == BT_COUNT;
    if (counted && (result->status != BT_COMPLETE || search->shards > 1 || search->checkpoint ||
                    search->merge))
        return;
    bt_put(out, ",\"score\":");
    bt_put_number(out, counted ? report->summary.score : report->score);
}

static view lines_view(word_report *report) {
    const session *run = report->run;
    const bool json = run->format == FORMAT_JSON;
    const bool totals = json && report->puzzle->boggle;
    const bool in_order = totals || run->search.limit;
    return (view){
        .context = report,
        .begin = run->format == FORMAT_CSV ? put_csv_header : NULL,
        .format = in_order ? NULL : put_line,
        .show = in_order ? tally_and_put_line : NULL,
        .end = json ? put_json_missing : NULL,
        .summary = totals ? put_json_score : NULL,
    };
}

static exit_status search_with(session *run, word_report *report, view looks) {
    if (!session_begin(run, &looks))
        return EXIT_ERROR;
    bt_result result;
    bt_wordpath_solve(report->puzzle, &run->search, &report->summary, &result);
    const exit_status status = session_end(run, &result);
    for (size_t i = 0; i < report->puzzle->word_count && status == EXIT_ANSWERED; i++)
        if (report_is_missing(report, &result, i))
            return EXIT_NO_SOLUTION;
    return status;
}

static exit_status search_with_view(session *run, word_report *report) {
    const bt_grid *grid = &report->puzzle->grid;
    exit_status status = EXIT_ERROR;
    if (run->settings.trace || run->settings.animate) {
        step_view steps;
        if (steps_open(&steps, report, &run->error))
            status = search_with(run, report, steps_view(&steps));
        steps_close(&steps);
    } else if (run->format == FORMAT_PRETTY && run->search.goal != BT_COUNT) {
        pretty_page page;
        if (pretty_open(&page, report, &run->error))
            status = search_with(run, report, pretty_view(&page));
        pretty_close(&page);
    } else if (run->format != FORMAT_SVG) {
        status = search_with(run, report, lines_view(report));
    } else if (grid->rows > MOST_PICTURED || grid->columns > MOST_PICTURED) {
        status = FAIL(run,
                      "--format svg draws at most %d cells a side, and the grid has %zu rows of "
                      "%zu; use another format",
                      MOST_PICTURED, grid->rows, grid->columns);
    } else {
        status = search_with(run, report, (view){.context = report, .picture = put_path_picture});
    }
    return status;
}

exit_status answer_puzzle(session *run, const bt_wordpath *puzzle) {
    word_report report = {
        .run = run,
        .puzzle = puzzle,
        .summary = {.missing = bt_allocate(puzzle->word_count, sizeof(bool))},
    };
    if (!report.summary.missing)
        return FAIL(run, BT_NO_MEMORY);
    const exit_status status = search_with_view(run, &report);
    free(report.summary.missing);
    return status;
}
