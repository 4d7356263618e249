/* Joins an instance and a question into the whole numbers that the solver takes. */
#ifndef BACKTRACK_CLI_KNAPSACK_POSE_H
#define BACKTRACK_CLI_KNAPSACK_POSE_H

#include "backtrack/knapsack.h"
#include "cli/knapsack/question.h"

typedef struct posed_knapsack {
    bt_knapsack knapsack;
    int64_t *capacities, *weights, *stocks; /* those of its arrays that the instance lacks */
} posed_knapsack;

/* Gives the instance the question's capacities, or its target's scale. `source` names the input. */
bool pose_limits(instance *stated, file_layout layout, const knapsack_question *question,
                 const char *source, bt_error *error);

/* After pose_limits. The caller frees `posed`, which starts as {0}, in any case. */
bool pose(const instance *stated, const knapsack_question *question, posed_knapsack *posed,
          bt_error *error);

void posed_free(posed_knapsack *posed);

#endif
