/* Among many amounts nearly every sum can be made. Where one cannot, it is nearly always because
 * the amounts are mostly round, or because it is close to the least or the greatest sum. So there
 * are two proofs: the remainders that the odd amounts can leave, and a bit for each sum. */
#include "knapsack/match/proofs.h"

#include "knapsack/match/line.h"
#include "knapsack/match/shift.h"
#include "support/bits.h"
#include "support/memory.h"

enum {
    REMAINDERS_PRICE = 4096,
    WORDS_PER_LOOKUP = 32, /* less than they cost: the bits often end early */
    WORDS_PER_NODE = 64,
    BLOCK = 1 << 15,
};

static void prove(bt_proofs *proofs, bt_int128 nearest) {
    if (nearest > proofs->nearest)
        proofs->nearest = (int64_t)BT_MIN(nearest, INT64_MAX);
}

/* ---- Remainders ---- */

static void try_remainders(bt_proofs *proofs, bt_worker *worker) {
    const bt_amounts *amounts = proofs->amounts;
    const bt_rounding rounding = proofs->rounding =
        bt_find_rounding(amounts, proofs->most_bytes, worker);
    bt_remainders *table = rounding.modulus
                               ? bt_remainders_build(amounts, rounding, amounts->amounts[0], worker)
                               : NULL;
    if (!table)
        return;
    const bt_int128 period = (bt_int128)rounding.modulus * amounts->divisor;
    bt_int128 nearest = period;
    for (int64_t remainder = 0; remainder < rounding.modulus; remainder++) {
        const bt_int128 missing = amounts->target - (bt_int128)remainder * amounts->divisor;
        const bt_int128 under = bt_modulo(missing, period);
        const bt_int128 over = amounts->question->never_over ? period : period - under;
        if (bt_remainders_include(table, remainder))
            nearest = BT_MIN(nearest, BT_MIN(under, over));
    }
    prove(proofs, nearest);
    free(table);
}

/* ---- A bit for each sum ---- */

static bt_line whole_line(const bt_amounts *amounts) {
    return bt_line_to(amounts, bt_amounts_window(amounts, amounts->question->knapsack.tolerance));
}

static size_t words_of(bt_line line) {
    return (size_t)line.window.high / 64 + 1;
}

static bt_int128 distance_of(const bt_amounts *amounts, bt_line line, int64_t place) {
    return bt_amounts_distance(amounts, line.origin + line.direction * place);
}

/* The distance of the closest sum that has its bit, or one more than the tolerance. */
static bt_int128 closest(const bt_amounts *amounts, bt_line line, const uint64_t *bits,
                         bt_worker *worker) {
    bt_int128 nearest = (bt_int128)amounts->question->knapsack.tolerance + 1;
    for (int64_t place = line.window.low; place <= line.window.high; place++) {
        if (bt_set_has(bits, (size_t)place))
            nearest = BT_MIN(nearest, distance_of(amounts, line, place));
        if (!bt_continue(worker, 1))
            return 0;
    }
    return nearest;
}

/* Sets the bit of every sum, unless it turns out first that `hope` has its bit. */
static bool fill_bits(const bt_proofs *proofs, bt_line line, int64_t hope, uint64_t *bits,
                      bt_worker *worker) {
    const bt_amounts *amounts = proofs->amounts;
    bt_shift_function *shift = BT_ISA_SELECT(proofs->isa, bt_shift_in);
    int64_t furthest = 0;
    bits[0] = 1;
    for (size_t position = amounts->count; position-- > 0;) {
        const int64_t stock = bt_amounts_stock(amounts, position);
        for (int64_t bundled = 0; bundled < stock; bundled += bt_next_bundle(stock, bundled)) {
            const int64_t step = bt_next_bundle(stock, bundled) * bt_line_step(amounts, position);
            furthest = BT_MIN(furthest + step, line.window.high);
            for (int64_t end = furthest / 64 + 1; end > step / 64; end -= BLOCK) {
                const int64_t start = BT_MAX(end - BLOCK, step / 64);
                shift(bits + start, end - start, step);
                if (bt_set_has(bits, (size_t)hope) ||
                    !bt_continue(worker, 1 + (uint64_t)(end - start) / WORDS_PER_NODE))
                    return false;
            }
        }
    }
    return true;
}

static void try_bits(bt_proofs *proofs, bt_worker *worker) {
    const bt_amounts *amounts = proofs->amounts;
    const bt_line line = whole_line(amounts);
    const bt_window nearest = bt_amounts_window(amounts, proofs->nearest);
    const bool is_low = bt_amounts_distance(amounts, nearest.low) == proofs->nearest;
    const int64_t hope = line.direction * ((is_low ? nearest.low : nearest.high) - line.origin);
    uint64_t *words = bt_allocate(1 + words_of(line), sizeof *words);
    if (words && fill_bits(proofs, line, hope, words + 1, worker))
        prove(proofs, closest(amounts, line, words + 1, worker));
    free(words);
}

/* ---- When to try which ---- */

void bt_proofs_start(bt_proofs *proofs, const bt_amounts *amounts, const bt_search *search) {
    const bt_int128 within = BT_MIN(amounts->target, amounts->sums.high * amounts->divisor);
    const bt_int128 below = within / amounts->divisor;
    const bt_int128 above =
        below + (below * amounts->divisor < within && !amounts->question->never_over);
    *proofs = (bt_proofs){.amounts = amounts,
                          .savings.price = REMAINDERS_PRICE + (int64_t)amounts->count,
                          .most_bytes = bt_memory_limit(search) / 8,
                          .isa = bt_isa_available(search->isa)};
    prove(proofs, BT_MIN(bt_amounts_distance(amounts, below), bt_amounts_distance(amounts, above)));
}

void bt_proofs_advance(bt_proofs *proofs, int64_t work, bt_worker *worker) {
    const bt_amounts *amounts = proofs->amounts;
    for (; amounts->count > 0 && bt_savings_afford(&proofs->savings, work); work = 0) {
        if (proofs->tried_remainders) {
            try_bits(proofs, worker);
            return;
        }
        try_remainders(proofs, worker);
        proofs->tried_remainders = true;
        const size_t words = words_of(whole_line(amounts));
        if (proofs->nearest <= amounts->question->knapsack.tolerance &&
            words < proofs->most_bytes / sizeof(uint64_t))
            proofs->savings.price =
                (int64_t)BT_MIN((bt_int128)words * amounts->count / WORDS_PER_LOOKUP, BT_PRICELESS);
    }
}
