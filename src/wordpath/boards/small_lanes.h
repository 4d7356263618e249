/* What the small-board kernel needs of an instruction set. Its portable form has a single lane,
 * since without a shuffle a table in memory beats any vector. */
#ifndef BACKTRACK_WORDPATH_BOARDS_SMALL_LANES_H
#define BACKTRACK_WORDPATH_BOARDS_SMALL_LANES_H

#include "support/vector_lanes.h"
#include "wordpath/dictionary/trie.h"

#if defined(BT_FOR_AVX2) || defined(BT_FOR_AVX512)

typedef bt_vector32 lanes;
enum { LANES = BT_LANES, DIGIT_BITS = LANES == 16 ? 4 : 3 };

BT_INLINE lanes load(const uint32_t *from) {
    return bt_vector_load(from);
}

/* All ones in the first `count` lanes. */
BT_INLINE lanes first_lanes(size_t count) {
    static const int32_t window[32] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                       -1, -1, -1, -1, -1, -1, -1, -1};
    return bt_vector_load(window + 16 - count);
}

BT_INLINE unsigned nonzero(lanes values) {
    return bt_lanes_nonzero(values);
}

/* Stores the lanes in `mask`, and returns how many they are. */
BT_INLINE size_t pack(uint32_t *to, lanes values, unsigned mask) {
    bt_lanes_compress(to, values, mask);
    return (size_t)__builtin_popcount(mask);
}

/* table[index % LANES]. */
BT_INLINE lanes look_up(const uint32_t *table, lanes indices) {
    return bt_lanes_pick(table, indices);
}

/* Where look_up_lowest looks for the entry of bit `number`, in a table of `size`. */
BT_INLINE unsigned slot_of_bit(unsigned number, unsigned size) {
    enum { EXPONENT_BIAS = 127 };
    return (number + EXPONENT_BIAS) % size;
}

/* The entry for each lane's lowest set bit. The bit's number is the exponent of its value as a
 * float. */
BT_INLINE lanes look_up_lowest(const uint32_t *table, unsigned size, lanes bits) {
    typedef int32_t integers __attribute__((vector_size(BT_VECTOR_BYTES)));
    typedef float floats __attribute__((vector_size(BT_VECTOR_BYTES)));
    const lanes as_float = (lanes) __builtin_convertvector((integers)(bits & -bits), floats);
    const lanes slots = as_float >> 23;
#ifdef BT_FOR_AVX512
    if (size == LANES)
        return look_up(table, slots);
    return (lanes)_mm512_permutex2var_epi32((__m512i)load(table), (__m512i)slots,
                                            (__m512i)load(table + LANES));
#else
    const __m256 odd = (__m256)(slots << 28), high = (__m256)(slots << 27);
    const __m256 low_half =
        _mm256_blendv_ps((__m256)look_up(table, slots), (__m256)look_up(table + 8, slots), odd);
    if (size == 2 * LANES)
        return (lanes)low_half;
    const __m256 high_half = _mm256_blendv_ps((__m256)look_up(table + 16, slots),
                                              (__m256)look_up(table + 24, slots), odd);
    return (lanes)_mm256_blendv_ps(low_half, high_half, high);
#endif
}

/* Four nodes, by plain loads: on most processors they beat the gather instruction. */
BT_INLINE __m256 four_nodes(const bt_trie_node *nodes, const uint32_t *first,
                            const uint32_t *second) {
    uint64_t bits[4];
    memcpy(bits, nodes + first[0], sizeof *nodes);
    memcpy(bits + 1, nodes + first[1], sizeof *nodes);
    memcpy(bits + 2, nodes + second[0], sizeof *nodes);
    memcpy(bits + 3, nodes + second[1], sizeof *nodes);
    const __m256i a = _mm256_blend_epi32(_mm256_set1_epi64x((int64_t)bits[0]),
                                         _mm256_set1_epi64x((int64_t)bits[1]), 0x0c);
    const __m256i b = _mm256_blend_epi32(_mm256_set1_epi64x((int64_t)bits[2]),
                                         _mm256_set1_epi64x((int64_t)bits[3]), 0xc0);
    return (__m256)_mm256_blend_epi32(a, b, 0xf0);
}

/* The two halves of each lane's node. A shuffle works within 128 bits, so each 128 bits of `a` get
 * the first two of four nodes, and those of `b` the other two. */
BT_INLINE void fetch(const bt_trie_node *nodes, const lanes *indices, lanes *children,
                     lanes *links) {
    const uint32_t *at = (const uint32_t *)indices;
#ifdef BT_FOR_AVX512
    const __m512 a = _mm512_insertf32x8(_mm512_castps256_ps512(four_nodes(nodes, at, at + 4)),
                                        four_nodes(nodes, at + 8, at + 12), 1);
    const __m512 b = _mm512_insertf32x8(_mm512_castps256_ps512(four_nodes(nodes, at + 2, at + 6)),
                                        four_nodes(nodes, at + 10, at + 14), 1);
    *children = (lanes)_mm512_shuffle_ps(a, b, 0x88);
    *links = (lanes)_mm512_shuffle_ps(a, b, 0xdd);
#else
    const __m256 a = four_nodes(nodes, at, at + 4), b = four_nodes(nodes, at + 2, at + 6);
    *children = (lanes)_mm256_shuffle_ps(a, b, 0x88);
    *links = (lanes)_mm256_shuffle_ps(a, b, 0xdd);
#endif
}

#else

typedef uint32_t lanes;
enum { LANES = 1, DIGIT_BITS = 8 };

BT_INLINE lanes load(const uint32_t *from) {
    return *from;
}

BT_INLINE lanes first_lanes(size_t count) {
    return -(uint32_t)count;
}

BT_INLINE unsigned nonzero(lanes values) {
    return values != 0;
}

BT_INLINE size_t pack(uint32_t *to, lanes values, unsigned mask) {
    *to = values;
    return mask;
}

BT_INLINE lanes look_up(const uint32_t *table, lanes indices) {
    return table[indices % (1 << DIGIT_BITS)];
}

BT_INLINE unsigned slot_of_bit(unsigned number, unsigned size) {
    (void)size;
    return number;
}

BT_INLINE lanes look_up_lowest(const uint32_t *table, unsigned size, lanes bits) {
    (void)size;
    return table[__builtin_ctz(bits)];
}

BT_INLINE void fetch(const bt_trie_node *nodes, const uint32_t *at, lanes *children, lanes *links) {
    *children = nodes[*at].children;
    *links = nodes[*at].link;
}

#endif
#endif
