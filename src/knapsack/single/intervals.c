/* Coarse-to-fine intervals.
 *
 * When all ratios are nearly equal but the weights are lumpy, the relaxation is far too hopeful and
 * exact lists grow huge. So run the dynamic programme on envelopes (see envelope.c), and whenever
 * one passes a set width, fuse its closest spans. That stays an upper bound, and unlike the
 * relaxation it sees the lumps.
 *
 * Passes go heaviest first and lightest first by turns, each twice as wide as the last. The
 * envelopes that one pass leaves behind bound the items that the next has still to meet:
 *
 *     this pass    |--- items so far --->|
 *     last pass                          |<--- the rest ---|
 *
 * So each pass cuts away the weights that cannot be part of an improving selection, and spends its
 * width on those that can. Every envelope covers its part of each improving selection that keeps to
 * the verdicts so far. If one comes out empty, there is none. If only taking an item, or only
 * leaving it, comes out empty, the item is decided. After each pass, a beam looks for selections.
 */
#include "knapsack/single/intervals.h"

#include "knapsack/single/beam.h"
#include "support/memory.h"

enum {
    SPACING = 4,        /* undecided items between the envelopes that are kept */
    BEAM_SHARE = 8,     /* a pass is this many times as wide as its beam */
    LEAD_SHARE = 8,     /* deciding one in this many of the open items is a lead */
    MAX_WIDTH = 1 << 20 /* a merge is not interrupted, so it must be short */
};

typedef struct pass {
    bt_solver *solver;
    bt_ladder *ladder;
    size_t width;
    int64_t tolerance;
    bt_envelope layer;
    bt_envelope taking;
    bt_envelope merged;
} pass;

static void fit_width(pass *run) {
    while (run->layer.count > run->width && bt_single_charge(run->solver, run->layer.count / 4)) {
        bt_envelope_fuse(&run->layer, run->tolerance);
        if (run->layer.count > run->width)
            run->tolerance += run->tolerance / 2 + run->ladder->value_scale / 4 + 1;
    }
}

/* Trims both branches at a rung, which may decide it. */
static void trim_branches(pass *run, bt_rung *rung) {
    const bt_goal_line goal = bt_ladder_goal(run->solver, run->ladder);
    const int64_t leaving = bt_envelope_trim(&run->layer, &rung->rest, goal);
    const int64_t taking = bt_envelope_trim(&run->taking, &rung->rest, goal);
    if (leaving < 0 && taking < 0) {
        bt_single_tighten(run->solver, run->solver->best);
        return;
    }
    bt_single_tighten(run->solver, (bt_int128)run->ladder->value +
                                       BT_MAX(leaving, taking) / run->ladder->value_scale);
    if (leaving < 0 || taking < 0)
        rung->verdict = leaving < 0 ? BT_TAKEN : BT_LEFT;
}

static void climb(pass *run, bt_rung *rung) {
    const bt_ladder *ladder = run->ladder;
    run->taking.count = 0;
    if (rung->verdict != BT_LEFT) {
        const int64_t weight = rung->item.weight * ladder->weight_scale;
        const bt_span item = {
            .low = weight, .high = weight, .gain = rung->item.value * ladder->value_scale - weight};
        bt_envelope_shift(&run->layer, &item, ladder->capacity * ladder->weight_scale,
                          &run->taking);
    }
    if (rung->verdict == BT_TAKEN)
        run->layer.count = 0;
    if (rung->rest.spans)
        trim_branches(run, rung);

    const bool idle = rung->verdict == BT_LEFT && !rung->rest.spans;
    bt_single_charge(run->solver, 1 + (idle ? 0 : run->layer.count + run->taking.count));
    if (run->layer.count == 0) {
        BT_SWAP(run->layer, run->taking);
    } else if (run->taking.count > 0) {
        bt_envelope_merge(&run->layer, &run->taking, &run->merged);
        BT_SWAP(run->layer, run->merged);
        fit_width(run);
    }
}

static void turn_round(bt_ladder *ladder) {
    for (size_t low = 0, high = ladder->count; low + 1 < high; low++, high--)
        BT_SWAP(ladder->rungs[low], ladder->rungs[high - 1]);
}

/* Goes up the ladder, using up its envelopes and leaving new ones for the way back. An envelope is
 * best kept just after it has been trimmed. They are spread out to fit in `memory`, and the bytes
 * that they take are returned. */
static size_t run_pass(pass *run, bool guided, size_t memory) {
    bt_solver *solver = run->solver;
    size_t held = 0;
    size_t undecided = SPACING;
    bool trimmed = true;
    run->layer.spans[0] = (bt_span){0};
    run->layer.count = 1;
    for (size_t i = 0; i < run->ladder->count && bt_single_running(solver); i++) {
        bt_rung *rung = &run->ladder->rungs[i];
        bt_envelope kept = {0};
        const size_t bytes = run->layer.count * sizeof *kept.spans;
        if (undecided >= SPACING && trimmed &&
            held + bytes <= memory / run->ladder->count * (i + 1)) {
            kept.count = run->layer.count;
            kept.spans = bt_duplicate(run->layer.spans, kept.count, sizeof *kept.spans);
            bt_single_require(solver, kept.spans != NULL);
            held += bytes;
            undecided = 0;
        }
        undecided += rung->verdict == BT_UNDECIDED;
        climb(run, rung);
        trimmed = rung->rest.spans || !guided;
        free(rung->rest.spans);
        rung->rest = kept;
    }
    turn_round(run->ladder);
    return held;
}

static size_t merge_room(size_t width) {
    return 4 * width + 1;
}

/* For the three envelopes of a pass. */
static size_t scratch_bytes(size_t width) {
    return 3 * merge_room(width) * sizeof(bt_span);
}

/* Runs one pass and its beam. */
static void refine(bt_solver *solver, bt_intervals *intervals, size_t memory) {
    const size_t room = merge_room(intervals->width);
    bt_span *spans = bt_allocate_table(3 * room, sizeof *spans);
    if (!bt_single_require(solver, spans != NULL))
        return;
    pass run = {.solver = solver,
                .ladder = &intervals->ladder,
                .width = intervals->width,
                .layer.spans = spans,
                .taking.spans = spans + room,
                .merged.spans = spans + 2 * room};
    solver->held = run_pass(&run, intervals->passes++ > 0, memory);
    free(spans);
    if (bt_single_running(solver))
        bt_single_beam(solver, &intervals->ladder, intervals->width / BEAM_SHARE + 1);
}

void bt_single_refine_intervals(bt_solver *solver, bt_intervals *intervals, const bt_prices *prices,
                                uint64_t effort) {
    const uint64_t deadline = solver->work + effort;
    const size_t memory = solver->memory / 2; /* for scratch, and for what is kept */
    if (intervals->width == 0) {
        intervals->width = solver->tuning->first_width;
        intervals->usable = scratch_bytes(intervals->width) <= memory &&
                            bt_ladder_build(solver, &intervals->ladder, prices);
        turn_round(&intervals->ladder);
    }
    if (!intervals->usable)
        return;

    const size_t undecided = bt_ladder_catch_up(solver, &intervals->ladder);
    const int64_t bound = solver->bound;
    bool widening = true;
    while (solver->work < deadline && bt_single_running(solver)) {
        refine(solver, intervals, memory);
        widening = intervals->width < MAX_WIDTH && scratch_bytes(2 * intervals->width) <= memory;
        intervals->width *= widening ? 2 : 1;
    }
    const bool ahead = undecided < solver->bag.count - solver->bag.count / LEAD_SHARE;
    intervals->leading = solver->bound < bound || (widening && (intervals->leading || ahead));
}
