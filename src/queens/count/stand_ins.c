#include "queens/count/stand_ins.h"

/* Where each set goes when all the columns are reversed but one, which is of its own parity or of
 * the other. */
typedef struct moves {
    uint16_t own[BT_BLOCK_SETS], other[BT_BLOCK_SETS];
} moves;

static void find_moves(const bt_lines *lines, const bt_columns *columns, unsigned parity,
                       bool complement, moves *found, bool *skipped) {
    const unsigned edge = parity ? lines->count[1] - 1 : 0;
    const unsigned first = lines->place_of[columns->sets[0]];
    for (unsigned i = 0; i < columns->in_block; i++) {
        const unsigned set = columns->sets[i];
        const unsigned partner = bt_reversed_about_edge(lines, parity, set);
        found->own[i] = (uint16_t)(lines->place_of[partner] - first);
        found->other[i] = (uint16_t)(lines->place_of[lines->reversed[set]] - first);
        skipped[i] = (set >> edge & 1) == complement && partner < set;
    }
}

void bt_stand_ins_plan(bt_stand_ins *plan, const bt_lines *lines, const bt_columns columns[2],
                       bool complement, size_t stride) {
    moves move[2] = {0};
    for (unsigned parity = 0; parity < 2; parity++)
        find_moves(lines, &columns[parity], parity, complement, &move[parity],
                   plan->skipped[parity]);

    bt_copy *copy = plan->copies;
    for (unsigned even = 0; even < columns[0].count; even++) {
        for (unsigned odd = 0; odd < columns[1].count; odd++) {
            unsigned at[2] = {even, odd};
            while (plan->skipped[0][at[0]] || plan->skipped[1][at[1]]) {
                const unsigned parity = !plan->skipped[0][at[0]];
                at[parity] = move[parity].own[at[parity]];
                at[!parity] = move[!parity].other[at[!parity]];
            }
            *copy = (bt_copy){.to = (uint32_t)(even * stride + odd),
                              .from = (uint32_t)(at[0] * stride + at[1])};
            copy += copy->to != copy->from;
        }
    }
    plan->count = (size_t)(copy - plan->copies);
}

void bt_stand_ins_copy(const bt_stand_ins *plan, bt_tally tally) {
    for (const bt_copy *copy = plan->copies; copy < plan->copies + plan->count; copy++)
        tally.cells[copy->to] = tally.cells[copy->from];
}
