#include "cli/session.h"

#include "cli/escape.h"
#include "cli/terminal.h"
#include "cli/values.h"
#include "support/error.h"
#include "support/file.h"
#include "support/integer.h"
#include "support/memory.h"
#include "support/text.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#define ISA_NAMES "portable|avx2|avx512"

/* Output gathers to this many bytes: half of what a pipe holds, so that a write seldom sleeps. */
enum { WRITE_SIZE = 1 << 15 };

static bt_goal goal_of(const common_settings *settings) {
    if (settings->count)
        return BT_COUNT;
    return settings->all || settings->limit ? BT_ALL : BT_FIRST;
}

static bool is_watched(const session *run) {
    return run->settings.trace || run->settings.animate;
}

bool session_open(session *run) {
    const common_settings *settings = &run->settings;
    const char *isa_name = getenv("BACKTRACK_ISA");
    unsigned isa = BT_ISA_WIDEST;
    if (isa_name && *isa_name && !parse_word(isa_name, ISA_NAMES, &isa, &run->error))
        return BT_ERROR(&run->error, "BACKTRACK_ISA: %s", run->error.message);
    if (settings->count && settings->format == FORMAT_SVG)
        return BT_ERROR(&run->error, "--count and --format svg cannot go together; drop one");
    if (settings->progress == WHEN_ALWAYS && is_watched(run))
        return BT_ERROR(&run->error, "--progress always and --%s cannot go together; drop one",
                        settings->trace ? "trace" : "animate");
    if (settings->checkpoint && strcmp(settings->checkpoint, "-") == 0)
        return BT_ERROR(&run->error, "--checkpoint needs a file that can be replaced, not \"-\"");

    const output_format usual = isatty(STDOUT_FILENO) ? FORMAT_PRETTY : FORMAT_PLAIN;
    run->format = settings->format ? settings->format : usual;
    run->color = terminal_wants_color(settings->color);
    run->width = terminal_size(STDOUT_FILENO).columns;
    run->started_at = bt_now();
    run->search = (bt_search){
        .goal = goal_of(settings),
        .limit = settings->limit,
        .threads = (unsigned)settings->threads,
        .deadline = settings->time_limit > 0 ? run->started_at + settings->time_limit : 0,
        .node_limit = settings->node_limit,
        .memory_limit = settings->memory_limit,
        .isa = isa,
        .shard = (unsigned)settings->shard.part,
        .shards = (unsigned)settings->shard.parts,
        .checkpoint = settings->checkpoint,
        .merge = settings->merge,
    };
    return true;
}

/* ---- Standard output ---- */

/* Keeps the first error. */
static bool fail(session *run, const char *what, const char *why) {
    if (!run->failed)
        bt_error_format(&run->error, "%s%s", what, why);
    run->failed = true;
    return false;
}

static bool write_out(void *context) {
    session *run = context;
    const bt_bytes bytes = bt_buffer_bytes(&run->out);
    run->out.size = 0;
    if (run->out.failed)
        return fail(run, BT_NO_MEMORY, "");
    if (run->failed || run->settings.quiet || bytes.size == 0)
        return !run->failed;
    meter_make_way(&run->meter);
    return bt_write_all(STDOUT_FILENO, bytes) ||
           fail(run, "cannot write to standard output: ", strerror(errno));
}

bool session_drain(session *run) {
    return run->out.size < WRITE_SIZE || write_out(run);
}

/* ---- What the engine calls ---- */

/* The header waits for the first solution or the end, so that an error leaves no output. */
static void begin_results(session *run) {
    if (!run->begun && run->view.begin)
        run->view.begin(run->view.context, &run->out);
    run->begun = true;
}

static void format_solution(void *context, bt_bytes solution, bt_buffer *text) {
    const session *run = context;
    run->view.format(run->view.context, solution, text);
}

static bool print_solution(void *context, bt_bytes solution) {
    session *run = context;
    begin_results(run);
    if (run->view.format)
        bt_buffer_append(&run->out, solution.data, solution.size);
    else if (run->view.show)
        run->view.show(run->view.context, solution, &run->out);
    return session_drain(run);
}

static bool keep_for_picture(void *context, bt_bytes solution) {
    session *run = context;
    if (run->pictured_count == MOST_PICTURED)
        return fail(run, "--format svg draws at most 1000 solutions; ask for fewer", "");
    solution.data = bt_duplicate(solution.data, solution.size, 1);
    bt_buffer_append(&run->pictured, &solution, sizeof solution);
    if (!solution.data || run->pictured.failed) {
        free((void *)solution.data);
        return fail(run, BT_NO_MEMORY, "");
    }
    run->pictured_count++;
    return true;
}

static bool trace_step(void *context, bt_step step, const bt_choice *path, size_t depth) {
    session *run = context;
    if (!tracing_step(&run->tracing, step, path, depth, &run->out))
        return fail(run, "the tree is too large to draw; cut it short with --node-limit 1000", "");
    return run->tracing.as_tree || session_drain(run);
}

static bool animate_step(void *context, bt_step step, const bt_choice *path, size_t depth) {
    session *run = context;
    return animation_step(&run->animation, step, path, depth);
}

static void show_progress(void *context, const bt_progress *progress) {
    session *run = context;
    meter_show(&run->meter, progress, &run->view);
}

bool session_begin(session *run, const view *looks) {
    const common_settings *settings = &run->settings;
    bt_search *search = &run->search;
    run->view = *looks;
    run->begun = false;
    search->interrupt = interrupts_catch();
    search->output = (bt_output){.flush = write_out, .context = run};
    search->observer = (bt_observer){.context = run};

    if (settings->animate) {
        search->observer.on_step = animate_step;
        return animation_open(&run->animation, &run->view, search->deadline, &run->error);
    }
    if (settings->trace) {
        run->tracing = (tracing){.view = &run->view, .as_tree = settings->trace == TRACE_DOT};
        search->observer.on_step = trace_step;
        search->output.flush = run->tracing.as_tree ? NULL : write_out;
        return true;
    }
    if (meter_open(&run->meter, settings->progress, settings->quiet))
        search->observer.on_progress = show_progress;
    search->output.receive = run->format == FORMAT_SVG ? keep_for_picture : print_solution;
    search->output.format = run->format != FORMAT_SVG && looks->format ? format_solution : NULL;
    return true;
}

/* ---- The end of a search ---- */

static void put_summary(session *run, const bt_result *result) {
    const bool complete = result->status == BT_COMPLETE;
    bt_buffer_printf(&run->out, "{\"type\":\"summary\",\"status\":\"%s\"",
                     complete ? "complete" : "stopped");
    if (complete || run->search.goal != BT_COUNT) {
        bt_put(&run->out, ",\"count\":");
        bt_buffer_count(&run->out, result->count);
    }
    if (!complete && run->view.value && result->bound != INT64_MAX) {
        bt_put(&run->out, ",\"bound\":");
        run->view.value(run->view.context, result->bound, &run->out);
    }
    if (run->view.summary)
        run->view.summary(run->view.context, result, &run->out);
    bt_put(&run->out, "}\n");
}

static void end_results(session *run, const bt_result *result) {
    const view *looks = &run->view;
    if (run->format == FORMAT_SVG) {
        looks->picture(looks->context, (const void *)run->pictured.data, run->pictured_count,
                       &run->out);
    } else if (run->search.goal != BT_COUNT) {
        begin_results(run);
        if (looks->end)
            looks->end(looks->context, result, &run->out);
    } else if (result->status == BT_COMPLETE && run->format != FORMAT_JSON) {
        bt_put(&run->out, run->format == FORMAT_CSV && !run->counted ? "count\n" : "");
        run->counted = true;
        bt_buffer_count(&run->out, result->count);
        bt_put_char(&run->out, '\n');
    }
    if (run->format == FORMAT_JSON)
        put_summary(run, result);
}

static void say_why_stopped(session *run, const bt_result *result) {
    static const char *const reasons[] = {
        [BT_OUT_OF_TIME] = "stopped at the time limit",
        [BT_OUT_OF_NODES] = "stopped at the node limit",
        [BT_INTERRUPTED] = "interrupted",
    };
    bt_buffer line = {0};
    bt_put(&line, reasons[result->status]);
    if (run->search.goal == BT_COUNT) {
        bt_put(&line, "; the partial count is ");
        bt_buffer_count(&line, result->count);
    } else if (run->view.value && result->bound != INT64_MAX) {
        bt_put(&line, "; the optimum is at most ");
        run->view.value(run->view.context, result->bound, &line);
    } else {
        bt_put(&line, " after ");
        put_amount(&line, result->count, "solution");
    }
    if (run->search.checkpoint)
        bt_put(&line, "; the same command resumes from the checkpoint");
    bt_put_char(&line, '\0');
    terminal_say(line.failed ? reasons[result->status] : line.data);
    bt_buffer_free(&line);
}

static void forget_pictured(session *run) {
    const bt_bytes *solutions = (const void *)run->pictured.data;
    for (size_t i = 0; i < run->pictured_count; i++)
        free((void *)solutions[i].data);
    bt_buffer_free(&run->pictured);
    run->pictured_count = 0;
}

exit_status session_end(session *run, const bt_result *result) {
    meter_clear(&run->meter);
    run->effort.nodes += result->nodes;
    run->effort.prunes += result->prunes;
    run->effort.threads = BT_MAX(run->effort.threads, result->threads);
    if (result->status == BT_FAILED)
        fail(run, result->error.message, "");

    const bool quit = run->settings.animate && animation_close(&run->animation, &run->out);
    if (run->settings.trace)
        tracing_end(&run->tracing, &run->out);
    if (!is_watched(run) && !run->failed)
        end_results(run, result);
    forget_pictured(run);

    if (result->status == BT_FAILED || !write_out(run))
        return EXIT_ERROR;
    if (result->status != BT_COMPLETE) {
        say_why_stopped(run, result);
        return EXIT_STOPPED;
    }
    /* A shard that holds no solution has done its job: a scheduler must not see a failure. */
    const bool answered =
        result->count > 0 || run->search.goal == BT_COUNT || run->search.shards > 1 || quit;
    return answered ? EXIT_ANSWERED : EXIT_NO_SOLUTION;
}

static void print_statistics(const session *run) {
    static const char *const isa_names[] = {
        [BT_ISA_PORTABLE] = "portable", [BT_ISA_AVX2] = "avx2", [BT_ISA_AVX512] = "avx512"};
    bt_error line;
    bt_error_format(&line,
                    "nodes %" PRIu64 ", prunes %" PRIu64 ", time %.3f s, threads %u, "
                    "instruction set %s",
                    run->effort.nodes, run->effort.prunes, bt_now() - run->started_at,
                    BT_MAX(run->effort.threads, 1), isa_names[bt_isa_available(run->search.isa)]);
    terminal_say(line.message);
}

exit_status session_close(session *run, exit_status status) {
    if (status != EXIT_ERROR && !write_out(run))
        status = EXIT_ERROR;
    bt_buffer_free(&run->out);
    if (status == EXIT_ERROR)
        terminal_say(run->error.message);
    else if (run->settings.stats && !run->settings.help)
        print_statistics(run);
    return status;
}
