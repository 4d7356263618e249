/* Any bytes are a table or are refused with a message, whichever way its columns are chosen. */
#include "fuzz/fuzz.h"
#include "input/knapsack/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const bt_bytes bytes = {.data = data, .size = size};
    read_any_bytes(bytes, ASK(.layout = LAYOUT_TABLE));
    read_any_bytes(bytes, ASK(.layout = LAYOUT_TABLE, .name_column = "1", LIMITS("2", "value")));
    read_any_bytes(bytes, &(read_request){.layout = LAYOUT_TABLE,
                                          .has_target = true,
                                          .quantity_column = "3",
                                          .decimal_mark = MARK_COMMA});
    return 0;
}
