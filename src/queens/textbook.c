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

typedef struct attacks {
    uint32_t straight, leftward, rightward;
} attacks;

typedef struct board {
    size_t size;
    uint32_t row;                                /* the next to fill */
    uint32_t columns[BT_QUEENS_MAX_ORDERED];     /* of the queens above it */
    uint32_t open[BT_QUEENS_MAX_ORDERED + 1];    /* in each row, the squares that may be used */
    uint32_t safe[BT_QUEENS_MAX_ORDERED + 1];    /* those of them that are not attacked */
    attacks attacked[BT_QUEENS_MAX_ORDERED + 1]; /* kept for each row, so undoing costs nothing */
} board;

/* A choice is the column of the next row's queen. */
BT_INLINE bt_choice choose(void *state, bt_choice first) {
    board *b = state;
    const size_t row = b->row;
    const uint32_t untried = first < BT_QUEENS_MAX_ORDERED ? b->safe[row] & ~0U << first : 0;
    if (!untried)
        return BT_NO_CHOICE;

    const uint32_t queen = untried & -untried; /* the lowest bit */
    const attacks below = {
        .straight = b->attacked[row].straight | queen,
        .leftward = (b->attacked[row].leftward | queen) >> 1,
        .rightward = (b->attacked[row].rightward | queen) << 1,
    };
    b->attacked[row + 1] = below;
    b->safe[row + 1] = b->open[row + 1] & ~(below.straight | below.leftward | below.rightward);
    b->row++;
    return b->columns[row] = (uint32_t)__builtin_ctz(untried);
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
    .input_size = sizeof(board),
    .walk = walk,
};

bt_status bt_queens_textbook(const bt_queens *puzzle, const bt_search *search, bt_result *result) {
    board start = {.size = puzzle->size};
    for (uint32_t row = 0; row < puzzle->size; row++)
        start.open[row] = (uint32_t)bt_queens_open_squares(puzzle, row);
    start.safe[0] = start.open[0];
    return bt_run(&textbook, &start, search, result);
}
