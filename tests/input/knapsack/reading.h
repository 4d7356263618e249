/* Reads a knapsack file from a string, and checks what comes of it. */
#ifndef BACKTRACK_TESTS_INPUT_KNAPSACK_READING_H
#define BACKTRACK_TESTS_INPUT_KNAPSACK_READING_H

#include "input/knapsack/read.h"

/* A request with a capacity, and these fields. */
#define ASK(...) (&(const read_request){.has_capacity = true, __VA_ARGS__})
#define LIMITS(...)                                                                                \
    .limit_columns = (const char *const[]){__VA_ARGS__},                                           \
    .limit_count = BT_LENGTH(((const char *const[]){__VA_ARGS__}))

/* `expected` lists each instance's columns, as in "w 1 2 <= 5; v 3 4; q 1 1; n a b", with " / "
 * between instances. */
void expect_reading(const char *text, const read_request *request, const char *expected);

/* The file is called "f". */
void expect_refusal(const char *text, const read_request *request, const char *fragment);

/* For fuzzers. Aborts unless the bytes are refused with a message, or give consistent columns. */
void read_any_bytes(bt_bytes bytes, const read_request *request);

#endif
