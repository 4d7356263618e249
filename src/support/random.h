/* Seeded pseudo-random numbers (SplitMix64): the same sequence on every machine. */
#ifndef BACKTRACK_SUPPORT_RANDOM_H
#define BACKTRACK_SUPPORT_RANDOM_H

#include "support/integer.h"

/* Scrambles a word, so that it also serves as a hash. */
static inline uint64_t bt_mix(uint64_t word) {
    word = (word ^ (word >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ (word >> 27)) * UINT64_C(0x94d049bb133111eb);
    return word ^ (word >> 31);
}

/* The next 64 bits. Any number is a good seed. */
static inline uint64_t bt_random(uint64_t *seed) {
    *seed += UINT64_C(0x9e3779b97f4a7c15);
    return bt_mix(*seed);
}

/* From 0 to `bound` - 1. */
static inline uint64_t bt_random_below(uint64_t *seed, uint64_t bound) {
    return (uint64_t)(((bt_uint128)bt_random(seed) * bound) >> 64);
}

/* From `low` to `high`, both included. */
static inline int64_t bt_random_between(uint64_t *seed, int64_t low, int64_t high) {
    return (int64_t)((uint64_t)low + bt_random_below(seed, (uint64_t)high - (uint64_t)low + 1));
}

#endif
