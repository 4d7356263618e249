/* The eight images of a solution under rotation and reflection, of which `unique` keeps the
 * lexicographically smallest. */
#ifndef BACKTRACK_QUEENS_LIST_SYMMETRY_H
#define BACKTRACK_QUEENS_LIST_SYMMETRY_H

#include "backtrack/queens.h"

/* Whether no image of this solution comes before it. */
bool bt_queens_is_smallest_image(const uint32_t *columns, uint32_t size);

/* The squares of `row` that a smallest image can use, if its top queen is in column `top`. */
uint32_t bt_queens_smallest_image_squares(uint32_t size, uint32_t top, uint32_t row);

#endif
