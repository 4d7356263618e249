/* Selecting among 32-bit lanes: the primitives of a search that runs many states at once. */
#ifndef BACKTRACK_SUPPORT_VECTOR_LANES_H
#define BACKTRACK_SUPPORT_VECTOR_LANES_H

#include "support/vector.h"

enum { BT_LANES = BT_VECTOR_BYTES / 4 };

/* Every lane holds `value`. */
BT_INLINE bt_vector32 bt_lanes_splat(uint32_t value) {
    return (bt_vector32){0} + value;
}

/* Bit i is set if lane i is not zero. */
BT_INLINE unsigned bt_lanes_nonzero(bt_vector32 lanes) {
#if defined(BT_FOR_AVX512)
    return _mm512_test_epi32_mask((__m512i)lanes, (__m512i)lanes);
#elif defined(BT_FOR_AVX2)
    return (unsigned)_mm256_movemask_ps((__m256)(lanes == 0)) ^ 0xffU;
#else
    unsigned mask = 0;
    for (unsigned lane = 0; lane < BT_LANES; lane++)
        mask |= (unsigned)(lanes[lane] != 0) << lane;
    return mask;
#endif
}

/* Whether any bit is set. */
BT_INLINE bool bt_vector_any(bt_vector32 bits) {
#if defined(BT_FOR_AVX512)
    return bt_lanes_nonzero(bits) != 0;
#elif defined(BT_FOR_AVX2)
    return !_mm256_testz_si256((__m256i)bits, (__m256i)bits);
#else
    return (((bt_vector64)bits)[0] | ((bt_vector64)bits)[1]) != 0;
#endif
}

/* Lane i holds from[i]. */
BT_INLINE bt_vector32 bt_lanes_widen(const uint16_t *from) {
#if defined(BT_FOR_AVX512) && !defined(BT_EMULATE_AVX512)
    return (bt_vector32)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from));
#elif defined(BT_FOR_AVX2)
    return (bt_vector32)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)from));
#else
    uint16_t narrow __attribute__((vector_size(BT_VECTOR_BYTES / 2)));
    memcpy(&narrow, from, sizeof narrow);
    return __builtin_convertvector(narrow, bt_vector32);
#endif
}

/* Lane i holds from[places[i] % BT_LANES]. */
BT_INLINE bt_vector32 bt_lanes_pick(const uint32_t *from, bt_vector32 places) {
#if defined(BT_FOR_AVX512)
    return (bt_vector32)_mm512_permutexvar_epi32((__m512i)places, (__m512i)bt_vector_load(from));
#elif defined(BT_FOR_AVX2)
    return (bt_vector32)_mm256_permutevar8x32_epi32((__m256i)bt_vector_load(from), (__m256i)places);
#else
    places %= BT_LANES;
    return (bt_vector32){from[places[0]], from[places[1]], from[places[2]], from[places[3]]};
#endif
}

#ifdef BT_FOR_AVX2
/* AVX2 has no compress, so it permutes. Entry `mask` holds the numbers of the mask's set bits, four
 * bits each, lowest first: bit i, if set, goes after as many others as are set below it. */
#define BT_SLOT(m, i) (((m) >> (i)&1U) * (i) << 4 * __builtin_popcount((m) & ((1U << (i)) - 1)))
#define BT_ORDER(m)                                                                                \
    (BT_SLOT(m, 1) | BT_SLOT(m, 2) | BT_SLOT(m, 3) | BT_SLOT(m, 4) | BT_SLOT(m, 5) |               \
     BT_SLOT(m, 6) | BT_SLOT(m, 7))
#define BT_ORDER4(m) BT_ORDER(m), BT_ORDER((m) + 1), BT_ORDER((m) + 2), BT_ORDER((m) + 3)
#define BT_ORDER16(m) BT_ORDER4(m), BT_ORDER4((m) + 4), BT_ORDER4((m) + 8), BT_ORDER4((m) + 12)
#define BT_ORDER64(m)                                                                              \
    BT_ORDER16(m), BT_ORDER16((m) + 16), BT_ORDER16((m) + 32), BT_ORDER16((m) + 48)
static const uint32_t bt_compress_orders[256] = {BT_ORDER64(0U), BT_ORDER64(64U), BT_ORDER64(128U),
                                                 BT_ORDER64(192U)};
#endif

/* Stores the lanes whose bit is set in `mask`, in order. It may write all BT_LANES places. */
BT_INLINE void bt_lanes_compress(uint32_t *to, bt_vector32 lanes, unsigned mask) {
#if defined(BT_FOR_AVX512)
    /* In a register first: compressing straight to memory is very slow on some AMD processors. */
    bt_vector_store(to, (bt_vector32)_mm512_maskz_compress_epi32((uint16_t)mask, (__m512i)lanes));
#elif defined(BT_FOR_AVX2)
    const bt_vector32 order =
        bt_lanes_splat(bt_compress_orders[mask]) >> (bt_vector32){0, 4, 8, 12, 16, 20, 24, 28};
    bt_vector_store(to, (bt_vector32)_mm256_permutevar8x32_epi32((__m256i)lanes, (__m256i)order));
#else
    for (unsigned lane = 0; lane < BT_LANES; lane++) {
        *to = lanes[lane];
        to += mask >> lane & 1U;
    }
#endif
}

/* Stores the lanes of `values` where `keep` is not 0, as bt_lanes_compress does, and counts them.
 */
BT_INLINE unsigned bt_lanes_keep(uint32_t *to, bt_vector32 values, bt_vector32 keep) {
#if defined(BT_FOR_AVX512) || defined(BT_FOR_AVX2)
    const unsigned mask = bt_lanes_nonzero(keep);
    bt_lanes_compress(to, values, mask);
    return (unsigned)__builtin_popcount(mask);
#else
    unsigned kept = 0;
    for (unsigned lane = 0; lane < BT_LANES; lane++) {
        to[kept] = values[lane];
        kept += keep[lane] != 0;
    }
    return kept;
#endif
}

#endif
