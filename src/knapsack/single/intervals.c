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
    MAX_WIDTH = 1 << 18 /* a step of a pass is not interrupted, so it must be short */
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

static void exchange(bt_envelope *first, bt_envelope *second) {
    const bt_envelope held = *first;
    *first = *second;
    *second = held;
}

static void fit_width(pass *run) {
    while (run->layer.count > run->width) {
        run->solver->work += run->layer.count / 4;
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

    bt_single_charge(run->solver, rung->verdict == BT_UNDECIDED ? 2 * run->layer.count : 1);
    if (run->layer.count == 0) {
        exchange(&run->layer, &run->taking);
    } else if (run->taking.count > 0) {
        bt_envelope_merge(&run->layer, &run->taking, &run->merged);
        exchange(&run->layer, &run->merged);
        fit_width(run);
    }
}

static void turn_round(bt_ladder *ladder) {
    for (size_t low = 0, high = ladder->count; low + 1 < high; low++, high--) {
        const bt_rung held = ladder->rungs[low];
        ladder->rungs[low] = ladder->rungs[high - 1];
        ladder->rungs[high - 1] = held;
    }
}

/* Goes up the ladder, using up its envelopes and leaving new ones for the way back. An envelope is
 * best kept just after it has been trimmed. Returns the bytes kept, or more than `memory`. */
static size_t run_pass(pass *run, bool guided, size_t memory) {
    bt_solver *solver = run->solver;
    size_t held = 0;
    size_t undecided = SPACING;
    bool trimmed = true;
    run->layer.spans[0] = (bt_span){0};
    run->layer.count = 1;
    for (size_t i = 0; i < run->ladder->count && held <= memory && bt_single_running(solver); i++) {
        bt_rung *rung = &run->ladder->rungs[i];
        bt_envelope kept = {0};
        if (undecided >= SPACING && trimmed) {
            kept.count = run->layer.count;
            kept.spans = bt_duplicate(run->layer.spans, kept.count, sizeof *kept.spans);
            bt_single_require(solver, kept.spans != NULL);
            held += kept.count * sizeof *kept.spans;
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

/* Runs one pass and its beam. False if it needs more memory than is its share. */
static bool refine(bt_solver *solver, bt_intervals *intervals) {
    const size_t width = intervals->width;
    const size_t room = 4 * width + 1; /* for any merge */
    const size_t share = solver->problem->memory_limit / 2;
    const size_t scratch = 3 * room * sizeof(bt_span);
    if (width > MAX_WIDTH || scratch > share)
        return false;
    bt_span *spans = bt_allocate_table(3 * room, sizeof *spans);
    if (!bt_single_require(solver, spans != NULL))
        return false;
    pass run = {.solver = solver,
                .ladder = &intervals->ladder,
                .width = width,
                .layer.spans = spans,
                .taking.spans = spans + room,
                .merged.spans = spans + 2 * room};
    const size_t held = run_pass(&run, width > solver->tuning->first_width, share - scratch);
    free(spans);
    if (held > share - scratch)
        return false;
    solver->memory = solver->problem->memory_limit - held;
    if (bt_single_running(solver))
        bt_single_beam(solver, &intervals->ladder, width / BEAM_SHARE + 1);
    return true;
}

void bt_single_refine_intervals(bt_solver *solver, bt_intervals *intervals, const bt_prices *prices,
                                uint64_t effort) {
    const uint64_t deadline = solver->work + effort;
    if (intervals->width == 0) {
        intervals->width = solver->tuning->first_width;
        intervals->retired = !bt_ladder_build(solver, &intervals->ladder, prices);
        turn_round(&intervals->ladder);
    }
    while (!intervals->retired && solver->work < deadline && bt_single_running(solver)) {
        intervals->retired = !refine(solver, intervals);
        intervals->width *= 2;
    }
    if (intervals->retired) {
        bt_ladder_free(&intervals->ladder);
        solver->memory = solver->problem->memory_limit;
    }
}
