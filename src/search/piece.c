#include "search/piece.h"

#include "support/memory.h"

bool bt_piece_move(bt_piece *piece, bt_path path, size_t floor) {
    bt_choice *choices = bt_duplicate(path.choices, path.depth, sizeof *choices);
    if (!choices)
        return false;
    free(piece->path.choices);
    piece->path = (bt_path){.choices = choices, .depth = path.depth};
    piece->floor = floor;
    return true;
}

bt_piece *bt_pieces_insert(bt_pieces *pieces, bt_piece *previous, bt_path path, size_t floor) {
    bt_piece *piece = bt_allocate(1, sizeof *piece);
    if (!piece || !bt_piece_move(piece, path, floor)) {
        free(piece);
        return NULL;
    }
    piece->previous = previous;
    piece->next = previous ? previous->next : NULL;
    *(piece->previous ? &piece->previous->next : &pieces->first) = piece;
    *(piece->next ? &piece->next->previous : &pieces->last) = piece;
    return piece;
}

static void free_piece(bt_piece *piece) {
    free(piece->path.choices);
    bt_buffer_free(&piece->records);
    free(piece);
}

void bt_pieces_remove(bt_pieces *pieces, bt_piece *piece) {
    *(piece->previous ? &piece->previous->next : &pieces->first) = piece->next;
    *(piece->next ? &piece->next->previous : &pieces->last) = piece->previous;
    free_piece(piece);
}

void bt_pieces_free(bt_pieces *pieces) {
    for (bt_piece *piece = pieces->first, *next = NULL; piece; piece = next) {
        next = piece->next;
        free_piece(piece);
    }
    *pieces = (bt_pieces){0};
}
