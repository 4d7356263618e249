"""Matching a target, ranking, counting and large stocks. It has no peers.

Each row is set against its target time, or for a neighbour of a target, against that one's.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from harness import Argument, Bench

LARGEST = 5_000_000  # 50,000.00, in cents
BILLION = 10**9


@dataclass
class Selection:
    value: int
    picks: dict[int, int]


def whole(number: str) -> int:
    return int(number.replace(".", ""))


def money(cents: int) -> str:
    return f"{'-' * (cents < 0)}{abs(cents) // 100}.{abs(cents) % 100:02}"


def parse(line: str) -> Selection:
    value, _, items = line.split("\t")
    picks = (pick.partition("x") for pick in items.split())
    return Selection(whole(value), {int(item) - 1: int(units or 1) for item, _, units in picks})


def total(column: Sequence[int], chosen: Selection) -> int:
    return sum(column[item] * units for item, units in chosen.picks.items())


def ask(
    bench: Bench, job: str, goal: float, table: dict[str, Sequence[object]], *options: Argument
) -> list[str]:
    """Times one question about a table, and returns the lines of the answer."""
    path = bench.scratch / "questions.csv"
    rows = [table, *zip(*table.values())]
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    timing = bench.time(bench.ours("knapsack", path, *options), cap=60)
    bench.check(timing.status == (0 if timing.output else 1), f"{job}: status {timing.status}")
    lines = timing.output.decode().splitlines()
    bench.check(len(set(lines)) == len(lines), f"{job}: an answer is repeated")
    note = f"count {lines[0]}" if "--count" in options else f"answers: {len(lines):,}"
    bench.report(f"knapsack: {job}", timing.seconds, "target", goal, note)
    return lines


def match(
    bench: Bench, job: str, amounts: list[int], target: int, *options: Argument, within: int = 0
) -> list[int]:
    """Returns the size of each match."""
    table: dict[str, Sequence[object]] = {"amount": [money(amount) for amount in amounts]}
    options = (f"--target={money(target)}", "--tolerance", money(within), *options)
    matches = [parse(line) for line in ask(bench, job, 1, table, *options)]
    ranks = [(abs(total(amounts, found) - target), len(found.picks)) for found in matches]
    bench.check(all(distance <= within for distance, _ in ranks), f"{job}: a sum is wrong")
    bench.check(ranks == sorted(ranks), f"{job}: the matches are out of order")
    return [size for _, size in ranks]


def planted_matches(bench: Bench, chance: random.Random) -> None:
    jobs: list[tuple[str, int, int, int, int, int, int]] = [
        # name, amounts, least, largest, planted, places, tolerance
        ("fewest of 100 amounts, 7 planted", 100, 1, LARGEST, 7, 1, 0),
        ("the same, 1,000 amounts", 1000, 1, LARGEST, 7, 1, 0),
        ("the same, amounts 10,000 times as large", 100, 1, 10_000 * LARGEST, 7, 1, 0),
        ("the same, mixed signs", 100, -LARGEST, LARGEST, 7, 1, 0),
        ("the same, within 1.00, top 5", 100, 1, LARGEST, 7, 5, 100),
        ("300 invoices, 40 paid, top 5", 300, 1, LARGEST, 40, 5, 0),
    ]
    for job, count, least, largest, planted, places, within in jobs:
        amounts = [chance.randint(least, largest) for _ in range(count)]
        target = sum(chance.sample(amounts, planted))
        sizes = match(bench, job, amounts, target, "--top", places, within=within)
        bench.check(len(sizes) == places and sizes[0] <= planted, f"{job}: a match is missed")


def short_matches(bench: Bench, chance: random.Random, count: int, most: int) -> None:
    amounts = [chance.randint(1, LARGEST) for _ in range(count)]
    target = most * LARGEST // 2 + chance.randrange(1000)  # where matches are thickest
    job = f"{count:,} amounts, every match of at most {most}"
    sizes = match(bench, job, amounts, target, "--all", "--max-items", most)
    options: list[Argument] = ["--target", target, "--count", "--max-items", most]
    [counted] = ask(bench, "the same, counted", 1, {"amount": amounts}, *options)
    bench.check(int(counted) == len(sizes), f"{job}: the count and the list differ")


def no_matches(bench: Bench, chance: random.Random, count: int) -> None:
    def multiples(unit: int, number: int) -> list[int]:
        return [unit * chance.randint(1, LARGEST // unit) for _ in range(number)]

    spread = [chance.randint(LARGEST // 10, LARGEST) for _ in range(count)]
    left_out = max(set(range(2 * min(spread) - count - 1, 2 * min(spread))) - set(spread))
    # Up to 175,050.00, these leave a remainder of at most 17.50 in 100.00.
    two_units = multiples(10_000, count // 2) + multiples(10_001, count // 2)
    for reason, amounts, target in [
        ("all even", multiples(2, count), 100 * LARGEST + 1),
        ("nearly all round", multiples(100, count - 3) + [12301, 45602, 78904], 100 * LARGEST + 50),
        ("just under the total", spread, sum(spread) - left_out),
        ("multiples of 100.00 or 100.01", two_units, 17_505_000),
    ]:
        job = f"{count:,} amounts, no match: {reason}"
        bench.check(not match(bench, job, amounts, target), f"{job}: it has a match")


def ranked(bench: Bench, job: str, table: dict[str, list[int]], capacity: int, places: int) -> int:
    """Returns the optimum."""
    lines = ask(bench, job, 0.1, dict(table), "--capacity", capacity, "--top", places)
    found = [parse(line) for line in lines]
    values = [total(table["value"], chosen) for chosen in found]
    bench.check(
        values == sorted((chosen.value for chosen in found), reverse=True)
        and len(found) == places
        and all(total(table["weight"], chosen) <= capacity for chosen in found),
        f"{job}: the ranking is wrong",
    )
    return values[0]


def top_hundred(bench: Bench, family: str, weights: list[int], values: list[int]) -> None:
    job, capacity = f"top 100 of {len(weights):,} {family} items", sum(weights) // 2
    optimum = ranked(bench, job, {"weight": weights, "value": values}, capacity, 100)
    path = bench.scratch / "questions.txt"
    pairs = [(len(weights), capacity), *zip(values, weights)]
    path.write_text("".join(f"{first} {second}\n" for first, second in pairs))
    timing = bench.time(bench.baseline("knapsack_plain", "library", path, 100))
    bench.check(timing.ok and int(timing.output) == optimum, f"{job}: the library disagrees")
    bench.report("knapsack: the same, through the library", timing.seconds, "target", 0.1)


def run(bench: Bench) -> None:
    chance = random.Random(bench.seed)
    planted_matches(bench, chance)
    short_matches(bench, chance, 100 if bench.quick else 500, 5)
    if not bench.quick:
        short_matches(bench, chance, 5000, 3)
    for count in [1000] if bench.quick else [1000, 10_000]:
        no_matches(bench, chance, count)
        weights, values = ([chance.randint(1, 10_000) for _ in range(count)] for _ in range(2))
        top_hundred(bench, "uncorrelated", weights, values)
        top_hundred(bench, "strongly correlated", weights, [weight + 1000 for weight in weights])

    weights = [chance.randint(10, 1000) for _ in range(3)]
    values = [weight + chance.randint(0, 10) for weight in weights]
    stocked = {"weight": weights, "value": values, "quantity": [BILLION] * 3}
    capacity = sum(weights) * BILLION // 2 + 1
    ranked(bench, "three items with stocks of 10^9", stocked, capacity, 1)
    ranked(bench, "the same, top 100", stocked, capacity, 100)
    tied: dict[str, Sequence[object]] = {"weight": [3, 5, 7], "quantity": [BILLION] * 3}
    ask(bench, "three tied items with such stocks, counted", 0.1, tied, "-W", 10**10, "--count")
