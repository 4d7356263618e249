/* Counting bits a vector at a time: adders, sums of bytes, and the transposes between them. */
#ifndef BACKTRACK_SUPPORT_VECTOR_BYTES_H
#define BACKTRACK_SUPPORT_VECTOR_BYTES_H

#include "support/vector_lanes.h"

#if defined(BT_FOR_AVX512) && defined(BT_EMULATE_AVX512)
/* SIMDe 0.7.4 gives this alias the wrong parameters. */
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#endif

/* A full adder at every bit: adds `a` and `b` to `sum`, and returns the carries. */
BT_INLINE bt_vector32 bt_bits_add(bt_vector32 *sum, bt_vector32 a, bt_vector32 b) {
#if defined(BT_FOR_AVX512)
    enum { PARITY = 0x96, CARRY_GIVEN_PARITY = 0xd4 }; /* truth tables */
    *sum = (bt_vector32)_mm512_ternarylogic_epi32((__m512i)*sum, (__m512i)a, (__m512i)b, PARITY);
    return (bt_vector32)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)*sum,
                                                  CARRY_GIVEN_PARITY);
#else
    const bt_vector32 differ = a ^ b;
    const bt_vector32 carries = (a & b) | (differ & *sum);
    *sum ^= differ;
    return carries;
#endif
}

/* The number of bits that are set in each byte. */
BT_INLINE bt_vector8 bt_bytes_popcount(bt_vector32 bits) {
#if defined(BT_FOR_AVX512) || defined(BT_FOR_AVX2)
    const __m128i in_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const bt_vector32 low = bits & 0x0f0f0f0f;
    const bt_vector32 high = bits >> 4 & 0x0f0f0f0f;
#endif
#if defined(BT_FOR_AVX512)
    const __m512i table = _mm512_broadcast_i32x4(in_nibble);
    return (bt_vector8)_mm512_shuffle_epi8(table, (__m512i)low) +
           (bt_vector8)_mm512_shuffle_epi8(table, (__m512i)high);
#elif defined(BT_FOR_AVX2)
    const __m256i table = _mm256_broadcastsi128_si256(in_nibble);
    return (bt_vector8)_mm256_shuffle_epi8(table, (__m256i)low) +
           (bt_vector8)_mm256_shuffle_epi8(table, (__m256i)high);
#else
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (bt_vector8)((bits + (bits >> 4)) & 0x0f0f0f0f);
#endif
}

/* In each 32-bit lane, the sum of the bytes for which `chosen` holds 1 rather than 0. */
BT_INLINE bt_vector32 bt_bytes_sum(bt_vector32 bytes, bt_vector32 chosen) {
#if defined(BT_FOR_AVX512)
    return (bt_vector32)_mm512_madd_epi16(_mm512_maddubs_epi16((__m512i)bytes, (__m512i)chosen),
                                          _mm512_set1_epi16(1));
#elif defined(BT_FOR_AVX2)
    return (bt_vector32)_mm256_madd_epi16(_mm256_maddubs_epi16((__m256i)bytes, (__m256i)chosen),
                                          _mm256_set1_epi16(1));
#else
    bytes &= (chosen << 8) - chosen;
    const bt_vector32 halves = (bytes & 0x00ff00ff) + (bytes >> 8 & 0x00ff00ff);
    return (halves & 0xffff) + (halves >> 16);
#endif
}

/* The products of the low halves of 64-bit lanes. */
BT_INLINE bt_vector64 bt_halves_multiply(bt_vector64 a, bt_vector64 b) {
#if defined(BT_FOR_AVX512)
    return (bt_vector64)_mm512_mul_epu32((__m512i)a, (__m512i)b);
#elif defined(BT_FOR_AVX2)
    return (bt_vector64)_mm256_mul_epu32((__m256i)a, (__m256i)b);
#else
    return (a & UINT32_MAX) * (b & UINT32_MAX);
#endif
}

/* Interleaves the 32-bit lanes of two vectors: a0 b0 a1 b1 ... */
BT_INLINE void bt_lanes_zip(bt_vector32 a, bt_vector32 b, bt_vector32 zipped[2]) {
#if defined(BT_FOR_AVX512)
    const bt_vector32 order = {0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
    zipped[0] = (bt_vector32)_mm512_permutex2var_epi32((__m512i)a, (__m512i)order, (__m512i)b);
    zipped[1] =
        (bt_vector32)_mm512_permutex2var_epi32((__m512i)a, (__m512i)(order + 8), (__m512i)b);
#elif defined(BT_FOR_AVX2)
    const __m256i low = _mm256_unpacklo_epi32((__m256i)a, (__m256i)b);
    const __m256i high = _mm256_unpackhi_epi32((__m256i)a, (__m256i)b);
    zipped[0] = (bt_vector32)_mm256_permute2x128_si256(low, high, 0x20);
    zipped[1] = (bt_vector32)_mm256_permute2x128_si256(low, high, 0x31);
#else
    zipped[0] = (bt_vector32){a[0], b[0], a[1], b[1]};
    zipped[1] = (bt_vector32){a[2], b[2], a[3], b[3]};
#endif
}

/* Transposes a square of 32-bit lanes in place, by perfect shuffles. */
BT_INLINE void bt_lanes_transpose(bt_vector32 square[BT_LANES]) {
    bt_vector32 rounds[2][BT_LANES];
    const bt_vector32 *from = square;
#pragma GCC unroll 4
    for (unsigned round = 0; 1U << round < BT_LANES; round++) {
        bt_vector32 *to = 2U << round == BT_LANES ? square : rounds[round % 2];
#pragma GCC unroll 8
        for (size_t i = 0; i < BT_LANES / 2; i++)
            bt_lanes_zip(from[i], from[i + BT_LANES / 2], &to[2 * i]);
        from = to;
    }
}

/* Transposes squares of 64 by 64 bits in place, one in each 64-bit lane. */
static inline void bt_bits_transpose(bt_vector64 rows[64]) {
    uint64_t low_bits = UINT32_MAX;
    for (unsigned half = 32; half > 0; half /= 2, low_bits ^= low_bits << half) {
        for (unsigned row = 0; row < 64; row = (row + half + 1) & ~half) {
            const bt_vector64 change = (rows[row] >> half ^ rows[row + half]) & low_bits;
            rows[row] ^= change << half;
            rows[row + half] ^= change;
        }
    }
}

#endif
