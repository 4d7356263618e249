/* The library's entry: poses the question, and picks the method for it. */
#include "knapsack/best.h"
#include "knapsack/match/count.h"
#include "knapsack/match/match.h"
#include "knapsack/near/near.h"
#include "knapsack/textbook.h"

#include "search/phase.h"
#include "support/integer.h"
#include "support/text.h"

#include <stdlib.h>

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

/* A search that stopped before it found anything can still take nothing, or else the reserve. */
static void make_do(bt_outlet *outlet, bt_bytes best, int64_t least, bt_result *result) {
    if (result->status == BT_COMPLETE || result->status == BT_FAILED ||
        outlet->question->places == 0)
        return;
    if (outlet->count == 0)
        bt_outlet_hand_over(outlet, best, result);
    result->value = BT_MAX(result->value, least);
}

static void pack_by_method(bt_outlet *outlet, const bt_search *search, bt_buffer *best,
                           bt_result *result) {
    const bt_question *question = outlet->question;
    if (search->observer.on_step && question->places > 0)
        bt_knapsack_textbook(question, INT64_MIN, search, result);
    else if (question->places == 1)
        pack_one(outlet, search, result);
    else
        pack_many(outlet, search, best, result);
}

static void pack(bt_outlet *outlet, const bt_search *search, bt_result *result) {
    const bt_reserve reserve = bt_reserve_make(outlet->question, search, result);
    bt_buffer best = {0};
    outlet->reserve = outlet->question->places == 1 ? &reserve : NULL; /* not for lower places */
    if (result->status == BT_COMPLETE)
        pack_by_method(outlet, search, &best, result);
    outlet->reserve = &reserve;
    make_do(outlet, bt_buffer_bytes(&best), reserve.value, result);
    outlet->reserve = NULL;
    result->bound = BT_MIN(result->bound, reserve.bound);
    bt_buffer_free(&best);
    free(reserve.picks);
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
    if (bt_question_pose(&question, knapsack, &checked, result))
        answer(&outlet, &checked, result);
    else if (!knapsack->has_target)
        make_do(&outlet, (bt_bytes){0}, 0, result);
    if (search->goal != BT_COUNT)
        result->count = outlet.count;
    if (outlet.found_fault)
        BT_REFUSE(result, BT_WRONG_ANSWER);
    bt_question_free(&question);
    return result->status;
}
