/* Combines the checkpoints of a search's shards. Files that are no checkpoints, such as a
 * scheduler's logs, are passed over. */
#include "search/engine.h"

#include "support/error.h"
#include "support/memory.h"
#include "support/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>

typedef enum standing { MISSING, FINISHED, UNFINISHED, DOUBLED } standing;

typedef struct merger {
    bt_ledger *whole;
    standing *shards; /* by number; the first shard read says how many there are */
    bt_buffer faults;
} merger;

static void begin_fault(merger *merge) {
    if (merge->faults.size > 0)
        bt_put(&merge->faults, "; ");
}

static void add_fault(merger *merge, const char *name, const char *fault) {
    begin_fault(merge);
    bt_buffer_printf(&merge->faults, "%s%s", name, fault);
}

static void add_shard(merger *merge, const char *name, const bt_ledger *part) {
    bt_ledger *whole = merge->whole;
    if (part->fingerprint != whole->fingerprint || part->goal != whole->goal) {
        add_fault(merge, name, " is foreign: it is for another problem");
        return;
    }
    if (!merge->shards) {
        whole->shards = part->shards;
        whole->partition = part->partition;
        merge->shards = bt_allocate(part->shards + 1, sizeof *merge->shards);
        merge->faults.failed |= !merge->shards;
        if (!merge->shards)
            return;
    }
    if (part->shards != whole->shards || part->partition != whole->partition) {
        add_fault(merge, name, " is foreign: it is from another division into shards");
        return;
    }
    standing *shard = &merge->shards[part->shard];
    *shard = *shard != MISSING ? DOUBLED : part->pieces.first ? UNFINISHED : FINISHED;
    if (__builtin_add_overflow(whole->count, part->count, &whole->count))
        add_fault(merge, "", BT_COUNT_OVERFLOW);
    if (part->podium.count > 0 && !bt_podium_offer(&whole->podium, &part->podium.entries[0]))
        merge->faults.failed = true;
}

static void add_file(merger *merge, const char *directory, const char *name) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", directory, name) >= PATH_MAX) {
        add_fault(merge, name, ": the name is too long");
        return;
    }
    bt_ledger part;
    bt_error error;
    const bt_load outcome = bt_checkpoint_load(path, &part, &error);
    if (outcome == BT_LOADED)
        add_shard(merge, name, &part);
    else if (outcome == BT_UNREADABLE)
        add_fault(merge, "", error.message);
    bt_ledger_free(&part);
}

/* Such as "missing: shard 2, 5-9 of 12". */
static void list_shards(merger *merge, standing wanted, const char *label) {
    const unsigned count = merge->whole->shards;
    bool listed = false;
    for (unsigned first = 1; first <= count; first++) {
        if (merge->shards[first] != wanted)
            continue;
        if (!listed)
            add_fault(merge, label, ": shard ");
        bt_buffer_printf(&merge->faults, "%s%u", listed ? ", " : "", first);
        listed = true;
        unsigned last = first;
        while (last < count && merge->shards[last + 1] == wanted)
            last++;
        if (last > first)
            bt_buffer_printf(&merge->faults, "-%u", last);
        first = last;
    }
    if (listed)
        bt_buffer_printf(&merge->faults, " of %u", count);
}

/* A save that was cut short leaves a draft, which the shard's next run replaces. */
static int is_not_draft(const struct dirent *entry) {
    const char *suffix = strrchr(entry->d_name, '.');
    return !suffix || strcmp(suffix, BT_DRAFT_SUFFIX) != 0;
}

bool bt_checkpoint_merge(const char *directory, bt_ledger *whole, bt_error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(directory, &entries, is_not_draft, versionsort);
    if (count < 0)
        return BT_ERROR(error, "%s: %s", directory, strerror(errno));
    merger merge = {.whole = whole};
    for (int i = 0; i < count; i++) {
        add_file(&merge, directory, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);

    if (merge.shards) {
        list_shards(&merge, MISSING, "missing");
        list_shards(&merge, UNFINISHED, "unfinished");
        list_shards(&merge, DOUBLED, "doubled");
    } else {
        add_fault(&merge, "", "no shard of this problem is there");
    }
    const bool merged = !merge.faults.failed && merge.faults.size == 0;
    if (!merged)
        bt_error_format(error, "%s: cannot merge: %s", directory,
                        merge.faults.failed ? BT_NO_MEMORY : merge.faults.data);
    free(merge.shards);
    bt_buffer_free(&merge.faults);
    return merged;
}
