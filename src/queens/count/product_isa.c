/* Multiplies the two colours' counts, which is where many solutions are counted at once.
 *
 * Nothing overflows. By the bounds on cells in join.h, a doubled black cell is below 2^29, and its
 * product with a white one below 2^54. A row has at most 2^9 cells, so its sum, doubled again, is
 * below 2^64. The upper and lower halves of those sums are added up apart, over at most 2^9 rows.
 * The result is below 2^73, and a leaf adds up at most 120 of those, weights included. */
#include "queens/count/join.h"

#include "support/vector_bytes.h"

bt_count BT_ISA_NAME(bt_weighted_product)(const bt_lines *lines, const bt_columns columns[2],
                                          bt_tally black, bt_tally white) {
    /* Columns that the rows outrank count twice: their transpose is not visited. */
    uint32_t doubled[2][BT_BLOCK_SETS] __attribute__((aligned(BT_VECTOR_BYTES)));
    for (unsigned odd = 0; odd < black.stride; odd++) {
        doubled[0][odd] = 0;
        doubled[1][odd] = odd < columns[1].outranked ? UINT32_MAX : 0;
    }

    bt_vector64 upper = {0};
    bt_vector64 lower = {0};
    for (unsigned even = 0; even < columns[0].count; even++) {
        const uint32_t *twice = doubled[even < columns[0].outranked];
        const uint32_t *black_row = black.cells + even * black.stride;
        const uint32_t *white_row = white.cells + even * white.stride;
        bt_vector64 sum = {0};
        for (size_t odd = 0; odd < columns[1].count; odd += BT_LANES) {
            const bt_vector32 once = bt_vector_load(black_row + odd);
            const bt_vector64 left = (bt_vector64)(once + (once & bt_vector_load(twice + odd)));
            const bt_vector64 right = (bt_vector64)bt_vector_load(white_row + odd);
            sum += bt_halves_multiply(left, right) + bt_halves_multiply(left >> 32, right >> 32);
        }
        /* On an odd board, so do even columns whose mirror image is not visited. */
        const unsigned set = columns[0].sets[even];
        sum <<= lines->size % 2 && lines->reversed[set] != set;
        upper += sum >> 32;
        lower += sum & UINT32_MAX;
    }
    bt_count count = 0;
    for (unsigned lane = 0; lane < BT_LANES / 2; lane++)
        count += ((bt_count)upper[lane] << 32) + lower[lane];
    return count;
}
