#include "wordpath/word_list.h"

#include "support/error.h"
#include "support/integer.h"
#include "support/memory.h"
#include "support/text.h"
#include "wordpath/sieve.h"

#include <string.h>

/* ---- Lines ---- */

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

/* The word on a line that is not blank. */
static bt_bytes trimmed(const char *text, bt_text_line line) {
    while (is_blank(text[line.start]))
        line.start++;
    while (is_blank(text[line.end - 1]))
        line.end--;
    return (bt_bytes){.data = text + line.start, .size = line.end - line.start};
}

static bt_sieve sieve_for(const bt_dictionary *dictionary, const bt_pairs *pairs) {
    static const char mark[] = "\xef\xbb\xbf";
    const char *text = dictionary->text.size ? dictionary->text.data : "";
    const size_t size = dictionary->text.size;
    const size_t skip = size >= 3 && memcmp(text, mark, 3) == 0 ? 3 : 0;
    return (bt_sieve){.text = text + skip, .size = size - skip, .pairs = pairs};
}

bt_bytes bt_wordpath_word(const bt_wordpath *puzzle, uint64_t number) {
    if (number < puzzle->word_count)
        return bt_string_bytes(puzzle->words[number]);
    number -= puzzle->word_count;
    const bt_pairs every_pair = bt_pairs_of(NULL);
    for (size_t i = 0; i < puzzle->dictionary_count; i++) {
        bt_sieve sieve = sieve_for(&puzzle->dictionaries[i], &every_pair);
        while (sieve.done <= sieve.size) {
            bt_text_line lines[BT_SIEVE_LINES];
            const size_t count = bt_sift_portable(&sieve, lines);
            if (number < count)
                return trimmed(sieve.text, lines[number]);
            number -= count;
        }
    }
    return (bt_bytes){0};
}

/* ---- The list ---- */

enum { FEW_PLACES = 200 }; /* on such a grid, the pairs rule out most words */

typedef struct lister {
    bt_word_list *list;
    const bt_word_source *source;
    bt_worker *worker;
    bt_pairs pairs;
    bt_strings letters; /* of each word */
    size_t numbered;    /* the words given before this dictionary */
    bool ascending;     /* each word so far sorts after the one before, so that none is a repeat */
    bt_error error;
} lister;

static bool is_wanted(const lister *self, const bt_letter *letters, size_t length) {
    const bt_letter_grid *grid = self->source->grid;
    return length > 0 && length >= self->source->puzzle->min_length &&
           (!grid ||
            (length <= grid->letter_total && bt_pairs_allow(&self->pairs, letters, length)));
}

static bool sorts_last(const bt_strings *earlier, const bt_letter *letters, size_t length) {
    if (earlier->count == 0)
        return true;
    const bt_bytes last = bt_strings_at(earlier, earlier->count - 1);
    const bt_letter *others = last.data;
    for (size_t i = 0; i < length; i++) {
        if (i == last.size / sizeof *others)
            return true;
        if (letters[i] != others[i])
            return letters[i] > others[i];
    }
    return false;
}

/* Adds the word that was just spelt, unless it is there already. */
static bool add_word(lister *self, bt_bytes text, size_t number) {
    bt_word_list *list = self->list;
    const bt_letter *letters = self->source->alphabet->spelt;
    const size_t length = self->source->alphabet->length;
    if (text.size > UINT32_MAX / 4)
        return BT_ERROR(&self->error, "word %zu is longer than 1 GiB", number + 1);
    self->ascending = self->ascending && sorts_last(&self->letters, letters, length);
    const uint32_t index = (self->ascending ? bt_strings_append : bt_strings_add)(
        &self->letters, letters, length * sizeof *letters);
    if (index == BT_NO_STRING || !BT_RESERVE(list->words, list->capacity, list->count + 1))
        return BT_ERROR(&self->error, BT_NO_MEMORY);
    if (index == list->count)
        list->words[list->count++] = (bt_word){.text = text.data,
                                               .text_size = (uint32_t)text.size,
                                               .length = (uint32_t)length,
                                               .number = (uint32_t)number};
    return true;
}

/* These are all added, to learn which are repeats, and the unwanted are taken out at the end. */
static bool add_arguments(lister *self) {
    const bt_wordpath *puzzle = self->source->puzzle;
    for (size_t i = 0; i < puzzle->word_count; i++) {
        const bt_bytes text = bt_wordpath_word(puzzle, i);
        const bt_spelling outcome = bt_spell(self->source->alphabet, text.data, text.size);
        if (outcome == BT_NOT_UTF8)
            return BT_ERROR(&self->error, "word %zu is not UTF-8", i + 1);
        if (outcome == BT_SPELLING_FAILED)
            return BT_ERROR(&self->error, BT_NO_MEMORY);
        const size_t before = self->list->count;
        if (!add_word(self, text, i) || !bt_continue(self->worker, i % 64 == 63))
            return false;
        if (self->source->is_first)
            self->source->is_first[i] = self->list->count > before;
    }
    self->numbered = puzzle->word_count;
    return true;
}

static const char *name_of(const bt_dictionary *dictionary) {
    return dictionary->name ? dictionary->name : "dictionary";
}

static bool add_line(lister *self, const bt_dictionary *dictionary, const char *text,
                     bt_text_line line) {
    bt_alphabet *alphabet = self->source->alphabet;
    const bt_bytes word = trimmed(text, line);
    const bt_spelling outcome = bt_spell(alphabet, word.data, word.size);
    if (outcome == BT_SPELT)
        return !is_wanted(self, alphabet->spelt, alphabet->length) ||
               add_word(self, word, self->numbered + line.number);
    if (outcome == BT_SPELLING_FAILED)
        return BT_ERROR(&self->error, BT_NO_MEMORY);
    size_t line_number = 1;
    for (size_t i = 0; i < line.start; i++)
        line_number += text[i] == '\n';
    return BT_ERROR(&self->error, "%s:%zu: the word is not UTF-8", name_of(dictionary),
                    line_number);
}

static bool add_dictionary(lister *self, const bt_dictionary *dictionary) {
    bt_sift_function *sift = BT_ISA_SELECT(self->source->isa, bt_sift);
    bt_sieve sieve = sieve_for(dictionary, &self->pairs);
    while (sieve.done <= sieve.size) {
        bt_text_line lines[BT_SIEVE_LINES];
        const size_t count = sift(&sieve, lines);
        if (self->numbered - self->source->puzzle->word_count + sieve.lines > BT_WORDPATH_MAX_WORDS)
            return BT_ERROR(&self->error, "%s: more than %d dictionary words; split the list",
                            name_of(dictionary), BT_WORDPATH_MAX_WORDS);
        for (size_t i = 0; i < count; i++)
            if (!add_line(self, dictionary, sieve.text, lines[i]))
                return false;
        if (!bt_continue(self->worker, sieve.done > sieve.size ? 0 : 1 + count))
            return false;
    }
    self->numbered += sieve.lines;
    return true;
}

/* The letters have now stopped moving. */
static bool finish(const lister *self) {
    bt_word_list *list = self->list;
    size_t kept = 0;
    for (size_t i = 0; i < self->letters.count; i++) {
        if (!bt_continue(self->worker, i % 256 == 255))
            return false;
        bt_word *word = &list->words[i];
        word->letters = bt_strings_at(&self->letters, i).data;
        if (word->number < self->source->puzzle->word_count &&
            !is_wanted(self, word->letters, word->length))
            continue;
        if (kept++ < i)
            list->words[kept - 1] = *word;
    }
    list->count = kept;
    return true;
}

/* Where most of a dictionary will be kept, one allocation on huge pages saves many page faults. The
 * sizes are guesses: the arrays still grow if they must, and so a failure here is no error. */
static void make_room(lister *self) {
    bt_word_list *list = self->list;
    const bt_wordpath *puzzle = self->source->puzzle;
    enum { BYTES_FOR_A_WORD = 8, MOST_BYTES = 128 << 20 };
    size_t bytes = 0;
    for (size_t i = 0; i < puzzle->dictionary_count; i++)
        bytes = BT_MIN(bytes + puzzle->dictionaries[i].text.size, MOST_BYTES);
    const size_t words = bytes / BYTES_FOR_A_WORD;
    list->words = bt_allocate_table(words, sizeof *list->words);
    list->capacity = list->words ? words : 0;
    bt_strings_reserve(&self->letters, words, bytes * sizeof(bt_letter));
}

bool bt_list_words(bt_word_list *list, const bt_word_source *source, bt_worker *worker) {
    lister self = {.list = list,
                   .source = source,
                   .worker = worker,
                   .pairs = bt_pairs_of(source->grid),
                   .letters.worker = worker,
                   .ascending = true};
    if (!source->grid || source->grid->places > FEW_PLACES)
        make_room(&self);
    bool listed = add_arguments(&self);
    for (size_t i = 0; listed && i < source->puzzle->dictionary_count; i++)
        listed = add_dictionary(&self, &source->puzzle->dictionaries[i]);
    listed = listed && finish(&self);
    if (!listed && bt_continue(worker, 1))
        bt_fail(worker, self.error.message);
    list->letters = bt_strings_release(&self.letters);
    return listed;
}

void bt_word_list_free(bt_word_list *list) {
    free(list->words);
    free(list->letters);
}
