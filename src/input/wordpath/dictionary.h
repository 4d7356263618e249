/* Dictionary files. The library splits them into words; this makes sure that it can. */
#ifndef BACKTRACK_INPUT_WORDPATH_DICTIONARY_H
#define BACKTRACK_INPUT_WORDPATH_DICTIONARY_H

#include "backtrack/wordpath.h"
#include "input/text.h"

/* Two hundred bytes for each of the most words that there can be. */
#define LARGEST_DICTIONARY ((size_t)INT32_MAX)

/* Refuses a file that is a table, and gives one that has CR alone for line ends LF instead. The
 * dictionary points into `file`. */
bool dictionary_read(text_file *file, bt_dictionary *dictionary, bt_error *error);

#endif
