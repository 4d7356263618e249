"""Makes 0-1 knapsack instances of the families on which exact solvers are compared.

They follow Pisinger, "Where are the hard knapsack problems?" (2005), and Jooken, Leyman and
De Causmaecker, "A new class of hard problem instances for the 0-1 knapsack problem" (2022).

As a program, it prints one in the `pairs` layout: knapsack_families.py circle 1000 100000 50
"""

import argparse
import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

Item = tuple[int, int]
"""A value and a weight."""

Draw = Callable[[Random, int], Item]
"""Draws an item, given the range of the weights."""


@dataclass(frozen=True)
class Instance:
    items: list[Item]
    capacity: int

    def text(self) -> str:
        rows = [(len(self.items), self.capacity), *self.items]
        return "".join(f"{first} {second}\n" for first, second in rows)


def valued(value: Callable[[Random, int, int], int]) -> Draw:
    """Items of uniform weight, whose value depends on that weight and on the range."""

    def draw(random: Random, top: int) -> Item:
        weight = random.randint(1, top)
        return max(1, value(random, weight, top)), weight

    return draw


def inverse_strongly(random: Random, top: int) -> Item:
    value = random.randint(1, top)
    return value, value + top // 10


DRAWS: dict[str, Draw] = {
    "uncorrelated": valued(lambda random, _, top: random.randint(1, top)),
    "weakly": valued(lambda random, w, top: w + random.randint(-top // 10, top // 10)),
    "strongly": valued(lambda _, w, top: w + top // 10),
    "inverse": inverse_strongly,
    "almost": valued(lambda draw, w, top: w + top // 10 + draw.randint(-top // 500, top // 500)),
    "subset-sum": valued(lambda _, w, top: w),
    "multiple": valued(lambda _, w, top: w + (3 if w % 6 == 0 else 2) * top // 10),
    "ceiling": valued(lambda _, w, top: 3 * -(-w // 3)),
    "circle": valued(lambda _, w, top: 2 * math.isqrt(4 * top**2 - (w - 2 * top) ** 2) // 3),
}
SPANNED = ["uncorrelated", "weakly", "strongly"]
FAMILIES = [*DRAWS, *(f"spanner-{name}" for name in SPANNED), "jooken"]


def spanner(random: Random, draw: Draw, count: int, top: int) -> list[Item]:
    """Multiples, up to ten, of two small items."""
    drawn = [draw(random, top) for _ in range(2)]
    basis = [(-(-value // 5), -(-weight // 5)) for value, weight in drawn]
    picks = ((random.choice(basis), random.randint(1, 10)) for _ in range(count))
    return [(times * value, times * weight) for (value, weight), times in picks]


def jooken(random: Random, count: int, capacity: int) -> Instance:
    """Groups of items just over a half, a quarter... of the capacity, and some small ones."""
    groups = random.choice([2, 6, 10, 14])
    excess = int(capacity * random.choice([0, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1]))
    noise = random.choice([100, 200, 300])
    in_group = int(count * (1 - random.choice([0.1, 0.2, 0.3]))) // (groups - 1)
    sizes = [(capacity >> group) + excess for group in range(1, groups) for _ in range(in_group)]
    sizes += [0] * (count - len(sizes))
    items = [(size + random.randint(1, noise), size + random.randint(1, noise)) for size in sizes]
    return Instance(items, capacity)


def generate(family: str, count: int, top: int, percent: int, seed: int) -> Instance:
    """The capacity is `percent` of the total weight; but Jooken's is 1,000 times `top`."""
    random = Random(f"{family} {count} {top} {percent} {seed}")
    if family == "jooken":
        return jooken(random, count, 1000 * top)
    if family in DRAWS:
        items = [DRAWS[family](random, top) for _ in range(count)]
    else:
        items = spanner(random, DRAWS[family.removeprefix("spanner-")], count, top)
    return Instance(items, sum(weight for _, weight in items) * percent // 100)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Prints a knapsack instance.")
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("count", type=int, help="the number of items")
    parser.add_argument("top", type=int, help="the range of the weights")
    parser.add_argument("percent", type=int, help="the capacity, of the total weight")
    parser.add_argument("--seed", type=int, default=1)
    print(generate(**vars(parser.parse_args())).text(), end="")
