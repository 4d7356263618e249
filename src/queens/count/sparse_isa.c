/* The sparse join, for a crowded colour, in which hardly any pair survives.
 *
 * Lanes are sorted into a tree. All the lanes below a branch have a queen on that branch's
 * diagonal, so a probe that has one there too can skip them. The probes are filtered down the tree,
 * and the few that reach a tile are tested against it. Survivors are tallied one by one.
 *
 * Only the central diagonals, which are the most used, make branches. A placement's *sketch* has a
 * bit for each of them. */
#include "queens/count/tile.h"

enum {
    WINDOW = 8,    /* central diagonals of each kind */
    UPPER = 16,    /* in a sweep, a probe is its sketch, shifted by this much, and its number */
    SIFTED = 1024, /* probes that are tested before their survivors are tallied */
};

/* Branches are listed parents first. Each has tiles of its own, beside those of its children. */
typedef struct branch {
    uint32_t first_tile, tile_count;
    uint16_t depth, sketch_bit;
} branch;

typedef struct sparse_lanes {
    bt_packed header;
    int windows[2]; /* the first central diagonal of each kind */
    size_t branch_count;
    branch *branches;
    uint16_t *groups; /* of each lane */
    tile tiles[];
} sparse_lanes;

/* In order of their groups. */
typedef struct sparse_probes {
    bt_packed header;
    uint32_t *diagonals[2];
    uint16_t *groups;
    factor *factors;
    uint32_t first_of_group[];
} sparse_probes;

/* One word of a probe's survivors. */
typedef struct find {
    uint32_t lanes;
    uint32_t place; /* the probe's group, above the word's first lane */
} find;

typedef struct workspace {
    const safety *table;
    uint32_t words[SIFTED + BT_LANES]; /* of a tile: those that hold each probe's survivors */
    uint32_t
        sifted[SIFTED + BT_LANES]; /* the same, above the probe's number, where there are any */
    find finds[SIFTED];
    size_t counts[BT_DEEPEST + 1];
    uint32_t *filtered[BT_DEEPEST + 1]; /* the probes that reach each depth */
    uint32_t cell_bits;                 /* those that any cell has had */
} workspace;

/* ---- Packing ---- */

/* Centres the windows on the mean diagonal of a queen in one of the lattice's rows. */
static void place_windows(sparse_lanes *lanes) {
    const bt_lattice *lattice = &lanes->header.lattice;
    const int queens = (int)BT_MAX(bt_set_size(lattice->rows), 1);
    int row_sum = 0;
    for (unsigned rest = lattice->rows; rest; rest &= rest - 1)
        row_sum += __builtin_ctz(rest);
    const int centre = ((int)lattice->width - WINDOW + 1) * queens;
    const int rising = (centre + 2 * row_sum) / (2 * queens);
    const int falling = (centre - 2 * row_sum + 2 * queens * (BT_FALLING - 32)) / (2 * queens);
    lanes->windows[0] = BT_MAX(rising, 0);
    lanes->windows[1] = BT_MAX(falling, 0);
}

static size_t count_on(const bt_placement *placements, size_t count, unsigned diagonal) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += placements[i].diagonals >> diagonal & 1;
    return found;
}

static void move_to_front(bt_placement *placements, size_t count, unsigned diagonal) {
    for (size_t i = 0, front = 0; i < count; i++) {
        const bt_placement moved = placements[i];
        placements[i] = placements[front];
        placements[front] = moved;
        front += moved.diagonals >> diagonal & 1;
    }
}

/* Adds a branch for the lanes from `start` to `end`. Each diagonal in turn, from the centre out,
 * takes as many whole tiles as it can fill for a child; what is left stays with the branch. */
static void grow(sparse_lanes *lanes, bt_placement *placements, size_t start, size_t end,
                 branch grown, unsigned first_turn) {
    branch *place = &lanes->branches[lanes->branch_count++];
    for (unsigned turn = first_turn;
         turn < 2 * WINDOW && grown.depth < BT_DEEPEST && end - start > TILE_LANES; turn++) {
        const unsigned kind = turn % 2;
        const unsigned offset = turn / 2 % 2 ? WINDOW / 2 - 1 - turn / 4 : WINDOW / 2 + turn / 4;
        const unsigned diagonal = 32 * kind + (unsigned)lanes->windows[kind] + offset;
        const size_t taken =
            count_on(placements + start, end - start, diagonal) / TILE_LANES * TILE_LANES;
        if (taken == 0)
            continue;
        move_to_front(placements + start, end - start, diagonal);
        const branch child = {.depth = (uint16_t)(grown.depth + 1),
                              .sketch_bit = (uint16_t)(UPPER + WINDOW * kind + offset)};
        grow(lanes, placements, start, start + taken, child, turn + 1);
        start += taken;
    }
    grown.first_tile = (uint32_t)(start / TILE_LANES);
    grown.tile_count = (uint32_t)divide_up(end - start, TILE_LANES);
    *place = grown;
}

static bt_packed *pack_lanes(bt_batch *batch, const bt_lattice *lattice) {
    const size_t tiles = divide_up(batch->count, TILE_LANES);
    const size_t branches = 1 + tiles * BT_DEEPEST;
    sparse_lanes *lanes =
        allocate_packed(sizeof *lanes + tiles * sizeof(tile) + branches * sizeof(branch) +
                            batch->count * sizeof(uint16_t),
                        lattice);
    if (!lanes)
        return NULL;
    lanes->branches = (branch *)(lanes->tiles + tiles);
    lanes->groups = (uint16_t *)(lanes->branches + branches);
    lanes->branch_count = 0;
    place_windows(lanes);
    grow(lanes, batch->placements, 0, batch->count, (branch){0}, 0);

    clear_tiles(lanes->tiles, tiles);
    for (size_t i = 0; i < batch->count; i++) {
        set_lane(lanes->tiles, i, batch->placements[i].diagonals);
        lanes->groups[i] = batch->placements[i].group;
    }
    slice_tiles(lanes->tiles, tiles);
    return &lanes->header;
}

static bt_packed *pack_probes(bt_batch *batch, const bt_lattice *lattice) {
    const size_t count = batch->count;
    const unsigned factors = factors_of(lattice);
    const size_t index_bytes = (lattice->groups + 1) * sizeof(uint32_t);
    const size_t each = 2 * sizeof(uint32_t) + sizeof(uint16_t) + factors * sizeof(factor);
    sparse_probes *probes = allocate_packed(
        sizeof *probes + index_bytes + count * each + FACTORS_READ * sizeof(factor), lattice);
    if (!probes)
        return NULL;
    probes->diagonals[0] = probes->first_of_group + lattice->groups + 1;
    probes->diagonals[1] = probes->diagonals[0] + count;
    probes->groups = (uint16_t *)(probes->diagonals[1] + count);
    probes->factors = probes->groups + count;

    uint32_t places[BT_BLOCK_SETS + 1];
    place_groups(batch, lattice->groups, 1, places);
    memcpy(probes->first_of_group, places, index_bytes);
    for (const bt_placement *probe = batch->placements; probe < batch->placements + count;
         probe++) {
        const size_t place = places[probe->group]++;
        probes->diagonals[0][place] = (uint32_t)probe->diagonals;
        probes->diagonals[1][place] = (uint32_t)(probe->diagonals >> 32);
        probes->groups[place] = probe->group;
        write_factors(probes->factors + place * factors, probe->columns, factors, lattice->width);
    }
    return &probes->header;
}

/* ---- Joining ---- */

/* Lists probes with their sketches, as the lanes see them. */
static void sketch_probes(const bt_join *join, size_t first, size_t count, uint32_t *restrict to) {
    const sparse_lanes *lanes = (const sparse_lanes *)join->lanes;
    const sparse_probes *probes = (const sparse_probes *)join->probes;
    const int through_origin[2] = {rising_through(join, 0), falling_through(join, 0)};
    const uint32_t *from[2];
    unsigned down[2];
    unsigned up[2];
    for (unsigned kind = 0; kind < 2; kind++) {
        const unsigned own_kind = kind ^ (join->direction < 0);
        const int start =
            lanes->windows[kind] - through_origin[kind] + (own_kind ? BT_FALLING - 32 : 0);
        from[kind] = probes->diagonals[own_kind] + first;
        down[kind] = start > 0 ? (unsigned)BT_MIN(start, BT_NO_DIAGONAL) : 0;
        up[kind] = start < 0 ? (unsigned)BT_MIN(-start, WINDOW) : 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t rising = from[0][i] >> down[0] << up[0] & ((1U << WINDOW) - 1);
        const uint32_t falling = from[1][i] >> down[1] << up[1];
        to[i] = (rising | falling << WINDOW) << UPPER | i;
    }
}

/* Keeps the probes that lack a bit. Both lists have room for a vector past their ends. */
static size_t filter(uint32_t *from, size_t count, uint32_t bit, uint32_t *to) {
    bt_vector_store(from + count, bt_lanes_splat(UINT32_MAX));
    size_t kept = 0;
    for (size_t i = 0; i < count; i += BT_LANES) {
        const bt_vector32 probes = bt_vector_load(from + i);
        kept += bt_lanes_keep(to + kept, probes, ~probes & bit);
    }
    return kept;
}

/* Lists the probes that have survivors, and returns how many they are. */
BT_INLINE size_t sift(workspace *space, const factor *all, const uint32_t *probes, size_t count,
                      unsigned factors) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const factor *own = all + (size_t)(uint16_t)probes[i] * factors;
        space->words[i] = bt_lanes_nonzero(survivors(space->table, own, 0, factors));
    }
    bt_vector_store(space->words + count, (bt_vector32){0});
    size_t found = 0;
    for (size_t i = 0; i < count; i += BT_LANES) {
        const bt_vector32 words = bt_vector_load(space->words + i);
        const bt_vector32 numbers = bt_vector_load(probes + i) & UINT16_MAX;
        found += bt_lanes_keep(space->sifted + found, words << UPPER | numbers, words);
    }
    return found;
}

/* One tile and one sweep of probes, with what is needed to tally a pair of them. */
typedef struct meeting {
    const safety *table;
    const factor *factors;
    const uint16_t *lane_groups, *probe_groups;
    uint32_t *cells;
    size_t lane_stride, probe_stride;
} meeting;

/* Lists the first word of survivors of each sifted probe, and keeps the probes that have more. */
BT_INLINE size_t take_words(workspace *space, meeting at, size_t count, unsigned factors) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t probe = (uint16_t)space->sifted[i];
        const unsigned words = space->sifted[i] >> UPPER;
        const unsigned word = (unsigned)__builtin_ctz(words);
        space->sifted[kept] = (words & (words - 1)) << UPPER | (uint32_t)probe;
        kept += (words & (words - 1)) != 0;

        const factor *own = at.factors + probe * factors;
        uint32_t lanes = UINT32_MAX;
        for (unsigned j = 0; j < factors; j++)
            lanes &= ((const uint32_t *)entry_of(at.table, own, j))[word];
        space->finds[i] = (find){lanes, (uint32_t)at.probe_groups[probe] << UPPER | 32 * word};
    }
    return kept;
}

/* Tallies the first survivor of each find, and keeps the finds that have more. */
BT_INLINE size_t take_survivors(workspace *space, meeting at, size_t count) {
    find *finds = space->finds;
    uint32_t cell_bits = 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        find next = finds[i];
        const size_t lane = (uint16_t)next.place + (unsigned)__builtin_ctz(next.lanes);
        cell_bits |= ++at.cells[at.lane_groups[lane] * at.lane_stride +
                                (next.place >> UPPER) * at.probe_stride];
        next.lanes &= next.lanes - 1;
        finds[kept] = next;
        kept += next.lanes != 0;
    }
    space->cell_bits |= cell_bits;
    return kept;
}

BT_INLINE void meet(workspace *space, meeting at, unsigned depth, unsigned factors) {
    const size_t total = space->counts[depth];
    for (size_t done = 0; done < total; done += SIFTED) {
        size_t count = sift(space, at.factors, space->filtered[depth] + done,
                            BT_MIN(total - done, SIFTED), factors);
        while (count > 0) {
            size_t finds = count;
            count = take_words(space, at, count, factors);
            while (finds > 0)
                finds = take_survivors(space, at, finds);
        }
    }
}

/* Not inlined, so that its loops have the registers to themselves. */
static __attribute__((noinline)) void probe_tile(const bt_join *join, workspace *space,
                                                 size_t index, size_t first_probe, unsigned depth) {
    const sparse_lanes *lanes = (const sparse_lanes *)join->lanes;
    const sparse_probes *probes = (const sparse_probes *)join->probes;
    const unsigned factors = factors_of(&join->probes->lattice);
    const bool even_lanes = join->column_offset > 0;
    const meeting at = {
        .table = space->table,
        .factors = probes->factors + first_probe * factors,
        .lane_groups = lanes->groups + index * TILE_LANES,
        .probe_groups = probes->groups + first_probe,
        .cells = join->tally.cells,
        .lane_stride = even_lanes ? join->tally.stride : 1,
        .probe_stride = even_lanes ? 1 : join->tally.stride,
    };
    tabulate(join, &lanes->tiles[index]);
    WITH_FACTORS(factors, meet, space, at, depth);
}

/* Takes the probes at depth 0, which start at `first_probe`, down the tree. */
static bool sweep(const bt_join *join, workspace *space, size_t first_probe) {
    const sparse_lanes *lanes = (const sparse_lanes *)join->lanes;
    for (size_t i = 0; i < lanes->branch_count; i++) {
        const branch *at = &lanes->branches[i];
        const unsigned depth = at->depth;
        if (depth > 0)
            space->counts[depth] = filter(space->filtered[depth - 1], space->counts[depth - 1],
                                          1U << at->sketch_bit, space->filtered[depth]);
        for (size_t own = 0; own < at->tile_count; own++) {
            if (!bt_continue(join->worker, 1 + space->counts[depth] / PROBES_PER_NODE))
                return false;
            probe_tile(join, space, at->first_tile + own, first_probe, depth);
        }
    }
    return true;
}

/* The lanes hold only the groups that are wanted. A cell grows by ones, so it cannot pass its
 * limit, even to wrap round, without leaving that bit in `cell_bits`. */
static bool join_sparsely(const bt_join *join) {
    const size_t total = ((const sparse_probes *)join->probes)->first_of_group[join->probe_groups];
    const size_t room = (divide_up(BT_MIN(total, BT_SWEEP), BT_LANES) + 1) * BT_LANES;
    workspace space;
    space.table = join->safety;
    space.cell_bits = 0;
    for (size_t depth = 0; depth <= BT_DEEPEST; depth++)
        space.filtered[depth] = (uint32_t *)join->scratch + depth * room;
    for (size_t first = 0; first < total; first += BT_SWEEP) {
        space.counts[0] = BT_MIN(total - first, BT_SWEEP);
        sketch_probes(join, first, space.counts[0], space.filtered[0]);
        if (!sweep(join, &space, first))
            return false;
    }
    if (space.cell_bits >= BT_CELL_LIMIT)
        bt_fail(join->worker, "one colour has more placements than the counter's tables can hold");
    return space.cell_bits < BT_CELL_LIMIT;
}

const bt_method BT_ISA_NAME(bt_sparse_method) = {
    .pack_lanes = pack_lanes, .pack_probes = pack_probes, .join = join_sparsely};
