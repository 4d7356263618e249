/* Vectors of the widest size that the instruction set being compiled has (see isa.h).
 *
 * These are GNU vector types, so &, |, +, shifts and comparisons work on them as on numbers, on any
 * CPU. Only what the language cannot say is defined for each set, in the vector_*.h headers. */
#ifndef BACKTRACK_SUPPORT_VECTOR_H
#define BACKTRACK_SUPPORT_VECTOR_H

#include "support/isa.h"

#include <string.h>

#if defined(BT_FOR_AVX512) && defined(BT_EMULATE_AVX512)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#elif defined(BT_FOR_AVX512) || defined(BT_FOR_AVX2)
#include <immintrin.h>
#endif

#if defined(BT_FOR_AVX512)
#define BT_VECTOR_BYTES 64
#elif defined(BT_FOR_AVX2)
#define BT_VECTOR_BYTES 32
#else
#define BT_VECTOR_BYTES 16
#endif

typedef uint8_t bt_vector8 __attribute__((vector_size(BT_VECTOR_BYTES)));
typedef uint32_t bt_vector32 __attribute__((vector_size(BT_VECTOR_BYTES)));
typedef uint64_t bt_vector64 __attribute__((vector_size(BT_VECTOR_BYTES)));

/* From any address. Cast the result for lanes of another width. */
BT_INLINE bt_vector32 bt_vector_load(const void *from) {
    bt_vector32 vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

/* To any address. */
BT_INLINE void bt_vector_store(void *to, bt_vector32 vector) {
    memcpy(to, &vector, sizeof vector);
}

#endif
