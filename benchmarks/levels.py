"""Each level's mean number of guesses, and how often it finds the code within the AI's limit.

python benchmarks/levels.py --games 2000 4x6 4x8 5x8
"""

import argparse
import random
import statistics

from keypeg import Board, Clue, Code
from keypeg.game.bots.levels import next_guess
from keypeg.game.setup.defaults import usual_limit
from keypeg.game.setup.modes import LEVELS, Level


def game_length(level: Level, board: Board, seed: int) -> int:
    """The guesses that `level` takes with no limit. Every level meets the same secrets."""
    secret = Code(board, tuple(random.Random(seed).choices(range(board.colors), k=board.pegs)))
    clues: list[Clue] = []
    while not (clues and clues[-1].feedback.wins):
        guess = next_guess(level, board, clues, seed).guess
        clues.append(Clue(guess, board.score(guess, secret)))
    return len(clues)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=["4x6", "4x8", "5x8"])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--level", action="append", choices=LEVELS)
    arguments = parser.parse_args()
    print("| Board | Level | Mean | Within the AI's limit | Within a duel's limit | Longest |")
    print("| --- " * 6 + "|")
    for board in map(Board.parse, arguments.boards):
        for level in arguments.level or LEVELS[:-1]:  # the dodger guesses as Master does
            lengths = [game_length(level, board, seed) for seed in range(arguments.games)]
            error = statistics.stdev(lengths) / len(lengths) ** 0.5
            own, duel = (
                statistics.mean(length <= usual_limit(mode, board) for length in lengths)
                for mode in ("ai-guesses", "duel")
            )
            print(
                f"| {board} | {level.title()} | {statistics.mean(lengths):.2f} ± {error:.2f} "
                f"| {own:.2%} | {duel:.2%} | {max(lengths)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
