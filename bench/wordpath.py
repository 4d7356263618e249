"""A whole dictionary on many boards, on one board, and on large grids.

The dictionary is wordpath/enable2k.txt of BACKTRACK_CORPUS, or else a made-up language. Peers are
used only with the first. Each ends its output with its answer, and {dict} has LF line ends.

    boggle-zoo      {boards}         a score a line; it may load its own copy of the dictionary
    hybrid-boggle   {dict} {board}   the board's score
    unity-exercise  {dict} {grid}    how many words of 3 to 15 letters it has, by Boggle's moves
    aho-corasick    {dict} {grid}    how many words lie on straight lines
"""

import random
import string
from dataclasses import dataclass
from pathlib import Path

from harness import Argument, Bench, Timing, geometric_mean

PERCENTAGES = [8, 1, 3, 4, 12, 2, 2, 6, 7, 0, 1, 4, 2, 7, 7, 2, 0, 6, 6, 9, 3, 1, 2, 0, 2, 0]
ENGLISH = "".join(c * (5 * share or 1) for c, share in zip(string.ascii_lowercase, PERCENTAGES))
LETTERS = {"uniform": string.ascii_lowercase, "English": ENGLISH}
RICH = {4: "perslatgsineters", 5: "ligdrmanesietildsracsepes"}
"""The best boards known. A rich board is one of them with two letters changed."""

BOARD_COUNTS = {"uniform": 300_000, "English": 100_000, "rich": 50_000}
"""Of 4x4 boards. There are a third as many of 5x5."""
ISAS = ["", "avx2", "portable"]


@dataclass
class Workshop:
    bench: Bench
    chance: random.Random
    words: list[str]
    dictionary: Path
    has_peers: bool

    def write(self, name: str, lines: list[str]) -> Path:
        path = self.bench.scratch / name
        path.write_text("".join(line + "\n" for line in lines))
        return path

    def rows(self, kind: str, side: int) -> list[str]:
        if kind == "rich":
            cells = list(RICH[side])
            for place in self.chance.sample(range(side * side), 2):
                cells[place] = self.chance.choice(string.ascii_lowercase)
        else:
            cells = self.chance.choices(LETTERS[kind], k=side * side)
        text = "".join(cells)
        return [text[start : start + side] for start in range(0, side * side, side)]

    def boards(self, kind: str, side: int, count: int) -> list[str]:
        count = count // 500 if self.bench.quick else count
        return ["/".join(self.rows(kind, side)) for _ in range(count)]

    def ours(self, *arguments: Argument, threads: int = 1) -> list[Argument]:
        return self.bench.ours("wordpath", "-f", "plain", *arguments, threads=threads)

    def rival(
        self, peer: str, rules: str, words: Path, grids: Path, **keys: Argument
    ) -> tuple[str, Timing]:
        command = self.bench.peer(peer, dict=words, **keys) if self.has_peers else None
        if command:
            return peer, self.bench.time(command)
        textbook = self.bench.baseline("wordpath_textbook", rules, words, grids)
        return "textbook", self.bench.time(textbook)


def last_fields(timing: Timing) -> list[int]:
    return [int(line.split()[-1]) for line in timing.output.splitlines()]


def made_up_words(chance: random.Random, count: int) -> list[str]:
    """Stems of alternating consonants and vowels, with a few endings."""
    vowels = [letter for letter in ENGLISH if letter in "aeiou"]
    consonants = [letter for letter in ENGLISH if letter not in "aeiou"]
    words: set[str] = set()
    while len(words) < count:
        letters = range(chance.randint(2, 11))
        stem = "".join(chance.choice(vowels if i % 2 else consonants) for i in letters)
        words.update(stem + end for end in chance.sample(["", "s", "ed", "ing", "er"], 3))
    return sorted(words)


def many_boards(shop: Workshop) -> None:
    bench = shop.bench
    times: dict[str, list[float]] = {isa: [] for isa in ISAS}
    their_times = []
    for side in (4, 5):
        for kind, count in BOARD_COUNTS.items():
            boards = shop.boards(kind, side, count if side == 4 else count // 3)
            file = shop.write("boards", boards)
            name, theirs = shop.rival("boggle-zoo", "boggle", shop.dictionary, file, boards=file)
            their_times.append(theirs.seconds)
            for isa in ISAS:
                command = shop.ours("--boggle", "-d", shop.dictionary, "--boards", file)
                ours = bench.time(command, isa=isa)
                check_scores(shop, boards, last_fields(ours), last_fields(theirs))
                times[isa].append(ours.seconds)
            job = f"{len(boards):,} {kind} {side}x{side} boards"
            bench.report(job, times[""][-1], name, theirs.seconds)
    for isa in ISAS:
        job = "Those boards, geometric mean" + (f", {isa}" if isa else "")
        bench.report(job, geometric_mean(times[isa]), name, geometric_mean(their_times))


def check_scores(shop: Workshop, boards: list[str], ours: list[int], theirs: list[int]) -> None:
    """The textbook settles any disagreement: boggle-zoo misses a word now and then in a long run."""
    shop.bench.check(len(ours) == len(theirs) == len(boards), "a board has no score")
    disputed = [i for i in range(len(boards)) if ours[i] != theirs[i]]
    if disputed:
        file = shop.write("disputed", [boards[i] for i in disputed])
        judge = shop.bench.baseline("wordpath_textbook", "boggle", shop.dictionary, file)
        verdicts = last_fields(shop.bench.time(judge))
        shop.bench.check(verdicts == [ours[i] for i in disputed], "a board has a wrong score")


def long_run(shop: Workshop, side: int, rounds: int) -> None:
    bench = shop.bench
    boards = shop.boards("English", side, 100_000) * rounds
    file = shop.write("boards", boards)
    arguments: list[Argument] = ["--boggle", "-d", shop.dictionary, "--boards", file]
    commands = [shop.ours(*arguments, threads=threads) for threads in (1, 2)]
    output, other = (bench.time(command) for command in commands)
    bench.check(output.ok and output.output == other.output, "two threads print other scores")
    # Keeping the output takes a core's time from the second thread, so these runs drop it.
    one, two = (bench.time(command, keep=False) for command in commands)
    job = f"{len(boards):,} English {side}x{side} boards"
    bench.report(job, one.seconds, note=f"{len(boards) / one.seconds:,.0f} a second")
    bench.report(f"{job}, two threads", two.seconds, "one thread", one.seconds)
    if side != 4:
        return

    flat = shop.write("flat", [board.replace("/", "") for board in boards])
    library = bench.time(bench.baseline("wordpath_library", shop.dictionary, flat))
    bench.check(last_fields(library) == [sum(last_fields(output))], "the library's total differs")
    bench.report(f"{job}, through the library", library.seconds)


def one_board(shop: Workshop) -> None:
    for kind in ("English", "rich"):
        board = "/".join(shop.rows(kind, 4))
        file = shop.write("board", [board])
        name, theirs = shop.rival("hybrid-boggle", "boggle", shop.dictionary, file, board=board)
        for isa in ISAS[:2]:
            command = shop.ours("--boggle", "-d", shop.dictionary, "-g", board)
            ours = shop.bench.time(command, isa=isa)
            shop.bench.check([sum(last_fields(ours))] == last_fields(theirs), f"{board} is wrong")
            job = f"One {kind} 4x4 board" + (f", {isa}" if isa else "")
            shop.bench.report(job, ours.seconds, name, theirs.seconds)


def large_grid(shop: Workshop, kind: str, side: int, words: list[str], rules: str) -> None:
    rows = shop.rows(kind, side)
    grid, one_line = shop.write("grid", rows), shop.write("one-line", ["/".join(rows)])
    dictionary = shop.write("words", words)
    peer = "aho-corasick" if rules == "line" else "unity-exercise"
    name, theirs = shop.rival(peer, rules, dictionary, one_line, grid=grid)
    answer = int(theirs.output.splitlines()[-1].split()[0])
    options = ["--moves", "line"] if rules == "line" else ["--boggle"]
    for isa in ISAS[:2]:
        ours = shop.bench.time(shop.ours(*options, "-d", dictionary, "-G", grid), isa=isa)
        found = [line.split()[0] for line in ours.output.splitlines()]
        count = sum(name != "unity-exercise" or len(word) <= 15 for word in found)
        shop.bench.check(count == answer, f"{count} words on a large grid, not {answer}")
        moves = "lines" if rules == "line" else "8 moves"
        job = f"{side}x{side} {kind} grid, {moves}, {len(words):,} words"
        job += f", {isa}" if isa else ""
        shop.bench.report(job, ours.seconds, name, theirs.seconds, f"{ours.megabytes:.0f} MB")


def run(bench: Bench) -> None:
    chance = random.Random(bench.seed)
    corpus = None if bench.quick else bench.corpus
    if corpus:
        words = (corpus / "wordpath" / "enable2k.txt").read_text().split()
    else:
        words = made_up_words(chance, 2000 if bench.quick else 170_000)
    shop = Workshop(bench, chance, words, bench.scratch / "dictionary", corpus is not None)
    shop.write(shop.dictionary.name, words)

    many_boards(shop)
    long_run(shop, side=4, rounds=20)
    long_run(shop, side=5, rounds=10)
    one_board(shop)
    side = 50 if bench.quick else 1000
    for kind in LETTERS:
        large_grid(shop, kind, side, words, "boggle")
        large_grid(shop, kind, side, words, "line")
        large_grid(shop, kind, side, chance.sample(words, 100), "line")
    for rules in ("boggle", "line"):
        large_grid(shop, "uniform", round(side * 10**0.5), words, rules)
