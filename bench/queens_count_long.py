"""Counting queens at n = 21: under a memory limit, in shards, and the estimate of the time left.

It has no peers, and takes about as long as four whole counts.
"""

import re
import subprocess
import time

from harness import Bench, Timing
from queens_count import SOLUTIONS, command, count, report_overhead

SHARDS = 32
PROGRESS = re.compile(r"([\d.]+)% done, ([\d.]+) (s|min) left")

# The estimate is judged once this much is done, and until rounding to whole seconds would matter.
JUDGED_FROM_PERCENT = 10
JUDGED_UNTIL_SECONDS_LEFT = 8


def shards(bench: Bench, size: int, whole: Timing) -> None:
    timings = [
        bench.time(command(bench, size, "--shard", f"{shard}/{SHARDS}"))
        for shard in range(1, SHARDS + 1)
    ]
    found = sum(int(timing.output) for timing in timings)
    bench.check(found == SOLUTIONS[size], "the shards do not add up")
    total = sum(timing.seconds for timing in timings)
    slowest = max(timing.seconds for timing in timings) * SHARDS / total
    note = f"{total / whole.seconds:.2f} times as long; the slowest is {slowest:.2f} times the mean"
    job = f"Count queens, n = {size}, {SHARDS} shards together"
    bench.report(job, total, "the whole", whole.seconds, note)


def time_left(bench: Bench, size: int) -> None:
    words = [str(word) for word in command(bench, size, "--progress", "always")]
    forecasts = []
    start = time.monotonic()
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout and process.stderr
        for line in process.stderr:
            if (match := PROGRESS.search(line)) and float(match[1]) >= JUDGED_FROM_PERCENT:
                seconds = float(match[2]) * (60 if match[3] == "min" else 1)
                forecasts.append((time.monotonic(), seconds))
        bench.check(int(process.stdout.read()) == SOLUTIONS[size], f"wrong count for n = {size}")
    end = time.monotonic()
    errors = [
        seconds / (end - made) - 1
        for made, seconds in forecasts
        if end - made >= JUDGED_UNTIL_SECONDS_LEFT
    ]
    note = f"off by {min(errors):+.0%} to {max(errors):+.0%}" if errors else "too short to judge"
    bench.report(f"Count queens, n = {size}, time left after a tenth", end - start, note=note)


def run(bench: Bench) -> None:
    size = 14 if bench.quick else 21
    smaller = count(bench, size - 1)
    whole = count(bench, size)
    note = f"{whole.megabytes:.0f} MB; {whole.seconds / smaller.seconds:.1f} times n = {size - 1}"
    bench.report(f"Count queens, n = {size}", whole.seconds, note=note)

    limited = count(bench, size, "--memory-limit", "256M")
    report_overhead(bench, f"Count queens, n = {size}, in 256M", limited, "no limit", whole)
    shards(bench, size, whole)
    time_left(bench, size)
