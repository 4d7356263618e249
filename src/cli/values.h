/* The values of options, from their text. An error does not name the option; the caller does. */
#ifndef BACKTRACK_CLI_VALUES_H
#define BACKTRACK_CLI_VALUES_H

#include "cli/options.h"

bool parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *number,
                  bt_error *error);

/* Which of "a|b|c", from 1. */
bool parse_word(const char *text, const char *words, unsigned *index, bt_error *error);

/* 90, 0.5, 250ms, 10m, 2h. */
bool parse_seconds(const char *text, double *seconds, bt_error *error);

/* 512M, 8G, 1.5GiB, or bytes. */
bool parse_bytes(const char *text, uint64_t least, uint64_t *bytes, bt_error *error);

/* K/N. */
bool parse_shard(const char *text, shard_choice *shard, bt_error *error);

/* Keeps the candidate that looks most like a misspelt word. Start from {.typed = word}. */
typedef struct suggestion {
    const char *typed;
    const char *best; /* NULL if none is close */
    size_t distance;
} suggestion;

void suggestion_consider(suggestion *so_far, const char *candidate);

#endif
