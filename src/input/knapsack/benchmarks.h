/* The layouts in which knapsack benchmarks are published. Each reader takes the whole text, and
 * fails unless all of it fits. The answers that some files carry are passed over. */
#ifndef BACKTRACK_INPUT_KNAPSACK_BENCHMARKS_H
#define BACKTRACK_INPUT_KNAPSACK_BENCHMARKS_H

#include "input/knapsack/instance.h"
#include "input/knapsack/scanner.h"

/* Below, / is a line end. */

/* n capacity / value weight / ..., or with weights alone */
bool read_pairs(scanner *in, const read_request *request, instance_list *list);

/* n / index value weight / ... / capacity */
bool read_indexed(scanner *in, const read_request *request, instance_list *list);

/* name / n N / c C / z Z / time T / index,value,weight,x / ... / -----, many times over */
bool read_pisinger(scanner *in, const read_request *request, instance_list *list);

/* The number of instances; for each: n m optimum, n values, m times n weights, m capacities */
bool read_orlib(scanner *in, const read_request *request, instance_list *list);

#endif
