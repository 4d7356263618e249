/* The columns of a model: which items are worth taking, and which of those are alike. */
#ifndef BACKTRACK_KNAPSACK_SEVERAL_GOODS_H
#define BACKTRACK_KNAPSACK_SEVERAL_GOODS_H

#include "knapsack/several/model.h"

/* Sets the model's `good_count`, `stocks`, `good_of` and, for one best selection, `sizes`. Fills
 * `item_of` with one item of each good. False means stopped or failed. */
bool bt_find_goods(bt_model *model, bt_model_use use, uint32_t *item_of, bt_worker *worker);

#endif
