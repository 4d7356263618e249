/* One kernel source, compiled for each instruction set.
 *
 * The build compiles each file named *_isa.c three times, with BT_FOR_PORTABLE, BT_FOR_AVX2 or
 * BT_FOR_AVX512 defined. Its entry point takes the set's name as a suffix:
 *
 *     typedef uint64_t bt_tally_function(const row *rows);     in the header
 *     BT_ISA_DECLARE(bt_tally_function, bt_tally);
 *
 *     uint64_t BT_ISA_NAME(bt_tally)(const row *rows) {...}    in tally_isa.c
 *
 *     bt_tally_function *tally = BT_ISA_SELECT(bt_isa_available(search->isa), bt_tally);
 *
 * AVX2 comes with BMI1, BMI2 and POPCNT; AVX-512 means F, BW, DQ and VL as well. */
#ifndef BACKTRACK_SUPPORT_ISA_H
#define BACKTRACK_SUPPORT_ISA_H

#include "backtrack/base.h"

#if defined(BT_FOR_AVX512)
#define BT_ISA_NAME(name) name##_avx512
#elif defined(BT_FOR_AVX2)
#define BT_ISA_NAME(name) name##_avx2
#else
#define BT_ISA_NAME(name) name##_portable
#endif

#define BT_ISA_DECLARE(type, name) extern type name##_portable, name##_avx2, name##_avx512

#ifdef __x86_64__
#define BT_ISA_SELECT(isa, name)                                                                   \
    ((isa) == BT_ISA_AVX512 ? name##_avx512 : (isa) == BT_ISA_AVX2 ? name##_avx2 : name##_portable)
#else
#define BT_ISA_SELECT(isa, name) ((void)(isa), name##_portable)
#endif

#endif
