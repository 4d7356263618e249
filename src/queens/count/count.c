/* Sets a count up within its limits. To see how it works, read colours.h and then lines.h. */
#include "queens/count/count.h"

#include "queens/count/budget.h"
#include "queens/count/tree.h"
#include "search/phase.h"
#include "support/integer.h"

enum { SYMMETRIES = 8, KILOBYTE = 1 << 10 };

/* The tree counts each class eight times; whoever watches wants classes. */
static void report_classes(void *context, const bt_progress *progress) {
    const bt_observer *observer = context;
    bt_progress in_classes = *progress;
    in_classes.count /= SYMMETRIES;
    observer->on_progress(observer->context, &in_classes);
}

static bt_status run(bt_census *census, const bt_search *search, bt_result *result) {
    const size_t shared = bt_lines_bytes(&census->lines);
    const size_t least = shared + bt_least_memory(&census->lines);
    if (bt_memory_limit(search) < least && !search->merge)
        return BT_REFUSE(result, "counting size %u needs a memory limit of at least %zuK",
                         census->lines.size, (least + KILOBYTE - 1) / KILOBYTE);
    const size_t memory = BT_MAX(bt_memory_limit(search), least) - shared;
    const size_t most_threads = BT_MAX(memory / bt_fair_memory(&census->lines), 1);

    bt_search counting = *search;
    counting.goal = BT_COUNT;
    counting.threads = (unsigned)BT_MIN(bt_thread_limit(search), most_threads);
    census->tuning.isa = bt_isa_available(search->isa);
    census->tuning.memory = memory / counting.threads;
    bt_observer watcher = search->observer;
    counting.observer.on_step = NULL;
    if (census->with_symmetric && watcher.on_progress)
        counting.observer = (bt_observer){.on_progress = report_classes, .context = &watcher};

    bt_run(&bt_census_problem, census, &counting, result);
    if (census->with_symmetric)
        result->count /= SYMMETRIES;
    return result->status;
}

bt_status bt_queens_count(unsigned size, bool unique, const bt_search *search, bt_result *result) {
    *result = (bt_result){0};
    if (size < 1 || size > 2 * BT_MOST_LINES)
        return BT_REFUSE(result, "counting takes a size from 1 to %d, not %u", 2 * BT_MOST_LINES,
                         size);
    if (unique && search->shards > 1 && !search->checkpoint)
        return BT_REFUSE(result, "a shard's share of the unique solutions is not a whole number: "
                                 "give each shard a checkpoint, and merge them");

    bt_census census = {.with_symmetric = unique && size > 1, .tuning = bt_tuning_for(size)};
    if (bt_lines_init(&census.lines, size, BT_BLOCK_SETS))
        run(&census, search, result);
    else
        (void)BT_REFUSE(result, BT_NO_MEMORY);
    bt_lines_free(&census.lines);
    return result->status;
}
