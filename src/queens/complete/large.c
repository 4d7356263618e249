/* Completes a board of any size, in memory that grows only with its side.
 *
 * No square is stored: one is free if it is not blocked and none of its four lines is taken. What
 * is kept is how many free squares each waiting row and column has. A queen changes those counts
 * in one pass over the waiting lines, and the same pass takes her back. The search branches on the
 * line with the fewest, so forced queens go first, and an empty line ends the branch.
 *
 * While every line has plenty, it takes lines at random instead. The fewest would always be near
 * the middle, and would leave for the end a few corners that compete for the same diagonals. */
#include "queens/complete/lines.h"
#include "queens/methods.h"
#include "support/memory.h"
#include "support/random.h"

#include <string.h>

enum {
    PLENTY = 16,         /* of free squares in a line */
    LINES_PER_NODE = 64, /* a pass over this many is charged as one more node */

    /* On an empty board the first square tried is always right, so nothing is counted until this
     * many rows are left. They have far more solutions than can be listed. */
    COUNTED_IF_EMPTY = 512,
};

typedef struct large_board {
    bt_completion input;
    bt_worker *worker;
    int32_t size;

    /* The lines of each side: the `waiting` ones in rising order, then the others, latest first. */
    int32_t waiting;
    int32_t *lines[BT_SIDES];
    int32_t *room[BT_SIDES]; /* the free squares of each waiting line, */
    int32_t most_counted;    /* if no more than this many are waiting */

    /* 1 if there is no queen on it. Columns off the board are 0, as far as a diagonal reaches. */
    uint8_t *row_free, *column_free, *rising_free, *falling_free;

    /* Queens that are undone but still on the board. They are lifted only when the search needs to
     * look, so leaving a deep search costs nothing. */
    int32_t undone;
    uint32_t *columns;
} large_board;

/* Charges for a pass over the waiting lines, and says whether to go on. */
static bool afford_pass(const large_board *board) {
    return bt_continue(board->worker, (uint64_t)board->waiting / LINES_PER_NODE);
}

BT_INLINE bool is_free(const large_board *board, int32_t row, int32_t column) {
    const bt_queens *puzzle = board->input.board;
    const bool safe = board->column_free[column] & board->rising_free[row + column] &
                      board->falling_free[row - column];
    if (!puzzle->blocked)
        return safe;
    return safe && !bt_queens_is_blocked(puzzle, (uint32_t)row, (uint32_t)column);
}

/* Adds `change` to a waiting line's room for each of its free squares that a queen here attacks. */
static void count_attacked(const large_board *shared, int32_t row, int32_t column, int32_t change) {
    const large_board board = *shared; /* so that the compiler knows that the stores spare it */
    int32_t *row_room = board.room[BT_ROWS];
    int32_t *column_room = board.room[BT_COLUMNS];
    for (int32_t i = 0; i < board.waiting; i++) {
        const int32_t other = board.lines[BT_ROWS][i];
        const int32_t step = other - row;
        const int32_t falling = change * is_free(&board, other, column + step);
        const int32_t rising = change * is_free(&board, other, column - step);
        row_room[other] += change * is_free(&board, other, column) + falling + rising;
        column_room[column + step] += falling;
        column_room[column - step] += rising;

        const int32_t beside = board.lines[BT_COLUMNS][i];
        column_room[beside] += change * is_free(&board, row, beside);
    }
}

static void count_afresh(large_board *board) {
    for (int32_t i = 0; i < board->waiting; i++)
        board->room[BT_COLUMNS][board->lines[BT_COLUMNS][i]] = 0;
    for (int32_t i = 0; i < board->waiting && afford_pass(board); i++) {
        const int32_t row = board->lines[BT_ROWS][i];
        int32_t room = 0;
        for (int32_t j = 0, waiting = board->waiting; j < waiting; j++) {
            const int32_t column = board->lines[BT_COLUMNS][j];
            const bool vacant = is_free(board, row, column);
            room += vacant;
            board->room[BT_COLUMNS][column] += vacant;
        }
        board->room[BT_ROWS][row] = room;
    }
}

static void mark_lines(large_board *board, int32_t row, int32_t column, bool vacant) {
    board->row_free[row] = board->column_free[column] = vacant;
    board->rising_free[row + column] = board->falling_free[row - column] = vacant;
}

/* The first of `count` sorted lines that is not below `line`. */
static int32_t *find_line(int32_t *lines, int32_t count, int32_t line) {
    for (; count > 0; count /= 2)
        if (lines[count / 2] < line)
            lines += (count + 1) / 2;
    return lines;
}

static void place(large_board *board, int32_t row, int32_t column) {
    const int32_t taken[BT_SIDES] = {row, column};
    board->waiting--;
    for (unsigned side = 0; side < BT_SIDES; side++) {
        int32_t *end = board->lines[side] + board->waiting;
        int32_t *at = find_line(board->lines[side], board->waiting, taken[side]);
        memmove(at, at + 1, (size_t)(end - at) * sizeof *at);
        *end = taken[side];
    }
    if (board->waiting < board->most_counted)
        count_attacked(board, row, column, -1);
    mark_lines(board, row, column, false);
    if (board->waiting == board->most_counted)
        count_afresh(board);
    board->columns[row] = (uint32_t)column;
}

static void lift_latest(large_board *board) {
    const int32_t row = board->lines[BT_ROWS][board->waiting];
    const int32_t column = board->lines[BT_COLUMNS][board->waiting];
    mark_lines(board, row, column, true);
    if (board->waiting < board->most_counted)
        count_attacked(board, row, column, +1);
    for (unsigned side = 0; side < BT_SIDES; side++) {
        const int32_t *end = board->lines[side] + board->waiting;
        const int32_t line = *end;
        int32_t *at = find_line(board->lines[side], board->waiting, line);
        memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
        *at = line;
    }
    board->waiting++;
}

/* Lifts the queens that were undone. False if the search must stop. */
static bool catch_up(large_board *board) {
    for (; board->undone > 0 && afford_pass(board); board->undone--)
        lift_latest(board);
    return board->undone == 0;
}

static bt_branch pick_line(const large_board *board) {
    uint64_t seed = (uint64_t)board->waiting; /* so that the pick depends on the path alone */
    bt_branch best = {.side = (unsigned)bt_random_below(&seed, BT_SIDES)};
    best.number =
        (uint32_t)board->lines[best.side][bt_random_below(&seed, (uint64_t)board->waiting)];
    int32_t fewest = PLENTY;
    for (unsigned side = 0; side < BT_SIDES && board->waiting <= board->most_counted; side++) {
        for (int32_t i = 0; i < board->waiting; i++) {
            const int32_t line = board->lines[side][i];
            if (board->room[side][line] < fewest) {
                fewest = board->room[side][line];
                best = (bt_branch){.side = side, .number = (uint32_t)line};
            }
        }
    }
    return best;
}

static bt_choice choose(void *state, bt_choice first) {
    large_board *board = state;
    const uint32_t size = (uint32_t)board->size;
    if (!catch_up(board) || board->waiting == 0 || !afford_pass(board))
        return BT_NO_CHOICE;
    bt_branch branch;
    if (first == 0)
        branch = pick_line(board);
    else if (!bt_branch_from(first, size, &branch))
        return BT_NO_CHOICE;

    const uint32_t start = board->input.start[branch.side][branch.number];
    for (; branch.rank < size; branch.rank++) {
        const uint32_t square = start + branch.rank - (start + branch.rank < size ? 0 : size);
        const int32_t row = (int32_t)(branch.side == BT_ROWS ? branch.number : square);
        const int32_t column = (int32_t)(branch.side == BT_ROWS ? square : branch.number);
        if (board->row_free[row] && is_free(board, row, column)) {
            place(board, row, column);
            return bt_branch_choice(branch);
        }
    }
    return BT_NO_CHOICE;
}

static void undo(void *state, bt_choice choice) {
    large_board *board = state;
    (void)choice;
    board->undone++;
}

static bool is_solution(void *state) {
    const large_board *board = state;
    return board->waiting + board->undone == 0;
}

static bt_bytes describe(void *state) {
    const large_board *board = state;
    return (bt_bytes){.data = board->columns, .size = (size_t)board->size * sizeof *board->columns};
}

/* Hands out the next `count` bytes of the board's one allocation. */
static void *carve(char **rest, size_t count) {
    *rest += count;
    return *rest - count;
}

/* Arrays that a diagonal can overshoot have a board's width to spare at each end. */
static large_board *allocate(size_t size) {
    const size_t word = sizeof(int32_t);
    large_board *board = bt_allocate(1, sizeof *board + 7 * size * word + 12 * size);
    if (!board)
        return NULL;
    char *rest = (char *)(board + 1);
    board->columns = carve(&rest, size * word);
    board->lines[BT_ROWS] = carve(&rest, size * word);
    board->lines[BT_COLUMNS] = carve(&rest, size * word);
    board->room[BT_ROWS] = carve(&rest, size * word);
    board->room[BT_COLUMNS] = (int32_t *)carve(&rest, 3 * size * word) + size;
    board->row_free = carve(&rest, size);
    board->column_free = (uint8_t *)carve(&rest, 3 * size) + size;
    board->rising_free = (uint8_t *)memset(carve(&rest, 4 * size), 1, 4 * size) + size;
    board->falling_free = (uint8_t *)memset(carve(&rest, 4 * size), 1, 4 * size) + 2 * size;
    return board;
}

static void *create(const void *input, bt_worker *worker) {
    const bt_completion *completion = input;
    const bt_queens *puzzle = completion->board;
    large_board *board = allocate(puzzle->size);
    if (!board)
        return NULL;
    board->input = *completion;
    board->worker = worker;
    board->size = board->waiting = (int32_t)puzzle->size;
    for (int32_t line = 0; line < board->size; line++) {
        board->lines[BT_ROWS][line] = board->lines[BT_COLUMNS][line] = line;
        board->row_free[line] = board->column_free[line] = true;
    }
    for (int32_t row = 0; puzzle->given && row < board->size; row++)
        if (puzzle->given[row] != BT_NO_QUEEN)
            place(board, row, (int32_t)puzzle->given[row]);
    board->most_counted = bt_queens_is_empty(puzzle) ? COUNTED_IF_EMPTY : board->waiting;
    if (board->waiting <= board->most_counted)
        count_afresh(board);
    return board;
}

const bt_problem *bt_large_board_problem(void) {
    static const bt_problem problem = {
        .choose = choose,
        .undo = undo,
        .is_solution = is_solution,
        .describe = describe,
        .create = create,
        .fingerprint = bt_completion_fingerprint,
    };
    return &problem;
}
