/* Picks the amounts of a match from the greatest down. One level picks the next position, and if
 * there are several units there, another picks how many.
 *
 * With the size fixed, the greatest and least sums of the units still to come leave one run of
 * positions to try. `choose` scans that run against a row of tails, and skips what has none.
 *
 * What it skips depends on the tails built so far, which a path may not. So choices have odd
 * numbers. Asked for an odd one, as in a replay, `choose` makes just that; asked for the even one
 * after the last, as in the search, it scans. */
#include "knapsack/match/tree.h"

#include "knapsack/match/tails.h"
#include "search/phase.h"
#include "support/memory.h"

/* Work is counted in look-ups. */
enum { NODE_WORK = 8, WORK_PER_MATCH = 256, PAYMENT = 2048, LONGEST_SCAN = 4096 };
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
} hunter;

static bool awaits_quantity(const hunter *h) {
    return h->pick_count > 0 && h->picks[h->pick_count - 1].quantity == 0;
}

/* The first position that the units still to come may have. */
static size_t next_position(const hunter *h) {
    return h->pick_count > 0 ? (size_t)h->picks[h->pick_count - 1].item + !awaits_quantity(h) : 0;
}

/* ---- Which position ---- */

static bool is_enough(const hunter *h, size_t position, int64_t low) {
    return bt_amounts_units_from(h->amounts, position) >= h->left &&
           bt_amounts_most(h->amounts, position, h->left) >= low;
}

static size_t end_of_enough(const hunter *h, size_t position, int64_t low) {
    for (size_t span = h->amounts->count - position; span > 1; span -= span / 2)
        position += is_enough(h, position + span / 2, low) ? span / 2 : 0;
    return position + 1;
}

static size_t first_at_most(const bt_amounts *amounts, size_t position, int64_t most) {
    if (amounts->amounts[position] <= most)
        return position;
    for (size_t span = amounts->count - position; span > 1; span -= span / 2)
        position += amounts->amounts[position + span / 2] > most ? span / 2 : 0;
    return position + 1;
}

/* The first position before `end` whose unit leaves a sum that the row may have, or else `end`. */
BT_INLINE size_t scan(const bt_amounts *amounts, const bt_tail_row *row, size_t position,
                      size_t end, bt_window rest, bool exact) {
    const bt_tail_row near = *row; /* a copy stays in registers */
    for (; position < end; position++) {
        const bt_window tail = bt_window_less(rest, amounts->amounts[position]);
        if ((bt_tail_is_near(&near, tail.low) || (!exact && bt_tail_is_near(&near, tail.high))) &&
            bt_tail_may_exist(row, tail, position + (bt_amounts_stock(amounts, position) == 1)))
            break;
    }
    return position;
}

/* The first position from this one on that is worth trying, or the number of positions. */
static size_t find_position(hunter *h, size_t position) {
    const bt_amounts *amounts = h->amounts;
    const bt_window rest = bt_window_less(h->window, h->sum);
    if (position >= amounts->count || !is_enough(h, position, rest.low))
        return amounts->count;
    position = first_at_most(amounts, position, rest.high - bt_amounts_least(amounts, h->left - 1));
    if (!is_enough(h, position, rest.low))
        return amounts->count;
    if (!h->tails || h->left == 1 || h->left > (int64_t)h->tails->row_count ||
        position < h->tails->rows[h->left - 1].first)
        return position;

    const bt_tail_row *row = &h->tails->rows[h->left - 1];
    for (const size_t end = end_of_enough(h, position, rest.low); position < end;) {
        const size_t stop = BT_MIN(position + LONGEST_SCAN, end);
        const size_t found = rest.low == rest.high
                                 ? scan(amounts, row, position, stop, rest, true)
                                 : scan(amounts, row, position, stop, rest, false);
        h->waste += (int64_t)(found - position);
        if (found < stop)
            return found;
        if (!bt_continue(h->worker, (found - position) / NODE_WORK))
            break;
        position = stop;
    }
    return amounts->count;
}

/* ---- How many ---- */

/* The greatest quantity up to `most` that keeps the window within reach, or 0. */
static int64_t find_quantity(const hunter *h, size_t position, int64_t most) {
    const bt_amounts *amounts = h->amounts;
    const int64_t amount = amounts->amounts[position];
    const bt_window rest = bt_window_less(h->window, h->sum);
    const int64_t fewest = BT_MAX(1, h->left - bt_amounts_units_from(amounts, position + 1));
    int64_t quantity = fewest - 1;
    for (int64_t next = most; quantity < most; next = most - (most - quantity) / 2) {
        if (next * amount + bt_amounts_least(amounts, h->left - next) <= rest.high)
            quantity = next;
        else
            most = next - 1;
    }
    const bool enough =
        quantity >= fewest &&
        quantity * amount + bt_amounts_most(amounts, position + 1, h->left - quantity) >= rest.low;
    return enough ? quantity : 0;
}

/* ---- The callbacks ---- */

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
    if (first % 2 == 0)
        quantity = find_quantity(h, position, quantity);
    if (quantity <= 0)
        return BT_NO_CHOICE;
    set_quantity(h, quantity);
    return 2 * (bt_choice)(most - quantity) + 1;
}

/* Choice 2p + 1 picks position p. */
static bt_choice choose(void *state, bt_choice first) {
    hunter *h = state;
    if (first % 2 == 0 && h->window.low > h->window.high)
        return BT_NO_CHOICE;
    if (awaits_quantity(h))
        return choose_quantity(h, first);
    if (h->left == 0)
        return BT_NO_CHOICE;
    size_t position = BT_MAX(first / 2, next_position(h));
    if (first % 2 == 0)
        position = find_position(h, position);
    if (position >= h->amounts->count)
        return BT_NO_CHOICE;
    h->picks[h->pick_count++] = (bt_pick){.item = (int64_t)position};
    if (bt_amounts_stock(h->amounts, position) == 1)
        set_quantity(h, 1);
    return 2 * position + 1;
}

static void undo(void *state, bt_choice choice) {
    (void)choice;
    hunter *h = state;
    const size_t position = (size_t)h->picks[h->pick_count - 1].item;
    const bool picked_it = awaits_quantity(h) || bt_amounts_stock(h->amounts, position) == 1;
    set_quantity(h, 0);
    h->pick_count -= picked_it;
}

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

static bool prune(void *state, int64_t best) {
    hunter *h = state;
    const hunt *shared = h->shared;
    h->waste += NODE_WORK;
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

static bool is_solution(void *state) {
    hunter *h = state;
    h->waste -= h->left == 0 && h->waste > -PAYMENT ? WORK_PER_MATCH : 0;
    return h->left == 0;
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
        .savings.price = BT_MIN(size, BT_MOST_TAIL_ROWS) * FIRST_TAILS_PER_ROW * NODE_WORK,
    };
    bt_run_phase(&problem, &shared, search, result);
    bt_tails_free(shared->tails);
    free(shared->remainders);
    return result->status;
}
