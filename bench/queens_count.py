"""Counting queens, n = 16 to 20. The rows for n = 21 are in queens_count_long.py.

Peer, optional:
    kluev  Kluev's counter, built for size {n}, on one thread; its output must hold the count

Without it, the smallest size is set against the textbook search.
"""

from harness import Argument, Bench, Timing, geometric_mean

# OEIS A000170 and A002562.
SOLUTIONS = {
    11: 2680,
    12: 14200,
    13: 73712,
    14: 365596,
    16: 14772512,
    17: 95815104,
    18: 666090624,
    19: 4968057848,
    20: 39029188884,
    21: 314666222712,
}
CLASSES = {12: 1787, 19: 621012754}

NARROWER_SETS = ("avx2", "portable")
PEER_CAP = 1800


def command(bench: Bench, size: int, *options: Argument, threads: int = 1) -> list[Argument]:
    return bench.ours("queens", "-n", size, "--count", *options, threads=threads)


def count(bench: Bench, size: int, *options: Argument, threads: int = 1, isa: str = "") -> Timing:
    """Times a whole count, and checks it."""
    timing = bench.time(command(bench, size, *options, threads=threads), isa=isa)
    expected = (CLASSES if "--unique" in options else SOLUTIONS)[size]
    bench.check(timing.ok and int(timing.output) == expected, f"wrong count for n = {size}")
    return timing


def fastest(timings: list[Timing]) -> Timing:
    return min(timings, key=lambda timing: timing.seconds)


def report_overhead(bench: Bench, job: str, ours: Timing, name: str, plain: Timing) -> None:
    note = f"{ours.seconds / plain.seconds:.3f} times as long; {ours.megabytes:.0f} MB"
    bench.report(job, ours.seconds, name, plain.seconds, note)


def time_rivals(bench: Bench, sizes: range) -> tuple[str, dict[int, float]]:
    peers = {} if bench.quick else {n: peer for n in sizes if (peer := bench.peer("kluev", n=n))}
    rivals = peers or {sizes[0]: bench.baseline("queens_textbook", "count", sizes[0])}
    seconds = {}
    for size, rival in rivals.items():
        timing = bench.time(rival, cap=PEER_CAP)
        agrees = str(SOLUTIONS[size]).encode() in timing.output.split()
        bench.check(agrees, f"the other program's count for n = {size} differs")
        seconds[size] = timing.seconds
    return ("Kluev" if peers else "textbook bitmasks"), seconds


def each_size(bench: Bench, sizes: range) -> dict[int, Timing]:
    """Returns the timings with the widest instruction set."""
    name, theirs = time_rivals(bench, sizes)
    timings = {isa: {n: count(bench, n, isa=isa) for n in sizes} for isa in ("", *NARROWER_SETS)}
    for isa, ours in timings.items():
        suffix = f", {isa}" if isa else ""
        for size, timing in ours.items():
            note = f"{timing.megabytes:.0f} MB"
            if size - 1 in ours:
                note += f"; {timing.seconds / ours[size - 1].seconds:.1f} times n = {size - 1}"
            against = name if size in theirs else ""
            job = f"Count queens, n = {size}{suffix}"
            bench.report(job, timing.seconds, against, theirs.get(size), note)
        if len(theirs) == len(sizes):
            job = f"Count queens, n = {sizes[0]} to {sizes[-1]}{suffix}"
            mean = geometric_mean(timing.seconds for timing in ours.values())
            bench.report(job, mean, name, geometric_mean(theirs.values()), "geometric mean")
    return timings[""]


def run(bench: Bench) -> None:
    sizes = range(11, 14) if bench.quick else range(16, 21)
    plain = each_size(bench, sizes)

    size = sizes[-2]
    unique = count(bench, size, "--unique")
    report_overhead(bench, f"Count unique queens, n = {size}", unique, "all", plain[size])

    size = sizes[-1]
    two = count(bench, size, threads=2)
    job = f"Count queens, n = {size}, two threads"
    bench.report(job, two.seconds, "one thread", plain[size].seconds)

    # A checkpoint is good for one timing: a second run would only read the answer.
    watching: list[Argument] = ["--progress", "always", "--checkpoint"]
    watched, unwatched = [], []
    for turn in range(1 if bench.quick else 3):
        watched.append(count(bench, size, *watching, bench.scratch / f"queens-{turn}"))
        unwatched.append(count(bench, size))
    job = f"Count queens, n = {size}, with progress and checkpoints"
    report_overhead(bench, job, fastest(watched), "without", fastest(unwatched))
