/* Rules out rows on which a colour's queens have no room. */
#ifndef BACKTRACK_QUEENS_COUNT_ROOM_H
#define BACKTRACK_QUEENS_COUNT_ROOM_H

#include "queens/count/lines.h"

/* False only if no solution has this many black queens on its even rows. */
bool bt_size_has_room(const bt_lines *lines, unsigned even_size);

/* False only if no solution has these black rows. */
bool bt_rows_have_room(const bt_lines *lines, bt_rows black);

#endif
