/* A slot holds its string's hash above the string's number plus one, so that a probe seldom has to
 * look at another string. */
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

static bool goes_on(const bt_strings *set, size_t work) {
    return !set->worker || bt_continue(set->worker, work);
}

static bool is_crowded(size_t slot_count, size_t count) {
    return count >= slot_count / 4 * 3;
}

/* An empty table, for as many strings as there is room for. */
static bool renew_table(bt_strings *set) {
    size_t slot_count = FIRST_SLOT_COUNT;
    while (is_crowded(slot_count, set->count) || slot_count < set->capacity)
        slot_count *= 2;
    free(set->slots);
    set->slots = bt_allocate_table(slot_count, sizeof *set->slots);
    set->slot_count = set->hashed = 0;
    for (size_t done = 0; done < slot_count; done += FIRST_SLOT_COUNT) {
        if (!set->slots || !goes_on(set, done > 0))
            return false;
        memset(set->slots + done, 0, FIRST_SLOT_COUNT * sizeof *set->slots);
    }
    set->slot_count = slot_count;
    return true;
}

/* Brings the table up to date, with room for one more. */
static bool prepare_table(bt_strings *set) {
    if (is_crowded(set->slot_count, set->count) && !renew_table(set))
        return false;
    for (; set->hashed < set->count; set->hashed++) {
        if (!goes_on(set, set->hashed % 64 == 63))
            return false;
        const uint64_t hash = hash_of(bt_strings_at(set, set->hashed));
        size_t at = hash;
        while (set->slots[at & (set->slot_count - 1)])
            at++;
        set->slots[at & (set->slot_count - 1)] = hash << 32 | (set->hashed + 1);
    }
    return true;
}

void bt_strings_reserve(bt_strings *set, size_t count, size_t size) {
    set->bytes.data = bt_allocate_table(size, 1);
    set->bytes.capacity = set->bytes.data ? size : 0;
    set->ends = bt_allocate_table(count, sizeof *set->ends);
    set->capacity = set->ends ? count : 0;
}

uint32_t bt_strings_append(bt_strings *set, const void *data, size_t size) {
    if (!BT_RESERVE(set->ends, set->capacity, set->count + 1))
        return BT_NO_STRING;
    bt_buffer_append(&set->bytes, data, size);
    if (set->bytes.failed)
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
        const bt_bytes other = bt_strings_at(set, (uint32_t)slot - 1);
        if (other.size == size && memcmp(other.data, data, size) == 0)
            return (uint32_t)slot - 1;
    }
}

char *bt_strings_release(bt_strings *set) {
    char *bytes = set->bytes.data;
    free(set->ends);
    free(set->slots);
    *set = (bt_strings){0};
    return bytes;
}

void bt_strings_free(bt_strings *set) {
    free(bt_strings_release(set));
}
