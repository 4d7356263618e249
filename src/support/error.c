#include "support/error.h"

#include <stdarg.h>
#include <stdio.h>

void bt_error_format(bt_error *error, const char *format, ...) {
    bt_error formatted; /* apart, so that an argument may be the message that is being replaced */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    *error = formatted;
}
