/* The answer for people: each path drawn on the grid, or a dictionary's many words by length. */
#ifndef BACKTRACK_CLI_WORDPATH_PRETTY_H
#define BACKTRACK_CLI_WORDPATH_PRETTY_H

#include "cli/wordpath/shelf.h"

typedef struct pretty_page {
    word_report *report;
    path_shelf shelf;
    bt_buffer kept; /* pointers to copies of the solutions, until it is known how many there are */
} pretty_page;

/* The caller closes `page` in any case. */
bool pretty_open(pretty_page *page, word_report *report, bt_error *error);
void pretty_close(pretty_page *page);

view pretty_view(pretty_page *page);

#endif
