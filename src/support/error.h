/* Filling in errors. */
#ifndef BACKTRACK_SUPPORT_ERROR_H
#define BACKTRACK_SUPPORT_ERROR_H

#include "backtrack/base.h"

#define BT_NO_MEMORY "out of memory"

/* Writes the message as printf would, cutting one that is too long. */
__attribute__((format(printf, 2, 3))) void bt_error_format(bt_error *error, const char *format,
                                                           ...);

/* The same as an expression that is false: `return BT_ERROR(error, "line %zu: ...", line);` */
#define BT_ERROR(error, ...) (bt_error_format((error), __VA_ARGS__), false)

#endif
