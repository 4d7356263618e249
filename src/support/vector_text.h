/* Byte lanes: the primitives of a scan over text. */
#ifndef BACKTRACK_SUPPORT_VECTOR_TEXT_H
#define BACKTRACK_SUPPORT_VECTOR_TEXT_H

#include "support/vector.h"

/* Bit i is the top bit of byte i. */
BT_INLINE uint64_t bt_text_mask(bt_vector8 bytes) {
#if defined(BT_FOR_AVX512)
    return _mm512_movepi8_mask((__m512i)bytes);
#elif defined(BT_FOR_AVX2)
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
#else
    /* The product gathers a word's eight top bits in its highest byte. */
    const bt_vector64 tops = (bt_vector64)(bytes & 0x80);
    const uint64_t gather = UINT64_C(0x0002040810204081);
    return tops[0] * gather >> 56 | tops[1] * gather >> 56 << 8;
#endif
}

#if defined(BT_FOR_AVX2) || defined(BT_FOR_AVX512)
/* table[index] for each byte, which is below 16. */
BT_INLINE bt_vector8 bt_text_look_up(const uint8_t table[16], bt_vector8 indices) {
    const __m128i entries = _mm_loadu_si128((const __m128i *)table);
#ifdef BT_FOR_AVX512
    return (bt_vector8)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(entries), (__m512i)indices);
#else
    return (bt_vector8)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), (__m256i)indices);
#endif
}
#endif

#endif
