/* The symmetry rule. Each of the board's three mirrors halves the work:
 *
 *                 even size                              odd size
 *   top-bottom    one family for all images of the rows  the same
 *   left-right    the same, since it swaps the colours   even columns no greater than their mirror
 *   diagonal      columns may not outrank the rows       the same
 *
 * On an even board, think of the rows as beads on a ring. Reversing all but the last row is a
 * reflection of the ring, and so is reversing all but the first. Neither is a symmetry of the
 * board, but each merely mirrors the colour that does not own the row left out, and so leaves that
 * colour's counts as they are. Taking the two in turn leads round a family, at the price of one
 * colour a step instead of two. Classes ignore turns of the ring, so a family has a single rank. */
#include "queens/count/lines.h"

#include "support/integer.h"
#include "support/memory.h"

static bool is_even(const bt_lines *lines) {
    return lines->size % 2 == 0;
}

static unsigned turned(const bt_lines *lines, unsigned set, unsigned places) {
    return (set << places | set >> (lines->count[0] - places)) & bt_all_lines(lines, 0);
}

/* Whether this many even lines are ever black. On an even board, black is the fuller colour. */
static bool is_visited_size(const bt_lines *lines, unsigned even_size) {
    return is_even(lines) ? 2 * even_size >= lines->count[0] : even_size > 0;
}

static void mark_class(bt_lines *lines, unsigned least) {
    const unsigned turns = is_even(lines) ? lines->count[0] : 1;
    for (unsigned places = 0; places < turns; places++) {
        const unsigned set = turned(lines, least, places);
        const unsigned other = set ^ bt_all_lines(lines, 0);
        lines->class_of[set] = lines->class_of[lines->reversed[set]] = (uint16_t)least;
        if (is_even(lines))
            lines->class_of[other] = lines->class_of[lines->reversed[other]] = (uint16_t)least;
    }
}

/* An odd board ranks its even columns alone. */
static unsigned rank_of(const bt_lines *lines, unsigned parity, unsigned set) {
    return parity == 0 || is_even(lines) ? lines->class_of[set] : 0;
}

typedef struct listing {
    const bt_lines *lines;
    unsigned parity;
} listing;

static uint64_t place_in_list(const listing *list, unsigned set) {
    return (uint64_t)bt_set_size(set) << 32 | rank_of(list->lines, list->parity, set) << 16 | set;
}

static int compare_sets(const void *a, const void *b, void *list) {
    const uint64_t left = place_in_list(list, *(const uint16_t *)a);
    const uint64_t right = place_in_list(list, *(const uint16_t *)b);
    return BT_COMPARE(left, right);
}

/* A block takes as many whole classes as fit. `end` is where the sets of its size do. */
static unsigned end_of_block(const bt_lines *lines, unsigned parity, unsigned start, unsigned end) {
    if (end - start <= lines->block_sets)
        return end;
    const uint16_t *sets = lines->sets[parity];
    unsigned cut = start + lines->block_sets;
    while (is_even(lines) && lines->class_of[sets[cut - 1]] == lines->class_of[sets[cut]])
        cut--;
    return cut;
}

static void list_sets(bt_lines *lines, unsigned parity) {
    unsigned *first = lines->first_of_size[parity];
    unsigned count = 0;
    for (unsigned set = 0; set <= bt_all_lines(lines, parity); set++) {
        if (is_even(lines) ? is_visited_size(lines, bt_set_size(set))
                           : parity == 1 || bt_leads_families(lines, set)) {
            lines->sets[parity][count++] = (uint16_t)set;
            first[bt_set_size(set) + 1]++;
        }
    }
    listing list = {.lines = lines, .parity = parity};
    qsort_r(lines->sets[parity], count, sizeof(uint16_t), compare_sets, &list);

    for (unsigned size = 0; size <= BT_MOST_LINES; size++) {
        lines->most_of_a_size[parity] = BT_MAX(lines->most_of_a_size[parity], first[size + 1]);
        first[size + 1] += first[size];
        unsigned blocks = 0;
        for (unsigned start = first[size]; start < first[size + 1]; blocks++)
            start = end_of_block(lines, parity, start, first[size + 1]);
        lines->block_count[parity] = BT_MAX(lines->block_count[parity], blocks);
    }
}

size_t bt_lines_bytes(const bt_lines *lines) {
    return 5 * sizeof(uint16_t) << lines->count[0];
}

bool bt_lines_init(bt_lines *lines, unsigned size, unsigned block_sets) {
    *lines =
        (bt_lines){.size = size, .block_sets = block_sets, .count = {(size + 1) / 2, size / 2}};
    const size_t sets = (size_t)1 << lines->count[0];
    lines->reversed = bt_allocate(bt_lines_bytes(lines), 1);
    if (!lines->reversed)
        return false;
    lines->class_of = lines->reversed + sets;
    lines->place_of = lines->class_of + sets;
    lines->sets[0] = lines->place_of + sets;
    lines->sets[1] = lines->sets[0] + sets;

    for (unsigned set = 1; set < sets; set++)
        lines->reversed[set] = (uint16_t)(lines->reversed[set / 2] / 2 + set % 2 * sets / 2);
    for (unsigned set = 1; set < sets; set++)
        if (!lines->class_of[set] && is_visited_size(lines, bt_set_size(set)))
            mark_class(lines, set);
    list_sets(lines, 0);
    list_sets(lines, 1);
    for (unsigned place = 0; place < lines->first_of_size[0][BT_MOST_LINES + 1]; place++)
        lines->place_of[lines->sets[0][place]] = (uint16_t)place;
    return true;
}

void bt_lines_free(bt_lines *lines) {
    free(lines->reversed);
}

bool bt_leads_families(const bt_lines *lines, unsigned even_rows) {
    return even_rows > 0 && lines->class_of[even_rows] == even_rows;
}

static bool same_rows(bt_rows a, bt_rows b) {
    return a.even == b.even && a.odd == b.odd;
}

unsigned bt_reversed_about_edge(const bt_lines *lines, unsigned parity, unsigned set) {
    return turned(lines, lines->reversed[set], parity ? lines->count[0] - 1 : 1);
}

/* Reverses all the rows but the last, or on odd steps all but the first. */
static bt_rows next_round_ring(const bt_lines *lines, bt_rows rows, unsigned step) {
    if (step % 2)
        return (bt_rows){bt_reversed_about_edge(lines, 0, rows.even), lines->reversed[rows.odd]};
    return (bt_rows){lines->reversed[rows.even], bt_reversed_about_edge(lines, 1, rows.odd)};
}

static void add_member(bt_family *family, bt_rows rows) {
    for (unsigned i = 0; i < family->count; i++)
        if (same_rows(family->members[i], rows))
            return;
    family->members[family->count++] = rows;
}

static bool ring_family(const bt_lines *lines, bt_rows first, bt_family *family) {
    if (lines->class_of[first.odd] > first.even)
        return false;
    const unsigned all = bt_all_lines(lines, 0);
    unsigned returns = 0; /* how many of the 4 * size images are the first rows again */
    bt_rows rows = first;
    for (unsigned step = 0; step < lines->size; rows = next_round_ring(lines, rows, step++)) {
        const bt_rows mirror = {lines->reversed[rows.odd], lines->reversed[rows.even]};
        const bt_rows images[] = {
            rows, mirror, {rows.even ^ all, rows.odd ^ all}, {mirror.even ^ all, mirror.odd ^ all}};
        for (size_t i = 0; i < BT_LENGTH(images); i++) {
            if (images[i].even == first.even && images[i].odd < first.odd)
                return false;
            returns += same_rows(images[i], first);
        }
        add_member(family, rows);
    }
    family->weight = 4 * lines->size / BT_MAX(returns * family->count, 1);
    return true;
}

bool bt_family_of(const bt_lines *lines, bt_rows rows, bt_family *family) {
    if (bt_set_size(rows.odd) != bt_odd_size(lines, bt_set_size(rows.even)))
        return false;
    family->count = 0;
    if (is_even(lines))
        return ring_family(lines, rows, family);
    const bt_rows mirror = {bt_reversed(lines, 0, rows.even), bt_reversed(lines, 1, rows.odd)};
    add_member(family, rows);
    family->weight = same_rows(mirror, rows) ? 1 : 2;
    return mirror.even != rows.even || mirror.odd >= rows.odd;
}

static unsigned count_below(const bt_lines *lines, unsigned parity, const bt_columns *columns,
                            unsigned rank) {
    unsigned low = 0;
    for (unsigned high = columns->in_block; low < high;) {
        const unsigned middle = (low + high) / 2;
        if (rank_of(lines, parity, columns->sets[middle]) < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bt_columns bt_columns_for(const bt_lines *lines, unsigned even_rows, unsigned parity,
                          unsigned block) {
    const unsigned even_size = bt_set_size(even_rows);
    const unsigned *first =
        &lines->first_of_size[parity][parity ? bt_odd_size(lines, even_size) : even_size];
    unsigned start = first[0];
    for (unsigned passed = 0; passed < block; passed++)
        start = end_of_block(lines, parity, start, first[1]);
    bt_columns columns = {.sets = lines->sets[parity] + start,
                          .place = block * BT_BLOCK_SETS,
                          .in_block = end_of_block(lines, parity, start, first[1]) - start};
    columns.outranked = count_below(lines, parity, &columns, even_rows);
    columns.count = count_below(lines, parity, &columns, even_rows + 1);
    return columns;
}

unsigned bt_members_led_by(const bt_lines *lines, unsigned even_rows) {
    const unsigned size = bt_odd_size(lines, bt_set_size(even_rows));
    const unsigned *first = &lines->first_of_size[1][size];
    const bt_columns all = {.sets = lines->sets[1] + first[0], .in_block = first[1] - first[0]};
    if (!is_even(lines))
        return lines->reversed[even_rows] == even_rows ? all.in_block / 2 + 1 : all.in_block;
    const unsigned below = count_below(lines, 1, &all, even_rows);
    const unsigned tied = count_below(lines, 1, &all, even_rows + 1) - below;
    return tied * (2 * below + tied) / (2 * size == lines->count[1] ? 4 : 2) + 1;
}
