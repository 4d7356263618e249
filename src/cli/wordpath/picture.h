/* The grid with its paths, as SVG. */
#ifndef BACKTRACK_CLI_WORDPATH_PICTURE_H
#define BACKTRACK_CLI_WORDPATH_PICTURE_H

#include "backtrack/base.h"

/* A view's `picture`, whose context is a word_report. */
void put_path_picture(void *context, const bt_bytes *solutions, size_t count, bt_buffer *out);

#endif
