#include "input/wordpath/dictionary.h"

#include "input/wordpath/marks.h"

#include <string.h>

enum { LINES_SAMPLED = 100 };

/* Whether a line is several fields, as in "cat,3", "cat 3" and Hunspell's "cat/S", or is in quotes,
 * or opens a list. */
static bool is_record(stretch line) {
    const size_t size = stretch_size(line);
    return strcspn(line.start, ",;/[]{} \t\r\n") < size ||
           (size > 2 && line.start[0] == '"' && line.end[-1] == '"');
}

/* A table would match nothing, in silence. An odd line among words is only a word without a path.
 * Returns the number of the first record if most of the opening lines are records, or else 0. */
static size_t find_table(const text_file *file) {
    size_t first = 0, records = 0, words = 0;
    for (text_line line = {0}; line.number < LINES_SAMPLED && text_next_line(file, &line);) {
        const stretch word = trim_spaces((stretch){line.data, line.data + line.size});
        if (word.start == word.end)
            continue;
        ++*(is_record(word) ? &records : &words);
        first = first || !records ? first : line.number;
    }
    return records > words ? first : 0;
}

/* The solver trims ASCII spaces only. Lists that were pasted from a page have no-break spaces round
 * their words, and files that were joined have a byte order mark inside. */
static void blank_margins(text_file *file) {
    const size_t mark_size = strlen(BYTE_ORDER_MARK);
    for (text_line line = {0}; text_next_line(file, &line);) {
        char *start = file->storage.data + (line.data - file->storage.data);
        const size_t skip = strncmp(start, BYTE_ORDER_MARK, mark_size) == 0 ? mark_size : 0;
        const stretch word = trim_spaces((stretch){start + skip, start + line.size});
        const size_t end = (size_t)(word.end - start);
        memset(start, ' ', (size_t)(word.start - start));
        memset(start + end, ' ', line.size - end);
    }
}

bool dictionary_read(text_file *file, bt_dictionary *dictionary, bt_error *error) {
    if (!file->is_ascii)
        blank_margins(file);
    const size_t table = find_table(file);
    if (table)
        return BT_ERROR(error,
                        "%s:%zu: this is a table or a list; a dictionary has one word a "
                        "line, without quotes, spaces or other fields",
                        file->name, table);
    const char *first_end = file->data + strcspn(file->data, "\r\n");
    if (first_end[0] == '\r' && first_end[1] != '\n')
        for (size_t i = 0; i < file->storage.size; i++)
            if (file->storage.data[i] == '\r' && file->storage.data[i + 1] != '\n')
                file->storage.data[i] = '\n';
    *dictionary = (bt_dictionary){.name = file->name, .text = {file->data, file->size}};
    return true;
}
