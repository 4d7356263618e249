#include "input/wordpath/dictionary.h"

#include "input/wordpath/marks.h"

#include <string.h>

enum { LINES_SAMPLED = 100 };

/* Whether a line is several fields, or one in quotes. */
static bool is_record(stretch line) {
    const size_t size = stretch_size(line);
    return strcspn(line.start, ",;\t\r\n") < size ||
           (size > 2 && line.start[0] == '"' && line.end[-1] == '"');
}

/* A table would match nothing, in silence. One odd line among words is only a word without a path.
 * Returns the number of the table's first line, or 0. */
static size_t find_table(const text_file *file) {
    size_t first = 0;
    for (text_line line = {0}; line.number < LINES_SAMPLED && text_next_line(file, &line);) {
        const stretch word = trim_spaces((stretch){line.data, line.data + line.size});
        if (word.start == word.end)
            continue;
        if (!is_record(word))
            return 0;
        first = first ? first : line.number;
    }
    return first;
}

bool dictionary_read(text_file *file, bt_dictionary *dictionary, bt_error *error) {
    const size_t table = find_table(file);
    if (table)
        return BT_ERROR(error,
                        "%s:%zu: this is a table or a list; a dictionary has one word a "
                        "line, without quotes",
                        file->name, table);
    const char *first_end = file->data + strcspn(file->data, "\r\n");
    if (first_end[0] == '\r' && first_end[1] != '\n')
        for (size_t i = 0; i < file->storage.size; i++)
            if (file->storage.data[i] == '\r' && file->storage.data[i + 1] != '\n')
                file->storage.data[i] = '\n';
    *dictionary = (bt_dictionary){.name = file->name, .text = {file->data, file->size}};
    return true;
}
