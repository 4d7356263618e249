/* Asks the CPU what it runs. The builtins also check that the system saves the wide registers. */
#include "support/isa.h"

static bt_isa widest_supported(void) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return BT_ISA_PORTABLE;
#ifndef BT_EMULATE_AVX512
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl"))
        return BT_ISA_AVX2;
#endif
    return BT_ISA_AVX512;
#else
    return BT_ISA_PORTABLE;
#endif
}

bt_isa bt_isa_available(bt_isa cap) {
    const bt_isa widest = widest_supported();
    return cap != BT_ISA_WIDEST && cap < widest ? cap : widest;
}
