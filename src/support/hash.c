/* The hash behind fingerprints and checksums. */
#include "backtrack/base.h"

uint64_t bt_hash(uint64_t hash, const void *data, size_t size) {
    const uint64_t fnv_prime = UINT64_C(0x100000001b3);
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * fnv_prime;
    return hash;
}
