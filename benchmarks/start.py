"""Time how soon Keypeg starts, as a whole process, beside another checkout if it is given one.

    python benchmarks/start.py [--before CHECKOUT] [--peer MMSTRAT] [warm] [cold] [trees] [words]
        [server]

The two take turns, and each figure is a median. Both run from Python's bytecode, as they would
once installed, and each has a compile cache of its own. Every answer is checked.
"""

import argparse
import asyncio
import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from serving import Browser, served
from speed import GROUPS, KEYPEG, Run, timed

HERE = Path(__file__).parent.parent
# The book opens 1123, so this position needs the search.
OFF_THE_BOOK, CODES_LEFT = "1233 1 1\n", 230
WORD_GAMES = {
    "no row": "",
    "one row": "mummy ⬛⬛⬛⬛⬛\n",
    "two rows": "mummy ⬛⬛⬛⬛⬛\ncrane ⬛🟨⬛⬛🟨\n",
}


class Checkout:
    def __init__(self, path: Path, scratch: str) -> None:
        self._scratch = scratch
        self._environment = {
            "PYTHONPATH": str(path.resolve() / "src"),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": os.path.join(scratch, "bytecode"),
            "NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=scratch),
        }

    def serve(self) -> Run:
        """The server is idle once its processes have taken no time for a second."""
        start = time.perf_counter()
        with served(Path(tempfile.mkdtemp(dir=self._scratch)), **self._environment) as server:
            asyncio.run(Browser(server).ask("/api/options"))
            seconds, used = time.perf_counter() - start, 0.0
            while used + 0.02 < (used := server.cpu_seconds()):
                time.sleep(1)
            return Run(seconds, server.megabytes(), "")

    def run(self, arguments: list[str], typed: str = "", cold: bool = False, **expected) -> Run:
        cache = {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=self._scratch)} if cold else {}
        run = timed([*KEYPEG, *arguments, "--json"], typed, **self._environment | cache)
        if not expected.items() <= json.loads(run.output).items():
            sys.exit(f"keypeg {' '.join(arguments)}: expected {expected}, got {run.output}")
        return run


def medians(checkouts: list[Checkout], runs: int, *arguments, **options) -> list[Run]:
    """The first round fills the caches, and is not counted."""
    rounds = [[own.run(*arguments, **options) for own in checkouts] for _ in range(1 + runs)]
    return [statistics.median_low(column) for column in zip(*rounds[1:], strict=True)]


def report(work: str, ours: Run, before: Run | None = None) -> None:
    beside = f"{before.seconds:.2f} s | {before.seconds / ours.seconds:.2f}" if before else "|"
    print(f"| {work} | {ours.seconds:.2f} s | {ours.megabytes:.0f} MB | {beside} |", flush=True)


def time_trees(checkouts: list[Checkout], runs: int, peer: Path | None) -> None:
    rows, theirs = [], 0.0
    for work in GROUPS["trees"][:4]:
        arguments = ["tree", *work.options.split(), "--threads", "2"]
        rows.append(medians(checkouts, runs, arguments, total=work.total))
        if peer:
            theirs += timed([str(peer), *work.peer.split(), "-mt", "2", "-S"]).seconds
    sums = [
        Run(sum(run.seconds for run in column), max(run.megabytes for run in column), "")
        for column in zip(*rows, strict=True)
    ]
    report("the four 5x8 one-step trees", *sums)
    if peer:
        report("the same, beside `mmstrat`", sums[0], Run(theirs, 0, ""))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    groups = ["warm", "cold", "trees", "words", "server"]
    parser.add_argument("groups", nargs="*", default=groups)
    parser.add_argument("--before", type=Path, help="a checkout of an earlier Keypeg")
    parser.add_argument("--peer", type=Path, help="the mmstrat binary")
    parser.add_argument("--words", help="five-letter secrets, in place of the English list")
    parser.add_argument("--guesses", help="further guesses, with --words")
    parser.add_argument("--runs", type=int, default=9, help="a third as many with an empty cache")
    given = parser.parse_args()
    if unknown := set(given.groups) - set(groups):
        parser.error(f"there is no group {unknown.pop()}")

    print("| Work | Time | Memory | Before | Ratio |\n" + "| --- " * 5 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        checkouts = [Checkout(path, scratch) for path in (HERE, given.before) if path]
        if "warm" in given.groups:
            line = "tree --board 3x3 --strategy knuth"
            report(f"`{line}`", *medians(checkouts, given.runs, line.split(), total=74))
        if "cold" in given.groups:
            hint, runs = (["hint", "-"], OFF_THE_BOOK), max(given.runs // 3, 1)
            first = medians(checkouts, runs, *hint, cold=True, remaining=CODES_LEFT)
            report("a `hint` on 4x6 off the book, with an empty cache", *first)
        if "server" in given.groups:
            rounds = [[own.serve() for own in checkouts] for _ in range(1 + given.runs)]
            starts = map(statistics.median_low, zip(*rounds[1:], strict=True))
            report("`web`, until the page has its options; its memory when idle", *starts)
        if "trees" in given.groups:
            time_trees(checkouts, given.runs, given.peer)
        if "words" in given.groups:
            game = ["--edition", "word"]
            if given.words:
                game = ["--rule", "per-peg", "--words", given.words]
                game += ["--guesses", given.guesses] if given.guesses else []
            for name, rows in WORD_GAMES.items():
                times = medians(checkouts[:1], given.runs, ["hint", "-", *game], rows)
                report(f"a `hint` in the word game, after {name}", *times)


if __name__ == "__main__":
    main()
