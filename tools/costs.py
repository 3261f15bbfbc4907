"""Print the constants in `engine/costs.py`: what sets of each size and answer cost on 5x8.

    python tools/costs.py

The sets are those met in seeded games of Knuth's rule, and their totals come from a search of width
4. The constants only order guesses and share out slack, so no proof depends on them. Changing them
does change what a limited search finds, so make the books again afterwards.
"""

import argparse
import random

import numpy as np

from keypeg import Board, Solver, Terms
from keypeg.engine import costs
from keypeg.engine.candidates import Listed
from keypeg.engine.search.searcher import Searcher, TranspositionTable
from keypeg.engine.workers import Stop

BOARD = Board(5, 8)


def measured(games: int) -> np.ndarray:
    """For each set: its size, its total, and how rare the answer was that left it."""
    searcher, rows = Searcher(BOARD.rules, Terms(), TranspositionTable(2**28)), {}
    surprises = costs.surprises(BOARD.rules)
    for secret in random.Random(1).sample(list(BOARD.codes()), games):
        solver, rarity = Solver(BOARD, "knuth"), 0.0
        while solver.remaining > 2:
            if solver.clues not in rows:
                left = Listed.of(BOARD, solver.clues)
                total = searcher.solve(left.ranks, left.played, Stop(), width=4).total
                rows[solver.clues] = left.count, total, rarity
            exact, near, _ = BOARD.score(solver.guess(), secret)
            rarity = surprises[exact, exact + near]
            solver = solver.after(solver.guess(), exact, near)
    return np.array(list(rows.values()), float)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=2000)
    sizes, totals, rarity = measured(parser.parse_args().games).T
    # One and two codes cost 1 and 3. Above that the mean is a broken line in the log of the size.
    knots = np.log([*costs.MEANS])
    shares = np.stack([np.interp(np.log(sizes), knots, row) for row in np.eye(len(knots))], 1)
    beyond_two = (sizes - 2) / sizes
    terms = np.column_stack([shares[:, 2:], beyond_two * rarity, beyond_two * rarity**2])
    *means, linear, square = np.linalg.lstsq(terms, totals / sizes)[0]
    fitted = zip(costs.MEANS, [1, 1.5, *means], strict=True)
    print("MEANS =", {size: round(float(mean), 3) for size, mean in fitted})
    print(f"SURCHARGE = ({linear:.3f}, {square:.3f})")


if __name__ == "__main__":
    main()
