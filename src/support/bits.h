/* Bits of a word, and sets of numbers as arrays of words: n is bit n % 64 of word n / 64. */
#ifndef BACKTRACK_SUPPORT_BITS_H
#define BACKTRACK_SUPPORT_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The number of the highest bit that is set. `word` is not 0. */
static inline int bt_top_bit(uint64_t word) {
    return 63 - __builtin_clzll(word);
}

/* How many binary digits the number has: none for 0. */
static inline size_t bt_bit_length(uint64_t word) {
    return word ? (size_t)bt_top_bit(word) + 1 : 0;
}

/* The greatest power of two that is at most the number, or 1 for 0. */
static inline uint64_t bt_power_of_two_within(uint64_t number) {
    return UINT64_C(1) << bt_top_bit(number | 1);
}

static inline bool bt_set_has(const uint64_t *set, size_t member) {
    return set[member / 64] >> member % 64 & 1;
}

static inline void bt_set_add(uint64_t *set, size_t member) {
    set[member / 64] |= UINT64_C(1) << member % 64;
}

static inline void bt_set_remove(uint64_t *set, size_t member) {
    set[member / 64] &= ~(UINT64_C(1) << member % 64);
}

/* Adds a member, and says whether it is new. */
static inline bool bt_set_claim(uint64_t *set, size_t member) {
    const bool is_new = !bt_set_has(set, member);
    bt_set_add(set, member);
    return is_new;
}

#endif
