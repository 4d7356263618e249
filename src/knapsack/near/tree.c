/* Each level takes or leaves one bundle. Choice 0 follows its gain, and choice 1 goes against it.
 *
 * A node is pruned by the cheapest test that can: the budget, then a layer if its level has one or
 * else the linear relaxation, then the memo. All of them only say what a plain search would find,
 * so the solutions and their order depend on the plan alone. */
#include "knapsack/near/tree.h"

#include "knapsack/near/layers.h"
#include "knapsack/near/memo.h"
#include "knapsack/several/several.h"
#include "search/phase.h"
#include "support/memory.h"

enum { BOTH_CHOICES = 3, DEAD_ENDS_PER_PAYMENT = 32 };
enum { KEY_LEVEL, KEY_MARKS, KEY_ROOM };

typedef struct band {
    bt_plan plan;
    bt_layers layers; /* with one row */
    int64_t most;
    bool counting;
    size_t layer_bytes, memo_bytes;
} band;

/* A node on the path. It is *closed* once this thread has seen all that is below it. */
typedef struct frame {
    bt_int128 regret; /* of the choices that led here */
    bt_count count;   /* the solutions below the closed choices */
    uint64_t marks;
    unsigned closed; /* a bit for each choice */
    bool settled;    /* closed on sight: it is pruned, a leaf, or counted by the memo */
} frame;

typedef struct walker {
    band *shared;
    const bt_plan *plan;
    bt_worker *worker;
    size_t level;
    frame *frames;
    int64_t value, units;
    int64_t *key;        /* for the memo; it ends with `room` */
    int64_t *room;       /* by row */
    int64_t *quantities; /* by range, beyond the sure units */
    bt_pick *picks;

    int64_t most_needed; /* the highest value that anything was pruned for */
    int64_t dead_ends;
    bt_memo memo;

    /* The relaxation follows the search only when it is asked. It has the bundles from this level.
     */
    size_t relaxed_level;
    bt_greedy by_weight, by_units; /* with one row */
    bt_several_bound *simplex;
    int64_t *stocks;
} walker;

/* ---- Moving ---- */

static void book(walker *w, const bt_bundle *bundle, int64_t sign) {
    const bt_knapsack *open = &w->plan->open;
    w->value += sign * bundle->value;
    w->units += sign * bundle->units;
    w->quantities[w->plan->ranges_of[bundle->item]] += sign * bundle->units;
    for (size_t row = 0; row < w->plan->rows; row++)
        w->room[row] -= sign * bundle->units * bt_row_weight(open, row, bundle->item);
}

static bool may_take(const walker *w, const bt_bundle *bundle) {
    for (size_t row = 0; row < w->plan->rows; row++)
        if (bundle->units * bt_row_weight(&w->plan->open, row, bundle->item) > w->room[row])
            return false;
    return !(w->frames[w->level].marks & bundle->barred_by);
}

static bool takes(const bt_bundle *bundle, bt_choice choice) {
    return bundle->take_first == (choice == 0);
}

static bt_choice choose(void *state, bt_choice choice) {
    walker *w = state;
    frame *here = &w->frames[w->level];
    if (w->level == w->plan->level_count || here->settled)
        return BT_NO_CHOICE;
    const bt_bundle *bundle = &w->plan->bundles[w->level];
    if (choice < 2 && takes(bundle, choice) && !may_take(w, bundle))
        here->closed |= 1U << choice++;
    if (choice >= 2)
        return BT_NO_CHOICE;

    const bool taken = takes(bundle, choice);
    here[1] =
        (frame){.regret = here->regret + (choice ? bundle->regret : 0),
                .marks = (here->marks & ~bundle->clears[taken]) | (taken ? 0 : bundle->marks)};
    if (taken)
        book(w, bundle, 1);
    w->level++;
    return choice;
}

static const int64_t *memo_key(walker *w) {
    w->key[KEY_LEVEL] = (int64_t)w->level;
    w->key[KEY_MARKS] = (int64_t)w->frames[w->level].marks;
    return w->key;
}

static void undo(void *state, bt_choice choice) {
    walker *w = state;
    const frame *child = &w->frames[w->level];
    const bool searched = child->closed == BOTH_CHOICES;
    if (searched && (child->count == 0 || w->shared->counting))
        bt_memo_store(&w->memo, memo_key(w), w->most_needed - w->value, child->count);
    w->dead_ends += searched && child->count == 0;

    frame *parent = &w->frames[--w->level];
    if (searched || child->settled) {
        parent->closed |= 1U << choice;
        parent->count += child->count;
    }
    if (takes(&w->plan->bundles[w->level], choice))
        book(w, &w->plan->bundles[w->level], -1);
}

/* ---- Pruning ---- */

static bool relaxation_reaches(walker *w, int64_t lacking) {
    while (w->relaxed_level != w->level) {
        const int64_t sign = w->relaxed_level > w->level ? 1 : -1;
        const size_t level = sign > 0 ? --w->relaxed_level : w->relaxed_level++;
        if (w->simplex) {
            w->stocks[w->plan->bundles[level].item] += sign * w->plan->bundles[level].units;
        } else {
            bt_greedy_add(&w->by_weight, level, sign);
            bt_greedy_add(&w->by_units, level, sign);
        }
    }
    if (w->simplex)
        return !bt_several_hopeless(w->simplex, w->stocks, w->room, lacking);
    return bt_greedy_reaches(&w->by_weight, w->room[0], lacking) &&
           bt_greedy_reaches(&w->by_units, w->plan->most_units - w->units, lacking);
}

static bool bounds_allow(walker *w, int64_t needed) {
    const bt_ranges *ranges = &w->plan->ranges;
    const bt_int128 raised = (bt_int128)(needed - ranges->needed) * ranges->prices->scale;
    if (w->frames[w->level].regret > ranges->budget - raised)
        return false;
    if (w->level == w->plan->level_count)
        return w->value >= needed;
    const bt_layers *layers = &w->shared->layers;
    if (!w->simplex && w->level >= layers->first)
        return bt_layer_reaches(&layers->by_level[w->level], w->room[0], needed - w->value);
    return relaxation_reaches(w, needed - w->value);
}

/* When counting, a node with solutions has the best value that its room can have. */
static bool memo_allows(walker *w, int64_t lacking) {
    const bt_memo_entry *entry = bt_memo_find(&w->memo, memo_key(w));
    if (!entry || lacking < entry->lacking)
        return true;
    frame *here = &w->frames[w->level];
    here->settled = true;
    here->count = lacking == entry->lacking ? entry->count : 0;
    return here->count > 0;
}

static bool prune(void *state, int64_t best) {
    walker *w = state;
    const bt_ranges *ranges = &w->plan->ranges;
    if (best >= w->shared->most)
        return true;
    if (!w->simplex && w->dead_ends >= DEAD_ENDS_PER_PAYMENT) {
        /* Another thread may still win a tie with `best`, so the layers keep those. */
        const int64_t wanted = BT_MAX(ranges->needed, best) - ranges->value;
        bt_layers_grow(&w->shared->layers, w->dead_ends, wanted, w->worker);
        w->dead_ends = 0;
    }
    const int64_t needed = BT_MAX(ranges->needed, best + 1);
    w->most_needed = BT_MAX(w->most_needed, needed);
    frame *here = &w->frames[w->level];
    const bool allowed = bounds_allow(w, needed);
    if (allowed && w->level < w->plan->level_count)
        return !memo_allows(w, needed - w->value);
    here->settled = true;
    here->count = allowed;
    return !allowed;
}

/* ---- Solutions ---- */

static bool is_solution(void *state) {
    const walker *w = state;
    return w->level == w->plan->level_count && w->value <= w->shared->most;
}

static void count_from_memo(void *state, bt_worker *worker) {
    const walker *w = state;
    if (w->shared->counting)
        bt_add_count(worker, w->frames[w->level].count);
}

static int64_t value(void *state) {
    return ((const walker *)state)->value;
}

static bt_bytes describe(void *state) {
    const walker *w = state;
    const bt_ranges *ranges = &w->plan->ranges;
    size_t count = 0;
    for (size_t i = 0; i < ranges->count; i++) {
        w->picks[count] = (bt_pick){.item = (int64_t)ranges->ranges[i].item,
                                    .quantity = ranges->ranges[i].sure + w->quantities[i]};
        count += w->picks[count].quantity > 0;
    }
    bt_continue(w->worker, ranges->count / 4);
    return (bt_bytes){.data = w->picks, .size = count * sizeof *w->picks};
}

/* ---- Running ---- */

static void destroy(void *state) {
    walker *w = state;
    free(w->frames);
    free(w->key);
    free(w->quantities);
    free(w->picks);
    free(w->memo.slots);
    free(w->by_weight.totals);
    free(w->by_units.totals);
    bt_several_bound_free(w->simplex);
    free(w->stocks);
    free(w);
}

static bool start_relaxation(walker *w) {
    const bt_knapsack *open = &w->plan->open;
    if (w->plan->rows == 1)
        return bt_greedy_start(&w->by_weight, w->plan, BT_BY_WEIGHT, w->worker) &&
               bt_greedy_start(&w->by_units, w->plan, BT_BY_UNITS, w->worker);
    w->stocks = bt_duplicate(open->stocks, open->item_count, sizeof *w->stocks);
    w->simplex = bt_several_bound_new(open, w->worker);
    return w->stocks && w->simplex;
}

static void *create(const void *input, bt_worker *worker) {
    band *shared = *(band *const *)input;
    const bt_plan *plan = &shared->plan;
    walker *w = bt_allocate(1, sizeof *w);
    if (!w)
        return NULL;
    *w = (walker){
        .shared = shared,
        .plan = plan,
        .worker = worker,
        .frames = bt_allocate(plan->level_count + 1, sizeof *w->frames),
        .value = plan->ranges.value,
        .key = bt_allocate(KEY_ROOM + plan->rows, sizeof *w->key),
        .quantities = bt_allocate(plan->ranges.count, sizeof *w->quantities),
        .picks = bt_allocate(plan->ranges.count, sizeof *w->picks),
        .most_needed = plan->ranges.needed,
        .memo = {.key_words = KEY_ROOM + plan->rows, .most_bytes = shared->memo_bytes},
    };
    if (!w->frames || !w->key || !w->quantities || !w->picks || !start_relaxation(w)) {
        destroy(w);
        return NULL;
    }
    w->room = memcpy(w->key + KEY_ROOM, plan->ranges.room, plan->rows * sizeof *w->room);
    return w;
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
    .destroy = destroy,
    .kernel = count_from_memo,
    .walk = walk,
};

static void prepare(void *context, bt_worker *worker) {
    band *shared = context;
    const bt_plan *plan = &shared->plan;
    if (bt_plan_make(&shared->plan, worker) && plan->ranges.budget >= 0 && plan->rows == 1)
        bt_layers_start(&shared->layers, plan, shared->layer_bytes, worker);
}

bt_status bt_near_search(const bt_near_prices *prices, int64_t least, int64_t most,
                         const bt_search *search, bt_result *result) {
    const size_t memory = bt_memory_limit(search);
    const size_t layer_bytes = bt_row_count(&prices->question->knapsack) == 1 ? memory / 2 : 0;
    band *shared = &(band){
        .plan.ranges = {.prices = prices, .needed = least},
        .most = most,
        .counting = search->goal == BT_COUNT,
        .layer_bytes = layer_bytes,
        .memo_bytes = (memory - layer_bytes) / bt_thread_limit(search),
    };
    if (bt_run_task(prepare, shared, search, result) == BT_COMPLETE &&
        shared->plan.ranges.budget >= 0)
        bt_run_phase(&problem, &shared, search, result);
    bt_layers_free(&shared->layers);
    bt_plan_free(&shared->plan);
    return result->status;
}
