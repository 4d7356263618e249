/* Searches one size after another, from the smallest. So a list has the fewest items first, and of
 * equally close matches, the first one found is the best. */
#include "knapsack/match/match.h"

#include "knapsack/match/ranking.h"
#include "knapsack/match/sizes.h"
#include "knapsack/match/tree.h"
#include "search/phase.h"

#include <stdlib.h>

enum { WORK_PER_SIZE = 256, MOST_EFFORT = 1 << 12, REACH_GROWTH = 16 };

typedef struct sizes {
    bt_proofs *proofs;
    int64_t reach;
    int64_t size;   /* the last one tried */
    int64_t misses; /* how many in a row had no match */
} sizes;

static void step_to_next_size(void *context, bt_worker *worker) {
    sizes *walk = context;
    const bt_amounts *amounts = walk->proofs->amounts;
    const bt_window window = bt_amounts_window(amounts, walk->reach);
    do {
        bt_proofs_advance(walk->proofs, WORK_PER_SIZE, worker);
        const int64_t misses = walk->misses++;
        const bool due = (misses & (misses - 1)) == 0 || misses % MOST_EFFORT == 0;
        walk->size = walk->reach < walk->proofs->nearest
                         ? BT_NO_SIZE
                         : bt_next_size(amounts, window, walk->size + 1,
                                        due ? BT_MIN(misses, MOST_EFFORT) : 0);
    } while (walk->size != BT_NO_SIZE && !bt_amounts_in_step(amounts, 0, walk->size, window) &&
             bt_continue(worker, 1));
}

/* Searches the next size that may have a match. False if there was none, or the search stops. */
static bool search_next_size(sizes *walk, const bt_search *phase, bt_result *result) {
    if (bt_run_task(step_to_next_size, walk, phase, result) != BT_COMPLETE ||
        walk->size == BT_NO_SIZE)
        return false;
    bt_match_search(walk->proofs, walk->size, walk->reach, phase, result);
    walk->misses = result->count > 0 ? 0 : walk->misses;
    return result->status == BT_COMPLETE;
}

static sizes all_sizes(bt_proofs *proofs) {
    return (sizes){.proofs = proofs, .reach = proofs->amounts->question->knapsack.tolerance};
}

void bt_match_count_by_size(bt_proofs *proofs, const bt_search *search, bt_result *result) {
    sizes walk = all_sizes(proofs);
    bt_count total = 0;
    for (bool going = true; going; total += result->count)
        going = search_next_size(&walk, search, result);
    result->count = total;
}

static void list(bt_proofs *proofs, bt_outlet *outlet, const bt_search *search, bt_result *result) {
    sizes walk = all_sizes(proofs);
    for (bool going = true; going && bt_outlet_is_open(outlet, search);) {
        const bt_search phase = bt_outlet_phase(outlet, search, BT_ALL);
        going = search_next_size(&walk, &phase, result);
    }
}

static void rank_within(bt_proofs *proofs, int64_t reach, bt_ranking *ranking,
                        const bt_search *search, bt_result *result) {
    sizes walk = {.proofs = proofs, .reach = reach};
    bt_search phase = bt_phase(search, BT_BEST);
    phase.output = (bt_output){.receive = bt_ranking_add, .context = ranking};
    phase.observer = search->observer;
    for (bool going = true; going && walk.reach >= proofs->nearest;) {
        phase.limit = bt_ranking_places_beyond(ranking, proofs->nearest);
        going = search_next_size(&walk, &phase, result) && !ranking->picks.failed;
        walk.reach = bt_ranking_settle(ranking, walk.reach);
    }
    if (ranking->picks.failed)
        BT_REFUSE(result, BT_NO_MEMORY);
}

/* Under a wide tolerance, each of a great many sizes could come one unit closer than the last. So
 * the reach starts at about one unit's amount, and widens until it holds enough matches. */
static void rank(bt_proofs *proofs, bt_ranking *ranking, const bt_search *search,
                 bt_result *result) {
    const bt_amounts *amounts = proofs->amounts;
    const bt_question *question = amounts->question;
    const int64_t units = BT_MAX(bt_amounts_units_from(amounts, 0), 1);
    bt_int128 width = (question->highest - question->lowest) / units + (bt_int128)1;
    for (int64_t reach = -1; reach < question->knapsack.tolerance &&
                             ranking->count < question->places && result->status == BT_COMPLETE;
         width *= REACH_GROWTH) {
        reach = (int64_t)BT_MIN(proofs->nearest + width, question->knapsack.tolerance);
        bt_ranking wider = {.question = question};
        rank_within(proofs, reach, &wider, search, result);
        const bool is_better = wider.count >= ranking->count;
        bt_ranking_free(is_better ? ranking : &wider);
        if (is_better)
            *ranking = wider;
    }
    if (question->never_over && ranking->count < question->places &&
        result->status == BT_COMPLETE && !bt_ranking_add(ranking, (bt_bytes){0}))
        BT_REFUSE(result, BT_NO_MEMORY);
}

/* Lists the matches to the outlet, or without one, ranks them. */
static void find(bt_outlet *outlet, bt_ranking *ranking, const bt_search *search,
                 bt_result *result) {
    bt_amounts amounts = {.question = ranking->question};
    bt_proofs proofs = {0};
    if (bt_run_task(bt_amounts_sort, &amounts, search, result) == BT_COMPLETE) {
        bt_proofs_start(&proofs, &amounts, search);
        if (outlet)
            list(&proofs, outlet, search, result);
        else
            rank(&proofs, ranking, search, result);
    }
    const int64_t exact = ranking->question->never_over ? ranking->question->knapsack.target : 0;
    result->value = ranking->count > 0 ? exact - ranking->places[0].distance : INT64_MIN;
    result->bound =
        result->status == BT_COMPLETE && !outlet ? result->value : exact - proofs.nearest;
    free(amounts.amounts);
}

/* The engine saves and shards one tree. So for that, all the sizes become one kernel call. */
typedef struct saved_search {
    const bt_question *question;
    const bt_search *search;
} saved_search;

static void find_best(void *state, bt_worker *worker) {
    const saved_search *saved = state;
    bt_ranking ranking = {.question = saved->question};
    bt_result inner = {0};
    find(NULL, &ranking, saved->search, &inner);
    if (inner.status == BT_FAILED)
        bt_fail(worker, inner.error.message);
    else if (ranking.count > 0)
        bt_offer(worker, inner.value, bt_ranking_picks(&ranking, 0));
    bt_ranking_free(&ranking);
    bt_report_bound(worker, inner.bound);

    /* The limits are the same, so whatever stopped the sizes stops the kernel at its check-in. */
    bt_continue(worker, inner.nodes);
    if (inner.status != BT_COMPLETE)
        bt_walk_refuel(worker);
}

static uint64_t fingerprint(const void *input) {
    return bt_question_fingerprint(((const saved_search *)input)->question);
}

void bt_match_find(const bt_question *question, bt_outlet *outlet, const bt_search *search,
                   bt_result *result) {
    if (search->checkpoint || search->merge || search->shards) {
        static const bt_problem problem = {
            .input_size = sizeof(saved_search), .fingerprint = fingerprint, .kernel = find_best};
        bt_run_phase(&problem, &(saved_search){question, search}, search, result);
        return;
    }
    bt_ranking ranking = {.question = question};
    find(search->goal == BT_ALL ? outlet : NULL, &ranking, search, result);
    for (size_t i = 0; i < ranking.count && !outlet->closed && result->status != BT_FAILED; i++)
        bt_outlet_hand_over(outlet, bt_ranking_picks(&ranking, i), result);
    bt_ranking_free(&ranking);
}
