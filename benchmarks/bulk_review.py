"""Time `keypeg review` on many games of 4x6 in one file of JSON Lines, as a whole process.

python benchmarks/bulk_review.py [2500 10000]

The games are a careless player's, who has ten guesses: any code at all one time in three, and
otherwise a possible one. Memory is the most that all the command's processes held at one time.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from keypeg import Board, answer_table

BOARD = Board()


def write_games(file: Path, count: int) -> None:
    rng, codes, table = np.random.default_rng(1), [*map(str, BOARD.codes())], answer_table(BOARD)
    with file.open("w") as out:
        for number in range(count):
            secret, left, rows = rng.integers(BOARD.size), np.arange(BOARD.size), []
            while len(rows) < 10 and not (rows and rows[-1]["exact"] == BOARD.pegs):
                guess = rng.integers(BOARD.size) if rng.random() < 1 / 3 else rng.choice(left)
                left = left[table[guess, left] == table[guess, secret]]
                exact, near = divmod(int(table[guess, secret]), BOARD.pegs + 1)
                rows.append({"guess": codes[guess], "exact": exact, "near": near})
            print(json.dumps({"id": number, "model": "careless", "rows": rows}), file=out)


def measure(folder: Path, count: int) -> None:
    write_games(folder / "games.jsonl", count)
    command = [sys.executable, "-m", "keypeg", "review", "games.jsonl", "--by", "move"]
    start, most = time.perf_counter(), 0
    process = psutil.Popen([*command, "-o", "moves.csv"], cwd=folder, stdout=subprocess.PIPE)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            most = max(most, sum(own.memory_info().rss for own in family))
        time.sleep(0.1)
    print(f"{count:,} games: {time.perf_counter() - start:.1f} s, {most / 2**20:.0f} MB")
    print(process.stdout.read().decode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", nargs="*", type=int, default=[2500, 10000])
    with tempfile.TemporaryDirectory() as folder:
        for count in parser.parse_args().counts:
            measure(Path(folder), count)


if __name__ == "__main__":
    main()
