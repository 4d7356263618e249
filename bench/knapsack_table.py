"""Reading knapsack files: a large table, the same at ten times the rows, and a benchmark layout.

No peer reads such tables, so the baseline is the script that a user would write: Python's csv
module and a greedy fill. It proves nothing, but its value and its fractional bound enclose ours.
"""

import random
import sys
from pathlib import Path

from harness import Bench, Timing

GREEDY = """
import csv, sys
rows = csv.DictReader(open(sys.argv[1]))
items = [(round(float(row["Weight (kg)"]) * 100), int(row["Value"])) for row in rows]
left, value = int(sys.argv[2]) * 100, 0
for weight, worth in sorted(items, key=lambda item: -item[1] / item[0]):
    if weight > left:
        print(value, value + worth * left // weight)
        break
    left, value = left - weight, value + worth
"""

Items = list[tuple[int, int]]


def make_items(count: int, seed: int) -> Items:
    """Weights in hundredths, and values."""
    draw = random.Random(seed).random
    return [(1 + int(draw() * 10_000), 1 + int(draw() * 10_000)) for _ in range(count)]


def write_table(path: Path, items: Items) -> None:
    with path.open("w") as file:
        file.write("Name,Weight (kg),Value\n")
        file.writelines(
            f"part {number},{weight // 100}.{weight % 100:02},{value}\n"
            for number, (weight, value) in enumerate(items, 1)
        )


def checked_value(timing: Timing, items: Items, room: int) -> int:
    Bench.check(timing.ok, "a knapsack file was not solved")
    value, _, numbers = timing.output.split(b"\t")
    chosen = [items[int(number) - 1] for number in numbers.split()]
    Bench.check(sum(weight for weight, _ in chosen) <= room, "the chosen rows do not fit")
    Bench.check(sum(worth for _, worth in chosen) == int(value), "the chosen rows do not add up")
    return int(value)


def time_table(bench: Bench, rows: int, with_baseline: bool) -> tuple[Timing, float | None]:
    items, path, capacity = make_items(rows, bench.seed), bench.scratch / "table.csv", rows * 25
    write_table(path, items)
    ours = bench.time(bench.ours("knapsack", path, "-W", capacity))
    value = checked_value(ours, items, capacity * 100)
    if not with_baseline:
        return ours, None
    script = bench.time([sys.executable, "-c", GREEDY, path, capacity])
    low, high = map(int, script.output.split())
    bench.check(low <= value <= high, "the value of a table is outside its greedy bounds")
    return ours, script.seconds


def time_layout(bench: Bench, count: int) -> None:
    """Everything fits, so the time is that of starting, reading and printing."""
    items, path = make_items(count, bench.seed), bench.scratch / "pairs.txt"
    room = sum(weight for weight, _ in items)
    path.write_text(f"{count} {room}\n" + "".join(f"{value} {weight}\n" for weight, value in items))
    ours = bench.time(bench.ours("knapsack", path))
    everything = sum(value for _, value in items)
    bench.check(checked_value(ours, items, room) == everything, "an item that fits was left")
    bench.report(f"Knapsack, read a benchmark file of {count:,} items", ours.seconds)


def run(bench: Bench) -> None:
    rows = 5_000 if bench.quick else 1_000_000
    small, script = time_table(bench, rows, with_baseline=True)
    job = "Knapsack, read and solve a table of {:,} rows"
    memory = f"{small.megabytes:.0f} MB"
    bench.report(job.format(rows), small.seconds, "Python, greedy", script, memory)
    large, _ = time_table(bench, 10 * rows, with_baseline=False)
    growth = (
        f"{large.seconds / small.seconds:.1f} times the time, "
        f"{large.megabytes / small.megabytes:.1f} times the memory"
    )
    bench.report(job.format(10 * rows), large.seconds, note=growth)
    time_layout(bench, 10_000)
