/* The process's surroundings: the terminal, standard error, and signals. */
#ifndef BACKTRACK_CLI_TERMINAL_H
#define BACKTRACK_CLI_TERMINAL_H

#include "backtrack/base.h"

/* Whether the descriptor is a terminal that understands escape sequences. */
bool terminal_is_capable(int descriptor);

/* For standard output, given the word of --color. */
bool terminal_wants_color(unsigned when);

typedef struct extent {
    size_t columns, rows;
} extent;

/* Of the terminal; else $COLUMNS or 80, by 24. */
extent terminal_size(int descriptor);

typedef enum text_style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_ACCENT,
    STYLE_GOOD,
    STYLE_BAD
} text_style;

/* Switches to a style, if `color` is on. */
void put_style(bt_buffer *out, bool color, text_style style);

/* Writes "backtrack: MESSAGE" as one line on standard error. */
void terminal_say(const char *message);

/* From now on SIGINT, SIGTERM and SIGHUP only set the flag that this returns. */
const volatile int *interrupts_catch(void);

/* If one of them came, ends the process by it. */
void interrupts_raise(void);

#endif
