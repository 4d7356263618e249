/* Queens by brute force, sharing no code with the solvers, and random boards to try them on. */
#ifndef BACKTRACK_TESTS_QUEENS_MODEL_H
#define BACKTRACK_TESTS_QUEENS_MODEL_H

#include "backtrack/queens.h"
#include "harness/collect.h"

/* Every solution, in lexicographic order. It knows nothing of `unique`. */
collection model_solutions(const bt_queens *board);

/* Whether the placement solves the board. */
bool model_accepts(const bt_queens *board, const uint32_t *columns);

/* What bt_queens_solve hands over. The search must complete. */
collection solver_solutions(const bt_queens *board, bt_search search);

/* A board with no queens, on which each square is blocked with this chance. */
typedef struct random_board {
    bt_queens board;
    uint32_t *given;
    uint64_t *blocked;
} random_board;

random_board random_board_new(uint32_t size, unsigned percent_blocked, uint64_t *seed);
void random_board_free(random_board *random);

#endif
