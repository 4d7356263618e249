/* A table counts any number of matches at a cost that is known beforehand, if it fits in memory. A
 * search may be far quicker or far slower. So the search goes first, in longer and longer trials
 * up to a share of that cost. Proofs that there is no match take turns with it. */
#include "knapsack/match/count.h"

#include "knapsack/match/line.h"
#include "knapsack/match/match.h"
#include "knapsack/match/tally.h"
#include "knapsack/near/near.h"
#include "knapsack/near/ranges.h"
#include "search/phase.h"
#include "support/memory.h"

enum {
    FIRST_TRIAL = 1 << 10, /* nodes */
    TRIAL_GROWTH = 8,
    LONGEST_TRIAL_WITHOUT_TABLE = 1 << 19,
    CELLS_PER_TRIAL_NODE = 2048, /* about ten times what a node costs */
    LOOKUPS_PER_NODE = 64,
};

/* On the line, the matches are the fillings of a knapsack that come close enough to its capacity.
 * With a limit on the size there are no negative amounts here, and the line starts at 0. */
static void count_as_fillings(const bt_amounts *amounts, bt_window window, const bt_search *search,
                              bt_result *result) {
    const bt_knapsack *given = &amounts->question->knapsack;
    const bt_window places = given->has_max_items ? window : bt_line_to(amounts, window).window;
    int64_t *weights = bt_allocate(2 * amounts->count, sizeof *weights);
    if (!weights) {
        BT_REFUSE(result, BT_NO_MEMORY);
        return;
    }
    int64_t *stocks = weights + amounts->count;
    for (size_t position = 0; position < amounts->count; position++) {
        weights[position] = bt_line_step(amounts, position);
        stocks[position] = bt_amounts_stock(amounts, position);
    }
    const bt_knapsack bag = {.item_count = amounts->count,
                             .limit_count = 1,
                             .weights = weights,
                             .capacities = &places.high,
                             .stocks = stocks,
                             .has_max_items = given->has_max_items,
                             .max_items = given->max_items};
    bt_question question;
    if (bt_question_pose(&question, &bag, search, result))
        bt_near_search_from(&question, places.low, search, result);
    result->count -= result->count > 0 && window.low <= 0 && window.high >= 0; /* the empty one */
    bt_question_free(&question);
    free(weights);
}

static void count_by_search(bt_proofs *proofs, bt_window window, const bt_search *search,
                            bt_result *result) {
    const bt_amounts *amounts = proofs->amounts;
    const bt_knapsack *knapsack = &amounts->question->knapsack;
    if (knapsack->has_max_items &&
        (knapsack->max_items <= BT_FEW_UNITS || amounts->negative_start < amounts->count))
        bt_match_count_by_size(proofs, search, result);
    else
        count_as_fillings(amounts, window, search, result);
}

typedef struct counting {
    bt_proofs proofs;
    bt_window window;
    int64_t trial; /* nodes */
} counting;

static void try_proofs(void *context, bt_worker *worker) {
    counting *job = context;
    bt_proofs_advance(&job->proofs, job->trial * LOOKUPS_PER_NODE, worker);
}

static void count_in_table(void *context, bt_worker *worker) {
    const counting *job = context;
    bt_tally_matches(job->proofs.amounts, job->window, worker);
}

/* Whether the count is still open after the trial. */
static bool outlasts_trial(counting *job, const bt_search *search, bt_result *result) {
    if (bt_run_task(try_proofs, job, search, result) != BT_COMPLETE ||
        job->proofs.nearest > job->proofs.amounts->question->knapsack.tolerance)
        return false;
    bt_search trial = *search;
    trial.node_limit = result->nodes + (uint64_t)job->trial;
    const bool is_last = search->node_limit > 0 && search->node_limit <= trial.node_limit;
    count_by_search(&job->proofs, job->window, is_last ? search : &trial, result);
    return !is_last && result->status == BT_OUT_OF_NODES;
}

static void count_sorted(const bt_amounts *amounts, const bt_search *search, bt_result *result) {
    counting job = {.window = bt_amounts_window(amounts, amounts->question->knapsack.tolerance)};
    if (amounts->count == 0 || job.window.low > job.window.high)
        return;
    const bt_int128 cells = bt_tally_cells(amounts, job.window);
    const bool fits = cells <= (bt_int128)(bt_memory_limit(search) / sizeof(bt_count));
    const bt_int128 longest =
        fits ? cells * amounts->count / CELLS_PER_TRIAL_NODE : LONGEST_TRIAL_WITHOUT_TABLE;
    bt_proofs_start(&job.proofs, amounts, search);
    for (job.trial = FIRST_TRIAL; job.trial <= longest; job.trial *= TRIAL_GROWTH)
        if (!outlasts_trial(&job, search, result))
            return;
    if (fits)
        bt_run_task(count_in_table, &job, search, result);
    else
        count_by_search(&job.proofs, job.window, search, result);
}

void bt_match_count(const bt_question *question, const bt_search *search, bt_result *result) {
    bt_amounts amounts = {.question = question};
    if (bt_run_task(bt_amounts_sort, &amounts, search, result) == BT_COMPLETE)
        count_sorted(&amounts, search, result);
    free(amounts.amounts);
    result->value = INT64_MIN;
    result->bound = 0;
}
