"""Measure the error of the coach's estimates against proofs.

python benchmarks/estimates.py [--games 20] [4x6 5x8 4x7:per-peg word undealt]
python benchmarks/estimates.py --words SECRETS GUESSES [--openings soare crane]

In the games of a casual player, the guess played is compared with the hint's, by estimate and by
proof, wherever both proofs end within a fixed amount of work. The error is that of the difference,
in guesses. A verdict is wrong if it calls one of the two better, and the other is.
"""

import argparse
from pathlib import Path

import numpy as np
from coach import casual_game

from keypeg import Board, edition
from keypeg.coach.hints import HINT_WORK, hinted
from keypeg.engine.candidates import candidates_for
from keypeg.rules.editions import undealt
from keypeg.strategy import estimates
from keypeg.strategy.analyser import Analyser

WORK = 3.0  # seconds of a slow machine
BANDS = ((3, 30), (31, 300), (301, 10**9))


def measure(board: Board, games: int, most: int, coarse: bool = False) -> None:
    analyser, found, start = Analyser(board, work=HINT_WORK), [], candidates_for(board)
    prover = Analyser(board, work=np.inf if board.rules.weighted else WORK)
    for seed in range(games):
        position = start
        for clue in casual_game(board, seed):
            if 2 < position.count <= most:
                guesses = [hinted(analyser, position).guess, clue.guess]
                proofs = [prover.value(position, guess) for guess in guesses]
                if guesses[0] != guesses[1] and not any(own.estimated for own in proofs):
                    hint, played = analyser.estimates(position, guesses)
                    if coarse:
                        rows = position.rows(position.count)
                        hint, played = estimates.coarse_means(guesses, rows, position.count)
                    loss = (proofs[1].total - proofs[0].total) / position.weight
                    wrong = (
                        abs(played - hint) >= estimates.error(position)
                        and (played - hint) * loss < 0
                    )
                    found.append((position.count, abs(played - hint - loss), wrong))
            position = position.narrow(clue)
    print(f"{board}: {games} games")
    for low, high in BANDS:
        if band := [own[1:] for own in found if low <= own[0] <= high]:
            errors, wrong = np.array(band).T
            print(
                f"  from {low} codes: {len(band)} guesses, mean error {errors.mean():.3f}, "
                f"largest {errors.max():.3f}, {wrong.sum():.0f} wrong verdicts"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--most", type=int, default=10**9, help="codes in a position")
    parser.add_argument("--coarse", action="store_true", help="the rule for large boards")
    parser.add_argument("--words", nargs=2, metavar=("SECRETS", "GUESSES"))
    parser.add_argument("--openings", nargs="*", default=[], help="for --words")
    arguments = parser.parse_args()
    for name in arguments.boards:
        size, _, rule = name.partition(":")
        board = Board.parse(size, rule=rule or "counts") if "x" in size else edition("word")
        board = undealt(board) if name == "undealt" else board
        measure(board, arguments.games, arguments.most, arguments.coarse)
    if arguments.words:
        lists = (Path(file).read_text("utf-8").split() for file in arguments.words)
        board = Board.from_words(*lists, rule="per-peg")
        measure(board, arguments.games, arguments.most)
        analyser, start = Analyser(board), candidates_for(board)
        for guess in map(board.code, arguments.openings):
            proven = analyser.proof(start, guess).total / board.size
            print(
                f"  {guess}: about {analyser.estimates(start, [guess])[0]:.4f}, proven {proven:.4f}"
            )


if __name__ == "__main__":
    main()
