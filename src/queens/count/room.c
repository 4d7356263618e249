/* Room comes from an identity. Call the *spread* of q numbers q times the sum of their squared
 * distances from their mean. Since (r + c)^2 + (r - c)^2 = 2 r^2 + 2 c^2, the spreads of a colour's
 * two kinds of diagonal add up to twice those of its rows and columns. But its diagonals are
 * distinct and of one parity, so they cannot be closer than 0, 2, 4 ... A colour whose rows are too
 * bunched to make up for that, even on the outermost columns, has no placement. */
#include "queens/count/room.h"

/* The spread of 0, 1, 2 ... */
static int tightest_spread(int count) {
    return count * count * (count * count - 1) / 12;
}

/* No set of `count` lines has more spread than the outermost have about the board's centre. */
static int widest_spread(const bt_lines *lines, int count) {
    int squares = 0; /* of twice the distance */
    for (int i = 0; i < count; i++) {
        const int distance = (int)lines->size - 1 - i / 2 * 2;
        squares += distance * distance;
    }
    return count * squares / 4;
}

static bool has_room(const bt_lines *lines, int queens, int row_spread) {
    return row_spread + widest_spread(lines, queens) >= 4 * tightest_spread(queens);
}

bool bt_size_has_room(const bt_lines *lines, unsigned even_size) {
    const int black = (int)(even_size + bt_odd_size(lines, even_size));
    const int white = (int)lines->size - black;
    return has_room(lines, black, widest_spread(lines, black)) &&
           has_room(lines, white, widest_spread(lines, white));
}

/* Only the fuller colour is ever short of room. */
bool bt_rows_have_room(const bt_lines *lines, bt_rows black) {
    const unsigned sets[2] = {black.even, black.odd};
    const bool white = 2 * (bt_set_size(black.even) + bt_set_size(black.odd)) < lines->size;
    int queens = 0;
    int sum = 0;
    int squares = 0;
    for (unsigned parity = 0; parity < 2; parity++) {
        for (unsigned rest = sets[parity] ^ (white ? bt_all_lines(lines, parity) : 0); rest;
             rest &= rest - 1) {
            const int row = 2 * __builtin_ctz(rest) + (int)parity;
            queens++;
            sum += row;
            squares += row * row;
        }
    }
    return has_room(lines, queens, queens * squares - sum * sum);
}
