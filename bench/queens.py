"""Queens: the engine's overhead, listing, first solutions, construction and completion.

Peers, each optional:
    nq           NQ.c, which finds one solution of size {n}
    cadical      a SAT solver, on the DIMACS {file} of a board's pairwise encoding
    shiftqueens  CSPLib's solver for excluded diagonals, which reads {file} on standard input
"""

import itertools
import random
import subprocess
from collections import defaultdict
from pathlib import Path

from harness import Argument, Bench

Square = tuple[int, int]
Board = tuple[int, set[Square]]
"""A size, and the free squares."""

# Sizes, and the free squares or excluded diagonals at which about half the boards can be completed.
BLOCKED = {28: 189, 48: 342, 50: 358, 56: 402}
DIAGONALS = {18: 16, 21: 19}
FRESH_BOARDS = 5
BASELINE_CAP = 1.0
SAT_CAP = 6.0


def textbook(bench: Bench, job: str, what: Argument) -> list[Argument]:
    return bench.baseline("queens_textbook", job, what)


def is_verified(bench: Bench, placements: bytes) -> bool:
    command = [str(word) for word in bench.ours("queens", "--verify", "-")]
    return subprocess.run(command, input=placements, check=False).returncode == 0


def overheads(bench: Bench) -> None:
    size = 10 if bench.quick else 13
    ours = bench.time(textbook(bench, "engine", size))
    theirs = bench.time(textbook(bench, "count", size))
    bench.check(ours.output == theirs.output, "the textbook counts differ")
    note = f"{ours.seconds / theirs.seconds:.2f} times as long"
    job = f"Textbook queens on the engine, n = {size}"
    bench.report(job, ours.seconds, "plain recursion", theirs.seconds, note)

    ours = bench.time(bench.ours("queens", "-n", 8, "--all"))
    theirs = bench.time(bench.baseline("queens_empty"))
    bench.check(ours.output.count(b"\n") == 92, "n = 8 does not have 92 solutions")
    note = f"{ours.seconds / theirs.seconds:.2f} times as long"
    bench.report("queens -n 8 --all", ours.seconds, "an empty program", theirs.seconds, note)


def listing(bench: Bench) -> None:
    size = 10 if bench.quick else 15
    command = bench.ours("queens", "-n", size, "--all")
    expected = bench.time(textbook(bench, "list", size)).output
    bench.check(bench.time(command).output == expected, "the listings differ")
    theirs = bench.time(textbook(bench, "list", size), keep=False).seconds
    for isa in ("", "avx2", "portable"):
        ours = bench.time(command, isa=isa, keep=False)
        bench.report(f"List n = {size} into a pipe", ours.seconds, "textbook", theirs, isa)

    ours = bench.time(textbook(bench, "library", size))
    bench.check(int(ours.output) == expected.count(b"\n"), "the library lists another number")
    bench.report(f"List n = {size} through the library", ours.seconds, note="no text")
    ours = bench.time(bench.ours("queens", "-n", size + 1, "--all"), keep=False)
    bench.report(f"List n = {size + 1} into a pipe", ours.seconds, note=f"{ours.megabytes:.0f} MB")


def first_solutions(bench: Bench) -> None:
    sizes = range(20, 23) if bench.quick else range(20, 33)
    for isa in ("", "avx2"):
        runs = {n: bench.time(bench.ours("queens", "-n", n), isa=isa) for n in sizes}
        found = b"".join(run.output for run in runs.values())
        bench.check(is_verified(bench, found), "a first solution is wrong")
        slowest = max(runs, key=lambda n: runs[n].seconds)
        bench.report(
            f"The first solution, at its slowest: n = {slowest}", runs[slowest].seconds, note=isa
        )

    size = 1000 if bench.quick else 10000
    for question in (("--limit", "100"), ("--queen", "1,1")):
        ours = bench.time(bench.ours("queens", "-n", size, *question))
        bench.check(is_verified(bench, ours.output), "a solution of a large board is wrong")
        bench.report(f"queens -n {size} {' '.join(question)}", ours.seconds)


def construction(bench: Bench) -> None:
    size = 10**5 if bench.quick else 10**7
    command = bench.ours("queens", "-n", size)
    bench.check(is_verified(bench, bench.time(command).output), "the construction is wrong")
    ours = bench.time(command, keep=False)
    peer = bench.peer("nq", n=size)
    theirs = bench.time(peer or textbook(bench, "construct", size), keep=False)
    bench.check(theirs.ok, "the peer found no solution")
    bench.report(
        f"One solution of {size:,}", ours.seconds, "NQ.c" if peer else "printf", theirs.seconds
    )
    ours = bench.time(bench.ours("queens", "-n", 10 * size), keep=False)
    bench.report(f"One solution of {10 * size:,}", ours.seconds, note=f"{ours.megabytes:.0f} MB")


def squares_of(size: int) -> list[Square]:
    return list(itertools.product(range(size), range(size)))


def diagonals_of(size: int, square: Square) -> set[tuple[int, int]]:
    """Each as its number and its direction, in CSPLib's terms."""
    row, column = square
    return {(row + column, 1), (row - column + size - 1, 0)}


def all_diagonals(size: int) -> list[tuple[int, int]]:
    return list(itertools.product(range(2 * size - 1), (0, 1)))


def fewest_in_a_line(size: int, free: set[Square]) -> int:
    return min(
        sum(square[side] == line for square in free) for side in (0, 1) for line in range(size)
    )


def blocked_board(size: int, chance: random.Random) -> Board:
    """Boards with a line of under two squares are mostly trivial, and are drawn again."""
    while True:
        free = set(chance.sample(squares_of(size), BLOCKED[size]))
        if fewest_in_a_line(size, free) >= 2:
            return size, free


def diagonals_board(size: int, chance: random.Random) -> Board:
    while True:
        excluded = set(chance.sample(all_diagonals(size), DIAGONALS[size]))
        free = {square for square in squares_of(size) if not diagonals_of(size, square) & excluded}
        if fewest_in_a_line(size, free) >= 4:
            return size, free


def read_board(path: Path) -> Board:
    rows = path.read_text().split()
    return len(rows), {
        (row, column) for row, column in squares_of(len(rows)) if rows[row][column] == "."
    }


def as_drawing(board: Board) -> str:
    size, free = board
    return "".join(
        "".join("." if (row, column) in free else "#" for column in range(size)) + "\n"
        for row in range(size)
    )


def as_dimacs(board: Board) -> str:
    """A variable for each free square: one at least in each row and column, and no two in a line."""
    size, free = board
    lines: dict[tuple[str, int], list[int]] = defaultdict(list)
    for variable, (row, column) in enumerate(sorted(free), 1):
        for line in (("-", row), ("|", column), ("/", row + column), ("\\", row - column)):
            lines[line].append(variable)
    clauses = [lines[side, number] for side in "-|" for number in range(size)]
    clauses += [[-a, -b] for line in lines.values() for a, b in itertools.combinations(line, 2)]
    body = "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses)
    return f"p cnf {len(free)} {len(clauses)}\n{body}"


def as_diagonals(board: Board) -> str:
    size, free = board
    used = {diagonal for square in free for diagonal in diagonals_of(size, square)}
    excluded = [
        f"{number} {way}\n" for number, way in all_diagonals(size) if (number, way) not in used
    ]
    return f"{size} {len(excluded)}\n{''.join(excluded)}"


def time_peer(bench: Bench, kind: str, board: Board) -> tuple[str, float, bool | None]:
    """Its name, its seconds and its verdict, which is None if it ran out of time.

    Each kind of board has one peer that is far the faster on it."""
    file = bench.scratch / "board.peer"
    if kind == "blocked" and (command := bench.peer("cadical", file=file)):
        file.write_text(as_dimacs(board))
        run = bench.time(command, cap=SAT_CAP)
        return "CaDiCaL", run.seconds, {10: True, 20: False}.get(run.status)
    if kind == "diagonals" and (command := bench.peer("shiftqueens", file=file)):
        file.write_text(as_diagonals(board))
        run = bench.time(command)
        return "shiftqueens", run.seconds, b"Solution Found" in run.output
    file.write_text(as_drawing(board))
    run = bench.time(textbook(bench, "board", file), cap=BASELINE_CAP)
    return "textbook", run.seconds, {0: True, 1: False}.get(run.status)


def complete_family(bench: Bench, source: str, kind: str, boards: list[Board]) -> None:
    file = bench.scratch / "board.txt"
    ours = theirs = 0.0
    name, solved, capped = "", 0, 0
    for board in boards:
        file.write_text(as_drawing(board))
        run = bench.time(bench.ours("queens", "--board", file))
        name, seconds, verdict = time_peer(bench, kind, board)
        bench.check(run.status in (0, 1) and verdict in (None, run.ok), "the verdicts differ")
        queens = {(row, int(column) - 1) for row, column in enumerate(run.output.split())}
        sound = not run.ok or (queens <= board[1] and is_verified(bench, run.output))
        bench.check(sound, "a completion is wrong")
        ours += run.seconds
        theirs += seconds
        solved += run.ok
        capped += verdict is None
    note = f"{solved} can be completed" + (f"; {name} gave up on {capped}" if capped else "")
    job = f"Complete {len(boards)} {source} boards: {kind}, n = {boards[0][0]}"
    bench.report(job, ours, name, theirs, note)


def completion(bench: Bench) -> None:
    chance = random.Random(bench.seed)
    for kind, sizes, make in (
        ("blocked", BLOCKED, blocked_board),
        ("diagonals", DIAGONALS, diagonals_board),
    ):
        for size in list(sizes)[: 1 if bench.quick else None]:
            boards = [make(size, chance) for _ in range(1 if bench.quick else FRESH_BOARDS)]
            complete_family(bench, "fresh", kind, boards)
            if bench.corpus and not bench.quick:
                paths = sorted((bench.corpus / "queens" / "boards").glob(f"{kind}-{size}-*"))
                complete_family(bench, "CSPLib", kind, [read_board(path) for path in paths])


def run(bench: Bench) -> None:
    overheads(bench)
    listing(bench)
    first_solutions(bench)
    construction(bench)
    completion(bench)
