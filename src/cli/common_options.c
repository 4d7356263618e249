#include "cli/common_options.h"

#include "backtrack/search.h"
#include "support/integer.h"

#define FIELD(name) offsetof(common_settings, name)
#define NOT_WHILE_WATCHING "format quiet checkpoint shard merge"

enum { LEAST_MEMORY = 64 << 10 };

/* clang-format off */
static const option_spec options[] = {
    {.name = "all", .letter = 'a', .kind = OPTION_FLAG, .field = FIELD(all),
     .help = "Every solution, streamed as found"},
    {.name = "limit", .kind = OPTION_NUMBER, .field = FIELD(limit), .argument = "K",
     .least = 1, .most = INT64_MAX, .help = "As --all, but stop after K solutions"},
    {.name = "count", .letter = 'c', .kind = OPTION_FLAG, .field = FIELD(count),
     .excludes = "limit", .help = "Only the number of solutions"},
    {.name = "format", .letter = 'f', .kind = OPTION_WORD, .field = FIELD(format),
     .argument = "pretty|plain|json|csv|svg", .help = "Default: pretty on a terminal, else plain"},
    {.name = "quiet", .letter = 'q', .kind = OPTION_FLAG, .field = FIELD(quiet),
     .help = "No results; only the exit status"},
    {.name = "threads", .letter = 'j', .kind = OPTION_NUMBER, .field = FIELD(threads),
     .argument = "N", .least = 1, .most = BT_MAX_THREADS,
     .help = "Default: the CPUs that the process may use"},
    {.name = "time-limit", .kind = OPTION_SECONDS, .field = FIELD(time_limit), .argument = "T",
     .help = "Stop after this long: 90, 0.5, 250ms, 10m, 2h"},
    {.name = "node-limit", .kind = OPTION_NUMBER, .field = FIELD(node_limit), .argument = "N",
     .least = 1, .most = INT64_MAX, .help = "Stop after N nodes; repeatable with -j 1"},
    {.name = "memory-limit", .kind = OPTION_BYTES, .field = FIELD(memory_limit), .argument = "M",
     .least = LEAST_MEMORY, .help = "For the search's tables: 512M, 8G; default 2G"},
    {.name = "stats", .kind = OPTION_FLAG, .field = FIELD(stats),
     .help = "Nodes, prunes, time, threads and instruction set"},
    {.name = "progress", .kind = OPTION_WORD, .field = FIELD(progress),
     .argument = "auto|always|never", .help = "Progress on standard error; auto: on a terminal"},
    {.name = "color", .kind = OPTION_WORD, .field = FIELD(color), .argument = "auto|always|never",
     .help = "Colour in pretty output; auto: on a terminal"},
    {.name = "encoding", .kind = OPTION_TEXT, .field = FIELD(encoding), .argument = "NAME",
     .help = "Of the input files; default UTF-8"},
    {.name = "checkpoint", .kind = OPTION_FILE, .field = FIELD(checkpoint), .argument = "FILE",
     .help = "Save there while searching; resume if it exists"},
    {.name = "shard", .kind = OPTION_SHARD, .field = FIELD(shard), .argument = "K/N",
     .help = "Search only the K-th of N disjoint parts"},
    {.name = "merge", .kind = OPTION_FILE, .field = FIELD(merge), .argument = "DIR",
     .excludes = "checkpoint shard", .help = "Combine the finished shards' checkpoints in DIR"},
    {.name = "trace", .kind = OPTION_WORD, .field = FIELD(trace), .argument = "text|dot",
     .optional = true, .excludes = "animate " NOT_WHILE_WATCHING,
     .help = "Show the textbook search's steps, or its tree"},
    {.name = "animate", .kind = OPTION_FLAG, .field = FIELD(animate),
     .excludes = NOT_WHILE_WATCHING, .help = "Play those steps in the terminal"},
    {.name = "help", .letter = 'h', .kind = OPTION_FLAG, .field = FIELD(help),
     .help = "Show this help"},
};
/* clang-format on */

const option_table common_options = {options, BT_LENGTH(options)};
