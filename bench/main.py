"""Times backtrack beside textbook baselines, and beside each peer that it is given."""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

from harness import Bench

HERE = Path(__file__).resolve().parent


def main() -> None:
    modules = [path.stem for path in sorted(HERE.glob("*.py")) if "\ndef run(" in path.read_text()]
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"default: all of {', '.join(modules)}")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--seed", type=int, default=1, help="for the generated inputs")
    parser.add_argument("--quick", action="store_true", help="small inputs only")
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(modules):
        parser.error(f"no such job: {', '.join(unknown)}")
    corpus = os.environ.get("BACKTRACK_CORPUS")

    print("| Job | Ours | Against | Its time | Ratio | Notes |\n|---|--:|---|--:|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            build=options.build.resolve(),
            scratch=Path(scratch),
            peers=dict(peer.split("=", 1) for peer in options.peer),
            corpus=Path(corpus) if corpus else None,
            seed=options.seed,
            quick=options.quick,
        )
        for name in options.jobs or modules:
            importlib.import_module(name).run(bench)


if __name__ == "__main__":
    main()
