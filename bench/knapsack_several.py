"""Knapsack under several limits, beside the faster of two integer programming solvers.

Peers: `cbc` and `highs`, each on one thread with a gap of 0. {file} is the model in LP format, and
{options} a HiGHS options file that says so. Without either, the baseline is the textbook search.
"""

import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from harness import Bench, geometric_mean

OUR_CAP = 60.0
PEER_CAP, LONGEST_PEER_CAP = 2.0, 8.0  # between them, 100 times our own time
SLOW_PEER = 0.1
OPTIMUM = re.compile(rb"(?:Objective value:|Primal bound) +(\S+)")
HIGHS_OPTIONS = "mip_rel_gap = 0\nmip_abs_gap = 0\nthreads = 1\n"

# The peers need minutes for all of OR-Library, so they get one instance in six.
LIBRARY_FILES = ("mknap1", "mknapcb1", "mknapcb4")
LIBRARY_STRIDE = 6

# Family, items, limits. Much beyond these sizes neither peer finishes.
FRESH = [
    *(("uncorrelated", items, 2) for items in (50, 1000, 10000)),
    *(("uncorrelated", items, 3) for items in (200, 10000)),
    *(("uncorrelated", items, 5) for items in (50, 200, 1000)),
    *(("uncorrelated", items, 10) for items in (50, 100, 200)),
    *(("correlated", items, 2) for items in (200, 1000, 10000)),
    *(("correlated", items, 3) for items in (200, 1000)),
    *(("correlated", items, 5) for items in (50, 100)),
    ("correlated", 50, 10),
    *(("few sizes", items, 3) for items in (200, 10000)),
    *(("counted", items, 2) for items in (1000, 10000)),
]

# Each of these has a row of its own: ten times the size, and where the method is weakest.
APART = [("correlated", 100000, 2), ("sparse", 100, 30), ("sparse", 200, 30)]


@dataclass
class Instance:
    name: str
    values: list[int]
    weights: list[list[int]]
    capacities: list[int]

    def write_orlib(self, path: Path) -> Path:
        rows = [[1], [len(self.values), len(self.weights), 0], self.values, *self.weights]
        path.write_text("".join(f"{' '.join(map(str, r))}\n" for r in [*rows, self.capacities]))
        return path

    def write_lp(self, path: Path) -> Path:
        def total(row: list[int]) -> str:
            return "".join(f" + {number} x{item}\n" for item, number in enumerate(row) if number)

        limits = "".join(
            f"c{limit}:{total(row)} <= {capacity}\n"
            for limit, (row, capacity) in enumerate(zip(self.weights, self.capacities))
        )
        items = "".join(f" x{item}\n" for item in range(len(self.values)))
        path.write_text(f"Maximize\nv:{total(self.values)}Subject To\n{limits}Binary\n{items}End\n")
        return path


def generate(family: str, items: int, limits: int, seed: int) -> Instance:
    """`correlated` follows Chu and Beasley. In `counted` the last limit is on the item count."""
    draw = random.Random(f"{family} {items} {limits} {seed}")
    heaviest = 6 if family == "few sizes" else 1000
    density = 0.1 if family == "sparse" else 1
    weights = [
        [draw.randint(1, heaviest) if draw.random() < density else 0 for _ in range(items)]
        for _ in range(limits)
    ]
    values = [draw.randint(1, 1000) for _ in range(items)]
    share = draw.choice((0.25, 0.5, 0.75))
    capacities = [int(sum(row) * share) for row in weights]
    if family in ("correlated", "counted"):
        values = [sum(load) // limits + value // 2 + 1 for value, *load in zip(values, *weights)]
    if family == "counted":
        weights[-1], capacities[-1] = [1] * items, int(items * share * 1.05)
    return Instance(f"{family}, {items} x {limits}", values, weights, capacities)


def read_orlib(path: Path) -> Iterator[Instance]:
    words = iter(path.read_text().split())
    for number in range(1, int(next(words)) + 1):
        items, limits, _ = int(next(words)), int(next(words)), next(words)
        stated = [Fraction(next(words)) for _ in range(items)]
        scale = math.lcm(*(value.denominator for value in stated))
        values = [int(value * scale) for value in stated]
        weights = [[int(next(words)) for _ in range(items)] for _ in range(limits)]
        capacities = [int(next(words)) for _ in range(limits)]
        yield Instance(f"{path.stem} {number}", values, weights, capacities)


def time_rivals(bench: Bench, instance: Instance, value: int, cap: float) -> tuple[str, float]:
    """The faster peer and its seconds. The second is stopped once it has lost."""
    options = bench.scratch / "highs.txt"
    options.write_text(f"{HIGHS_OPTIONS}log_file = {bench.scratch / 'highs.log'}\n")
    model = instance.write_lp(bench.scratch / "several.lp")
    winner = ""
    for name in ("cbc", "highs"):
        if command := bench.peer(name, file=model, options=options):
            timing = bench.time(command, cap=cap)
            winner = winner or f"{name}, stopped"
            if timing.ok and timing.seconds < cap:
                found = OPTIMUM.search(timing.output)
                agrees = found is not None and abs(abs(float(found[1])) - value) < 0.01
                bench.check(agrees, f"{name} has another optimum for {instance.name}")
                winner, cap = name, timing.seconds
    if winner:
        return winner, cap
    path = bench.scratch / "several.txt"
    timing = bench.time(bench.baseline("knapsack_several", "textbook", path), cap=cap)
    bench.check(not timing.ok or int(timing.output) == value, f"{instance.name} is wrong")
    return "textbook" if timing.ok else "textbook, stopped", timing.seconds


def compare(bench: Bench, instance: Instance) -> tuple[float, str, float]:
    path = instance.write_orlib(bench.scratch / "several.txt")
    ours = bench.time(bench.ours("knapsack", path, "--input-format", "orlib"), cap=OUR_CAP)
    bench.check(ours.ok, f"{instance.name} is not solved")
    cap = min(max(PEER_CAP, 100 * ours.seconds), LONGEST_PEER_CAP)
    value = int(ours.output.split()[0])
    return ours.seconds, *time_rivals(bench, instance, value, 0.2 if bench.quick else cap)


def compare_all(bench: Bench, job: str, instances: list[Instance]) -> None:
    """A row for the geometric mean, and one for the worst case. A stopped peer counts as done."""
    results = {instance.name: compare(bench, instance) for instance in instances}
    stopped = sum("stopped" in rival for _, rival, _ in results.values())
    bench.report(
        f"knapsack, several limits: {job}",
        geometric_mean(ours for ours, _, _ in results.values()),
        " or ".join(sorted({rival.split(",")[0] for _, rival, _ in results.values()})),
        geometric_mean(theirs for _, _, theirs in results.values()),
        f"geometric mean of {len(results)}; the other side was stopped on {stopped}",
    )
    slow = {name: result for name, result in results.items() if result[2] > SLOW_PEER}
    if slow:
        worst = min(slow, key=lambda name: slow[name][2] / slow[name][0])
        bench.report(f"the same, worst where they need over {SLOW_PEER} s", *slow[worst], worst)


def run_library(bench: Bench, corpus: Path) -> None:
    table = [line.split("\t") for line in (corpus / "optima.tsv").read_text().splitlines()]
    seconds, sample = 0.0, []
    for name in LIBRARY_FILES:
        path = corpus / "or-library" / f"{name}.txt"
        timing = bench.time(bench.ours("knapsack", path))
        found = [float(line.split()[0]) for line in timing.output.splitlines()]
        known = [float(row[2]) for row in table if row[0] == f"or-library/{path.name}"]
        reached = len(found) == len(known) and all(a >= b for a, b in zip(found, known))
        bench.check(timing.ok and reached, f"{name} falls short of its known values")
        seconds += timing.seconds
        sample += list(read_orlib(path))[::LIBRARY_STRIDE]
    bench.report("knapsack, several limits: all of OR-Library", seconds, note="each one proved")
    compare_all(bench, "a sample of OR-Library", sample)


def run_through_api(bench: Bench, instance: Instance) -> None:
    path = instance.write_orlib(bench.scratch / "several.txt")
    program = bench.time(bench.ours("knapsack", path, "--input-format", "orlib"))
    library = bench.time(bench.baseline("knapsack_several", "library", path))
    bench.check(library.output.split() == program.output.split()[:1], "the library disagrees")
    job = f"knapsack, {instance.name}, through the library"
    bench.report(job, library.seconds, "the program", program.seconds)


def run(bench: Bench) -> None:
    if bench.corpus and not bench.quick:
        run_library(bench, bench.corpus / "knapsack")
    shapes = [shape for shape in FRESH if not bench.quick or shape[1] == 50]
    compare_all(bench, "fresh and dense", [generate(*shape, bench.seed) for shape in shapes])
    run_through_api(bench, generate("correlated", 50 if bench.quick else 100, 5, bench.seed))
    for shape in [] if bench.quick else APART:
        instance = generate(*shape, bench.seed)
        bench.report(f"knapsack, {instance.name}", *compare(bench, instance))
