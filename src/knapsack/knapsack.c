/* The library's entry: poses the question, and picks the method for it. */
#include "knapsack/best.h"
#include "knapsack/match/count.h"
#include "knapsack/match/match.h"
#include "knapsack/near/near.h"
#include "knapsack/textbook.h"

#include "search/phase.h"
#include "support/integer.h"
#include "support/text.h"

static bool keep_picks(void *buffer, bt_bytes picks) {
    bt_buffer_append(buffer, picks.data, picks.size);
    return true;
}

/* Without values, the optimal selections are the matches of the fullest load. */
static bool counts_as_matches(const bt_knapsack *knapsack, int64_t optimum) {
    return knapsack->limit_count == 1 && optimum > 0 &&
           memcmp(knapsack->values, knapsack->weights, knapsack->item_count * sizeof(int64_t)) == 0;
}

static void count_as_matches(const bt_knapsack *knapsack, int64_t optimum, const bt_search *search,
                             bt_result *result) {
    bt_knapsack fullest = *knapsack;
    fullest.has_target = true;
    fullest.target = optimum;
    fullest.tolerance = 0;
    bt_question question;
    if (bt_question_pose(&question, &fullest, search, &result->error))
        bt_match_count(&question, search, result);
    else
        result->status = BT_FAILED;
    bt_question_free(&question);
}

static void go_on_from_optimum(bt_outlet *outlet, const bt_search *search, bt_result *result) {
    const bt_question *question = outlet->question;
    const int64_t optimum = result->value;
    if (search->observer.on_step)
        bt_knapsack_textbook(question, optimum, search, result);
    else if (search->goal == BT_BEST)
        bt_near_rank(outlet, optimum, search, result);
    else if (search->goal == BT_ALL)
        bt_near_list(outlet, optimum, search, result);
    else if (counts_as_matches(&question->knapsack, optimum))
        count_as_matches(&question->knapsack, optimum, search, result);
    else
        bt_near_count(question, optimum, search, result);
    result->value = result->bound = optimum;
}

/* Every question with more than one answer starts from the optimum. */
static void pack_many(bt_outlet *outlet, const bt_search *search, bt_buffer *best,
                      bt_result *result) {
    bt_search optimise = bt_phase(search, BT_BEST);
    optimise.output = (bt_output){.receive = keep_picks, .context = best};
    optimise.observer.on_progress = search->observer.on_progress;
    optimise.observer.context = search->observer.context;
    bt_knapsack_best(outlet->question, &optimise, result);
    result->count = 0;
    if (best->failed)
        BT_REFUSE(result, BT_NO_MEMORY);
    if (result->status == BT_COMPLETE)
        go_on_from_optimum(outlet, search, result);
}

static void pack(bt_outlet *outlet, const bt_search *search, bt_result *result) {
    const bt_question *question = outlet->question;
    bt_buffer best = {0};
    if (search->observer.on_step && question->places > 0)
        bt_knapsack_textbook(question, INT64_MIN, search, result);
    else if (question->places == 1)
        bt_knapsack_best(question, search, result);
    else
        pack_many(outlet, search, &best, result);

    /* A search that stopped before it found anything can still take nothing. */
    const bool stopped = result->status != BT_COMPLETE && result->status != BT_FAILED;
    if (stopped && question->places > 0 && outlet->count == 0) {
        bt_outlet_hand_over(outlet, bt_buffer_bytes(&best), result);
        result->value = BT_MAX(result->value, 0);
    }
    result->bound = BT_MIN(result->bound, question->highest);
    bt_buffer_free(&best);
}

static void answer(bt_outlet *outlet, const bt_search *search, bt_result *result) {
    const bt_question *question = outlet->question;
    if (question->places != 1 && (search->checkpoint || search->merge || search->shards))
        BT_REFUSE(result, "only the one best selection can be saved, merged or sharded");
    else if (!question->knapsack.has_target)
        pack(outlet, search, result);
    else if (search->observer.on_step)
        bt_knapsack_textbook(question, INT64_MIN, search, result);
    else if (search->goal == BT_COUNT)
        bt_match_count(question, search, result);
    else
        bt_match_find(outlet, search, result);
    if (search->goal != BT_COUNT)
        result->count = outlet->count;
}

bt_status bt_knapsack_solve(const bt_knapsack *knapsack, const bt_search *search,
                            bt_result *result) {
    *result = (bt_result){.status = BT_FAILED, .value = INT64_MIN, .bound = INT64_MAX};
    bt_question question;
    bt_outlet outlet = {.question = &question, .output = search->output, .least = INT64_MIN};
    bt_search checked = *search;
    checked.output = bt_outlet_output(&outlet);
    if (search->goal == BT_FIRST || (search->goal == BT_BEST && search->limit == 0)) {
        checked.goal = BT_BEST;
        checked.limit = 1;
    }
    if (bt_question_pose(&question, knapsack, &checked, &result->error))
        answer(&outlet, &checked, result);
    if (outlet.found_fault)
        BT_REFUSE(result, BT_WRONG_ANSWER);
    bt_question_free(&question);
    return result->status;
}
