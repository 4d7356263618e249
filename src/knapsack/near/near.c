/* The nearer to the optimum a search may stay, the more is settled before it starts. So the K best
 * are sought in bands of value, from the optimum down, and each band is handed over when done. */
#include "knapsack/near/near.h"

#include "knapsack/near/tree.h"
#include "search/phase.h"

#include <stdlib.h>

/* The first band below the optimum is this much narrower than the gap up to the ceiling. */
enum { FIRST_BAND_DIVISOR = 8 };

void bt_near_search_from(const bt_question *question, int64_t least, const bt_search *search,
                         bt_result *result) {
    /* Under one limit the memo does the counting, and further threads would each fill their own. */
    bt_search phase = *search;
    if (search->goal == BT_COUNT && bt_row_count(&question->knapsack) == 1)
        phase.threads = 1;
    bt_near_prices prices = {.question = question};
    if (bt_run_task(bt_near_set_prices, &prices, search, result) == BT_COMPLETE)
        bt_near_search(&prices, least, INT64_MAX, &phase, result);
    free(prices.by_row);
}

static void rank_by_bands(bt_outlet *outlet, const bt_near_prices *prices, int64_t optimum,
                          const bt_search *search, bt_result *result) {
    const int64_t lowest = outlet->question->lowest;
    /* Too wide a band costs less where layers bound the search, and each new band costs more. */
    const int growth = bt_row_count(&outlet->question->knapsack) == 1 ? 8 : 2;
    bt_int128 width = 1 + (prices->ceiling / prices->scale - optimum) / FIRST_BAND_DIVISOR;
    for (int64_t least = optimum, most = optimum;;) {
        const bt_search band = bt_outlet_phase(outlet, search, BT_BEST);
        if (bt_near_search(prices, least, most, &band, result) != BT_COMPLETE ||
            !bt_outlet_is_open(outlet, search) || least == lowest)
            return;
        if (least < optimum && result->count < band.limit / 3 + 1)
            width *= growth;
        most = least - 1;
        least = (int64_t)BT_MAX(least - width, lowest);
    }
}

void bt_near_rank(bt_outlet *outlet, int64_t optimum, const bt_search *search, bt_result *result) {
    bt_near_prices prices = {.question = outlet->question};
    if (bt_run_task(bt_near_set_prices, &prices, search, result) == BT_COMPLETE)
        rank_by_bands(outlet, &prices, optimum, search, result);
    free(prices.by_row);
}
