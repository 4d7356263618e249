/* The trie is built a level at a time, which needs no sorting, and leaves the shallow nodes, where
 * searches spend their time, close together. For each level: every word that is still going sets
 * a bit in the node that it has reached; those nodes' children get slots; the words step down. */
#include "wordpath/dictionary/trie.h"

#include "search/allocation.h"
#include "support/integer.h"
#include "support/memory.h"

#include <string.h>

enum {
    STRETCH = 4096,         /* words or nodes, between looks at the limits */
    WINDOW = 64,            /* slots in which children are fitted */
    MOST_LETTERS = 1 << 23, /* so that a walk can say which of a level it grew from */
    END_OF_WORD = 0x80,     /* plus its length, after a word's symbols */
};

/* A word on its way down. */
typedef struct descent {
    uint32_t node, next_symbol, word;
} descent;

typedef struct builder {
    bt_trie *trie;
    const bt_trie_source *source;
    bt_worker *worker;
    size_t memory;    /* still free */
    size_t capacity;  /* of the trie */
    uint64_t *uses;   /* each is a letter, with how often it is used in the high half */
    uint8_t *symbols; /* of all the words */
    uint32_t symbol_count;
    descent *descents;
    size_t descent_count; /* so far in this pass */

    /* Where children are being fitted: the first slot, and a bit for each that is taken. */
    size_t window;
    uint64_t taken;
} builder;

static void *take_memory(builder *self, size_t count, size_t size) {
    if (count > self->memory / size)
        return NULL;
    self->memory -= count * size;
    void *table = bt_allocate_table(count, size);
    if (!table)
        bt_out_of_memory(self->worker);
    return table;
}

/* Runs `pass` over the numbers from `first` to `end`, a stretch at a time. */
static bool in_stretches(builder *self, void (*pass)(builder *, size_t first, size_t end),
                         size_t first, size_t end) {
    for (size_t count = 0; first < end; first += count) {
        count = BT_MIN(end - first, STRETCH);
        pass(self, first, first + count);
        if (!bt_continue(self->worker, count / 16))
            return false;
    }
    return true;
}

/* ---- Letters into symbols ---- */

static int by_falling_value(const void *a, const void *b) {
    return BT_COMPARE(*(const uint64_t *)b, *(const uint64_t *)a);
}

static void count_letters(builder *self, size_t first, size_t end) {
    const bt_letter *letters = self->source->words[0].letters;
    uint64_t *uses = self->uses;
    for (size_t i = first; i < end; i++)
        uses[letters[i]] += UINT64_C(1) << 32;
}

/* Sets `total` to the number of symbols in all the words, with their ends. */
static bool rank_letters(builder *self, size_t *total) {
    bt_trie *trie = self->trie;
    const bt_trie_source *source = self->source;
    trie->ranks = take_memory(self, source->alphabet, sizeof *trie->ranks);
    uint64_t *uses = self->uses = take_memory(self, source->alphabet, sizeof *uses);
    const size_t letters = bt_letter_span(source->words, source->word_count);
    if (!trie->ranks || !uses || letters > UINT32_MAX || source->alphabet > MOST_LETTERS)
        return false;
    for (uint32_t letter = 0; letter < source->alphabet; letter++)
        uses[letter] = letter;
    if (!in_stretches(self, count_letters, 0, letters))
        return false;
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
    return *total <= UINT32_MAX;
}

static void spell_words(builder *self, size_t first, size_t end) {
    bt_trie trie = *self->trie; /* a copy, which the compiler knows that no symbol overwrites */
    uint8_t *symbols = self->symbols;
    uint32_t size = self->symbol_count;
    for (size_t i = first; i < end; i++) {
        const uint32_t length = self->source->words[i].length, start = size;
        const bt_letter *letters = self->source->words[i].letters;
        trie.lacks_words |= length > BT_TRIE_LONGEST;
        if (length > BT_TRIE_LONGEST)
            continue;
        for (uint32_t at = 0; at < length; at++)
            size += bt_symbols_of(&trie, letters[at], symbols + size);
        symbols[size++] = (uint8_t)(END_OF_WORD + BT_MIN(length, BT_LONG_WORD));
        self->descents[self->descent_count++] =
            (descent){.next_symbol = start, .word = (uint32_t)i};
        trie.words_from[symbols[start]]++;
        trie.longest = BT_MAX(trie.longest, length);
    }
    self->symbol_count = size;
    *self->trie = trie;
}

/* ---- Levels ---- */

/* Takes room for as many nodes as there could well be. What is never touched costs nothing. */
static bool make_room(builder *self) {
    enum { SLOTS_FOR_A_SYMBOL = 4 };
    bt_trie *trie = self->trie;
    const size_t node_size = sizeof *trie->nodes + sizeof *trie->words;
    const size_t levels = 2 + trie->longest * (1 + (size_t)trie->digits);
    const size_t wanted = SLOTS_FOR_A_SYMBOL * (size_t)self->symbol_count + levels * WINDOW;
    self->capacity = BT_MIN(BT_MIN(wanted, BT_BASE_MASK), self->memory / node_size);
    trie->nodes = take_memory(self, self->capacity, node_size);
    if (trie->nodes)
        trie->words = (uint32_t *)(trie->nodes + self->capacity);
    return trie->nodes;
}

static void clear_nodes(builder *self, size_t first, size_t end) {
    bt_trie *trie = self->trie;
    memset(trie->nodes + first, 0, (end - first) * sizeof *trie->nodes);
    memset(trie->words + first, 0, (end - first) * sizeof *trie->words);
    trie->size = end;
}

/* Makes the trie `size` nodes long. The new ones are empty. */
static bool extend(builder *self, size_t size) {
    return size <= self->capacity && in_stretches(self, clear_nodes, self->trie->size, size);
}

static void mark_children(builder *self, size_t first, size_t end) {
    bt_trie_node *nodes = self->trie->nodes;
    const uint8_t *symbols = self->symbols;
    for (const descent *word = self->descents + first; word < self->descents + end; word++)
        nodes[word->node].children |= UINT32_C(1) << symbols[word->next_symbol];
}

/* Gives each node's children the earliest slots that are free, in a window that slides along. Gaps
 * that it leaves behind stay empty. */
static void place_children(builder *self, size_t first, size_t end) {
    const bt_trie *trie = self->trie;
    const uint32_t q = trie->has_qu ? UINT32_C(1) << bt_first_symbol(trie, 'q') : 0;
    size_t window = self->window;
    uint64_t taken = self->taken;
    for (bt_trie_node *node = trie->nodes + first; node < trie->nodes + end; node++) {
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
    self->window = window;
    self->taken = taken;
}

static void step_down(builder *self, size_t first, size_t end) {
    bt_trie_node *nodes = self->trie->nodes;
    uint32_t *words = self->trie->words;
    const uint8_t *symbols = self->symbols;
    descent *descents = self->descents;
    size_t kept = self->descent_count;
    for (size_t i = first; i < end; i++) {
        descent word = descents[i];
        word.node = bt_child(nodes[word.node], symbols[word.next_symbol++]);
        const uint32_t next = symbols[word.next_symbol];
        const uint32_t ended = -(next / END_OF_WORD); /* all ones, or zero */
        nodes[word.node].link |= next << BT_BASE_BITS & ended;
        words[word.node] |= word.word & ended;
        descents[kept] = word;
        kept += next < END_OF_WORD;
    }
    self->descent_count = kept;
}

/* Gives children to the nodes from `first` on. */
static bool add_level(builder *self, size_t first) {
    const size_t count = self->descent_count, end = self->trie->size;
    self->descent_count = 0;
    self->window = end;
    self->taken = 0;
    return in_stretches(self, mark_children, 0, count) &&
           in_stretches(self, place_children, first, end) &&
           extend(self, self->window + WINDOW / 2) && in_stretches(self, step_down, 0, count);
}

/* The node at the end of each BT_QU edge is a copy of the one two steps down. */
static void add_short_cuts(bt_trie *trie) {
    const unsigned q = bt_first_symbol(trie, 'q'), u = bt_first_symbol(trie, 'u');
    for (const bt_trie_node *node = trie->nodes; node < trie->nodes + trie->size; node++) {
        if (!(node->children >> BT_QU & 1))
            continue;
        const bt_trie_node after_q = trie->nodes[bt_child(*node, q)];
        if (after_q.children >> u & 1)
            trie->nodes[bt_child(*node, BT_QU)] = trie->nodes[bt_child(after_q, u)];
    }
}

void bt_trie_build(bt_trie *trie, const bt_trie_source *source, bt_worker *worker) {
    *trie = (bt_trie){0};
    builder self = {.trie = trie, .source = source, .worker = worker, .memory = source->memory};
    size_t total = 0;
    bool built = rank_letters(&self, &total) && (self.symbols = take_memory(&self, total, 1)) &&
                 (self.descents = take_memory(&self, source->word_count, sizeof *self.descents)) &&
                 in_stretches(&self, spell_words, 0, source->word_count) && make_room(&self) &&
                 extend(&self, WINDOW / 2); /* empty nodes follow the root, so no base is below 0 */
    for (size_t level = 0; built && self.descent_count > 0;) {
        const size_t next_level = trie->size;
        built = add_level(&self, level);
        level = next_level;
    }
    free(self.uses);
    free(self.symbols);
    free(self.descents);
    if (!built)
        bt_trie_free(trie);
    else if (trie->has_qu)
        add_short_cuts(trie);
}

void bt_trie_free(bt_trie *trie) {
    free(trie->nodes);
    free(trie->ranks);
    *trie = (bt_trie){0};
}

void bt_trie_remove(bt_trie *trie, const bt_word *word) {
    uint8_t symbols[BT_TRIE_LONGEST * BT_MOST_SYMBOLS];
    bt_trie_node *path[BT_TRIE_LONGEST * BT_MOST_SYMBOLS + 1];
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
