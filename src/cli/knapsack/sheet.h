/* A selection laid out in rows and columns, as `pretty` prints it and `svg` draws it:
 *
 *     #  name   taken  weight  value       row 0
 *     2  stove      2       3    120       a row for each pick, for all its units
 *        Total      2       3    120       SHEET_TOTAL
 *        Limit              4              SHEET_LIMIT
 *        Left               1              SHEET_LEFT
 */
#ifndef BACKTRACK_CLI_KNAPSACK_SHEET_H
#define BACKTRACK_CLI_KNAPSACK_SHEET_H

#include "cli/knapsack/report.h"

enum { SHEET_NUMBER, SHEET_NAME };                         /* the first columns */
enum { SHEET_TOTAL, SHEET_LIMIT, SHEET_LEFT, SHEET_FOOT }; /* the rows after the picks */

typedef struct sheet {
    const report *shown;
    selection chosen;
    size_t rows, columns;
    size_t *widths; /* of each column, in characters */
    bt_buffer cell;
} sheet;

/* Only the first `most_picks` count towards the widths. If memory runs out, `out` is marked as
 * failed and the sheet has no rows or columns. End with sheet_close. */
sheet sheet_open(const report *shown, selection chosen, size_t most_picks, bt_buffer *out);

/* The text of a cell, safe for a terminal and valid until the next call. */
bt_bytes sheet_cell(sheet *page, size_t row, size_t column);

/* The columns on a terminal of the latest cell. */
size_t sheet_cell_width(const sheet *page);

void sheet_close(sheet *page, bt_buffer *out);

#endif
