#include "cli/svg.h"

#include "cli/escape.h"
#include "support/integer.h"
#include "support/text.h"

void svg_open(bt_buffer *out, size_t width, size_t height, const char *title) {
    bt_buffer_printf(out,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%zu\" "
                     "viewBox=\"0 0 %zu %zu\" font-family=\"sans-serif\">\n<title>",
                     width, height, width, height);
    put_xml_text(out, bt_string_bytes(title));
    bt_put(out, "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
}

void svg_close(bt_buffer *out) {
    bt_put(out, "</svg>\n");
}

const char *svg_color(size_t index) {
    /* Okabe and Ito's palette, without its yellow and black. */
    static const char *const colors[] = {"#0072b2", "#d55e00", "#009e73",
                                         "#cc79a7", "#e69f00", "#56b4e9"};
    return colors[index % BT_LENGTH(colors)];
}
