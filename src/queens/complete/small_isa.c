/* Completes a board whose lines each fit in a word.
 *
 * The free squares are kept twice, by rows and by columns, so a queen is a few vector steps for
 * each side. After each choice, any line with one square left gets its queen, until none is forced
 * or a line is left empty. Neither step can lose a solution; the rest is only the order of work. */
#include "queens/complete/lines.h"
#include "queens/methods.h"
#include "support/integer.h"
#include "support/memory.h"
#include "support/vector.h"

enum { MOST = BT_QUEENS_MAX_SMALL, LINES_PER_VECTOR = BT_VECTOR_BYTES / sizeof(uint64_t) };

/* `for (uint64_t rest = set; rest; rest &= rest - 1)` visits each member as lowest(rest). */
BT_INLINE uint32_t lowest(uint64_t set) {
    return (uint32_t)__builtin_ctzll(set);
}

typedef struct position {
    uint64_t squares[BT_SIDES][MOST]; /* the free ones of each line */
    uint64_t waiting[BT_SIDES];       /* the lines without a queen */
    bool hopeless;
} position;

typedef struct small_board {
    bt_completion input;
    uint32_t columns[MOST];
    uint32_t size;

    uint64_t bit[MOST];          /* 1 << i */
    uint64_t distance[2 * MOST]; /* |i - MOST|: a vector of distances from any line is one load */
    uint32_t scarcity[MOST + 1]; /* of a line with this many squares */

    position *now;
    position stack[]; /* one for each depth, so undoing costs nothing */
} small_board;

/* ---- Placing queens ---- */

BT_INLINE bt_vector64 load(const uint64_t *from) {
    return (bt_vector64)bt_vector_load(from);
}

/* On one side, removes what a queen in `line` at `square` attacks. Returns the lines that now have
 * one square or none. */
BT_INLINE uint64_t attack(const small_board *board, const uint64_t *before, uint64_t *after,
                          uint32_t line, uint32_t square) {
    const bt_vector64 queen = (bt_vector64){0} + board->bit[square];
    const uint64_t *distances = board->distance + MOST - line;
    bt_vector64 tight = {0};
    for (size_t i = 0, size = board->size; i < size; i += LINES_PER_VECTOR) {
        const bt_vector64 distance = load(distances + i);
        const bt_vector64 left =
            load(before + i) & ~(queen | queen << distance | queen >> distance);
        bt_vector_store(after + i, (bt_vector32)left);
        tight |= (bt_vector64)((left & (left - 1)) == 0) & load(board->bit + i);
    }
    uint64_t lines = 0;
    for (size_t lane = 0; lane < LINES_PER_VECTOR; lane++)
        lines |= tight[lane];
    return lines;
}

/* The line of the queen itself keeps stale squares, which nothing reads once it is not waiting. */
BT_INLINE void place(small_board *board, const position *before, uint32_t row, uint32_t column,
                     uint64_t tight[BT_SIDES]) {
    position *now = board->now;
    const uint32_t line[BT_SIDES] = {row, column};
    board->columns[row] = column;
    for (unsigned side = 0; side < BT_SIDES; side++) {
        now->waiting[side] = before->waiting[side] & ~board->bit[line[side]];
        tight[side] = now->waiting[side] & attack(board, before->squares[side], now->squares[side],
                                                  line[side], line[!side]);
    }
}

BT_INLINE void place_on_line(small_board *board, const position *before, unsigned side,
                             uint32_t line, uint32_t square, uint64_t tight[BT_SIDES]) {
    place(board, before, side == BT_ROWS ? line : square, side == BT_ROWS ? square : line, tight);
}

/* Places the forced queens. False if that leaves a line with no square. */
BT_INLINE bool propagate(small_board *board, uint64_t tight[BT_SIDES]) {
    const position *now = board->now;
    while (tight[BT_ROWS] | tight[BT_COLUMNS]) {
        for (unsigned side = 0; side < BT_SIDES; side++)
            for (uint64_t rest = tight[side]; rest; rest &= rest - 1)
                if (!now->squares[side][lowest(rest)])
                    return false;
        const unsigned side = tight[BT_ROWS] ? BT_ROWS : BT_COLUMNS;
        const uint32_t line = lowest(tight[side]);
        place_on_line(board, now, side, line, lowest(now->squares[side][line]), tight);
    }
    return true;
}

/* ---- Picking a line ----
 *
 * A square is precious to the degree that its row and its column have few others. A queen that
 * attacks much that is precious soon ends in a contradiction, so its subtree is small. Of the lines
 * with about the fewest squares, the best is the one whose subtrees add up to the least. */

typedef struct survey {
    uint32_t fewest;
    uint32_t count[BT_SIDES][MOST], scarcity[BT_SIDES][MOST];
    uint32_t crossing[BT_SIDES][MOST]; /* the scarcity of the lines that this one has squares in */
    uint32_t rising[2 * MOST], falling[2 * MOST]; /* the worth of each diagonal's squares */
} survey;

BT_INLINE void take_survey(const small_board *board, survey *found) {
    const position *now = board->now;
    found->fewest = MOST;
    for (unsigned side = 0; side < BT_SIDES; side++) {
        for (uint64_t rest = now->waiting[side]; rest; rest &= rest - 1) {
            const uint32_t line = lowest(rest);
            const uint32_t count = (uint32_t)__builtin_popcountll(now->squares[side][line]);
            found->count[side][line] = count;
            found->scarcity[side][line] = board->scarcity[count];
            found->fewest = BT_MIN(count, found->fewest);
        }
    }
    for (uint64_t rows = now->waiting[BT_ROWS]; rows; rows &= rows - 1) {
        const uint32_t row = lowest(rows);
        const uint32_t of_row = found->scarcity[BT_ROWS][row];
        uint32_t crossing = 0;
        for (uint64_t rest = now->squares[BT_ROWS][row]; rest; rest &= rest - 1) {
            const uint32_t column = lowest(rest);
            const uint32_t of_column = found->scarcity[BT_COLUMNS][column];
            crossing += of_column;
            found->crossing[BT_COLUMNS][column] += of_row;
            found->rising[row + column] += of_row + of_column;
            found->falling[MOST + row - column] += of_row + of_column;
        }
        found->crossing[BT_ROWS][row] = crossing;
    }
}

/* A guess at the size of the subtree below a queen here. */
BT_INLINE float subtree_size(const small_board *board, const survey *found, uint32_t row,
                             uint32_t column) {
    const uint32_t own = found->scarcity[BT_ROWS][row] + found->scarcity[BT_COLUMNS][column];
    const uint32_t attacked = found->crossing[BT_ROWS][row] + found->crossing[BT_COLUMNS][column] +
                              found->rising[row + column] + found->falling[MOST + row - column] -
                              3 * own;
    const float damage = (float)(attacked + board->scarcity[2]);
    return 1 / (damage * damage);
}

static bt_branch pick_line(const small_board *board) {
    const position *now = board->now;
    survey found = {0};
    take_survey(board, &found);

    bt_branch best = {0};
    float least = 1;
    for (unsigned side = 0; side < BT_SIDES; side++) {
        for (uint64_t lines = now->waiting[side]; lines; lines &= lines - 1) {
            const uint32_t line = lowest(lines);
            if (found.count[side][line] > found.fewest + 1)
                continue;
            float work = 0;
            for (uint64_t rest = now->squares[side][line]; rest; rest &= rest - 1)
                work += side == BT_ROWS ? subtree_size(board, &found, line, lowest(rest))
                                        : subtree_size(board, &found, lowest(rest), line);
            if (work < least) {
                least = work;
                best = (bt_branch){.side = side, .number = line};
            }
        }
    }
    return best;
}

/* ---- The problem ---- */

BT_INLINE bt_choice choose(void *state, bt_choice first) {
    small_board *board = state;
    const position *before = board->now;
    if (before->hopeless || !before->waiting[BT_ROWS])
        return BT_NO_CHOICE;
    bt_branch branch;
    if (first == 0)
        branch = pick_line(board);
    else if (!bt_branch_from(first, board->size, &branch) ||
             !(before->waiting[branch.side] & board->bit[branch.number]))
        return BT_NO_CHOICE;

    const uint64_t squares = before->squares[branch.side][branch.number];
    const uint32_t start = board->input.start[branch.side][branch.number];
    const uint64_t wrapped = (squares & (board->bit[start] - 1)) << (board->size - start) % MOST;
    const uint64_t untried = (squares >> start | wrapped) & UINT64_MAX << branch.rank;
    if (!untried)
        return BT_NO_CHOICE;
    branch.rank = lowest(untried);

    uint64_t tight[BT_SIDES];
    board->now++;
    place_on_line(board, before, branch.side, branch.number, (start + branch.rank) % board->size,
                  tight);
    board->now->hopeless = !propagate(board, tight);
    return bt_branch_choice(branch);
}

BT_INLINE void undo(void *state, bt_choice choice) {
    small_board *board = state;
    (void)choice;
    board->now--;
}

BT_INLINE bool prune(void *state, int64_t best) {
    const small_board *board = state;
    (void)best;
    return board->now->hopeless;
}

BT_INLINE bool is_solution(void *state) {
    const small_board *board = state;
    return !board->now->waiting[BT_ROWS];
}

static bt_bytes describe(void *state) {
    const small_board *board = state;
    return (bt_bytes){.data = board->columns, .size = board->size * sizeof *board->columns};
}

/* A given queen is the one square that its row has, so it is placed as any forced queen is. */
static void set_up(small_board *board) {
    position *root = board->now = board->stack;
    for (uint32_t row = 0; row < board->size; row++) {
        root->squares[BT_ROWS][row] = bt_queens_open_squares(board->input.board, row);
        for (uint64_t rest = root->squares[BT_ROWS][row]; rest; rest &= rest - 1)
            root->squares[BT_COLUMNS][lowest(rest)] |= board->bit[row];
    }
    uint64_t tight[BT_SIDES] = {0};
    for (unsigned side = 0; side < BT_SIDES; side++) {
        for (uint32_t line = 0; line < board->size; line++) {
            root->waiting[side] |= board->bit[line];
            if (__builtin_popcountll(root->squares[side][line]) <= 1)
                tight[side] |= board->bit[line];
        }
    }
    root->hopeless = !propagate(board, tight);
}

static void *create(const void *input, bt_worker *worker) {
    const bt_completion *completion = input;
    const uint32_t size = completion->board->size;
    (void)worker;
    small_board *board = bt_allocate(1, sizeof *board + (size + 1) * sizeof(position));
    if (!board)
        return NULL;
    board->input = *completion;
    board->size = size;
    for (uint32_t i = 0; i < MOST; i++) {
        board->bit[i] = UINT64_C(1) << i;
        board->distance[MOST + i] = board->distance[MOST - i] = i;
        board->scarcity[i + 1] = i > 0 ? (1U << 20) / (i * (i + 1)) : 0;
    }
    set_up(board);
    return board;
}

static const bt_problem problem;

static void walk(bt_worker *worker) {
    bt_walk(&problem, worker);
}

static const bt_problem problem = {
    .choose = choose,
    .prune = prune,
    .undo = undo,
    .is_solution = is_solution,
    .describe = describe,
    .create = create,
    .fingerprint = bt_completion_fingerprint,
    .walk = walk,
};

const bt_problem *BT_ISA_NAME(bt_small_board_problem)(void) {
    return &problem;
}
