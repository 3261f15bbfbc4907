"""A cheap tree, for a search whose time runs out before it has one of its own."""

import numpy as np

from keypeg.engine import arrays
from keypeg.engine.answers import answers, win_number
from keypeg.engine.arrays import Ranks
from keypeg.rules import Board
from keypeg.strategy.trees.plans import Level, Plan, grow
from keypeg.strategy.trees.tree import Tree

_ANSWERS = 200_000  # worked out on each level of the tree


def completed(board: Board, plan: Plan) -> Tree:
    """The tree that follows `plan` into each group for which it has a second guess.

    Elsewhere it plays whichever of a few possible codes leaves the smallest groups. All terms
    allow a possible code.
    """
    rules, tries = board.rules, min(max(_ANSWERS // board.size, 4), 16)
    codes, span = arrays.guess_rows(rules), win_number(rules) + 1

    def choose(level: Level) -> Ranks:
        sizes, secrets = np.diff(level.starts), codes.take(level.ranks, 0)
        nodes = np.repeat(np.arange(len(sizes)), sizes)
        tried = level.ranks[level.starts[:-1] + np.outer(np.arange(tries), sizes) // tries]
        squares = []
        for guesses in tried:
            given = answers(rules, codes.take(guesses[nodes], 0), secrets)
            groups, counts = np.unique(nodes * span + given, return_counts=True)
            squares.append(np.bincount(groups // span, counts**2))
        chosen: Ranks = tried[np.argmin(squares, axis=0), np.arange(len(sizes))]
        for node, path in enumerate(level.paths):
            if path[:1] in plan:
                chosen[node] = plan.get(path, tried[0, node])
        return chosen

    return grow(board, choose)
