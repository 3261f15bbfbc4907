"""Time hints and reviews with the engine loaded.

python benchmarks/coach.py [--games 20] [4x6 5x8 8x12 10x12]
python benchmarks/coach.py --words SECRETS GUESSES [--games 5]

With --words, `keypeg hint` is timed as a whole process, at every stage of each game.

The games are a casual player's: a random candidate, and one time in five any code at all.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from keypeg import Board, Clue
from keypeg.coach import position
from keypeg.coach.deductions import deduce
from keypeg.coach.hints import suggest
from keypeg.coach.rating import review_game
from keypeg.engine.candidates import candidates_for


def casual_game(board: Board, seed: int) -> list[Clue]:
    rng, draws = random.Random(seed), np.random.default_rng(seed)
    everything = candidates = candidates_for(board)
    secret, clues = board.code(everything.sample(1, draws)[0].tolist()), []
    while not clues or not clues[-1].feedback.wins:
        source = everything if rng.random() < 0.2 else candidates
        guess = board.code(source.sample(1, draws)[0].tolist())
        clues.append(Clue(guess, board.score(guess, secret)))
        candidates = candidates.narrow(clues[-1])
    return clues


def timed(work: Callable[[], object], times: list[float]) -> object:
    position.narrowed.cache_clear()
    start = time.perf_counter()
    result = work()
    times.append(time.perf_counter() - start)
    return result


def measure(board: Board, games: int) -> None:
    warm = casual_game(board, games)
    review_game(board, warm[:2], time_limit=0.5)
    suggest(board, warm[:2], strategy="knuth")
    times: dict[str, list[float]] = {"deduction": [], "best guess": [], "review": []}
    rows = []
    for seed in range(games):
        game = casual_game(board, seed)
        # The review goes first, so that it cannot lean on what the hints have searched.
        review = timed(partial(review_game, board, game), times["review"])
        rows += review.rows
        other = casual_game(board, 10**6 + seed)
        for length in range(len(other)):
            timed(partial(deduce, board, other[:length]), times["deduction"])
            timed(partial(suggest, board, other[:length]), times["best guess"])
    print(f"{board}: {games} games")
    for name, seconds in times.items():
        print(
            f"  {name:10}  median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s"
        )
    proven = [move.before for move in rows if not move.estimated]
    print(
        f"  {len(proven)} of {len(rows)} losses proven, among up to {max(proven, default=0)} codes"
    )


def hint_process(options: list[str], clues: list[Clue]) -> tuple[float, float]:
    """The seconds and the megabytes that `keypeg hint` takes."""
    notes = "".join(f"{guess} {guess.board.rule.shape.words(answer)}\n" for guess, answer in clues)
    command, start = [sys.executable, "-m", "keypeg", "hint", "-", *options], time.perf_counter()
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    process.stdin.write(notes.encode())
    process.stdin.close()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"keypeg hint failed on:\n{notes}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def measure_words(files: list[str], rule: str, games: int) -> None:
    board = Board.from_words(*(Path(file).read_text("utf-8").split() for file in files), rule=rule)
    options = ["--words", files[0], "--guesses", files[1], "--rule", rule]
    played = [casual_game(board, seed) for seed in range(games)]
    # The poorest opening leaves more words than any casual game does.
    poor = board.code(min(board.codes(), key=lambda word: len(set(word.colors))))
    played.append([Clue(poor, board.rule.shape.answers(board.pegs)[0]), played[0][-1]])
    for game in played[-2:]:
        hint_process(options, game[:1])
    stages: dict[int, list[tuple[float, float]]] = {}
    for game in played:
        for length in range(len(game)):
            stages.setdefault(min(length, 3), []).append(hint_process(options, game[:length]))
    print(f"{board}: keypeg hint as a whole process, warm")
    for length, runs in stages.items():
        seconds, megabytes = zip(*runs, strict=True)
        print(
            f"  after {length}{'+' * (length == 3)} rows: "
            f"median {statistics.median(seconds):.2f} s, "
            f"slowest {max(seconds):.2f} s, at most {max(megabytes):.0f} MB"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=["4x6", "5x8"])
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--words", nargs=2, metavar=("SECRETS", "GUESSES"))
    parser.add_argument("--rule", default="per-peg", help="for --words")
    arguments = parser.parse_args()
    if arguments.words:
        measure_words(arguments.words, arguments.rule, arguments.games)
        return
    for board in arguments.boards:
        measure(Board.parse(board), arguments.games)


if __name__ == "__main__":
    main()
