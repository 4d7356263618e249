/* For solvers that search in several phases, all under the caller's one set of limits.
 *
 * Such a solver zeroes its bt_result once, and passes it to each phase in turn. A phase adds to the
 * nodes and prunes there, which is what the node limit is held against, and replaces the rest. */
#ifndef BACKTRACK_SEARCH_PHASE_H
#define BACKTRACK_SEARCH_PHASE_H

#include "backtrack/search.h"
#include "support/error.h"

/* A search with the threads and limits of `whole`, but no output, observer, shard or checkpoint. */
bt_search bt_phase(const bt_search *whole, bt_goal goal);

/* As bt_run, for one phase. */
bt_status bt_run_phase(const bt_problem *problem, const void *input, const bt_search *search,
                       bt_result *result);

/* Runs preparation, such as building a table, as a phase: `task` polls bt_continue and may call
 * bt_fail, as a kernel does. Its work is whole only if the status is BT_COMPLETE. */
bt_status bt_run_task(void (*task)(void *context, bt_worker *worker), void *context,
                      const bt_search *whole, bt_result *result);

/* Fails without searching: `return BT_REFUSE(result, "size %u is too large", size);` */
#define BT_REFUSE(result, ...)                                                                     \
    (bt_error_format(&(result)->error, __VA_ARGS__), (result)->status = BT_FAILED)

#endif
