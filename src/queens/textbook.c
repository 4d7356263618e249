/* Queens as the textbooks solve it: fill the rows from the top, trying each safe column in turn.
 *
 * A set of columns is a word, with a bit for each. Three sets say which squares of a row the queens
 * above attack. From one row to the next, the two diagonal sets slide a column sideways:
 *
 *      . . Q . . .
 *      . / | \ . .        /  leftward
 *      / . | . \ .        |  straight
 *      . . | . . \        \  rightward
 *
 * This is the search that --trace and --animate show, and the faster ones must agree with it. */
#include "queens/methods.h"

enum { MOST_ROWS = BT_QUEENS_MAX_ORDERED };

typedef uint32_t column_set;

/* Each row has sets of its own, so going back up a row has nothing to restore. */
typedef struct board {
    uint32_t size;
    uint32_t row;                   /* the next to fill */
    uint32_t columns[MOST_ROWS];    /* of the queens above it */
    column_set open[MOST_ROWS + 1]; /* the squares that the puzzle allows */
    column_set straight[MOST_ROWS + 1], leftward[MOST_ROWS + 1], rightward[MOST_ROWS + 1];
    column_set safe[MOST_ROWS + 1]; /* open, and not attacked */
} board;

/* A choice is a column: put the next row's queen on the first safe one from `first` on. */
BT_INLINE bt_choice choose(void *state, bt_choice first) {
    board *b = state;
    const size_t row = b->row;
    const column_set untried = first < MOST_ROWS ? b->safe[row] & UINT32_MAX << first : 0;
    if (!untried)
        return BT_NO_CHOICE;

    const column_set queen = untried & -untried; /* the lowest bit */
    const size_t next = row + 1;
    b->straight[next] = b->straight[row] | queen;
    b->leftward[next] = (b->leftward[row] | queen) >> 1;
    b->rightward[next] = (b->rightward[row] | queen) << 1;
    b->safe[next] = b->open[next] & ~(b->straight[next] | b->leftward[next] | b->rightward[next]);
    b->columns[row] = (uint32_t)__builtin_ctz(untried);
    b->row++;
    return b->columns[row];
}

BT_INLINE void undo(void *state, bt_choice column) {
    board *b = state;
    (void)column;
    b->row--;
}

BT_INLINE bool is_solution(void *state) {
    const board *b = state;
    return b->row == b->size;
}

/* A row with no safe square is a dead end. */
BT_INLINE bool prune(void *state, int64_t best) {
    const board *b = state;
    (void)best;
    return !b->safe[b->row] && !is_solution(state);
}

static bt_bytes describe(void *state) {
    const board *b = state;
    return (bt_bytes){.data = b->columns, .size = b->size * sizeof *b->columns};
}

/* Given a constant, the compiler inlines the callbacks into the engine's loop. */
static const bt_problem textbook;

static void walk(bt_worker *worker) {
    bt_walk(&textbook, worker);
}

static const bt_problem textbook = {
    .choose = choose,
    .prune = prune,
    .undo = undo,
    .is_solution = is_solution,
    .describe = describe,
    .input_size = sizeof(board), /* each thread starts from a copy of `start` */
    .walk = walk,
};

bt_status bt_queens_textbook(const bt_queens *puzzle, const bt_search *search, bt_result *result) {
    board start = {.size = puzzle->size};
    for (uint32_t row = 0; row < puzzle->size; row++)
        start.open[row] = (column_set)bt_queens_open_squares(puzzle, row);
    start.safe[0] = start.open[0];
    return bt_run(&textbook, &start, search, result);
}
