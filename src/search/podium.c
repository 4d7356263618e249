#include "search/podium.h"

#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

/* Negative if `left` ranks higher. */
static int compare_ranks(const void *left, const void *right) {
    const bt_entry *a = left;
    const bt_entry *b = right;
    if (a->value != b->value)
        return BT_COMPARE(b->value, a->value);
    const int order = bt_path_order(a->path, b->path);
    return order ? order : BT_COMPARE(a->arrival, b->arrival);
}

/* The path and the solution share one allocation, which `path.choices` owns. */
static bool copy_entry(const bt_entry *entry, bt_entry *copy) {
    const size_t path_size = entry->path.depth * sizeof(bt_choice);
    bt_choice *block = bt_allocate(path_size + entry->solution.size, 1);
    if (!block)
        return false;
    *copy = *entry;
    copy->path.choices = block;
    copy->solution.data = block + entry->path.depth;
    if (path_size > 0)
        memcpy(block, entry->path.choices, path_size);
    if (entry->solution.size > 0)
        memcpy(block + entry->path.depth, entry->solution.data, entry->solution.size);
    return true;
}

static void add_entry(bt_podium *podium, const bt_entry *entry) {
    bt_entry *heap = podium->entries;
    size_t hole = podium->count++;
    for (; hole > 0 && compare_ranks(&heap[(hole - 1) / 2], entry) < 0; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = *entry;
}

static void replace_lowest(bt_podium *podium, const bt_entry *entry) {
    bt_entry *heap = podium->entries;
    free(heap[0].path.choices);
    size_t hole = 0;
    for (size_t child = 1; child < podium->count; child = 2 * hole + 1) {
        child += child + 1 < podium->count && compare_ranks(&heap[child], &heap[child + 1]) < 0;
        if (compare_ranks(entry, &heap[child]) >= 0)
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = *entry;
}

bool bt_podium_offer(bt_podium *podium, const bt_entry *entry) {
    const bool full = podium->count == podium->places;
    if (full && compare_ranks(entry, &podium->entries[0]) >= 0)
        return true;
    bt_entry copy;
    if (!BT_RESERVE(podium->entries, podium->capacity, podium->count + 1) ||
        !copy_entry(entry, &copy))
        return false;
    if (full)
        replace_lowest(podium, &copy);
    else
        add_entry(podium, &copy);
    return true;
}

int64_t bt_podium_bar(const bt_podium *podium, bt_path path) {
    if (podium->count < podium->places)
        return INT64_MIN;
    const bt_entry *lowest = &podium->entries[0];
    const bt_entry tie = {.value = lowest->value, .path = path, .arrival = BT_ARRIVAL_RESUMED - 1};
    return compare_ranks(&tie, lowest) < 0 ? lowest->value - 1 : lowest->value;
}

int64_t bt_podium_top_value(const bt_podium *podium) {
    int64_t top = INT64_MIN;
    for (size_t i = 0; i < podium->count; i++)
        top = BT_MAX(top, podium->entries[i].value);
    return top;
}

void bt_podium_sort(bt_podium *podium) {
    if (podium->count > 1)
        qsort(podium->entries, podium->count, sizeof *podium->entries, compare_ranks);
}

void bt_podium_free(bt_podium *podium) {
    for (size_t i = 0; i < podium->count; i++)
        free(podium->entries[i].path.choices);
    free(podium->entries);
    *podium = (bt_podium){.places = podium->places};
}
