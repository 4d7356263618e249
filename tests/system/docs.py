"""Runs each `$ ` line in the ```console blocks of the README and docs, and compares its output.

A page's commands run in order, in a scratch directory that holds a copy of examples/, and the
page's ```c block as main.c. Standard error counts as output.
A line of `...` in the expected output stands for any lines.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S)


def examples(page: Path) -> Iterator[tuple[str, str]]:
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, expected = re.split(r"(?<!\\)\n", example, maxsplit=1)
            yield command, expected


def matches(actual: str, expected: str) -> bool:
    lines = (line.rstrip() for line in expected.splitlines())
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + r" *\n" for line in lines)
    return re.fullmatch(pattern, actual) is not None


def main() -> int:
    passed = failed = 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        with tempfile.TemporaryDirectory() as directory:
            shutil.copytree(ROOT / "examples", Path(directory, "examples"))
            Path(directory, "main.c").write_text("".join(blocks(page, "c")))
            for command, expected in examples(page):
                actual = subprocess.run(
                    ["bash", "-c", command],
                    cwd=directory,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                    timeout=120,
                    check=False,
                ).stdout
                if matches(actual, expected):
                    passed += 1
                else:
                    failed += 1
                    print(f"{page.name}: $ {command}\n{actual}expected:\n{expected}")
    print(f"docs: {passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
