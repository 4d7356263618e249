/* The trie is built a level at a time, which needs no sorting, and leaves the shallow nodes, where
 * searches spend their time, close together. For each level: every word that is still going sets
 * a bit in the node that it has reached; those nodes' children get slots; the words step down. */
#include "wordpath/dictionary/trie.h"

#include "support/error.h"
#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

enum {
    STRETCH = 4096,     /* words or nodes, between looks at the limits */
    WINDOW = 64,        /* slots in which children are fitted */
    END_OF_WORD = 0x80, /* plus its length, after a word's symbols */
};

/* A word on its way down. */
typedef struct descent {
    uint32_t node, next_symbol, word;
} descent;

typedef struct builder {
    bt_trie *trie;
    const bt_trie_source *source;
    bt_worker *worker;
    size_t memory; /* still free */
    size_t capacity;
    uint8_t *symbols; /* of all the words */
    descent *descents;
    size_t descent_count;
} builder;

static void *take_memory(builder *self, size_t count, size_t size) {
    if (count > self->memory / size)
        return NULL;
    self->memory -= count * size;
    void *table = bt_allocate_table(count, size);
    if (!table)
        bt_fail(self->worker, BT_NO_MEMORY);
    return table;
}

static bool goes_on(const builder *self, size_t done) {
    return done % STRETCH != STRETCH - 1 || bt_continue(self->worker, STRETCH);
}

/* ---- Letters into symbols ---- */

static int by_falling_value(const void *a, const void *b) {
    return BT_COMPARE(*(const uint64_t *)b, *(const uint64_t *)a);
}

/* Sets `total` to the number of symbols in all the words, with their ends. */
static bool rank_letters(builder *self, size_t *total) {
    bt_trie *trie = self->trie;
    const bt_trie_source *source = self->source;
    trie->ranks = take_memory(self, source->alphabet, sizeof *trie->ranks);
    uint64_t *uses = trie->ranks ? take_memory(self, source->alphabet, sizeof *uses) : NULL;
    if (!uses)
        return false;
    for (uint32_t letter = 0; letter < source->alphabet; letter++)
        uses[letter] = letter; /* the count goes above it */
    bool going = true;
    for (size_t i = 0; i < source->word_count && (going = goes_on(self, i)); i++) {
        const bt_word *word = &source->words[i];
        for (uint32_t at = 0; at < word->length && word->length <= BT_TRIE_LONGEST; at++)
            uses[word->letters[at]] += UINT64_C(1) << 32;
    }
    qsort(uses, source->alphabet, sizeof *uses, by_falling_value);

    trie->alphabet = source->alphabet;
    for (uint32_t rank = 0; rank < source->alphabet; rank++) {
        trie->ranks[(uint32_t)uses[rank]] = uses[rank] >> 32 ? rank : BT_UNUSED;
        trie->used_letters += uses[rank] >> 32 != 0;
    }
    for (uint64_t codes = 1; BT_DIGITS + codes < trie->used_letters; codes *= BT_DIGITS)
        trie->digits++;
    trie->has_qu = source->with_qu && bt_first_symbol(trie, 'q') != BT_ESCAPE &&
 bt_first_symbol(trie, 'u') != BT_ESCAPE;
    *total = source->word_count;
    for (uint32_t rank = 0; rank < trie->used_letters; rank++)
        *total += (uses[rank] >> 32) * (rank < BT_DIGITS ? 1 : 1 + trie->digits);
    free(uses);
    return going && *total <= UINT32_MAX;
}

static bool spell_words(builder *self, size_t total) {
    const bt_trie_source *source = self->source;
    self->symbols = take_memory(self, total, 1);
    self->descents = take_memory(self, source->word_count, sizeof *self->descents);
    if (!self->symbols || !self->descents)
        return false;
    bt_trie trie = *self->trie; /* a copy, which the compiler knows that no symbol overwrites */
    uint32_t size = 0;
    for (uint32_t i = 0; i < source->word_count; i++) {
        const uint32_t length = source->words[i].length, first = size;
        const bt_letter *letters = source->words[i].letters;
        if (!goes_on(self, i))
            return false;
        if (length > BT_TRIE_LONGEST)
            continue;
        uint8_t *symbols = self->symbols;
        for (uint32_t at = 0; at < length; at++)
            size += bt_symbols_of(&trie, letters[at], symbols + size);
        symbols[size++] = (uint8_t)(END_OF_WORD + BT_MIN(length, BT_LONG_WORD));
        self->descents[self->descent_count++] = (descent){.next_symbol = first, .word = i};
        trie.words_from[symbols[first]]++;
        trie.longest = BT_MAX(trie.longest, length);
    }
    trie.lacks_words = self->descent_count < source->word_count;
    *self->trie = trie;
    return true;
}

/* ---- Levels ---- */

/* Makes the trie `size` nodes long. The new ones are empty. */
static bool extend(builder *self, size_t size) {
    bt_trie *trie = self->trie;
    if (size > self->capacity) {
        const size_t node_size = sizeof *trie->nodes + sizeof *trie->words;
        const size_t most = BT_MIN(self->memory / node_size, BT_BASE_MASK);
        if (size > most)
            return false;
        self->capacity = BT_MIN(2 * size, most);
        bt_node *nodes = reallocarray(trie->nodes, self->capacity, sizeof *nodes);
        trie->nodes = nodes ? nodes : trie->nodes;
        uint32_t *words = reallocarray(trie->words, self->capacity, sizeof *words);
        trie->words = words ? words : trie->words;
        if (!nodes || !words) {
            bt_fail(self->worker, BT_NO_MEMORY);
            return false;
        }
    }
    memset(trie->nodes + trie->size, 0, (size - trie->size) * sizeof *trie->nodes);
    trie->size = size;
    return true;
}

static bool mark_children(const builder *self) {
    bt_node *nodes = self->trie->nodes;
    for (size_t i = 0; i < self->descent_count; i++) {
        const descent word = self->descents[i];
        nodes[word.node].children |= UINT32_C(1) << self->symbols[word.next_symbol];
        if (!goes_on(self, i))
            return false;
    }
    return true;
}

/* Gives the children of each node from `first` on the earliest free slots, in a window that slides
 * along. Gaps that it leaves behind stay empty. */
static bool place_children(builder *self, size_t first) {
    bt_trie *trie = self->trie;
    const uint32_t q = trie->has_qu ? UINT32_C(1) << bt_first_symbol(trie, 'q') : 0;
    size_t window = trie->size;
    uint64_t taken = 0;
    for (size_t i = first, end = trie->size; i < end; i++) {
        bt_node *node = &trie->nodes[i];
        if (!goes_on(self, i))
            return false;
        if (!node->children)
            continue;
        node->children |= node->children & q ? 1U << BT_QU : 0;
        const unsigned lowest = (unsigned)__builtin_ctz(node->children);
        const uint32_t shape = node->children >> lowest;
        uint64_t clashes = taken;
        for (uint32_t rest = shape - 1; rest; rest &= rest - 1)
            clashes |= taken >> __builtin_ctz(rest);
        const unsigned offset = (unsigned)__builtin_ctzll(~clashes);
        node->link |= (uint32_t)(window + offset - lowest);

        taken |= (uint64_t)shape << offset;
        const int slide = BT_MAX(__builtin_ctzll(~taken), WINDOW / 2 - __builtin_clzll(taken));
        window += (size_t)slide;
        taken >>= slide;
    }
    return extend(self, window + (taken ? WINDOW - (size_t)__builtin_clzll(taken) : 0));
}

static bool step_down(builder *self) {
    bt_node *nodes = self->trie->nodes;
    uint32_t *words = self->trie->words;
    size_t kept = 0;
    for (size_t i = 0; i < self->descent_count; i++) {
        descent word = self->descents[i];
        word.node = bt_child(nodes[word.node], self->symbols[word.next_symbol++]);
        const uint32_t next = self->symbols[word.next_symbol];
        if (next >= END_OF_WORD) {
            nodes[word.node].link = next << BT_BASE_BITS;
            words[word.node] = word.word;
        } else {
            self->descents[kept++] = word;
        }
        if (!goes_on(self, i))
            return false;
    }
    self->descent_count = kept;
    return true;
}

/* The node at the end of each BT_QU edge is a copy of the one two steps down. */
static void add_short_cuts(bt_trie *trie) {
    const unsigned q = bt_first_symbol(trie, 'q'), u = bt_first_symbol(trie, 'u');
    for (const bt_node *node = trie->nodes; node < trie->nodes + trie->size; node++) {
        if (!(node->children >> BT_QU & 1))
            continue;
        const bt_node after_q = trie->nodes[bt_child(*node, q)];
        if (after_q.children >> u & 1)
            trie->nodes[bt_child(*node, BT_QU)] = trie->nodes[bt_child(after_q, u)];
    }
}

void bt_trie_build(bt_trie *trie, const bt_trie_source *source, bt_worker *worker) {
    *trie = (bt_trie){0};
    builder self = {.trie = trie, .source = source, .worker = worker, .memory = source->memory};
    size_t total = 0;
    /* Empty nodes follow the root, so that no base is below zero. */
    bool built = rank_letters(&self, &total) && spell_words(&self, total) && extend(&self, BT_NO_SYMBOL + 1);
    for (size_t level = 0; built && self.descent_count > 0;) {
        const size_t next_level = trie->size;
        built = mark_children(&self) && place_children(&self, level) && step_down(&self);
        level = next_level;
    }
    free(self.symbols);
    free(self.descents);
    if (!built)
        bt_trie_free(trie);
    else if (trie->has_qu)
        add_short_cuts(trie);
}

void bt_trie_free(bt_trie *trie) {
    free(trie->nodes);
    free(trie->words);
    free(trie->ranks);
    *trie = (bt_trie){0};
}

void bt_trie_remove(bt_trie *trie, const bt_word *word) {
    uint8_t symbols[BT_TRIE_LONGEST * BT_MOST_SYMBOLS];
    bt_node *path[BT_TRIE_LONGEST * BT_MOST_SYMBOLS + 1];
    unsigned depth = 0;
    path[0] = trie->nodes;
    for (uint32_t i = 0; i < word->length; i++)
        for (unsigned left = bt_symbols_of(trie, word->letters[i], symbols + depth); left > 0;
             left--, depth++)
            path[depth + 1] = &trie->nodes[bt_child(*path[depth], symbols[depth])];

    path[depth]->link &= BT_BASE_MASK;
    for (; depth > 1 && !path[depth]->children && !bt_word_length_at(*path[depth]); depth--)
        path[depth - 1]->children &= ~(UINT32_C(1) << symbols[depth - 1]);
}
