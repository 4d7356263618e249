"""Reads the published single-limit instances, independently of the program under test."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from knapsack_families import Instance


@dataclass(frozen=True)
class Published:
    path: Path
    position: int
    instance: Instance
    """Scaled to whole numbers by `scale`, as `optimum` is."""
    scale: int
    optimum: int
    proved: bool
    """Otherwise the optimum is only known to be at least that."""


def parse_pisinger(block: str) -> Instance:
    capacity = re.findall(r"^c (\d+)", block, re.MULTILINE)[0]
    rows = re.findall(r"^\d+,(\d+),(\d+),", block, re.MULTILINE)
    return Instance([(int(value), int(weight)) for value, weight in rows], int(capacity))


def parse(path: Path) -> tuple[list[Instance], int]:
    """The instances in a file, and the power of ten that made their numbers whole."""
    text = path.read_text()
    if path.suffix == ".csv":
        return [parse_pisinger(block) for block in text.split("-----") if block.strip()], 1
    scale = 10 ** max(map(len, re.findall(r"\.(\d+)", text)), default=0)
    first, *words = text.split()
    count, numbers = int(first), [int(Decimal(word) * scale) for word in words]
    if path.suffix == ".in":
        return [Instance(list(zip(numbers[1:-1:3], numbers[2::3])), numbers[-1])], scale
    capacity, *rest = numbers
    pairs = zip(rest, rest) if len(rest) == count else zip(rest[0::2], rest[1::2])
    return [Instance(list(pairs)[:count], capacity)], scale


def published(corpus: Path, index: str) -> Iterator[Published]:
    """The instances that an index file names, other than those with several limits."""
    folder = corpus / "knapsack"
    with (folder / index).open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for name in dict.fromkeys(row["file"] for row in rows):
        if name.startswith("or-library/"):
            continue
        instances, scale = parse(folder / name)
        for row in (row for row in rows if row["file"] == name):
            position, known = int(row["instance"]), row["optimum"] != "unknown"
            optimum = int(Decimal(row["optimum"]) * scale) if known else 0
            proved = known and row.get("origin") != "best known"
            instance = instances[position - 1]
            yield Published(folder / name, position, instance, scale, optimum, proved)
