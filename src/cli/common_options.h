/* The options that every subcommand takes. */
#ifndef BACKTRACK_CLI_COMMON_OPTIONS_H
#define BACKTRACK_CLI_COMMON_OPTIONS_H

#include "cli/options.h"

/* In the order of their options' words. */
typedef enum output_format {
    FORMAT_PRETTY = 1,
    FORMAT_PLAIN,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_SVG
} output_format;
enum { WHEN_AUTO = 1, WHEN_ALWAYS, WHEN_NEVER };
enum { TRACE_TEXT = 1, TRACE_DOT };

typedef struct common_settings {
    bool all, count, quiet, stats, animate, help;
    uint64_t limit, threads, node_limit, memory_limit;
    double time_limit;
    unsigned format, progress, color, trace;
    const char *encoding, *checkpoint, *merge;
    shard_choice shard;
} common_settings;

extern const option_table common_options;

#endif
