#include "knapsack/match/remainders.h"

#include "support/memory.h"

#include <string.h>

enum {
    SAMPLES = 32, /* of neighbouring amounts, whose common factors are tried as the modulus */
    SAMPLE_LENGTH = 3,
    MOST_CELLS = 1 << 22,
    WIDEST_WINDOW = 256,
    CELLS_PER_NODE = 8,
};
static const int64_t NONE = INT64_MIN;

/* What the amounts from one position on can add. */
typedef struct suffix {
    int64_t round_excess;
    const int64_t *odd_excess; /* by remainder */
} suffix;

struct bt_remainders {
    int64_t modulus, level;
    suffix suffixes[]; /* by position; the rows of `odd_excess` follow */
};

static int64_t remainder_of(int64_t number, int64_t modulus) {
    const int64_t remainder = number % modulus;
    return remainder < 0 ? remainder + modulus : remainder;
}

/* A rounding that leaves too many odd amounts has no modulus. */
static bt_rounding try_modulus(const bt_amounts *amounts, int64_t modulus, bt_worker *worker) {
    size_t odd = 0;
    for (size_t position = 0; position < amounts->count; position++) {
        odd += amounts->amounts[position] % modulus != 0;
        if (5 * odd > 2 * amounts->count || (odd + 2) * (size_t)modulus > MOST_CELLS ||
            !bt_continue(worker, 1))
            return (bt_rounding){0};
    }
    return (bt_rounding){.modulus = modulus,
                         .odd_count = odd,
                         .bytes = sizeof(bt_remainders) + (amounts->count + 1) * sizeof(suffix) +
                                  (odd + 2) * (size_t)modulus * sizeof(int64_t)};
}

bt_rounding bt_find_rounding(const bt_amounts *amounts, size_t most_bytes, bt_worker *worker) {
    bt_rounding best = {0};
    const bt_int128 spread = (bt_int128)amounts->amounts[0] - amounts->amounts[amounts->count - 1];
    if (spread * bt_amounts_units_from(amounts, 0) > INT64_MAX / 2) /* excesses might overflow */
        return best;
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t start = i * amounts->count / SAMPLES;
        uint64_t factor = 0;
        for (size_t next = start; next < BT_MIN(start + SAMPLE_LENGTH, amounts->count); next++)
            factor = bt_gcd(factor, (uint64_t)llabs(amounts->amounts[next]));
        if (factor > (uint64_t)BT_MAX(best.modulus, 1) && factor < MOST_CELLS) {
            const bt_rounding tried = try_modulus(amounts, (int64_t)factor, worker);
            best = tried.modulus && tried.bytes <= most_bytes ? tried : best;
        }
    }
    return best;
}

static void add_bundle(int64_t *row, int64_t *before, int64_t modulus, int64_t sum,
                       int64_t excess) {
    memcpy(before, row, (size_t)modulus * sizeof *row);
    int64_t to = remainder_of(sum, modulus);
    for (int64_t from = 0; from < modulus; from++, to = to + 1 < modulus ? to + 1 : 0)
        if (before[from] != NONE)
            row[to] = BT_MAX(row[to], before[from] + excess);
}

bt_remainders *bt_remainders_build(const bt_amounts *amounts, bt_rounding rounding, int64_t level,
                                   bt_worker *worker) {
    bt_remainders *table = bt_allocate_table(rounding.bytes, 1);
    if (!table)
        return NULL;
    const int64_t modulus = rounding.modulus;
    *table = (bt_remainders){.modulus = modulus, .level = level};
    int64_t *spare = (int64_t *)&table->suffixes[amounts->count + 1];
    int64_t *row = spare + modulus;
    for (int64_t remainder = 0; remainder < modulus; remainder++)
        row[remainder] = remainder == 0 ? 0 : NONE;
    suffix rest = table->suffixes[amounts->count] = (suffix){.odd_excess = row};
    bool going = true;
    for (size_t position = amounts->count; going && position-- > 0;) {
        const int64_t amount = amounts->amounts[position];
        const int64_t stock = bt_amounts_stock(amounts, position);
        const bool odd = amount % modulus != 0;
        if (odd)
            rest.odd_excess = row = memcpy(row + modulus, row, (size_t)modulus * sizeof *row);
        else
            rest.round_excess += stock * BT_MAX(amount - level, 0);
        for (int64_t done = 0; odd && going && done < stock; done += bt_next_bundle(stock, done)) {
            const int64_t units = bt_next_bundle(stock, done);
            add_bundle(row, spare, modulus, units * amount, units * (amount - level));
            going = bt_continue(worker, (uint64_t)modulus / CELLS_PER_NODE);
        }
        table->suffixes[position] = rest;
        going = going && bt_continue(worker, 1);
    }
    if (going)
        return table;
    free(table);
    return NULL;
}

bool bt_remainders_include(const bt_remainders *table, int64_t remainder) {
    return table->suffixes[0].odd_excess[remainder] != NONE;
}

bool bt_remainders_allow(const bt_remainders *table, size_t position, int64_t units,
                         bt_window window) {
    if (window.high - window.low >= WIDEST_WINDOW)
        return true;
    const suffix *rest = &table->suffixes[position];
    bt_int128 needed = window.low - (bt_int128)units * table->level - rest->round_excess;
    int64_t remainder = remainder_of(window.low, table->modulus);
    for (int64_t left = window.high - window.low; left >= 0; left--, needed++) {
        if (rest->odd_excess[remainder] != NONE && rest->odd_excess[remainder] >= needed)
            return true;
        remainder = remainder + 1 < table->modulus ? remainder + 1 : 0;
    }
    return false;
}
