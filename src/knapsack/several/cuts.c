/* Lifted cover cuts.
 *
 * A *cover* is a set of single goods that do not all fit under a limit. Each counts 1, and the
 * other goods are then *lifted*, one at a time: each counts as much as it displaces. All that only
 * proposes the counts. The cut's capacity is the most that they reach under the limit, from an
 * exact table. */
#include "knapsack/several/cuts.h"

#include "support/memory.h"

#include <math.h>
#include <string.h>

enum {
    MOST_GOODS = 4096, /* each round solves the root afresh */
    MOST_TERMS = 64,   /* in a limit that is worth cutting */
    MOST_COUNT = 255,  /* of all a cut's goods together */
    MOST_ROUNDS = 12,
    MOST_CUTS = 160,
    WORK_PER_LIMIT = 256,
};

static const double NEARLY = 1e-6;

/* How far from the relaxation's solution a cut must pass, in units of a good. */
static const double LEAST_DEPTH = 0.02;

/* A round must close this share of the gap, or it is the last. */
static const double LEAST_PROGRESS = 0.005;

typedef struct term {
    size_t good;
    int64_t weight;
    double level;
    int64_t count;
    enum { OUTSIDE, HELD, COUNTED } stage; /* one that is held is taken for granted, for now */
} term;

typedef struct cut {
    term terms[MOST_TERMS];
    size_t size;
    int64_t room;                     /* beside the goods that are held */
    int64_t lightest[MOST_COUNT + 1]; /* the least weight that counts this much or more */
    int64_t total;                    /* of the counts */
} cut;

/* ---- One cut ---- */

static int64_t most_count(const cut *draft, int64_t room) {
    int64_t count = draft->total;
    while (count > 0 && draft->lightest[count] > room)
        count--;
    return count;
}

static void give_count(cut *draft, term *good, int64_t count) {
    good->count = count = BT_MIN(count, MOST_COUNT - draft->total);
    good->stage = COUNTED;
    for (int64_t sum = draft->total + count; sum > 0; sum--) {
        const int64_t with = draft->lightest[BT_MAX(sum - count, 0)] + good->weight;
        if (count > 0 && (sum > draft->total || with < draft->lightest[sum]))
            draft->lightest[sum] = with;
    }
    draft->total += count;
}

static void lift(cut *draft, term *good) {
    if (good->stage == HELD)
        draft->room += good->weight;
    give_count(draft, good,
               most_count(draft, draft->room) - most_count(draft, draft->room - good->weight));
}

/* The first terms that do not fit together, less any that the cover does not need. */
static bool start_cover(cut *draft) {
    size_t size = 0;
    int64_t excess = -draft->room;
    while (excess <= 0 && size < draft->size)
        excess += draft->terms[size++].weight;
    if (excess <= 0)
        return false;
    while (size-- > 0) {
        term *good = &draft->terms[size];
        if (good->weight < excess) {
            excess -= good->weight;
        } else if (good->level > 1 - NEARLY) {
            good->stage = HELD;
            draft->room -= good->weight;
        } else {
            give_count(draft, good, 1);
        }
    }
    return draft->room >= 0;
}

static int compare_levels(const void *left, const void *right) {
    const term *a = left;
    const term *b = right;
    if (a->level != b->level)
        return BT_COMPARE(b->level, a->level);
    return a->weight != b->weight ? BT_COMPARE(b->weight, a->weight) : BT_COMPARE(a->good, b->good);
}

/* Fills a draft that is {0}. A limit on too many of the goods gets no terms. */
static void gather_terms(cut *draft, const bt_model *model, size_t row, const double *levels) {
    draft->room = model->rows[row].capacity;
    for (size_t good = 0; good < model->good_count; good++) {
        const int64_t weight = bt_model_column(model, good)[row];
        if (weight == 0 || model->stocks[good] > 1)
            continue;
        if (draft->size == BT_MIN(MOST_TERMS, model->good_count / 2)) {
            draft->size = 0;
            return;
        }
        draft->terms[draft->size++] = (term){.good = good, .weight = weight, .level = levels[good]};
    }
    qsort(draft->terms, draft->size, sizeof *draft->terms, compare_levels);
}

/* Gives every term its count. Returns how deep the cut goes into the relaxation's solution. */
static double finish_cut(cut *draft) {
    if (!start_cover(draft))
        return 0;
    term *const end = draft->terms + draft->size;
    for (term *good = draft->terms; good < end; good++)
        if (good->stage == OUTSIDE && good->level > NEARLY && good->weight <= draft->room)
            lift(draft, good);
    for (term *good = draft->terms; good < end; good++)
        if (good->stage == HELD)
            lift(draft, good);
    double load = 0;
    int64_t squares = 0;
    for (term *good = draft->terms; good < end; good++) {
        if (good->stage == OUTSIDE)
            lift(draft, good);
        load += (double)good->count * good->level;
        squares += good->count * good->count;
    }
    return (load - (double)most_count(draft, draft->room)) / sqrt((double)BT_MAX(squares, 1));
}

static void move_term(cut *draft, size_t from, size_t to) {
    const term moved = draft->terms[from];
    for (; from < to; from++)
        draft->terms[from] = draft->terms[from + 1];
    for (; from > to; from--)
        draft->terms[from] = draft->terms[from - 1];
    draft->terms[to] = moved;
}

/* Tries covers from the goods that the relaxation takes most of, with each good in turn put first
 * or last. If the deepest cut will do, fills `counts` with it, by good, and then its capacity. */
static bool find_cut(const bt_model *model, size_t row, const double *levels, int64_t *counts) {
    cut sorted = {0};
    gather_terms(&sorted, model, row, levels);
    cut deepest = sorted;
    double depth = LEAST_DEPTH;
    for (size_t i = 0; i < 2 * sorted.size; i++) {
        cut draft = sorted;
        move_term(&draft, i / 2, i % 2 ? sorted.size - 1 : 0);
        const double reached = finish_cut(&draft);
        if (reached > depth) {
            depth = reached;
            deepest = draft;
        }
    }
    if (deepest.total == 0)
        return false;
    memset(counts, 0, model->good_count * sizeof *counts);
    for (size_t i = 0; i < deepest.size; i++)
        counts[deepest.terms[i].good] = deepest.terms[i].count;
    counts[model->good_count] = most_count(&deepest, model->rows[row].capacity);
    return true;
}

/* ---- Rounds ---- */

static void read_levels(bt_root *root, double *levels) {
    const bt_model *model = &root->model;
    bt_node_refresh(&root->node, root->simplex.room);
    for (size_t good = 0; good < model->good_count; good++)
        levels[good] = (double)root->home[good];
    for (size_t row = 1; row < model->row_count; row++) {
        const size_t id = root->node.variables[row].id;
        if (id < model->good_count && isfinite(root->node.levels[row]))
            levels[id] += root->node.levels[row];
    }
}

/* Cuts without a price only slow the pivots down. Returns how many are left, at the front. */
static size_t drop_idle_cuts(const bt_root *root, int64_t *pool) {
    const bt_model *model = &root->model;
    const size_t width = model->good_count + 1;
    size_t kept = 0;
    for (size_t row = model->first_cut; row < model->row_count; row++)
        if (root->simplex.multipliers[row] > 0)
            memmove(&pool[width * kept++], &pool[width * (row - model->first_cut)],
                    width * sizeof *pool);
    return kept;
}

/* Adds at most one cut for each limit to the `count` in the pool, and returns the new count. */
static size_t find_cuts(bt_root *root, int64_t *pool, size_t count, double *levels,
                        bt_worker *worker) {
    const bt_model *model = &root->model;
    read_levels(root, levels);
    for (size_t row = BT_FIRST_WEIGHT_ROW; row < model->first_cut && count < MOST_CUTS; row++) {
        if (!bt_continue(worker, WORK_PER_LIMIT))
            break;
        count += find_cut(model, row, levels, &pool[(model->good_count + 1) * count]);
    }
    return count;
}

/* The last round adds nothing, and only drops what is idle. */
static bool cut_in_rounds(bt_root *root, int64_t best, int64_t *pool, double *levels,
                          bt_worker *worker) {
    double gap_before = INFINITY;
    for (int round = 0;; round++) {
        const double gap = (double)(bt_proof_bound(&root->proof, &root->model, 0) - best);
        const bool goes_on =
            round < MOST_ROUNDS && gap > 0 && gap < gap_before * (1 - LEAST_PROGRESS);
        const size_t kept = drop_idle_cuts(root, pool);
        const size_t count = goes_on ? find_cuts(root, pool, kept, levels, worker) : kept;
        if (count == 0 && round == 0)
            return false;
        if (!bt_model_set_cuts(&root->model, pool, count))
            return bt_out_of_memory(worker);
        if (!bt_root_restart(root, worker))
            return false;
        if (count == kept)
            return true;
        gap_before = gap;
    }
}

bool bt_cuts_add(bt_root *root, int64_t best, bt_worker *worker) {
    const size_t goods = root->model.good_count;
    if (goods > MOST_GOODS)
        return false;
    const size_t most_cuts =
        BT_MIN(MOST_CUTS, MOST_ROUNDS * (root->model.first_cut - BT_FIRST_WEIGHT_ROW));
    int64_t *pool = bt_allocate_table(most_cuts * (goods + 1), sizeof *pool);
    double *levels = bt_allocate_table(goods, sizeof *levels);
    const bool changed =
        pool && levels ? cut_in_rounds(root, best, pool, levels, worker) : bt_out_of_memory(worker);
    free(pool);
    free(levels);
    return changed;
}
