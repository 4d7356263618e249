/* A direct-mapped table that doubles for as long as it is of use. While it is not, it deals with
 * only a sample of the keys: that costs little, and shows when a larger table would have hits. */
#include "knapsack/near/memo.h"

#include "support/memory.h"
#include "support/random.h"

#include <string.h>

enum {
    FIRST_SLOTS = 64,
    ON_TRUST = 1 << 14,    /* up to this many slots, it grows whether or not it has hits */
    STORES_PER_HIT = 64,   /* and after that, only with no more than this */
    SAMPLE_BITS = 5,       /* a sampled key's hash starts with this many zeros */
    MOST_TO_MOVE = 1 << 19 /* moving more entries would hold up a stop, so it starts empty */
};

static size_t slot_size(const bt_memo *memo) {
    const size_t size = offsetof(bt_memo_entry, key) + memo->key_words * sizeof(int64_t);
    return bt_round_up(size, _Alignof(bt_memo_entry));
}

static bt_memo_entry *slot_at(const bt_memo *memo, size_t index) {
    return (bt_memo_entry *)(memo->slots + index * slot_size(memo));
}

/* NULL if the key has none. */
static bt_memo_entry *slot_for(const bt_memo *memo, const int64_t *key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < memo->key_words; i++)
        hash = bt_mix(hash + (uint64_t)key[i]);
    if (!memo->slots || (memo->sampling && hash >> (64 - SAMPLE_BITS) != 0))
        return NULL;
    return slot_at(memo, hash & (memo->slot_count - 1));
}

/* Without the memory, it stays as it is. */
static void grow(bt_memo *memo) {
    bt_memo larger = {.key_words = memo->key_words,
                      .most_bytes = memo->most_bytes,
                      .slot_count = BT_MAX(2 * memo->slot_count, FIRST_SLOTS)};
    if ((memo->slot_count + larger.slot_count) * slot_size(memo) > memo->most_bytes)
        return;
    larger.slots = bt_allocate(larger.slot_count, slot_size(memo));
    if (!larger.slots)
        return;
    for (size_t i = 0; memo->slot_count <= MOST_TO_MOVE && i < memo->slot_count; i++)
        if (slot_at(memo, i)->key[0] != 0)
            memcpy(slot_for(&larger, slot_at(memo, i)->key), slot_at(memo, i), slot_size(memo));
    free(memo->slots);
    memo->slots = larger.slots;
    memo->slot_count = larger.slot_count;
}

static void review(bt_memo *memo) {
    memo->sampling = memo->slot_count >= ON_TRUST && memo->hits * STORES_PER_HIT < memo->stores;
    memo->stores = memo->hits = 0;
    if (!memo->sampling)
        grow(memo);
}

const bt_memo_entry *bt_memo_find(bt_memo *memo, const int64_t *key) {
    const bt_memo_entry *entry = slot_for(memo, key);
    for (size_t i = 0; entry && i < memo->key_words; i++)
        if (entry->key[i] != key[i])
            return NULL;
    memo->hits += entry != NULL;
    return entry;
}

void bt_memo_store(bt_memo *memo, const int64_t *key, int64_t lacking, bt_count count) {
    if (memo->stores >= memo->slot_count / 2)
        review(memo);
    bt_memo_entry *entry = slot_for(memo, key);
    if (!entry)
        return;
    memo->stores++;
    entry->count = count;
    entry->lacking = lacking;
    memcpy(entry->key, key, memo->key_words * sizeof *key);
}
