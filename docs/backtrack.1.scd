backtrack(1)

# NAME

backtrack - exact solvers for queens, knapsack and word paths

# SYNOPSIS

*backtrack queens* [_options_]

*backtrack knapsack* [_file_] [_options_]

*backtrack wordpath* _grid-option_ [_options_] [_word_...]

*backtrack* *help* [_subcommand_] | *--help* | *--version*

# DESCRIPTION

Each subcommand prints one answer, unless *--all*, *--limit* or *--count* asks for more. A run that
finishes prints the same bytes whatever the thread count, instruction set or locale. Rows, columns,
items and shards are numbered from 1. A file name of *-* is standard input.

# OPTIONS

@common
# QUEENS

Places _n_ queens so that none attacks another, or completes a board. A plain line holds the column
of each row's queen. A board file has a line a row: *Q* is a queen, *#* or *x* a blocked square, and
*.* a free one.

@queens
# KNAPSACK

Chooses the items of greatest total value that fit, or that add up to a target. _file_ is a table
with a header, a list of numbers, or a benchmark file. Numbers are exact decimals. A plain line
holds the value, the weight and the items, between tabs; *7x3* is three of item 7.

@knapsack
# WORDPATH

Traces words through neighbouring cells, each cell at most once in a word. In a grid, */* or a line
end separates rows, *#* and *.* are holes, and *?* is any letter. A plain line holds the word, a
tab, and its cells as _row_,_column_.

@wordpath
# EXIT STATUS

*0*
	Answered. A finished count is always an answer, even of 0.

*1*
	Proved that there is no solution.

*2*
	Bad usage, bad input, a failed write, or no memory left.

*3*
	Stopped at a time or node limit. What was found is printed; a partial count goes to standard
	error only.

A closed pipe ends the program silently. SIGINT, SIGTERM and SIGHUP finish the current line, print
the best so far, save the checkpoint, and are then raised again.

# ENVIRONMENT

*BACKTRACK_ISA*
	*portable*, *avx2* or *avx512*: the widest instruction set to use.

*NO_COLOR*, *TERM*
	If the first is set, or the second is *dumb*, *--color auto* gives no colour.

*COLUMNS*
	The width of *pretty* output that does not go to a terminal.

# EXAMPLES

```
backtrack queens -n 8 --all
backtrack queens -n 21 --count --checkpoint q21
backtrack knapsack gear.csv --capacity weight=12.5 --capacity volume=40
backtrack knapsack open-invoices.csv --target 18240.55 --top 5
backtrack wordpath --grid ABCE/SFCS/ADEE ABCCED SEE
```

# SEE ALSO

The manual and sample inputs, under _share/doc/backtrack_ in the installation prefix.
