"""Times whole processes, and gathers the results into one table.

A benchmark module has a function `run(bench: Bench) -> None` that makes its inputs in
`bench.scratch`, times commands with `bench.time`, and adds rows with `bench.report`.
"""

import math
import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Argument = str | int | Path

# A command is repeated until it has run this long in all, and its least time is kept.
ENOUGH_SECONDS = 0.3
MOST_REPEATS = 30


@dataclass(frozen=True)
class Timing:
    """`seconds` is the cap if the command was stopped there."""

    seconds: float
    status: int
    megabytes: float
    output: bytes

    @property
    def ok(self) -> bool:
        return self.status == 0


def geometric_mean(numbers: Iterable[float]) -> float:
    logs = [math.log(number) for number in numbers]
    return math.exp(sum(logs) / len(logs))


def show_seconds(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def run_once(command: Sequence[str], cap: float, env: Mapping[str, str], keep: bool) -> Timing:
    """`command` starts with the stopwatch. Standard output is a pipe that is read to its end."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=env,
        process_group=0,
    ) as process:
        assert process.stdout and process.stderr
        alarm = threading.Timer(cap, os.killpg, (process.pid, signal.SIGKILL))
        alarm.start()
        chunks = []
        while chunk := os.read(process.stdout.fileno(), 1 << 16):
            if keep:
                chunks.append(chunk)
        reading = process.stderr.read()
        alarm.cancel()
    if process.returncode > 0:
        sys.exit(f"bench: cannot run {command[1]}")
    if not reading:
        return Timing(cap, process.returncode, 0, b"".join(chunks))
    seconds, kilobytes, status = reading.split()
    return Timing(float(seconds), int(status), int(kilobytes) / 1024, b"".join(chunks))


@dataclass
class Bench:
    build: Path
    """The build directory. Each bench/NAME.c is built there as bench_NAME."""
    scratch: Path
    peers: Mapping[str, str]
    corpus: Path | None
    seed: int
    quick: bool
    """Small inputs only, to show that the benchmark works."""

    def ours(self, *arguments: Argument, threads: int = 1) -> list[Argument]:
        return [self.build / "backtrack", *arguments, "-j", threads]

    def baseline(self, name: str, *arguments: Argument) -> list[Argument]:
        return [self.build / f"bench_{name}", *arguments]

    def peer(self, name: str, **values: Argument) -> list[Argument] | None:
        """The command given as --peer NAME=COMMAND, with each {key} in it filled in."""
        if name not in self.peers:
            return None
        return [word.format(**values) for word in shlex.split(self.peers[name])]

    def time(
        self, command: Sequence[Argument], cap: float = 600, isa: str = "", keep: bool = True
    ) -> Timing:
        """`keep` is whether the output is wanted."""
        words = [str(word) for word in self.baseline("stopwatch", *command)]
        env = {**os.environ, "BACKTRACK_ISA": isa} if isa else os.environ
        runs = [run_once(words, cap, env, keep)]
        repeats = 1 if self.quick else MOST_REPEATS
        while len(runs) < repeats and sum(run.seconds for run in runs) < ENOUGH_SECONDS:
            runs.append(run_once(words, cap, env, keep))
        return min(runs, key=lambda run: run.seconds)

    def report(
        self, job: str, ours: float, peer: str = "", theirs: float | None = None, note: str = ""
    ) -> None:
        """One row: our seconds, and what they are set against."""
        their_time, ratio = "", ""
        if theirs is not None:
            their_time = show_seconds(theirs)
            ratio = f"{theirs / ours:.0f}" if theirs >= 100 * ours else f"{theirs / ours:.3g}"
        row = f"| {job} | {show_seconds(ours)} | {peer} | {their_time} | {ratio} | {note} |"
        print(row, flush=True)

    @staticmethod
    def check(condition: bool, message: str) -> None:
        """A time means nothing if the answer is wrong."""
        if not condition:
            sys.exit(f"bench: {message}")
