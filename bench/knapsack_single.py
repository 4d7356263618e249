"""The best selection under one limit: published instances, fresh ones, and very large ones.

Peer `combo`: a command that reads {file}, in the pairs layout, and prints the optimum first.
Without it the baseline is the textbook branch and bound. A rival's run that fails, or passes the
cap, counts as the cap. The published instances need BACKTRACK_CORPUS.
"""

import dataclasses
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import NamedTuple

from harness import Bench, Timing, geometric_mean, show_seconds
from knapsack_corpus import Published, published
from knapsack_families import FAMILIES, Instance, generate

CAP = 10.0
HARD, EASY = 0.1, 0.01
"""The rival's seconds above and below which an instance counts as these."""
SIZES = [50, 100, 200, 500, 1000, 2000, 5000, 10_000]
RANGES = [10**3, 10**5, 10**7]


class Race(NamedTuple):
    ours: Timing
    theirs: float


def rival_name(bench: Bench) -> str:
    return "COMBO" if "combo" in bench.peers else "textbook"


def rival_cap(bench: Bench) -> float:
    return 0.03 if bench.quick else CAP if "combo" in bench.peers else 0.5


def cap_note(bench: Bench, times: Sequence[float]) -> str:
    capped = sum(seconds >= rival_cap(bench) for seconds in times)
    return f"rival failed or passed {show_seconds(rival_cap(bench))} on {capped}" if capped else ""


def checked_value(timing: Timing, instance: Instance, name: object, scale: int = 1) -> int:
    Bench.check(timing.ok, f"{name} was not solved")
    value, weight, numbers = timing.output.decode().split("\t")
    chosen = [instance.items[number - 1] for number in set(map(int, numbers.split()))]
    totals = [sum(item[0] for item in chosen), sum(item[1] for item in chosen)]
    printed = [Decimal(value) * scale, Decimal(weight) * scale]
    Bench.check(printed == list(map(Decimal, totals)), f"{name}: the items do not add up")
    Bench.check(totals[1] <= instance.capacity, f"{name}: the items do not fit")
    return totals[0]


def solve_published(bench: Bench, case: Published) -> tuple[Timing, int]:
    name = f"{case.path.name}:{case.position}"
    timing = bench.time(bench.ours("knapsack", case.path, "--instance", case.position), CAP)
    value = checked_value(timing, case.instance, name, case.scale)
    Bench.check(value == case.optimum if case.proved else value >= case.optimum, f"{name} is wrong")
    return timing, value


def write(bench: Bench, instance: Instance) -> Path:
    path = bench.scratch / "instance.txt"
    path.write_text(instance.text())
    return path


def time_rival(bench: Bench, path: Path, value: int) -> float:
    """A wrong answer is a failure, unless it is higher than ours: then the benchmark stops."""
    command = bench.peer("combo", file=path)
    cap = rival_cap(bench)
    timing = bench.time(command or bench.baseline("knapsack_plain", "textbook", path), cap)
    theirs = int(timing.output.split()[0]) if timing.ok else 0
    Bench.check(theirs <= value, f"{rival_name(bench)} found {theirs}, and we only {value}")
    return timing.seconds if theirs == value else cap


def report_mean(bench: Bench, job: str, races: Sequence[Race]) -> None:
    if races:
        ours = geometric_mean(race.ours.seconds for race in races)
        theirs = geometric_mean(race.theirs for race in races)
        notes = [f"geometric mean of {len(races)}", cap_note(bench, [r.theirs for r in races])]
        bench.report(job, ours, rival_name(bench), theirs, "; ".join(filter(None, notes)))


def report_slowest(bench: Bench, job: str, timings: Sequence[Timing]) -> None:
    if timings:
        note = f"slowest of {len(timings)}; at most {max(t.megabytes for t in timings):.0f} MB"
        bench.report(job, max(timing.seconds for timing in timings), note=note)


def run_published(bench: Bench, corpus: Path) -> None:
    races = []
    for case in published(corpus, "benchmark.tsv"):
        timing, value = solve_published(bench, case)
        races.append(Race(timing, time_rival(bench, write(bench, case.instance), value)))
    job = "knapsack, benchmark set"
    report_slowest(bench, job, [race.ours for race in races])
    report_mean(bench, f"{job}, hard", [race for race in races if race.theirs > HARD])
    report_slowest(bench, f"{job}, easy", [race.ours for race in races if race.theirs < EASY])

    once = dataclasses.replace(bench, quick=True)
    runs = [(case.path, solve_published(once, case)[0]) for case in published(corpus, "optima.tsv")]
    jooken = [timing for path, timing in runs if path.parent.name == "jooken"]
    report_slowest(bench, "knapsack, Jooken's instances", jooken)
    report_slowest(bench, "knapsack, every published instance", [timing for _, timing in runs])


def run_fresh(bench: Bench) -> None:
    """One instance of each family and range, of a random size and capacity."""
    random = Random(bench.seed)
    races = []
    for family in FAMILIES:
        for top in RANGES[:1] if bench.quick else RANGES:
            count = random.choice(SIZES[:3] if bench.quick else SIZES)
            recipe = (family, count, top, random.randint(5, 95), bench.seed)
            instance = generate(*recipe)
            path = write(bench, instance)
            timing = bench.time(bench.ours("knapsack", path), 2 * CAP)
            value = checked_value(timing, instance, recipe)
            races.append(Race(timing, time_rival(bench, path, value)))
    job = "knapsack, fresh instances"
    report_mean(bench, job, races)
    report_mean(bench, f"{job}, hard", [race for race in races if race.theirs > HARD])
    worst = max(races, key=lambda race: race.ours.seconds / (2 * race.theirs + EASY))
    note = f"nearest to twice its time plus {show_seconds(EASY)}"
    bench.report(f"{job}, worst", worst.ours.seconds, rival_name(bench), worst.theirs, note)


def run_large(bench: Bench) -> None:
    """Ten and a hundred times the largest of the others; the larger also through the library."""
    for count in [1000, 10_000] if bench.quick else [100_000, 1_000_000]:
        instance = generate("weakly", count, RANGES[-1], 50, bench.seed)
        path = write(bench, instance)
        job = f"knapsack, {count:,} weakly correlated items"
        timing = bench.time(bench.ours("knapsack", path))
        value = checked_value(timing, instance, job)
        theirs = time_rival(bench, path, value)
        bench.report(job, timing.seconds, rival_name(bench), theirs, cap_note(bench, [theirs]))
    timing = bench.time(bench.baseline("knapsack_plain", "library", path))
    Bench.check(timing.ok and int(timing.output) == value, "the library and the program disagree")
    bench.report(f"{job}, library", timing.seconds)


def run(bench: Bench) -> None:
    if bench.corpus and not bench.quick:
        run_published(bench, bench.corpus)
    run_fresh(bench)
    run_large(bench)
