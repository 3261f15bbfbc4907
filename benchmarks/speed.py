"""Time Keypeg as a whole process, beside the C++ solvers and an earlier Keypeg if it is given them.

    python benchmarks/speed.py [--peer PATH/mmstrat] [--before CHECKOUT] [GROUP…]
    python benchmarks/speed.py words hard openings --words FOLDER [--wordle PATH/wordle]

The groups are trees, proofs, harder, 4x8, 4x10, 5x7, consistent, large, start and limit, and on
Wordle's lists words, hard and openings. FOLDER holds secrets.txt and guesses.txt. Every total is
checked. The earlier Keypeg need not know `--top` or `--hard`: it finds the one best opening, and
sits out hard mode.
"""

import argparse
import json
import math
import os
import random
import re
import statistics
import string
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from typing import NamedTuple

KEYPEG = [sys.executable, "-m", "keypeg"]
WORDLE = "--rule per-peg --strategy optimal"


class Work(NamedTuple):
    options: str
    total: int
    peer: str = ""
    top: tuple[int, ...] = ()  # the totals of the best openings, if they are asked for


GROUPS = {
    "trees": [
        Work("--board 5x8 --strategy knuth", 183966, "-r p5c8r -s minmax"),
        Work("--board 5x8 --strategy expected-size", 180287, "-r p5c8r -s minavg"),
        Work("--board 5x8 --strategy entropy", 179863, "-r p5c8r -s entropy"),
        Work("--board 5x8 --strategy most-parts", 181834, "-r p5c8r -s parts"),
        Work("--board 6x7 --strategy expected-size", 660060, "-r p6c7r -s minavg"),
    ],
    "proofs": [
        Work("--board 4x6 --strategy optimal", 5625, "-r p4c6r -s optimal"),
        Work("--board 4x7 --strategy optimal", 11228, "-r p4c7r -s optimal"),
        Work("--board 4x10 --no-repeats --strategy optimal", 26274, "-r p4c10n -s optimal"),
    ],
    "large": [Work("--board 6x9 --strategy knuth --first 112234", 3416564)],
    "harder": [
        Work(f"--board {board} --strategy optimal", total)
        for board, total in {"5x5": 13496, "4x9": 34666, "6x4": 17281, "5x6": 36721}.items()
    ],
    "4x10": [Work("--board 4x10 --strategy optimal", 55632)],
    "5x7": [Work("--board 5x7 --strategy optimal", 85645)],
    "consistent": [Work("--board 5x8 --strategy optimal --consistent-only", 179929)],
    "words": [
        Work(f"{WORDLE} --first {first}", total, f"-w {first}")
        for first, total in {"salet": 7920, "trace": 7926, "raise": 8014}.items()
    ],
    "hard": [
        Work(f"{WORDLE} --hard --max-depth 6 --first {first}", total, f"-H -w {first}")
        for first, total in {"salet": 8122, "least": 8127, "reast": 8134}.items()
    ],
    "openings": [
        Work(WORDLE, 7920),
        Work(WORDLE, 7920, top=(7920, 7923, 7926, 7926, 7928, 7930, 7937, 7943, 7949, 7950)),
    ],
    "4x8": [Work("--board 4x8 --strategy optimal --max-depth 7", 20471)],
}


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def timed(command: list[str], typed: str = "", **environment: str) -> Run:
    start = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, env=os.environ | environment, **pipes) as process:
        process.stdin.write(typed)
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - start, megabytes, output)


def median(command: list[str], typed: str = "", runs: int = 3, **environment: str) -> Run:
    """A run of under ten seconds is repeated."""
    first = timed(command, typed, **environment)
    others = [
        timed(command, typed, **environment) for _ in range((runs - 1) * (first.seconds < 10))
    ]
    return statistics.median_low([first, *others])


def time_trees(works: list[Work], arguments: argparse.Namespace) -> None:
    threads, lists = arguments.threads, arguments.words
    before = {"PYTHONPATH": str(arguments.before / "src")} if arguments.before else {}
    # The smallest boards that need every kernel have them compiled before anything is timed.
    pegs = map(int, re.findall(r"(\d+)x", str(works)))
    small = {f"--board {own}x{math.ceil(2000 ** (1 / own))}" for own in pegs}
    small |= {"--board 3x3 --rule per-peg"} if WORDLE in str(works) else set()
    for game, strategy, version in product(small, ("knuth", "optimal"), ({}, before)):
        timed([*KEYPEG, "tree", *game.split(), "--strategy", strategy], **version)
    earlier: dict[str, Run] = {}
    print(
        "| `keypeg tree` | Total | Nodes | Keypeg | Memory | Before | Peer |\n" + "| --- " * 7 + "|"
    )
    for work in works:
        command = [*KEYPEG, "tree", *work.options.split(), "--threads", threads, "--json"]
        peer = arguments.peer and [arguments.peer, *work.peer.split(), "-mt", threads, "-S"]
        if work.options.startswith(WORDLE):
            secrets, guesses = (lists / name for name in ("secrets.txt", "guesses.txt"))
            command += ["--words", secrets, "--guesses", guesses]
            peer = arguments.wordle and [
                arguments.wordle,
                "-h",
                secrets,
                "-a",
                guesses,
                *work.peer.split(),
            ]
        top = ["--top", str(len(work.top))] if work.top else []
        ours = median([*command, *top])
        found = json.loads(ours.output)
        totals = tuple(opening["total"] for opening in found.get("openings", ()))
        if (found["total"], totals) != (work.total, work.top):
            sys.exit(f"{work.options}: expected {work.top or work.total}, got {ours.output}")
        if before and "--hard" not in command and work.options not in earlier:
            earlier[work.options] = median(command, **before)
        others = [earlier.get(work.options), peer and work.peer and median(peer)]
        beside = [
            f"{run.seconds:.2f} s ({run.seconds / ours.seconds:.1f}×)" if run else ""
            for run in others
        ]
        name = " ".join([work.options, *top])
        cells = [f"`{name}`", work.total, found.get("nodes", ""), f"{ours.seconds:.2f} s"]
        print(
            "|",
            " | ".join(map(str, [*cells, f"{ours.megabytes:.0f} MB", *beside])),
            "|",
            flush=True,
        )


def time_limits() -> None:
    """`--time 1` on games whose first tree takes far longer. The words are random letters."""
    print("| `keypeg tree --time 1` | Total | Time |\n| --- | --- | --- |")
    rng = random.Random(1)
    words = sorted({"".join(rng.choices(string.ascii_lowercase, k=5)) for _ in range(21_000)})
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "words.txt")).write_text("\n".join(rng.sample(words, 20_000)))
        games = {"6x7": ["--board", "6x7"], "20,000 words": ["--words", file, "--rule", "per-peg"]}
        for name, game in games.items():
            command = [*KEYPEG, "tree", *game, "--time", "1", "--json"]
            timed(command)
            run = median(command)
            print(f"| {name} | {json.loads(run.output)['total']} | {run.seconds:.1f} s |")


def slowest_move(strategy: str, opening: str | None = None) -> float:
    """Over 30 seeded games on 5x8. With `opening`, the game leaves the book at once."""
    from keypeg import Board, Solver

    board, slowest = Board(5, 8), 0.0
    for game, secret in enumerate(random.Random(1).sample(list(board.codes()), 31)):
        solver, guess = Solver(board, strategy), opening and board.code(opening)
        while guess != secret:
            start = time.perf_counter()
            if guess:
                solver = solver.after(guess, *board.score(guess, secret)[:2])
            guess = solver.guess()
            # The first game loads the engine.
            slowest = max(slowest, time.perf_counter() - start) if game else 0.0
    return slowest


def time_starts() -> None:
    print("| Work | Time |\n| --- | --- |")
    for line in ("--help", "score 5662 3656", "solve", "solve --board 5x8"):
        seconds = median([*KEYPEG, *line.split()], "quit\n", runs=9).seconds
        print(f"| `keypeg {line}` | {seconds:.2f} s |")
    for strategy in ("knuth", "optimal"):
        with tempfile.TemporaryDirectory() as cache:
            command = [*KEYPEG, "tree", "--strategy", strategy]
            cold, warm = (timed(command, NUMBA_CACHE_DIR=cache).seconds for _ in range(2))
        print(f"| compiling for a first `tree --strategy {strategy}` | {cold - warm:.1f} s |")
    for strategy in ("knuth", "expected-size", "entropy", "most-parts", "best"):
        print(f"| slowest 5x8 move, `{strategy}` | {slowest_move(strategy):.3f} s |")
    print(f"| slowest 5x8 move, `best` off the book | {slowest_move('best', '12345'):.3f} s |")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("groups", nargs="*", default=["trees", "proofs", "large", "start"])
    parser.add_argument("--peer", type=Path, help="the mmstrat binary")
    parser.add_argument("--wordle", type=Path, help="the binary of alex1770/wordle")
    parser.add_argument("--words", type=Path, help="the folder of Wordle's lists")
    parser.add_argument("--before", type=Path, help="a checkout of an earlier Keypeg")
    parser.add_argument("--threads", default="2")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - {*GROUPS, "start", "limit"}:
        parser.error(f"there is no group {unknown.pop()}")
    works = [work for group in arguments.groups for work in GROUPS.get(group, [])]
    if WORDLE in str(works) and not arguments.words:
        parser.error("the groups words, hard and openings need --words")
    if works:
        time_trees(works, arguments)
    if "limit" in arguments.groups:
        time_limits()
    # Last, since it loads the engine here, and a child starts with its parent's memory.
    if "start" in arguments.groups:
        time_starts()


if __name__ == "__main__":
    main()
