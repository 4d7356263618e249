/* Goes from the last word down, so that each is read before it changes. */
#include "knapsack/match/shift.h"

#include "support/vector.h"

enum { LANES = BT_VECTOR_BYTES / 8 };

void BT_ISA_NAME(bt_shift_in)(uint64_t *words, int64_t count, int64_t step) {
    const uint64_t *from = words - step / 64;
    const int bits = (int)(step % 64);
    for (; count >= LANES; count -= LANES) {
        const int64_t i = count - LANES;
        const bt_vector64 high = (bt_vector64)bt_vector_load(from + i);
        const bt_vector64 low = (bt_vector64)bt_vector_load(from + i - 1);
        const bt_vector64 moved = high << bits | low >> 1 >> (63 - bits);
        bt_vector_store(words + i, bt_vector_load(words + i) | (bt_vector32)moved);
    }
    for (int64_t i = count - 1; i >= 0; i--)
        words[i] |= from[i] << bits | from[i - 1] >> 1 >> (63 - bits);
}
