/* The dual simplex method, on a dense tableau, with long steps.
 *
 * Costs stay non-negative, so the value level is a bound at all times. Each pivot takes a basic
 * variable that is out of its range, and buys the excess back from the columns that sell it most
 * cheaply: whole ranges while they last (*flips*), and a part of one more, which becomes basic.
 * With one row that is the greedy rule for a knapsack.
 *
 * Vectors only work lane by lane, so every instruction set rounds alike and steers alike. */
#include "knapsack/several/simplex.h"

#include <math.h>
#include <string.h>

typedef double lanes __attribute__((vector_size(BT_COLUMN_LANES * sizeof(double)), may_alias));
typedef int64_t lane_bits __attribute__((vector_size(sizeof(lanes))));

/* Entries are about 1. These are well above rounding noise, and below what real data tells apart.
 */
static const double LEAST_PIVOT = 1e-11;
static const double LEAST_EXCESS = 1e-10;
static const double LEAST_FRACTION = 1e-6;

/* Fixing the number of units moves every good, which is worth more than the score can see. */
static const double TALLY_PREFERENCE = 4;

enum {
    FEW_BREAKPOINTS = 48, /* up to here, picking the least again and again beats partitioning */
    SPARE_PIVOTS = 50,    /* a solve takes about two pivots a row; far more means cycling */
    PIVOTS_PER_ROW = 20,
};

/* ---- The ratio test ---- */

/* A walk along the breakpoints of one row, shortest first. Those before `passed` are flipped. */
typedef struct walk {
    bt_breakpoint *points;
    size_t passed, end;
    double excess; /* what is still to be made up */
    double paid;   /* for the flips */
} walk;

static walk start_walk(bt_simplex *simplex, const bt_node *node, size_t row, double excess) {
    bt_breakpoint *points = simplex->breakpoints;
    const double sign = excess > 0 ? 1 : -1;
    const size_t places = bt_node_places(node);
    const size_t height = node->height;
    const double *column = node->tableau;
    size_t count = 0;
    for (size_t place = node->model->row_count; place < places; place++, column += height) {
        points[count].place = place;
        count += sign * column[row] > LEAST_PIVOT;
    }
    for (size_t i = 0; i < count; i++) {
        const bt_variable *variable = &node->variables[points[i].place];
        column = bt_node_column(node, points[i].place);
        points[i].length = fabs(column[BT_VALUE_ROW] / column[row]);
        points[i].relief = fabs(column[row]) * (double)(variable->high - variable->low);
    }
    return (walk){.points = points, .end = count, .excess = fabs(excess)};
}

/* Moves the shorter breakpoints to the front, and returns where the rest start. Neither is empty.
 */
static size_t partition(bt_breakpoint *points, size_t start, size_t end) {
    const size_t last = end - 1;
    BT_SWAP(points[(start + end) / 2], points[last]);
    const double pivot = points[last].length;
    size_t middle = start;
    for (size_t i = start; i < last; i++) {
        const bool before = (points[i].length < pivot) | ((points[i].length == pivot) & i);
        BT_SWAP(points[i], points[middle]);
        middle += before;
    }
    BT_SWAP(points[middle], points[last]);
    return BT_MIN(middle + 1, last);
}

/* Quickselect by relief: passes or drops all but a few breakpoints, in linear time. */
static void close_in(walk *ahead) {
    bt_breakpoint *points = ahead->points;
    while (ahead->end - ahead->passed > FEW_BREAKPOINTS) {
        const size_t middle = partition(points, ahead->passed, ahead->end);
        double relief = 0;
        double price = 0;
        for (size_t i = ahead->passed; i < middle; i++) {
            relief += points[i].relief;
            price += points[i].relief * points[i].length;
        }
        if (relief + LEAST_EXCESS >= ahead->excess) {
            ahead->end = middle;
        } else {
            ahead->passed = middle;
            ahead->excess -= relief;
            ahead->paid += price;
        }
    }
}

/* Stops at the breakpoint that makes up the last of the excess, or at one that already shows the
 * price to be above `budget`. Returns NULL if all of them together fall short. */
static const bt_breakpoint *finish_walk(walk *ahead, double budget) {
    close_in(ahead);
    bt_breakpoint *points = ahead->points;
    for (; ahead->passed < ahead->end; ahead->passed++) {
        size_t least = ahead->passed;
        double length = points[least].length;
        for (size_t i = least + 1; i < ahead->end; i++) {
            least = points[i].length < length ? i : least;
            length = points[i].length < length ? points[i].length : length;
        }
        bt_breakpoint *next = &points[ahead->passed];
        BT_SWAP(*next, points[least]);
        if (next->relief + LEAST_EXCESS >= ahead->excess ||
            ahead->paid + length * ahead->excess > budget)
            return next;
        ahead->excess -= next->relief;
        ahead->paid += next->relief * length;
    }
    return NULL;
}

/* ---- Pivoting ---- */

BT_INLINE void subtract(double *from, double factor, const double *column, size_t height) {
    for (size_t i = 0; i < height; i += BT_COLUMN_LANES)
        *(lanes *)&from[i] -= factor * *(const lanes *)&column[i];
}

BT_INLINE void multiply(double *to, double factor, const double *column, size_t height) {
    for (size_t i = 0; i < height; i += BT_COLUMN_LANES)
        *(lanes *)&to[i] = factor * *(const lanes *)&column[i];
}

BT_INLINE void flip(bt_node *node, size_t place, size_t height) {
    bt_variable *variable = &node->variables[place];
    double *column = bt_node_column(node, place);
    subtract(node->levels, (double)(variable->high - variable->low), column, height);
    multiply(column, -1, column, height);
    variable->direction = -variable->direction;
}

/* The row's variable comes to rest at the end that `direction` names; the column's takes the row.
 */
BT_INLINE void pivot(bt_simplex *simplex, bt_node *node, size_t row, int32_t direction,
                     size_t place, size_t height) {
    const bt_variable entering = node->variables[place];
    bt_variable leaving = node->variables[row];
    leaving.direction = direction;
    node->variables[row] = entering;
    node->variables[place] = leaving;

    double *column = bt_node_column(node, place);
    const double inverse = 1 / column[row];
    const double distance = (node->levels[row] - (double)bt_variable_rest(&leaving)) * inverse;
    subtract(node->levels, distance, column, height);
    node->levels[row] = (double)bt_variable_rest(&entering) + entering.direction * distance;

    /* One subtraction then serves every row, the pivot's own too. */
    double *restrict step = simplex->column;
    multiply(step, inverse, column, height);
    step[row] = 1 - entering.direction * inverse;
    const double *end = node->tableau + node->column_count * height;
    for (double *other = node->tableau; other < end; other += height)
        subtract(other, other[row], step, height);
    multiply(column, -direction, step, height);
    column[row] = direction * entering.direction * inverse;
}

/* The row that is furthest out of its range, or BT_VALUE_ROW if none is. */
static size_t worst_row(const bt_node *node) {
    const size_t rows = node->model->row_count;
    size_t worst = BT_VALUE_ROW;
    double most = LEAST_EXCESS;
    for (size_t row = 1; row < rows; row++) {
        const double under = (double)node->variables[row].low - node->levels[row];
        const double over = node->levels[row] - (double)node->variables[row].high;
        const double excess = BT_MAX(under, over);
        worst = excess > most ? row : worst;
        most = BT_MAX(excess, most);
    }
    return worst;
}

/* A step so long that it passes every breakpoint, and takes the bound well below any cutoff. */
static double endless_step(const walk *ahead, double budget) {
    double length = 1 + (isfinite(budget) ? 2 * budget / ahead->excess : 0);
    for (size_t i = 0; i < ahead->passed; i++)
        length = BT_MAX(length, 2 * ahead->points[i].length);
    return length;
}

BT_INLINE bool solve_at(bt_simplex *simplex, bt_node *node, double cutoff, bt_dual_step *proposal,
                        size_t height) {
    *proposal = (bt_dual_step){0};
    for (size_t left = SPARE_PIVOTS + PIVOTS_PER_ROW * height; left > 0; left--) {
        const double budget = node->levels[BT_VALUE_ROW] - cutoff;
        if (budget < 0)
            return true;
        const size_t row = worst_row(node);
        if (row == BT_VALUE_ROW ||
            !bt_simplex_charge(simplex, 4 + node->column_count * (height + 16) / 128))
            break;
        const bt_variable *basic = &node->variables[row];
        const int32_t direction = node->levels[row] < (double)basic->low ? 1 : -1;
        const int64_t end = direction > 0 ? basic->low : basic->high;

        walk ahead = start_walk(simplex, node, row, node->levels[row] - (double)end);
        if (!bt_simplex_breathe(simplex, node))
            break;
        const bt_breakpoint *last = finish_walk(&ahead, budget);
        if (!bt_simplex_breathe(simplex, node))
            break;
        if (!last || ahead.paid + last->length * ahead.excess > budget) {
            const double length = last ? last->length : endless_step(&ahead, budget);
            *proposal = (bt_dual_step){.row = row, .length = direction * length};
            return true;
        }
        for (size_t i = 0; i < ahead.passed; i++)
            flip(node, ahead.points[i].place, height);
        pivot(simplex, node, row, direction, last->place, height);
    }
    return false;
}

/* The usual heights get loops of constant length, which the compiler keeps in registers. */
static bool solve(bt_simplex *simplex, bt_node *node, double cutoff, bt_dual_step *proposal) {
    switch (node->height) {
    case 4:
        return solve_at(simplex, node, cutoff, proposal, 4);
    case 8:
        return solve_at(simplex, node, cutoff, proposal, 8);
    case 12:
        return solve_at(simplex, node, cutoff, proposal, 12);
    default:
        return solve_at(simplex, node, cutoff, proposal, node->height);
    }
}

/* ---- Branching ---- */

/* For each row, how far the columns can move it for the money: the sum of |entry| / cost. */
static const double *measure_give(bt_simplex *simplex, const bt_node *node, double budget) {
    const size_t height = node->height;
    double *restrict give = memset(simplex->column, 0, height * sizeof *give);
    const double *end = node->tableau + node->column_count * height;
    for (const double *column = node->tableau; column < end; column += height) {
        const double cheapness = 1 / (fabs(column[BT_VALUE_ROW]) + budget / 2);
        for (size_t i = 0; i < height; i += BT_COLUMN_LANES) {
            const lanes size = (lanes)((lane_bits) * (const lanes *)&column[i] & INT64_MAX);
            *(lanes *)&give[i] += cheapness * size;
        }
    }
    return give;
}

/* Prefers a level that is far from whole in a row with little give: both branches then cost much.
 */
static size_t branch_row(bt_simplex *simplex, const bt_node *node, double cutoff) {
    const bt_model *model = node->model;
    const double budget = BT_MAX(node->levels[BT_VALUE_ROW] - cutoff, LEAST_EXCESS);
    const double *give = measure_give(simplex, node, budget);
    size_t chosen = BT_VALUE_ROW;
    double top_score = 0;
    for (size_t row = 1; row < model->row_count; row++) {
        const bt_variable *variable = &node->variables[row];
        const double level = node->levels[row];
        const double fraction = level - floor(level);
        const double doubt = fraction * (1 - fraction);
        const bool splits = bt_variable_is_whole(model, variable) & (doubt > LEAST_FRACTION) &
                            (level > (double)variable->low) & (level < (double)variable->high);
        const double preference = variable->id == model->good_count ? TALLY_PREFERENCE : 1;
        const double score = splits * preference * doubt / (give[row] * give[row] + LEAST_PIVOT);
        chosen = score > top_score ? row : chosen;
        top_score = BT_MAX(score, top_score);
    }
    return chosen;
}

const bt_simplex_calls BT_ISA_NAME(bt_simplex) = {
    .solve = solve,
    .branch_row = branch_row,
};
