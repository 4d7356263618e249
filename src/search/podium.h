/* The best solutions so far. Of two with one value, the earlier in search order ranks higher, so
 * the winners do not depend on which thread got there first. */
#ifndef BACKTRACK_SEARCH_PODIUM_H
#define BACKTRACK_SEARCH_PODIUM_H

#include "search/path.h"

typedef struct bt_entry {
    int64_t value;
    bt_path path;
    uint64_t arrival; /* orders the solutions of one kernel call, which share a path */
    bt_bytes solution;
} bt_entry;

/* The arrival of an entry from a checkpoint. A kernel that starts again may displace it with an
 * equal, and so ends on the same solution as if it had never stopped. */
#define BT_ARRIVAL_RESUMED UINT64_MAX

typedef struct bt_podium {
    uint64_t places;
    bt_entry *entries; /* a heap, with the lowest-ranked first */
    size_t count, capacity;
} bt_podium;

/* Keeps a copy of `entry` if it ranks high enough. False if memory ran out. */
bool bt_podium_offer(bt_podium *podium, const bt_entry *entry);

/* The value that a new solution at or after `path` must exceed to be kept. */
int64_t bt_podium_bar(const bt_podium *podium, bt_path path);

/* The greatest value there, or INT64_MIN. */
int64_t bt_podium_top_value(const bt_podium *podium);

/* Puts the entries in order, best first. The podium takes no offers after that. */
void bt_podium_sort(bt_podium *podium);

void bt_podium_free(bt_podium *podium);

#endif
