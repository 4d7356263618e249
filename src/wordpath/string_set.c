/* A slot holds the high half of its string's hash above the string's number plus one, so that
 * neither a probe nor a move to a larger table has to look at other strings. */
#include "wordpath/string_set.h"

#include "support/memory.h"
#include "support/random.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 64 };

static uint32_t hash_of(bt_bytes string) {
    const unsigned char *bytes = string.data;
    uint64_t hash = string.size;
    size_t done = 0;
    for (uint64_t block = 0; string.size - done >= sizeof block; done += sizeof block) {
        memcpy(&block, bytes + done, sizeof block);
        hash = bt_mix(hash ^ block);
    }
    for (; done < string.size; done++)
        hash = hash * 257 + bytes[done];
    return (uint32_t)(bt_mix(hash) >> 32);
}

static void place(uint64_t *slots, size_t slot_count, uint64_t slot) {
    size_t at = slot >> 32;
    while (slots[at & (slot_count - 1)])
        at++;
    slots[at & (slot_count - 1)] = slot;
}

/* Keeps the table at most half full, and brings it up to date. */
static bool prepare_table(bt_strings *set) {
    if (2 * set->count >= set->slot_count) {
        size_t slot_count = FIRST_SLOT_COUNT;
        while (2 * set->count >= slot_count)
            slot_count *= 2;
        uint64_t *slots = bt_allocate(slot_count, sizeof *slots);
        if (!slots)
            return false;
        for (size_t i = 0; i < set->slot_count; i++)
            if (set->slots[i])
                place(slots, slot_count, set->slots[i]);
        free(set->slots);
        set->slots = slots;
        set->slot_count = slot_count;
    }
    for (; set->hashed < set->count; set->hashed++)
        place(set->slots, set->slot_count,
              (uint64_t)hash_of(bt_string(set, set->hashed)) << 32 | (set->hashed + 1));
    return true;
}

void bt_strings_reserve(bt_strings *set, size_t count, size_t size) {
    set->bytes.data = bt_allocate_table(size, 1);
    set->bytes.capacity = set->bytes.data ? size : 0;
    set->ends = bt_allocate_table(count, sizeof *set->ends);
    set->capacity = set->ends ? count : 0;
}

uint32_t bt_strings_append(bt_strings *set, const void *data, size_t size) {
    bt_buffer_append(&set->bytes, data, size);
    if (set->bytes.failed || !BT_RESERVE(set->ends, set->capacity, set->count + 1))
        return BT_NO_STRING;
    set->ends[set->count] = set->bytes.size;
    return (uint32_t)set->count++;
}

uint32_t bt_strings_add(bt_strings *set, const void *data, size_t size) {
    if (!prepare_table(set))
        return BT_NO_STRING;
    const uint32_t hash = hash_of((bt_bytes){.data = data, .size = size});
    for (size_t at = hash;; at++) {
        const uint64_t slot = set->slots[at & (set->slot_count - 1)];
        if (!slot)
            return bt_strings_append(set, data, size);
        if (slot >> 32 != hash)
            continue;
        const bt_bytes other = bt_string(set, (uint32_t)slot - 1);
        if (other.size == size && memcmp(other.data, data, size) == 0)
            return (uint32_t)slot - 1;
    }
}

void bt_strings_free(bt_strings *set) {
    bt_buffer_free(&set->bytes);
    free(set->ends);
    free(set->slots);
    *set = (bt_strings){0};
}
