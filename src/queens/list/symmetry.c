#include "queens/list/symmetry.h"

/* An image is made by any of these, in this order. */
enum { TRANSPOSE = 1, FLIP_ROWS = 2, FLIP_COLUMNS = 4, IMAGES = 8 };

static bool image_is_smaller(const uint32_t *columns, const uint32_t *rows, uint32_t size,
                             unsigned image) {
    const uint32_t *source = image & TRANSPOSE ? rows : columns;
    for (uint32_t row = 0; row < size; row++) {
        const uint32_t unflipped = source[image & FLIP_ROWS ? size - 1 - row : row];
        const uint32_t column = image & FLIP_COLUMNS ? size - 1 - unflipped : unflipped;
        if (column != columns[row])
            return column < columns[row];
    }
    return false;
}

bool bt_queens_is_smallest_image(const uint32_t *columns, uint32_t size) {
    uint32_t rows[BT_QUEENS_MAX_ORDERED];
    for (uint32_t row = 0; row < size; row++)
        rows[columns[row]] = row;
    for (unsigned image = 1; image < IMAGES; image++)
        if (image_is_smaller(columns, rows, size, image))
            return false;
    return true;
}

/* Some image has any given edge on top and starts from either end of it. So in the smallest, no
 * queen on an edge is nearer to a corner than the top queen is to the left one. */
uint32_t bt_queens_smallest_image_squares(uint32_t size, uint32_t top, uint32_t row) {
    const uint32_t last = size - 1;
    const uint32_t whole_row = UINT32_MAX >> (BT_QUEENS_MAX_ORDERED - size);
    if (row == 0 || row == last)
        return whole_row >> top & whole_row << top;
    if (row < top || last - row < top)
        return whole_row >> 1 & whole_row << 1;
    return whole_row;
}
