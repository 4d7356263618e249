/* Any bytes are a list or a benchmark file, by shape or as named, or are refused with a message. */
#include "fuzz/fuzz.h"
#include "input/knapsack/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const bt_bytes bytes = {.data = data, .size = size};
    read_any_bytes(bytes, ASK());
    for (file_layout layout = LAYOUT_LIST; layout <= LAYOUT_ORLIB; layout++)
        read_any_bytes(bytes, ASK(.layout = layout, .instance = size % 3, .has_target = size % 2));
    return 0;
}
