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

/* Prices tell the items of a filling nothing, and a limit on their number suits a search by size.
 */
static void pack_one(bt_outlet *outlet, const bt_search *search, bt_result *result) {
    const bt_question *question = outlet->question;
    const int64_t capacity = question->knapsack.capacities[0];
    const bt_question target = bt_question_as_target(question, capacity, capacity);
    if (question->knapsack.has_max_items && bt_question_is_filling(question))
        bt_match_find(&target, outlet, search, result);
    else
        bt_knapsack_best(question, search, result);
}

static bool has_few_sizes(const bt_knapsack *knapsack) {
    enum { UNITS_PER_ITEM = 32 };
    return knapsack->has_max_items ||
           knapsack->max_items / UNITS_PER_ITEM <= (int64_t)knapsack->item_count;
}

static void go_on_from_optimum(bt_outlet *outlet, const bt_search *search, bt_result *result) {
    const bt_question *question = outlet->question;
    const int64_t optimum = result->value;
    const bool ranks = search->goal == BT_BEST;
    const bool is_filling = optimum > 0 && bt_question_is_filling(question);
    const bt_question fullest = bt_question_as_target(question, optimum, ranks ? optimum : 0);
    outlet->least = ranks ? INT64_MIN : optimum;
    if (search->observer.on_step)
        bt_knapsack_textbook(question, optimum, search, result);
    else if (is_filling && search->goal == BT_COUNT)
        bt_match_count(&fullest, search, result);
    else if (is_filling && has_few_sizes(&question->knapsack))
        bt_match_find(&fullest, outlet, search, result);
    else if (ranks)
        bt_near_rank(outlet, optimum, search, result);
    else
        bt_near_search_from(question, optimum, search, result);
    result->value = result->bound = optimum;
}

/* Every question with more than one answer starts from the optimum. */
static void pack_many(bt_outlet *outlet, const bt_search *search, bt_buffer *best,
                      bt_result *result) {
    bt_question one_best = *outlet->question;
    one_best.places = 1;
    bt_outlet keeper = {
        .question = &one_best,
        .output = {.receive = keep_picks, .context = best},
        .least = INT64_MIN,
    };
    bt_search optimise = bt_outlet_phase(&keeper, search, BT_BEST);
    optimise.limit = 1;
    optimise.observer.on_step = NULL;
    pack_one(&keeper, &optimise, result);
    result->count = 0;
    outlet->found_fault = keeper.found_fault;
    if (best->failed)
        BT_REFUSE(result, BT_NO_MEMORY);
    if (result->status == BT_COMPLETE && !outlet->found_fault)
        go_on_from_optimum(outlet, search, result);
}

static void pack(bt_outlet *outlet, const bt_search *search, bt_result *result) {
    const bt_question *question = outlet->question;
    bt_buffer best = {0};
    if (search->observer.on_step && question->places > 0)
        bt_knapsack_textbook(question, INT64_MIN, search, result);
    else if (question->places == 1)
        pack_one(outlet, search, result);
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
        bt_match_find(question, outlet, search, result);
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
