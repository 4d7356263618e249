/* The ways to answer a question about queens. solve.c checks the question and picks one. */
#ifndef BACKTRACK_QUEENS_METHODS_H
#define BACKTRACK_QUEENS_METHODS_H

#include "backtrack/queens.h"

/* The largest board whose rows each fit in a word. */
enum { BT_QUEENS_MAX_SMALL = 64 };

/* Any board up to BT_QUEENS_MAX_ORDERED. It knows nothing of `unique`. */
bt_status bt_queens_textbook(const bt_queens *puzzle, const bt_search *search, bt_result *result);

/* An empty board up to BT_QUEENS_MAX_ORDERED, in lexicographic order. */
bt_status bt_queens_list(const bt_queens *board, const bt_search *search, bt_result *result);

/* Any board. It knows nothing of `unique`. */
bt_status bt_queens_complete(const bt_queens *board, const bt_search *search, bt_result *result);

/* Hands over the solution of bt_queens_construct. */
bt_status bt_queens_emit_constructed(uint32_t size, const bt_search *search, bt_result *result);

/* The squares of a row that a queen attacks from `distance` rows away. */
static inline uint64_t bt_queens_attack(uint64_t queen, unsigned distance) {
    return queen | queen << distance | queen >> distance;
}

/* In a row of a small board, the squares that the blocks and the given queens leave. */
uint64_t bt_queens_open_squares(const bt_queens *board, uint32_t row);

/* Whether it has neither a queen nor a blocked square. */
bool bt_queens_is_empty(const bt_queens *board);

#endif
