/* Settles a long list of words on one grid, as far as sweeps can, before words are searched for one
 * by one. */
#ifndef BACKTRACK_WORDPATH_DICTIONARY_SURVEY_H
#define BACKTRACK_WORDPATH_DICTIONARY_SURVEY_H

#include "wordpath/letters.h"

typedef struct bt_survey {
    const bt_letter_grid *grid;
    bt_word *words;    /* with their letters in one array, in order */
    size_t word_count; /* at least 1 */
    uint32_t *paths;   /* set by the survey, and freed by the caller */
} bt_survey;

/* A phase (see phase.h). It sets `path` in each word that it finds, and `absent` in each that it
 * proves to have none. It may settle none, if memory is short. */
bt_status bt_survey_words(bt_survey *survey, const bt_search *search, bt_result *result);

#endif
