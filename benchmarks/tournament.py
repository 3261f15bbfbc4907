"""Time `keypeg compare` on a class of plain-Python strategies, and on a program in C.

python benchmarks/tournament.py [--count 25] [--board 4x6] [--keep FOLDER]
"""

import argparse
import itertools
import json
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

IN_C = Path(__file__).parents[1] / "tests/programs/lowest.c"
WEIGHING = """
import math
from collections import Counter

def guess(position):
    candidates = position.candidates
    if len(candidates) <= 2:
        return candidates[0]

    def rating(guess):
        sizes = Counter(position.board.score(guess, secret) for secret in candidates).values()
        return {rating}

    return min({pool}, key=rating)
"""
RATINGS = [
    "max(sizes)",
    "-len(sizes)",
    "sum(size * size for size in sizes)",
    "round(sum(size * math.log(size) for size in sizes), 9)",
]
# One who writes the scoring out as well, and so gains nothing from the board's table.
OWN_SCORING = """
from collections import Counter

def answer(guess, secret):
    exact = sum(a == b for a, b in zip(guess, secret))
    return exact, sum(min(guess.count(c), secret.count(c)) for c in set(guess)) - exact

def guess(position):
    rows = [code.colors for code in position.candidates]
    if not position.clues:
        return rows[len(rows) // 5]
    return min(rows, key=lambda row: max(Counter(answer(row, other) for other in rows).values()))
"""
PICKS = ["[0]", "[-1]", "[len(position.candidates) // 2]", "[len(position.candidates) // 3]"]
STRATEGIES = [
    *(f"def guess(position):\n    return position.candidates{pick}\n" for pick in PICKS),
    "import random\ndef guess(position):\n    return random.choice(position.candidates)\n",
    OWN_SCORING,
    *(WEIGHING.format(rating=rating, pool="candidates") for rating in RATINGS),
    *(
        WEIGHING.format(rating=rating, pool="[*candidates, *position.guesses]")
        for rating in RATINGS
    ),
    *(f"import math\ndef score(sizes):\n    return {rating}\n" for rating in RATINGS[:2]),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=25)
    parser.add_argument("--board", default="4x6")
    parser.add_argument("--keep", type=Path, help="write the strategies to this folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        for number, source in zip(range(options.count), itertools.cycle(STRATEGIES)):
            (folder / f"s{number:02}.py").write_text(source)
        if options.count:
            rank([str(folder)], options.board, "25 files on 4x6 is 60 s")
        program = Path(scratch, "lowest")
        subprocess.run(["gcc", "-O2", "-o", program, IN_C], check=True)
        command = shlex.join([str(program), *options.board.split("x")])
        rank(
            ["--run", command], options.board, "a C program, started for each game, on 4x6 is 10 s"
        )


def rank(entries: list[str], board: str, target: str) -> None:
    command = ["compare", *entries, "--board", board, "--seed", "1", "--json"]
    start = time.perf_counter()
    report = json.loads(subprocess.check_output([sys.executable, "-m", "keypeg", *command]))
    seconds = time.perf_counter() - start
    if failures := [row["error"] for row in report["strategies"] if row["error"]]:
        sys.exit("\n".join(failures))
    totals = [row["total"] for row in report["strategies"]]
    print(f"{len(totals)} on {board}, totals {totals[0]} to {totals[-1]}")
    print(f"{seconds:.1f} s as a whole process; the target for {target}")


if __name__ == "__main__":
    main()
