"""Single words that defeat the textbook search: several sizes and forms of each kind.

There is no peer. Each case is made so that its answer is known, and each path is checked. With
BACKTRACK_CORPUS, the cases of its wordpath/hard.tsv are timed too.
"""

import random
import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import Bench, show_seconds

TIME_LIMIT = 5
STOPPED = 3
Cell = tuple[int, int]


@dataclass(frozen=True)
class Case:
    rows: list[str]
    word: str
    moves: int
    found: bool


def square(side: int, marks: dict[Cell, str]) -> list[str]:
    """All "a", but for the marks."""
    rows = [["a"] * side for _ in range(side)]
    for (row, column), mark in marks.items():
        rows[row][column] = mark
    return ["".join(row) for row in rows]


def too_few_letters(_: random.Random, sides: list[int]) -> Iterator[Case]:
    for side in sides:
        most = side * side - 3
        for moves in (4, 8):
            yield Case(square(side, {}), "a" * most + "b", moves, False)
            yield Case(square(side, {(1, 1): "b"}), "ab" + "a" * (most - 1) + "b", moves, False)


def impossible_pair(_: random.Random, sides: list[int]) -> Iterator[Case]:
    for side in sides:
        half = "a" * (side * side // 2 - 3)
        for moves in (4, 8):
            yield Case(square(side, {(0, 0): "b", (0, 2): "b"}), half + "bb" + half, moves, False)


def wrong_parity(_: random.Random, sides: list[int]) -> Iterator[Case]:
    for side in sides:
        odd, even = side | 1, side & ~1
        yield Case(square(odd, {(0, 1): "#"}), "a" * (odd * odd - 1), 4, False)
        yield Case(square(odd, {(2, 1): "b"}), "b" + "a" * (odd * odd - 1), 4, False)
        corners = {(0, 0): "#", (even - 1, even - 1): "#"}
        yield Case(square(even, corners), "a" * (even * even - 2), 4, False)


def rooms(_: random.Random, sides: list[int]) -> Iterator[Case]:
    """Three rooms off a corridor. A path that enters one cannot come back out."""
    for side in sides:
        rows = ["#".join(["a" * side] * 3)] * side
        rows += ["#".join(["a" + "#" * (side - 1)] * 3), "a" * (3 * side + 2)]
        longest = 2 * side * side + 2 * side + 5
        for moves, beyond in ((4, 1), (8, side + 2)):
            yield Case(rows, "a" * (longest + beyond), moves, False)
            yield Case(rows, "a" * longest, moves, True)


def fill(rng: random.Random, sides: list[int]) -> Iterator[Case]:
    """Every cell of an even square, from or to a given one."""
    for side in sides:
        even = side & ~1
        rest = "a" * (even * even - 1)
        for moves in (4, 8):
            yield Case(square(even, {(even // 2, even // 2): "b"}), "b" + rest, moves, True)
            anywhere = (rng.randrange(even), rng.randrange(even))
            yield Case(square(even, {anywhere: "b"}), rest + "b", moves, True)


def forced_reuse(_: random.Random, sides: list[int]) -> Iterator[Case]:
    """Each "c" has one "b" beside it, and the word needs two."""
    for side in sides:
        half = "a" * (side * side // 2 - 4)
        one = {(0, 0): "b", (0, 1): "c", (side - 1, side - 1): "b"}
        for moves in (4, 8):
            yield Case(square(side, one), half + "bcb" + half, moves, False)
            two = {**one, (side - 1, side - 2): "c"}
            yield Case(square(side, two), half + "bcb" + half, moves, False)


def self_avoiding_walk(rng: random.Random, side: int, length: int, moves: int) -> list[Cell]:
    """It backs out of each trap, whose cells stay closed."""
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)][:moves]
    walk: list[Cell] = []
    seen: set[Cell] = set()
    while len(walk) < length:
        if not walk:
            walk = [(rng.randrange(side), rng.randrange(side))]
            seen = set(walk)
        near = [(walk[-1][0] + down, walk[-1][1] + right) for down, right in steps]
        free = [cell for cell in near if 0 <= min(cell) and max(cell) < side and cell not in seen]
        if free:
            walk.append(rng.choice(free))
            seen.add(walk[-1])
        else:
            walk.pop()
    return walk


def walked(rng: random.Random, side: int, letters: int, length: int, moves: int) -> Case:
    alphabet = string.ascii_lowercase[:letters]
    rows = ["".join(rng.choices(alphabet, k=side)) for _ in range(side)]
    walk = self_avoiding_walk(rng, side, length, moves)
    return Case(rows, "".join(rows[row][column] for row, column in walk), moves, True)


def long_walk(rng: random.Random, sides: list[int]) -> Iterator[Case]:
    for side in sides:
        for letters, moves in ((26, 8), (26, 4), (16, 8), (8, 4)):
            yield walked(rng, side, letters, side * side // 50 + side, moves)


def few_letters(rng: random.Random, sides: list[int]) -> Iterator[Case]:
    """No method is known to be quick on all of these."""
    for _ in sides:
        yield walked(rng, 20, 2, 200, 4)
        yield walked(rng, 10, 3, 80, 8)


KINDS: dict[str, Callable[[random.Random, list[int]], Iterator[Case]]] = {
    "too few letters": too_few_letters,
    "impossible pair": impossible_pair,
    "wrong parity": wrong_parity,
    "three rooms": rooms,
    "fill the grid": fill,
    "forced reuse": forced_reuse,
    "long walk": long_walk,
}


def is_path(case: Case, line: bytes) -> bool:
    places = [place.split(b",") for place in line.split(b"\t")[1].split()]
    cells = [(int(row) - 1, int(column) - 1) for row, column in places]
    steps = {(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in zip(cells, cells[1:])}
    allowed = {(0, 1), (1, 0), (1, 1)} if case.moves == 8 else {(0, 1), (1, 0)}
    spelt = "".join(case.rows[row][column] for row, column in cells)
    return spelt == case.word and steps <= allowed and len(set(cells)) == len(cells)


def time_case(bench: Bench, name: str, case: Case) -> float | None:
    """None if the time limit stopped it."""
    grid, word = bench.scratch / "hard.grid", bench.scratch / "hard.word"
    grid.write_text("\n".join(case.rows))
    word.write_text(case.word)
    options = ("--moves", case.moves, "--time-limit", TIME_LIMIT)
    command = bench.ours("wordpath", "-G", grid, "-d", word, *options)
    timing = bench.time(command, cap=2 * TIME_LIMIT)
    if timing.status == STOPPED:
        bench.check(timing.seconds < TIME_LIMIT + 0.1, f"{name}: the time limit was not obeyed")
        return None
    bench.check(timing.status == (0 if case.found else 1), f"{name}: status {timing.status}")
    bench.check(not case.found or is_path(case, timing.output), f"{name}: that is no path")
    return timing.seconds


def report(bench: Bench, name: str, cases: list[Case]) -> None:
    times = [time_case(bench, name, case) for case in cases]
    solved = sorted(seconds for seconds in times if seconds is not None)
    notes = [f"slowest of {len(cases)}"] if len(cases) > 1 else []
    if len(solved) < len(cases):
        notes = [f"{len(cases) - len(solved)} of {len(cases)} stopped at the time limit"]
    if len(solved) > 1:
        notes.append(f"median {show_seconds(solved[len(solved) // 2])}")
    slowest = solved[-1] if len(solved) == len(cases) else TIME_LIMIT
    bench.report(f"Hard word: {name}", slowest, note="; ".join(notes))


def published(folder: Path) -> Iterator[tuple[str, Case]]:
    for line in (folder / "hard.tsv").read_text().splitlines()[1:]:
        name, moves, found, level = line.split("\t")
        rows = (folder / "hard" / f"{name}.grid").read_text().split()
        word = (folder / "hard" / f"{name}.word").read_text().strip()
        yield f"{name} ({level})", Case(rows, word, int(moves), found == "yes")


def run(bench: Bench) -> None:
    rng = random.Random(bench.seed)
    sides = [8] if bench.quick else [7, 12, 100]
    for name, kind in KINDS.items():
        report(bench, name, list(kind(rng, sides)))
    if bench.quick:
        return
    report(bench, "a million letters", [Case(square(1000, {}), "a" * 10**6, 4, True)])
    report(bench, "ten million letters", [Case(square(3163, {}), "a" * 10**7, 4, True)])
    report(bench, "long walk on a million cells", list(long_walk(rng, [1000])))
    report(bench, "walk over two or three letters", list(few_letters(rng, sides)))
    if bench.corpus:
        for name, case in published(bench.corpus / "wordpath"):
            report(bench, name, [case])
