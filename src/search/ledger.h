/* The books of a search: which search it is, what has been found, and what is left to do.
 *
 * They always balance: the findings cover at least everything outside the pieces, and the count
 * covers nothing inside them. So a ledger, written out as text, is a checkpoint. The format is
 * specified in docs/checkpoints.md. */
#ifndef BACKTRACK_SEARCH_LEDGER_H
#define BACKTRACK_SEARCH_LEDGER_H

#include "search/piece.h"
#include "search/podium.h"

typedef struct bt_ledger {
    uint64_t fingerprint;
    bt_goal goal;
    unsigned shard, shards;
    uint64_t partition; /* a hash of how the tree was dealt into shards */
    unsigned tree_version;

    bt_count count;
    bt_podium podium;
    bt_pieces pieces;
} bt_ledger;

void bt_ledger_write(const bt_ledger *ledger, bt_buffer *text);

/* Whether the text begins as a checkpoint of some version does. */
bool bt_ledger_recognise(bt_bytes text);

/* Fills `ledger`, which the caller frees even on failure. */
bool bt_ledger_read(bt_bytes text, bt_ledger *ledger, bt_error *error);

void bt_ledger_free(bt_ledger *ledger);

#endif
