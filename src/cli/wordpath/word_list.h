/* Many words, set out in columns under their lengths, longest first. */
#ifndef BACKTRACK_CLI_WORDPATH_WORD_LIST_H
#define BACKTRACK_CLI_WORDPATH_WORD_LIST_H

#include "cli/wordpath/report.h"

/* Words of one length keep their order. It ends in a blank line. */
void put_word_list(bt_buffer *out, const word_report *report, bt_word_path *const *paths,
                   size_t count);

#endif
