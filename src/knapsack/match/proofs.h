/* Proofs that no selection, of any size, comes near the target. */
#ifndef BACKTRACK_KNAPSACK_MATCH_PROOFS_H
#define BACKTRACK_KNAPSACK_MATCH_PROOFS_H

#include "knapsack/match/remainders.h"
#include "knapsack/savings.h"

typedef struct bt_proofs {
    const bt_amounts *amounts;
    _Atomic int64_t nearest; /* no sum is closer to the target */
    bt_savings savings;
    atomic_bool tried_remainders; /* once it is set, `rounding` may be read */
    bt_rounding rounding;
    size_t most_bytes; /* for one table */
    bt_isa isa;
} bt_proofs;

/* Starts with what the common factor and the greatest sum prove. It allocates nothing. */
void bt_proofs_start(bt_proofs *proofs, const bt_amounts *amounts, const bt_search *search);

/* Tries the proofs that so much more wasted `work`, in look-ups, pays for. */
void bt_proofs_advance(bt_proofs *proofs, int64_t work, bt_worker *worker);

#endif
