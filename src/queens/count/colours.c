#include "queens/count/colours.h"

#include "queens/count/budget.h"
#include "queens/count/room.h"
#include "queens/count/shelf.h"
#include "queens/count/stand_ins.h"
#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

enum { BLACK, WHITE };

struct bt_colours {
    const bt_lines *lines;
    const bt_tuning *tuning;
    bt_method dense, sparse;
    bt_product_function *product;

    bt_budget budget;
    bt_workshop workshop;
    bt_lister *listers[2];  /* by the parity of the rows */
    bt_shelf shelves[2][2]; /* by colour, and by the parity of the rows */
    bt_tally tallies[2];
    void *safety, *scratch;

    /* What the shelves are stocked for. */
    unsigned leading_rows;
    bt_columns columns[2];
    bool has_stand_ins[2]; /* by colour */
    bt_stand_ins stand_ins[2];
};

/* ---- Memory ---- */

static bool equip_colour(bt_colours *colours, unsigned colour) {
    const bt_budget *budget = &colours->budget;
    colours->tallies[colour].cells = bt_allocate_table(budget->cells, sizeof(uint32_t));
    colours->stand_ins[colour].copies =
        bt_allocate_table(budget->stand_ins ? budget->cells : 0, sizeof(bt_copy));
    bool whole = colours->tallies[colour].cells && colours->stand_ins[colour].copies;
    for (unsigned parity = 0; parity < 2; parity++)
        whole = whole && bt_shelf_init(&colours->shelves[colour][parity], &colours->workshop,
                                       colours->listers[parity], colours->lines->count[0],
                                       budget->shelves[parity]);
    return whole;
}

bt_colours *bt_colours_new(const bt_lines *lines, const bt_tuning *tuning, bt_worker *worker) {
    bt_colours *colours = bt_allocate(1, sizeof *colours);
    if (!colours)
        return NULL;
    const bt_budget budget = bt_budget_for(lines, tuning);
    *colours = (bt_colours){
        .lines = lines,
        .tuning = tuning,
        .dense = BT_ISA_SELECT(tuning->isa, bt_dense_method),
        .sparse = BT_ISA_SELECT(tuning->isa, bt_sparse_method),
        .product = BT_ISA_SELECT(tuning->isa, bt_weighted_product),
        .budget = budget,
        /* Most batches use only the first few pages, so neither zeros nor huge pages would pay. */
        .workshop = {.batch.placements = malloc(budget.batch * sizeof(bt_placement)),
                     .worker = worker},
        .listers = {bt_lister_new(lines->count[0], budget.batch),
                    bt_lister_new(lines->count[0], budget.batch)},
        .safety = bt_allocate_table(bt_safety_bytes(lines->count[0], budget.batch), 1),
        .scratch = bt_allocate_table(bt_scratch_bytes(budget.pane_sets, budget.batch), 1),
    };
    if (colours->workshop.batch.placements && colours->listers[0] && colours->listers[1] &&
        colours->safety && colours->scratch && equip_colour(colours, BLACK) &&
        equip_colour(colours, WHITE))
        return colours;
    bt_colours_free(colours);
    return NULL;
}

void bt_colours_free(bt_colours *colours) {
    if (!colours)
        return;
    for (unsigned colour = BLACK; colour <= WHITE; colour++) {
        bt_shelf_free(&colours->shelves[colour][0]);
        bt_shelf_free(&colours->shelves[colour][1]);
        free(colours->tallies[colour].cells);
        free(colours->stand_ins[colour].copies);
    }
    free(colours->workshop.batch.placements);
    free(colours->listers[0]);
    free(colours->listers[1]);
    free(colours->safety);
    free(colours->scratch);
    free(colours);
}

/* ---- Shapes ----
 *
 * Placements depend only on the gaps between their rows. So a set of rows is shifted to the top,
 * and mirrored if that makes it less, and all sets of one shape share a list. */

typedef struct shape {
    unsigned rows;
    int origin, direction; /* the board's row for row 0, and which way the rest lie */
} shape;

/* A set of rows as it looks from the top of the board, or from the bottom. */
static shape seen_from(const bt_lines *lines, unsigned parity, unsigned rows, int direction) {
    const unsigned seen = direction > 0 ? rows : bt_reversed(lines, parity, rows);
    const int gap = rows ? __builtin_ctz(seen) : 0;
    const int origin = direction > 0 ? gap : (int)lines->count[parity] - 1 - gap;
    return (shape){.rows = seen >> gap, .origin = 2 * origin + (int)parity, .direction = direction};
}

static shape shape_of(const bt_lines *lines, unsigned parity, unsigned rows) {
    const shape upright = seen_from(lines, parity, rows, 1);
    const shape mirrored = seen_from(lines, parity, rows, -1);
    return mirrored.rows < upright.rows ? mirrored : upright;
}

/* A number that two sets of a colour's rows share if a shift or a mirror makes one the other. */
static uint64_t outline_of(const bt_lines *lines, const unsigned rows[2]) {
    uint64_t least = UINT64_MAX;
    for (int direction = -1; direction <= 1; direction += 2) {
        const shape even = seen_from(lines, 0, rows[0], direction);
        const shape odd = seen_from(lines, 1, rows[1], direction);
        const uint32_t distance = (uint32_t)(direction * (odd.origin - even.origin));
        const uint64_t outline = (uint64_t)distance << 32 | even.rows << 16 | odd.rows;
        least = BT_MIN(least, outline);
    }
    return least;
}

/* ---- Counting ---- */

/* Lists on the even rows serve one leading set, and hold only the groups that it wants. */
static bt_lattice lattice_of(const bt_colours *colours, unsigned colour, unsigned parity,
                             unsigned rows) {
    const bt_columns *columns = &colours->columns[parity ^ colour];
    return (bt_lattice){
        .rows = rows,
        .width = colours->lines->count[parity ^ colour],
        .sets = columns->sets,
        .groups = parity ? columns->in_block : columns->count,
        .complement = colour == WHITE,
        .skipped = colours->has_stand_ins[colour]
                       ? colours->stand_ins[colour].skipped[parity ^ colour]
                       : NULL,
    };
}

static void count_colour(bt_colours *colours, unsigned colour, const unsigned rows[2]) {
    const bt_lines *lines = colours->lines;
    const unsigned queens = bt_set_size(rows[0]) + bt_set_size(rows[1]);
    const bool sparse = queens >= colours->tuning->sparse_from || queens > BT_MOST_DENSE;
    const bt_method *method = sparse ? &colours->sparse : &colours->dense;
    const unsigned lane_parity = sparse ? 0 : colour; /* of the rows */
    const unsigned probe_parity = !lane_parity;
    const shape lane_shape = shape_of(lines, lane_parity, rows[lane_parity]);
    const shape probe_shape = shape_of(lines, probe_parity, rows[probe_parity]);
    const bt_lattice lanes = lattice_of(colours, colour, lane_parity, lane_shape.rows);
    const bt_lattice probes = lattice_of(colours, colour, probe_parity, probe_shape.rows);

    bt_tally *tally = &colours->tallies[colour];
    memset(tally->cells, 0, colours->columns[0].count * tally->stride * sizeof *tally->cells);
    bt_join join = {
        .lane_groups = colours->columns[lane_parity ^ colour].count,
        .probe_groups = colours->columns[probe_parity ^ colour].count,
        .row_offset = lane_shape.direction * (probe_shape.origin - lane_shape.origin),
        .column_offset = lane_parity == colour ? 1 : -1,
        .direction = lane_shape.direction * probe_shape.direction,
        .tally = *tally,
        .safety = colours->safety,
        .scratch = colours->scratch,
        .worker = colours->workshop.worker,
    };
    bt_shelf *lane_shelf = &colours->shelves[colour][lane_parity];
    bt_shelf *probe_shelf = &colours->shelves[colour][probe_parity];
    for (join.lanes = bt_shelf_first(lane_shelf, &lanes, method->pack_lanes); join.lanes;
         join.lanes = bt_shelf_next(lane_shelf))
        for (join.probes = bt_shelf_first(probe_shelf, &probes, method->pack_probes); join.probes;
             join.probes = bt_shelf_next(probe_shelf))
            colours->workshop.stopping = !method->join(&join);
    if (colours->has_stand_ins[colour])
        bt_stand_ins_copy(&colours->stand_ins[colour], *tally);
}

/* Lists on the odd rows serve every leading set, and their rows tell their size. */
static void restock(bt_colours *colours, unsigned leading_rows, const bt_columns panes[2]) {
    const bool same_panes =
        panes[0].place == colours->columns[0].place && panes[1].place == colours->columns[1].place;
    if (same_panes && leading_rows == colours->leading_rows)
        return;
    for (unsigned colour = BLACK; colour <= WHITE; colour++) {
        bt_shelf_clear(&colours->shelves[colour][0]);
        if (!same_panes)
            bt_shelf_clear(&colours->shelves[colour][1]);
    }
    colours->leading_rows = leading_rows;
    colours->columns[0] = panes[0];
    colours->columns[1] = panes[1];
    const unsigned size = colours->lines->size;
    const unsigned queens[2] = {2 * bt_set_size(leading_rows),
                                size - 2 * bt_set_size(leading_rows)};
    const size_t stride = bt_aligned_row(colours->columns[1].count);
    for (unsigned colour = BLACK; colour <= WHITE; colour++) {
        colours->tallies[colour].stride = stride;
        colours->has_stand_ins[colour] =
            colours->budget.stand_ins && queens[colour] >= colours->tuning->stand_ins_from;
        if (colours->has_stand_ins[colour])
            bt_stand_ins_plan(&colours->stand_ins[colour], colours->lines, colours->columns,
                              colour == WHITE, stride);
    }
}

static bt_count count_members(bt_colours *colours, const bt_family *family) {
    const bt_lines *lines = colours->lines;
    uint64_t tallied[2] = {0}; /* the outline that each tally is for */
    bt_count count = 0;
    for (unsigned i = 0; i < family->count && !colours->workshop.stopping; i++) {
        const bt_rows black = family->members[i];
        if (!bt_rows_have_room(lines, black))
            continue;
        const unsigned rows[2][2] = {
            {black.even, black.odd},
            {black.even ^ bt_all_lines(lines, 0), black.odd ^ bt_all_lines(lines, 1)}};
        for (unsigned colour = BLACK; colour <= WHITE; colour++) {
            const uint64_t outline = outline_of(lines, rows[colour]);
            if (outline != tallied[colour])
                count_colour(colours, colour, rows[colour]);
            tallied[colour] = outline;
        }
        count += colours->product(lines, colours->columns, colours->tallies[BLACK],
                                  colours->tallies[WHITE]);
    }
    return count;
}

/* At most `most` of a block's sets, from `first` on. */
static bt_columns pane_of(const bt_columns *block, unsigned first, unsigned most) {
    return (bt_columns){
        .sets = block->sets + first,
        .place = block->place + first,
        .count = BT_MIN(block->count - first, most),
        .outranked = BT_MIN(BT_MAX(block->outranked, first) - first, most),
        .in_block = BT_MIN(block->in_block - first, most),
    };
}

bt_count bt_colours_count(bt_colours *colours, const bt_family *family,
                          const bt_columns blocks[2]) {
    const unsigned most = colours->budget.pane_sets;
    bt_count count = 0;
    for (unsigned even = 0; even < blocks[0].count; even += most) {
        for (unsigned odd = 0; odd < blocks[1].count && !colours->workshop.stopping; odd += most) {
            const bt_columns panes[2] = {pane_of(&blocks[0], even, most),
                                         pane_of(&blocks[1], odd, most)};
            restock(colours, family->members[0].even, panes);
            count += count_members(colours, family);
        }
    }
    return count * family->weight;
}
