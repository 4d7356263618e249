#include "queens/count/tree.h"

#include "queens/count/colours.h"
#include "queens/count/room.h"
#include "queens/count/symmetric.h"
#include "support/error.h"
#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

/* What has been chosen at each depth. The last two odd rows have a level of their own so that a
 * shard can take a large part of one set of even rows, whose tables are dear, rather than crumbs.
 */
enum { ROOT, BLOCKS, EVEN_ROWS, LAST_ROWS, ODD_ROWS };

enum {
    BLOCK_RADIX = 16,
    SYMMETRIC = BLOCK_RADIX * BLOCK_RADIX, /* the root's last choice */
    TWIN_ROWS = 3,
};

typedef struct node {
    const bt_census *census;
    const bt_lines *lines;
    unsigned depth;

    bool symmetric;
    bt_twins twins;

    unsigned blocks[2], even_rows, last_rows;
    bt_columns columns[2];
    bt_family family;
    bt_colours *colours; /* made when first needed: a survey of the tree needs none */
} node;

static void *create(const void *input, bt_worker *worker) {
    (void)worker;
    const bt_census *census = input;
    const node root = {
        .census = census, .lines = &census->lines, .twins = bt_twins_empty(census->lines.size)};
    return bt_duplicate(&root, 1, sizeof root);
}

static void destroy(void *state) {
    bt_colours_free(((node *)state)->colours);
    free(state);
}

static uint64_t fingerprint(const void *input) {
    static const char name[] = "queens by colour";
    const bt_census *census = input;
    const uint8_t question[] = {(uint8_t)census->lines.size, census->with_symmetric};
    return bt_hash(bt_hash(BT_HASH_START, name, strlen(name)), question, sizeof question);
}

/* ---- Choices ---- */

static bt_choice choose_blocks(node *at, bt_choice first) {
    for (bt_choice choice = first; choice < SYMMETRIC; choice++) {
        at->blocks[0] = (unsigned)choice / BLOCK_RADIX;
        at->blocks[1] = (unsigned)choice % BLOCK_RADIX;
        if (at->blocks[0] < at->lines->block_count[0] && at->blocks[1] < at->lines->block_count[1])
            return choice;
    }
    at->symmetric = at->census->with_symmetric && first <= SYMMETRIC;
    return at->symmetric ? SYMMETRIC : BT_NO_CHOICE;
}

static bt_choice choose_even_rows(node *at, bt_choice first) {
    for (bt_choice choice = first; choice <= bt_all_lines(at->lines, 0); choice++) {
        at->even_rows = (unsigned)choice;
        if (!bt_leads_families(at->lines, at->even_rows))
            continue;
        for (unsigned parity = 0; parity < 2; parity++)
            at->columns[parity] =
                bt_columns_for(at->lines, at->even_rows, parity, at->blocks[parity]);
        if (at->columns[0].count > 0 && at->columns[1].count > 0)
            return choice;
    }
    return BT_NO_CHOICE;
}

static unsigned early_odd_rows(const node *at) {
    return BT_MAX(at->lines->count[1], 2) - 2;
}

static bt_choice choose_last_rows(node *at, bt_choice first) {
    if (first > bt_all_lines(at->lines, 1) >> early_odd_rows(at))
        return BT_NO_CHOICE;
    return at->last_rows = (unsigned)first;
}

static bt_choice choose_odd_rows(node *at, bt_choice first) {
    const bt_choice start = at->last_rows << early_odd_rows(at);
    const bt_choice end = (at->last_rows + 1) << early_odd_rows(at);
    for (bt_choice choice = BT_MAX(first, start); choice < end; choice++)
        if (bt_family_of(at->lines, (bt_rows){at->even_rows, (unsigned)choice}, &at->family))
            return choice;
    return BT_NO_CHOICE;
}

static bt_choice choose_twins(node *at, bt_choice first) {
    if (at->twins.rows == TWIN_ROWS || first >= at->lines->size)
        return BT_NO_CHOICE;
    const uint32_t open = bt_twins_open(&at->twins) >> first << first;
    if (!open)
        return BT_NO_CHOICE;
    bt_twins_place(&at->twins, (unsigned)__builtin_ctz(open));
    return (bt_choice)__builtin_ctz(open);
}

static bt_choice choose(void *state, bt_choice first) {
    node *at = state;
    const bt_choice choice = at->symmetric            ? choose_twins(at, first)
                             : at->depth == ROOT      ? choose_blocks(at, first)
                             : at->depth == BLOCKS    ? choose_even_rows(at, first)
                             : at->depth == EVEN_ROWS ? choose_last_rows(at, first)
                             : at->depth == LAST_ROWS ? choose_odd_rows(at, first)
                                                      : BT_NO_CHOICE;
    at->depth += choice != BT_NO_CHOICE;
    return choice;
}

static void undo(void *state, bt_choice choice) {
    (void)choice;
    node *at = state;
    if (--at->depth == ROOT)
        at->symmetric = false;
    else if (at->symmetric)
        bt_twins_take_back(&at->twins);
}

static bool prune(void *state, int64_t best) {
    (void)best;
    const node *at = state;
    return !at->symmetric && at->depth == EVEN_ROWS &&
           !bt_size_has_room(at->lines, bt_set_size(at->even_rows));
}

/* ---- Leaves ---- */

static void kernel(void *state, bt_worker *worker) {
    node *at = state;
    if (at->symmetric) {
        bt_add_count(worker, bt_twins_count(&at->twins, worker));
    } else if (at->depth == ODD_ROWS) {
        if (!at->colours)
            at->colours = bt_colours_new(at->lines, &at->census->tuning, worker);
        if (at->colours)
            bt_add_count(worker, bt_colours_count(at->colours, &at->family, at->columns));
        else
            bt_fail(worker, BT_NO_MEMORY);
    }
}

/* ---- Costs ---- */

static double even_rows_cost(const node *at) {
    return bt_members_led_by(at->lines, at->even_rows) *
           bt_member_cost(at->lines, at->even_rows, at->columns);
}

static double blocks_cost(node below) {
    double sum = 0;
    for (bt_choice rows = 0; choose_even_rows(&below, rows) != BT_NO_CHOICE;
         rows = below.even_rows + 1)
        if (bt_size_has_room(below.lines, bt_set_size(below.even_rows)))
            sum += even_rows_cost(&below);
    return sum;
}

/* The share of the sets of odd rows that end as this node's do. */
static double last_rows_share(const node *at) {
    double black = bt_odd_size(at->lines, bt_set_size(at->even_rows));
    double white = at->lines->count[1] - black;
    double share = 1;
    for (unsigned row = 0; row < at->lines->count[1] - early_odd_rows(at); row++) {
        double *colour = at->last_rows >> row & 1 ? &black : &white;
        share *= BT_MAX(*colour, 0) / (black + white);
        --*colour;
    }
    return share;
}

static uint64_t cost(void *state) {
    const node *at = state;
    const double nanoseconds =
        at->symmetric            ? bt_symmetric_cost(at->lines->size, at->twins.rows)
        : at->depth == ROOT      ? 0 /* it is compared with nothing */
        : at->depth == BLOCKS    ? blocks_cost(*at)
        : at->depth == EVEN_ROWS ? even_rows_cost(at)
        : at->depth == LAST_ROWS
            ? even_rows_cost(at) * last_rows_share(at)
            : at->family.count * bt_member_cost(at->lines, at->even_rows, at->columns);
    return 1 + (uint64_t)nanoseconds;
}

const bt_problem bt_census_problem = {
    .choose = choose,
    .prune = prune,
    .undo = undo,
    .create = create,
    .destroy = destroy,
    .fingerprint = fingerprint,
    .kernel = kernel,
    .cost = cost,
};
