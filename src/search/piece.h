/* Work as plain data, kept in a list in search order.
 *
 * A piece is the stretch of the search that starts at `path` and ends when it has backtracked to
 * depth `floor`. With path 3 1 4 and floor 1, that is 3 1 4, 3 1 5, ... and then 3 2, 3 3, ... with
 * all that is below them, but not 4. The last number need not be a legal choice: the piece starts
 * at the first legal one from there on. The whole search is the empty path with floor 0. A floor
 * one past the path's depth means that node alone, without what is below it. */
#ifndef BACKTRACK_SEARCH_PIECE_H
#define BACKTRACK_SEARCH_PIECE_H

#include "search/path.h"

typedef enum bt_stage { BT_WAITING, BT_RUNNING, BT_FINISHED } bt_stage;

typedef struct bt_piece {
    struct bt_piece *previous, *next;
    bt_path path;
    size_t floor;
    bt_stage stage;

    /* Solutions that wait for the pieces before this one. Only its runner touches them. */
    bt_buffer records;
    uint64_t record_count;

    /* What the runner last told the other threads about them. */
    size_t bytes_held;
    bool full;
} bt_piece;

typedef struct bt_pieces {
    bt_piece *first, *last;
} bt_pieces;

/* Adds a waiting piece, with a copy of `path`, after `previous`, which is NULL only if the list is
 * empty. Returns it, or NULL if memory ran out. */
bt_piece *bt_pieces_insert(bt_pieces *pieces, bt_piece *previous, bt_path path, size_t floor);

/* Sets a piece to what is left of it. False if memory ran out. */
bool bt_piece_move(bt_piece *piece, bt_path path, size_t floor);

/* Takes a piece out of the list, and frees it. */
void bt_pieces_remove(bt_pieces *pieces, bt_piece *piece);
void bt_pieces_free(bt_pieces *pieces);

#endif
