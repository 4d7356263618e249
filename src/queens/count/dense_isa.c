/* The dense join, for a colour in which many pairs survive. It never looks at a single survivor.
 *
 * Each group of lanes is padded to whole bytes. For one tile:
 *
 *   1. Each group of probes adds up its survivors, into a count for each byte of lanes.
 *   2. Those vectors are transposed, so that one holds the same four bytes for many groups.
 *   3. The bytes of each group of lanes are summed, and added to its row of the tally.
 *
 * A count that may not fit its byte is left out of step 2, and done again a little at a time. */
#include "queens/count/tile.h"

/* Probes are added up three at first, and then four at a time. Groups are padded to suit. */
enum {
    HEAD = 3,
    CHUNK = 4,
    SAFE_LENGTH = 31, /* this many probes, times 8 lanes, cannot overflow a byte */
    LENGTH_BINS = 64,
};

/* The bytes of one 32-bit word of a tile that belong to one group. */
typedef struct segment {
    uint32_t word; /* counted through all the tiles */
    uint32_t group;
    uint8_t chosen[4]; /* 1 or 0 */
} segment;

typedef struct dense_lanes {
    bt_packed header;
    segment *segments;
    uint32_t *segments_before; /* each group, and the end */
    tile tiles[];
} dense_lanes;

/* A group of probes. */
typedef struct run {
    uint32_t start; /* among the factors */
    uint32_t length, group;
} run;

/* With an odd number of rows, the last factor stands for one queen and yet costs a whole load. If
 * the probes are many, it is folded into the first: the table gets a further entry, which is the
 * AND of two, for each three squares that some probe uses. */
typedef struct fold {
    factor pair, single;
} fold;

/* Runs of one length are kept together, so the loop over a run ends where the CPU expects. */
typedef struct dense_probes {
    bt_packed header;
    unsigned factors_each;
    factor *factors;
    fold *folds;
    size_t fold_count;
    run runs[];
} dense_probes;

typedef struct workspace {
    bt_vector32 *counts; /* for each group of probes */
    const safety *table;
    run runs[BT_BLOCK_SETS + 1];
    const run *overflowed[BT_BLOCK_SETS];
    size_t run_count, overflow_count;
} workspace;

/* ---- Packing ---- */

static void list_segments(dense_lanes *lanes, const uint32_t *first_lanes) {
    const unsigned groups = lanes->header.lattice.groups;
    uint32_t count = 0;
    for (unsigned group = 0; group < groups; group++) {
        lanes->segments_before[group] = count;
        for (uint32_t byte = first_lanes[group] / 8; byte < first_lanes[group + 1] / 8; byte++) {
            if (byte == first_lanes[group] / 8 || byte % 4 == 0)
                lanes->segments[count++] = (segment){.word = byte / 4, .group = group};
            lanes->segments[count - 1].chosen[byte % 4] = 1;
        }
    }
    lanes->segments_before[groups] = count;
}

static bt_packed *pack_lanes(bt_batch *batch, const bt_lattice *lattice) {
    const unsigned groups = lattice->groups;
    uint32_t places[BT_BLOCK_SETS + 1];
    place_groups(batch, groups, 8, places);
    const size_t tiles = divide_up(places[groups], TILE_LANES);
    const size_t segments = tiles * BT_LANES + groups;
    dense_lanes *lanes =
        allocate_packed(sizeof *lanes + tiles * sizeof(tile) + segments * sizeof(segment) +
                            (groups + 1) * sizeof(uint32_t),
                        lattice);
    if (!lanes)
        return NULL;
    lanes->segments = (segment *)(lanes->tiles + tiles);
    lanes->segments_before = (uint32_t *)(lanes->segments + segments);
    list_segments(lanes, places);

    clear_tiles(lanes->tiles, tiles);
    for (size_t i = 0; i < batch->count; i++)
        set_lane(lanes->tiles, places[batch->placements[i].group]++,
                 batch->placements[i].diagonals);
    slice_tiles(lanes->tiles, tiles);
    return &lanes->header;
}

static uint32_t padded_length(const uint32_t *places, unsigned group) {
    const uint32_t length = places[group + 1] - places[group];
    return length ? length | HEAD : 0;
}

/* A counting sort by length. Long runs hide a surprise at their end, so they share a bin. */
static void list_runs(run *runs, const uint32_t *places, unsigned groups) {
    uint32_t bins[LENGTH_BINS + 1] = {0};
    for (unsigned group = 0; group < groups; group++)
        bins[BT_MIN(divide_up(padded_length(places, group), CHUNK) + 1, LENGTH_BINS)]++;
    for (unsigned bin = 0; bin < LENGTH_BINS; bin++)
        bins[bin + 1] += bins[bin];
    for (unsigned group = 0; group < groups; group++) {
        const run listed = {.length = padded_length(places, group), .group = group};
        runs[bins[BT_MIN(divide_up(listed.length, CHUNK), LENGTH_BINS - 1)]++] = listed;
    }
}

static size_t first_fold(const bt_lattice *lattice) {
    return 1 + bt_set_size(lattice->rows) / 2 * lattice->width * lattice->width + lattice->width;
}

/* Writes a probe's factors with the last one folded. `known` is by the three columns. */
static void write_folded(dense_probes *probes, factor *to, uint64_t columns, factor *known) {
    const bt_lattice *lattice = &probes->header.lattice;
    const unsigned last = probes->factors_each;
    write_factors(to, columns, last, lattice->width);
    const size_t single = columns >> 8 * last;
    factor *folded = &known[single << 8 | (columns & 0xff)];
    if (!*folded) {
        const size_t entry = first_fold(lattice) - lattice->width + single;
        *folded = (factor)(TILE_WORDS * (first_fold(lattice) + probes->fold_count));
        probes->folds[probes->fold_count++] = (fold){to[0], (factor)(TILE_WORDS * entry)};
    }
    to[0] = *folded;
}

static bt_packed *pack_probes(bt_batch *batch, const bt_lattice *lattice) {
    const unsigned groups = lattice->groups;
    const unsigned queens = bt_set_size(lattice->rows);
    const size_t triples = (size_t)lattice->width * lattice->width * lattice->width;
    const bool folding = queens % 2 && queens >= 5 && batch->count >= BT_MAX(triples, BT_FOLD_FROM);
    const unsigned factors = factors_of(lattice) - folding;
    uint32_t places[BT_BLOCK_SETS + 1];
    place_groups(batch, groups, 1, places);
    const size_t factor_count = (batch->count + HEAD * groups) * factors + FACTORS_READ;
    dense_probes *probes =
        allocate_packed(sizeof *probes + groups * sizeof(run) + factor_count * sizeof(factor) +
                            folding * triples * sizeof(fold),
                        lattice);
    if (!probes)
        return NULL;
    probes->factors_each = factors;
    probes->factors = memset(probes->runs + groups, 0, factor_count * sizeof(factor));
    probes->folds = (fold *)(probes->factors + factor_count);
    probes->fold_count = 0;
    list_runs(probes->runs, places, groups);

    uint32_t start = 0;
    for (run *next = probes->runs; next < probes->runs + groups; next++) {
        places[next->group] = next->start = start;
        start += next->length * factors;
    }
    factor known[BT_MOST_LINES << 8];
    memset(known, 0, folding * sizeof *known * lattice->width << 8);
    for (size_t i = 0; i < batch->count; i++) {
        const bt_placement *probe = &batch->placements[i];
        factor *to = probes->factors + places[probe->group];
        if (folding)
            write_folded(probes, to, probe->columns, known);
        else
            write_factors(to, probe->columns, factors, lattice->width);
        places[probe->group] += factors;
    }
    return &probes->header;
}

/* ---- Joining ---- */

static void tabulate_folds(const dense_probes *probes, safety *table) {
    const uint64_t *words = (const uint64_t *)table;
    safety *entry = table + first_fold(&probes->header.lattice);
    const fold *const end = probes->folds + probes->fold_count;
#pragma GCC unroll 4
    for (const fold *next = probes->folds; next < end; next++)
        *entry++ = bt_vector_load(words + next->pair) & bt_vector_load(words + next->single);
}

/* Counts the survivors in each byte of lanes. Carry-save adders hold each lane's ones and twos, so
 * only the fours are counted at every step. If `wary`, says whether the counts are sure to be
 * whole. */
BT_INLINE bool count_survivors(const safety *table, const factor *probe, size_t length, bool wary,
                               bt_vector32 *counts, unsigned factors) {
    const factor *const end = probe + length * factors;
    bt_vector32 ones = survivors(table, probe, 0, factors);
    bt_vector32 twos = bt_bits_add(&ones, survivors(table, probe, 1, factors),
                                   survivors(table, probe, 2, factors));
    bt_vector8 fours = {0};
    bt_vector8 ever_set = {0};
    for (probe += HEAD * factors; probe < end; probe += CHUNK * factors) {
        const bt_vector32 first = bt_bits_add(&ones, survivors(table, probe, 0, factors),
                                              survivors(table, probe, 1, factors));
        const bt_vector32 second = bt_bits_add(&ones, survivors(table, probe, 2, factors),
                                               survivors(table, probe, 3, factors));
        fours += bt_bytes_popcount(bt_bits_add(&twos, first, second));
        ever_set |= fours;
    }
    const bt_vector8 pairs = fours + fours + bt_bytes_popcount(twos);
    *counts = (bt_vector32)(pairs + pairs + bt_bytes_popcount(ones));
    return !wary || !bt_vector_any((bt_vector32)(ever_set & 0xe0));
}

BT_INLINE void count_runs(workspace *space, const factor *probes, unsigned factors) {
    const safety *table = space->table;
    bt_vector32 *const counts = space->counts;
    const run *const end = space->runs + space->run_count;
    const run *next = space->runs;
    for (; next < end && next->length == 0; next++)
        counts[next->group] = (bt_vector32){0};
    for (; next < end && next->length <= SAFE_LENGTH; next++)
        count_survivors(table, probes + next->start, next->length, false, &counts[next->group],
                        factors);
    for (space->overflow_count = 0; next < end; next++) {
        if (!count_survivors(table, probes + next->start, next->length, true, &counts[next->group],
                             factors)) {
            counts[next->group] = (bt_vector32){0};
            space->overflowed[space->overflow_count++] = next;
        }
    }
}

BT_INLINE bt_vector32 chosen_bytes(const segment *part) {
    uint32_t chosen = 0;
    memcpy(&chosen, part->chosen, sizeof chosen);
    return bt_lanes_splat(chosen);
}

static __attribute__((noinline)) void add_counts(const bt_join *join, bt_vector32 *counts,
                                                 const segment *part, const segment *end) {
    const size_t groups = join->probe_groups;
    const bt_tally tally = join->tally;
    for (size_t group = groups; group % BT_LANES; group++)
        counts[group] = (bt_vector32){0};
    for (size_t group = 0; group < groups; group += BT_LANES)
        bt_lanes_transpose(counts + group);
    for (; part < end; part++) {
        uint32_t *cells = tally.cells + part->group * tally.stride;
        const bt_vector32 *words = counts + part->word % BT_LANES;
        const bt_vector32 chosen = chosen_bytes(part);
        for (size_t group = 0; group < groups; group += BT_LANES)
            bt_vector_store(cells + group,
                            bt_vector_load(cells + group) + bt_bytes_sum(words[group], chosen));
    }
}

static void add_overflowed(const bt_join *join, const safety *table, const run *large,
                           const segment *first, const segment *end) {
    const dense_probes *probes = (const dense_probes *)join->probes;
    const unsigned factors = probes->factors_each;
    for (size_t done = 0; done < large->length; done++) {
        const bt_vector32 counts = (bt_vector32)bt_bytes_popcount(
            survivors(table, probes->factors + large->start + done * factors, 0, factors));
        for (const segment *part = first; part < end; part++)
            join->tally.cells[part->group * join->tally.stride + large->group] +=
                bt_bytes_sum(counts, chosen_bytes(part))[part->word % BT_LANES];
    }
}

/* Copies the runs that are wanted, and returns how many probes they hold. */
static size_t select_runs(const bt_join *join, workspace *space) {
    const dense_probes *probes = (const dense_probes *)join->probes;
    size_t count = 0;
    size_t length = 0;
    for (unsigned i = 0; i < join->probes->lattice.groups; i++) {
        const bool wanted = probes->runs[i].group < join->probe_groups;
        space->runs[count] = probes->runs[i];
        count += wanted;
        length += wanted * probes->runs[i].length;
    }
    space->run_count = count;
    return length;
}

static bool join_densely(const bt_join *join) {
    const dense_lanes *lanes = (const dense_lanes *)join->lanes;
    const dense_probes *probes = (const dense_probes *)join->probes;
    const unsigned factors = probes->factors_each;
    workspace space;
    space.counts = join->scratch;
    space.table = join->safety;
    const size_t probe_count = select_runs(join, &space);

    const segment *const last = lanes->segments + lanes->segments_before[join->lane_groups];
    const segment *first = lanes->segments;
    for (size_t index = 0; first < last; index++) {
        if (!bt_continue(join->worker, 1 + probe_count / PROBES_PER_NODE))
            return false;
        const segment *end = first;
        while (end < last && end->word / BT_LANES == index)
            end++;
        tabulate(join, &lanes->tiles[index]);
        tabulate_folds(probes, join->safety);
        WITH_FACTORS(factors, count_runs, &space, probes->factors);
        add_counts(join, space.counts, first, end);
        for (size_t i = 0; i < space.overflow_count; i++)
            add_overflowed(join, space.table, space.overflowed[i], first, end);
        first = end;
    }
    return true;
}

const bt_method BT_ISA_NAME(bt_dense_method) = {
    .pack_lanes = pack_lanes, .pack_probes = pack_probes, .join = join_densely};
