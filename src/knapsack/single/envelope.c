/* Envelopes, in units scaled so that the price of weight is 1.
 *
 * A span is a ramp of slope 1 that then stays level. One exact state is a span of no width. Fusing
 * neighbours replaces them by one ramp above both, so it can only loosen the bound:
 *
 *     value |          ___              |           __
 *           |      ___/                 |         /
 *           |   __/            ->       |       /
 *           |  /                        |     /
 *           +------------- weight       +------------- weight
 */
#include "knapsack/single/envelope.h"

void bt_envelope_shift(const bt_envelope *from, const bt_span *item, int64_t capacity,
                       bt_envelope *to) {
    const bt_span shift = *item;
    size_t count = 0;
    for (; count < from->count && from->spans[count].low + shift.low <= capacity; count++) {
        const bt_span span = from->spans[count];
        to->spans[count] = (bt_span){.low = span.low + shift.low,
                                     .high = BT_MIN(span.high + shift.low, capacity),
                                     .gain = span.gain + shift.gain};
    }
    to->count = count;
}

/* The output of a merge. */
typedef struct writer {
    bt_span *next;
    int64_t top; /* the value reached so far */
} writer;

/* Writes the part of a span that rises above everything lighter. */
static inline void write_span(writer *out, bt_span span) {
    span.low = BT_MAX(span.low, out->top - span.gain + 1);
    *out->next = span;
    out->next += span.low <= span.high;
    out->top = BT_MAX(out->top, span.gain + span.high);
}

/* An input of a merge. `head` is what is left of its current span. */
typedef struct reader {
    bt_span head;
    const bt_span *next;
    const bt_span *end;
} reader;

static const bt_span PAST_THE_END = {.low = INT64_MAX, .high = INT64_MAX};

static inline void advance(reader *in) {
    in->head = in->next < in->end ? *in->next++ : PAST_THE_END;
}

static inline void skip_past(reader *in, int64_t weight) {
    in->head.low = weight + 1;
    if (in->head.low > in->head.high)
        advance(in);
}

/* Where two ramps overlap, the one with more gain is above the other throughout. */
static inline void merge_step(writer *out, reader *lighter, reader *heavier) {
    if (lighter->head.high < heavier->head.low) {
        write_span(out, lighter->head);
        advance(lighter);
    } else if (lighter->head.gain >= heavier->head.gain) {
        skip_past(heavier, lighter->head.high);
    } else {
        if (lighter->head.low < heavier->head.low) {
            write_span(out, (bt_span){.low = lighter->head.low,
                                      .high = heavier->head.low - 1,
                                      .gain = lighter->head.gain});
        }
        skip_past(lighter, heavier->head.high);
    }
}

void bt_envelope_merge(const bt_envelope *first, const bt_envelope *second, bt_envelope *to) {
    reader one = {.next = first->spans, .end = first->spans + first->count};
    reader other = {.next = second->spans, .end = second->spans + second->count};
    writer out = {.next = to->spans, .top = -1};
    advance(&one);
    advance(&other);
    while (one.head.low != PAST_THE_END.low || other.head.low != PAST_THE_END.low) {
        if (one.head.low <= other.head.low)
            merge_step(&out, &one, &other);
        else
            merge_step(&out, &other, &one);
    }
    to->count = (size_t)(out.next - to->spans);
}

void bt_envelope_fuse(bt_envelope *envelope, int64_t tolerance) {
    if (envelope->count == 0)
        return;
    bt_span *last = envelope->spans;
    int64_t lowest = last->gain; /* of value - weight, anywhere under `last` */
    for (size_t i = 1; i < envelope->count; i++) {
        const bt_span span = envelope->spans[i];
        const int64_t gain = BT_MAX(last->gain, span.gain);
        const int64_t in_gap = last->gain + last->high - span.low;
        lowest = BT_MIN(lowest, BT_MIN(in_gap, span.gain));
        if (gain - lowest <= tolerance) {
            last->high = span.high;
            last->gain = gain;
        } else {
            *++last = span;
            lowest = span.gain;
        }
    }
    envelope->count = (size_t)(last - envelope->spans) + 1;
}

int64_t bt_envelope_trim(bt_envelope *envelope, const bt_envelope *rest, bt_goal_line goal) {
    int64_t most = -1;
    size_t kept = 0;
    size_t fitting = rest->count;
    for (size_t i = 0; i < envelope->count; i++) {
        const bt_span span = envelope->spans[i];
        while (fitting > 0 && span.low + rest->spans[fitting - 1].low > goal.capacity)
            fitting--;
        bt_span useful = {.low = INT64_MAX, .high = -1, .gain = span.gain};
        for (size_t j = fitting; j-- > 0;) {
            const bt_span *partner = &rest->spans[j];
            const int64_t gain = span.gain + partner->gain;
            const int64_t value = gain + BT_MIN(span.high + partner->high, goal.capacity);
            if (value >= goal.target) {
                most = BT_MAX(most, value);
                useful.low = BT_MIN(useful.low, goal.target - gain - partner->high);
                useful.high = BT_MAX(useful.high, goal.capacity - partner->low);
            }
            if (span.high + partner->high <= goal.capacity)
                break; /* it fits beside all of the span, and lighter partners are worth less */
        }
        useful.low = BT_MAX(useful.low, span.low);
        useful.high = BT_MIN(useful.high, span.high);
        envelope->spans[kept] = useful;
        kept += useful.low <= useful.high;
    }
    envelope->count = kept;
    return most;
}
