/* The frame and the colours that all pictures share. */
#ifndef BACKTRACK_CLI_SVG_H
#define BACKTRACK_CLI_SVG_H

#include "backtrack/base.h"

#define SVG_INK "#22303c"
#define SVG_LIGHT "#f3eee3"
#define SVG_SHADE "#c9bfa8"

/* Opens a document on a white ground, in a sans-serif font. */
void svg_open(bt_buffer *out, size_t width, size_t height, const char *title);
void svg_close(bt_buffer *out);

/* Colours that can be told apart, also by the colour-blind. They repeat. */
const char *svg_color(size_t index);

#endif
