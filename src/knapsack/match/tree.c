/* Picks the amounts of a match from the greatest down. One level picks the next position, and if
 * there are several units there, another picks how many.
 *
 * `choose` skips the positions that have no tail. What it skips depends on the tails built so far,
 * which a path may not. So choices have odd numbers. Asked for an odd one, as in a replay, `choose`
 * makes just that; asked for the even one after the last, as in the search, it looks ahead.
 *
 * It also skips equal amounts after one that led to no match: they could only lead to fewer. */
#include "knapsack/match/tree.h"

#include "knapsack/match/candidates.h"
#include "search/phase.h"
#include "support/memory.h"

/* Work is counted in look-ups. */
enum { WORK_PER_MATCH = 256, PAYMENT = 2048 };
enum { FIRST_TAILS_PER_ROW = 128, TAILS_GROWTH = 4 };

typedef struct hunt {
    bt_proofs *proofs;
    bt_tails_order order; /* for the next tails */
    int64_t size, reach;
    _Atomic(bt_tails *) tails;
    bt_savings savings;
    _Atomic(bt_remainders *) remainders;
    _Atomic int64_t waste; /* towards those */
    atomic_bool wants_remainders;
} hunt;

typedef struct hunter {
    hunt *shared;
    const bt_amounts *amounts;
    bt_worker *worker;
    const bt_tails *tails;
    const bt_remainders *remainders;
    int64_t reach;
    bt_window window;
    int64_t waste;

    int64_t left; /* units */
    int64_t sum;
    bt_pick *picks; /* by position, not item. The last may still have a quantity of 0 */
    size_t pick_count;
    bt_pick *answer;
    bt_keyed *by_item; /* with as much again to sort in */

    /* The picks from this one on have been searched without a break, and without a match. A break
     * is any call of `choose` but the one that the loop makes next: work was given away, or taken
     * up. */
    size_t first_barren;
    bt_choice expected;
    bool finished; /* there is no more to do at this node */
} hunter;

static bool awaits_quantity(const hunter *h) {
    return h->pick_count > 0 && h->picks[h->pick_count - 1].quantity == 0;
}

/* The first position that the units still to come may have. */
static size_t next_position(const hunter *h) {
    return h->pick_count > 0 ? (size_t)h->picks[h->pick_count - 1].item + !awaits_quantity(h) : 0;
}

/* ---- Moving ---- */

static bt_lack lack_of(const hunter *h) {
    return (bt_lack){h->amounts, h->left, bt_window_less(h->window, h->sum)};
}

static void set_quantity(hunter *h, int64_t quantity) {
    bt_pick *pick = &h->picks[h->pick_count - 1];
    h->left -= quantity - pick->quantity;
    h->sum += (quantity - pick->quantity) * h->amounts->amounts[pick->item];
    pick->quantity = quantity;
}

/* Choice 2i + 1 takes i units fewer than it could. */
static bt_choice choose_quantity(hunter *h, bt_choice first) {
    const size_t position = next_position(h);
    const int64_t most = BT_MIN(h->left, bt_amounts_stock(h->amounts, position));
    int64_t quantity = most - (int64_t)(first / 2);
    const bt_lack lack = lack_of(h);
    if (first % 2 == 0)
        quantity = bt_next_quantity(&lack, position, quantity);
    if (quantity <= 0)
        return BT_NO_CHOICE;
    set_quantity(h, quantity);
    return 2 * (bt_choice)(most - quantity) + 1;
}

/* Choice 2p + 1 picks position p. */
static bt_choice choose_position(hunter *h, bt_choice first, bool last_was_barren) {
    const bt_amounts *amounts = h->amounts;
    const bt_lack lack = lack_of(h);
    size_t position = BT_MAX(first / 2, next_position(h));
    if (last_was_barren)
        position = bt_first_at_most(amounts, position, amounts->amounts[position - 1] - 1);
    if (first % 2 == 0)
        position = bt_next_position(&lack, position, h->tails, &h->waste, h->worker);
    if (position >= amounts->count)
        return BT_NO_CHOICE;
    h->first_barren = BT_MIN(h->first_barren, h->pick_count);
    h->picks[h->pick_count++] = (bt_pick){.item = (int64_t)position};
    if (bt_amounts_stock(amounts, position) == 1)
        set_quantity(h, 1);
    return 2 * position + 1;
}

static bt_choice choose(void *state, bt_choice first) {
    hunter *h = state;
    const bool unbroken = first == h->expected && first != BT_NO_CHOICE;
    if (!unbroken)
        h->first_barren = h->pick_count;
    bt_choice choice = BT_NO_CHOICE;
    if (first % 2 == 1 || h->window.low <= h->window.high) {
        if (awaits_quantity(h))
            choice = choose_quantity(h, first);
        else if (h->left > 0)
            choice = choose_position(h, first,
                                     unbroken && first > 0 && h->first_barren <= h->pick_count);
    }
    h->expected = BT_NO_CHOICE;
    h->finished = choice == BT_NO_CHOICE;
    return choice;
}

static void undo(void *state, bt_choice choice) {
    hunter *h = state;
    h->expected = h->finished ? choice + 1 : BT_NO_CHOICE;
    h->finished = false;
    const size_t position = (size_t)h->picks[h->pick_count - 1].item;
    const bool picked_it = awaits_quantity(h) || bt_amounts_stock(h->amounts, position) == 1;
    set_quantity(h, 0);
    h->pick_count -= picked_it;
}

/* ---- Pruning ---- */

/* Builds the next tails, and as much larger ones after that as the memory allows. */
static void build_tails(hunt *shared, int64_t reach, bt_worker *worker) {
    bt_tails_order *order = &shared->order;
    order->reach = BT_MIN(order->reach, reach);
    bt_tails *tails = bt_tails_build(shared->proofs->amounts, *order, worker);
    if (!tails)
        return;
    tails->older = shared->tails;
    shared->tails = tails;
    order->most_bytes -= tails->bytes;
    const size_t peak = tails->bytes + 2 * order->most_per_row * sizeof(bt_keyed);
    const size_t growth = BT_MIN(order->most_bytes / peak, TAILS_GROWTH);
    order->most_per_row *= growth;
    if (!tails->whole && growth > 1 && order->most_per_row <= UINT32_MAX)
        shared->savings.price = tails->work * (int64_t)growth;
}

/* The least amount among the greatest units is the level that bounds their sum exactly. */
static void build_remainders(hunt *shared, bt_worker *worker) {
    const bt_amounts *amounts = shared->proofs->amounts;
    const int64_t level = amounts->amounts[bt_amounts_position_of(amounts, shared->size - 1)];
    shared->remainders = bt_remainders_build(amounts, shared->proofs->rounding, level, worker);
}

/* Another thread may still win a tie with `best`, so the tails keep those. */
static void spend_waste(hunter *h, int64_t best) {
    hunt *shared = h->shared;
    bt_proofs *proofs = shared->proofs;
    bt_proofs_advance(proofs, h->waste, h->worker);
    if (proofs->tried_remainders && proofs->rounding.modulus &&
        atomic_fetch_add(&shared->waste, h->waste) >=
            (int64_t)(proofs->rounding.bytes / sizeof(int64_t)) &&
        !atomic_exchange(&shared->wants_remainders, true))
        build_remainders(shared, h->worker);
    if (bt_savings_afford(&shared->savings, h->waste))
        build_tails(shared, -BT_MAX(best, -INT64_MAX), h->worker);
    h->tails = shared->tails;
    h->remainders = shared->remainders;
    h->waste = 0;
}

static void narrow(hunter *h, int64_t reach) {
    if (reach != h->reach)
        h->window = bt_amounts_window(h->amounts, reach);
    h->reach = reach;
}

static bool is_hopeless(hunter *h, int64_t best) {
    const hunt *shared = h->shared;
    h->waste += BT_LOOKUPS_PER_NODE;
    if (h->waste >= PAYMENT)
        spend_waste(h, best);
    const int64_t reach = BT_MIN(h->tails ? h->tails->reach : shared->reach, -(best + 1));
    narrow(h, reach < shared->proofs->nearest ? -1 : reach);

    const bt_window rest = bt_window_less(h->window, h->sum);
    if (h->left == 0 || rest.low > rest.high)
        return rest.low > 0 || rest.high < 0;
    return !bt_amounts_in_step(h->amounts, next_position(h), h->left, rest) ||
           (h->remainders && !bt_remainders_allow(h->remainders, next_position(h), h->left, rest));
}

static bool prune(void *state, int64_t best) {
    hunter *h = state;
    h->expected = 0;
    h->finished = is_hopeless(h, best);
    return h->finished;
}

/* ---- Solutions ---- */

static bool is_solution(void *state) {
    hunter *h = state;
    if (h->left > 0)
        return false;
    h->first_barren = h->pick_count;
    h->waste -= h->waste > -PAYMENT ? WORK_PER_MATCH : 0;
    return true;
}

static int64_t value(void *state) {
    const hunter *h = state;
    return (int64_t)-bt_amounts_distance(h->amounts, h->sum);
}

static bt_bytes describe(void *state) {
    const hunter *h = state;
    for (size_t i = 0; i < h->pick_count; i++)
        h->by_item[i] = (bt_keyed){h->amounts->items[h->picks[i].item], h->picks[i].quantity};
    bt_keyed_sort_using(h->by_item, h->by_item + h->pick_count, h->pick_count, NULL);
    for (size_t i = 0; i < h->pick_count; i++)
        h->answer[i] = (bt_pick){.item = h->by_item[i].key, .quantity = h->by_item[i].tag};
    bt_continue(h->worker, h->pick_count);
    return (bt_bytes){.data = h->answer, .size = h->pick_count * sizeof *h->answer};
}

/* ---- Running ---- */

static void *create(const void *input, bt_worker *worker) {
    hunt *shared = *(hunt *const *)input;
    const bt_amounts *amounts = shared->proofs->amounts;
    const size_t most_picks = BT_MIN(amounts->count, (size_t)shared->size);
    hunter *h = bt_allocate(1, sizeof *h + 2 * most_picks * (sizeof(bt_pick) + sizeof(bt_keyed)));
    if (h)
        *h = (hunter){.shared = shared,
                      .amounts = amounts,
                      .worker = worker,
                      .reach = shared->reach,
                      .window = bt_amounts_window(amounts, shared->reach),
                      .left = shared->size,
                      .picks = (bt_pick *)(h + 1),
                      .answer = (bt_pick *)(h + 1) + most_picks,
                      .by_item = (bt_keyed *)((bt_pick *)(h + 1) + 2 * most_picks)};
    return h;
}

static const bt_problem problem;

static void walk(bt_worker *worker) {
    bt_walk(&problem, worker);
}

static const bt_problem problem = {
    .choose = choose,
    .prune = prune,
    .undo = undo,
    .is_solution = is_solution,
    .value = value,
    .describe = describe,
    .create = create,
    .walk = walk,
};

bt_status bt_match_search(bt_proofs *proofs, int64_t size, int64_t reach, const bt_search *search,
                          bt_result *result) {
    hunt *shared = &(hunt){
        .proofs = proofs,
        .order = {.size = size,
                  .reach = reach,
                  .most_per_row = FIRST_TAILS_PER_ROW,
                  .most_bytes = bt_memory_limit(search) - 2 * proofs->most_bytes},
        .size = size,
        .reach = reach,
        .savings.price =
            BT_MIN(size, BT_MOST_TAIL_ROWS) * FIRST_TAILS_PER_ROW * BT_LOOKUPS_PER_NODE,
    };
    bt_run_phase(&problem, &shared, search, result);
    bt_tails_free(shared->tails);
    free(shared->remainders);
    return result->status;
}
