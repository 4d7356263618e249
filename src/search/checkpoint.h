/* Ledgers on disk. Every error names the file. */
#ifndef BACKTRACK_SEARCH_CHECKPOINT_H
#define BACKTRACK_SEARCH_CHECKPOINT_H

#include "search/ledger.h"

#include <limits.h>

/* Beside FILE, a run keeps FILE.lock while it lasts, and FILE.new while it saves. */
#define BT_LOCK_SUFFIX ".lock"
#define BT_DRAFT_SUFFIX ".new"

typedef struct bt_checkpoint {
    const char *name; /* NULL until the lock is held */
    int lock;
    char lock_name[PATH_MAX], draft_name[PATH_MAX];
} bt_checkpoint;

/* Claims the file for this run, until bt_checkpoint_release. */
bool bt_checkpoint_claim(bt_checkpoint *checkpoint, const char *name, bt_error *error);
void bt_checkpoint_release(bt_checkpoint *checkpoint);

/* Replaces the file by `text` in one step: a crash or a full disk leaves the old one whole. */
bool bt_checkpoint_save(const bt_checkpoint *checkpoint, const bt_buffer *text, bt_error *error);

typedef enum bt_load { BT_LOADED, BT_ABSENT, BT_NO_CHECKPOINT, BT_UNREADABLE } bt_load;

/* Fills `ledger`, which the caller frees in any case. Unless it is BT_LOADED, sets `error`. */
bt_load bt_checkpoint_load(const char *name, bt_ledger *ledger, bt_error *error);

/* Adds the findings of all the shards in `directory` to `whole`, which says what problem they must
 * be for. Fails, naming each one, if any is missing, unfinished, doubled or foreign. */
bool bt_checkpoint_merge(const char *directory, bt_ledger *whole, bt_error *error);

#endif
