"""The guesses worth weighing in a position, most promising first."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import arrays, splits, symmetry
from keypeg.engine.allowed import allowed_guesses
from keypeg.engine.arrays import Ranks
from keypeg.engine.costs import costs_of
from keypeg.engine.workers import Stop
from keypeg.rules import Board, Clue, Rules, Terms
from keypeg.strategy.search.jobs import Choice
from keypeg.strategy.search.problem import Problem


class Options(NamedTuple):
    guesses: Sequence[Choice]
    floors: NDArray[np.int64]  # no tree that starts with the guess has a lower total


def allowed(rules: Rules, candidates: Ranks, played: Sequence[int], terms: Terms) -> Ranks | None:
    """The guesses that may be played next, or None if any may. Each candidate gave the clues."""
    board, clues = Board.of(rules), []
    if terms.hard:
        secret, *guesses = (arrays.unrank(board, int(rank)) for rank in (candidates[0], *played))
        clues = [Clue(guess, board.score(guess, secret)) for guess in guesses]
    return allowed_guesses(rules, terms, clues, candidates)


def options(
    problem: Problem, candidates: Ranks, played: Sequence[int], stop: Stop | None = None
) -> Options:
    """One guess of each symmetry class.

    Those that teach nothing are left out, unless they are openings that have to be ranked.
    """
    rules = problem.rules
    guesses = symmetry.distinct_guesses(rules, played, candidates)
    if (legal := allowed(rules, candidates, played, problem.terms)) is not None:
        guesses = np.intersect1d(guesses, legal)
    codes, costs = arrays.guess_rows(rules), costs_of(rules)
    if problem.top and not played and all(rules.symmetries):
        # On many pegs some classes come twice. The lowest has its commonest colours first.
        copies = (codes[guesses, :, None] == np.arange(rules.colors)).sum(axis=1)
        in_order = (codes[guesses] == np.sort(codes[guesses])).all(axis=1)
        guesses = guesses[in_order & (np.diff(copies) <= 0).all(axis=1)]
    sizes = splits.group_sizes(rules, codes[guesses], codes[candidates], stop)
    useless = sizes[:, :-1].max(1) == len(candidates)
    order = np.argsort(costs.estimates(sizes), kind="stable")
    if not useless.all() and (played or not problem.top):
        order = order[~useless[order]]
    return Options(guesses[order].tolist(), costs.floors(sizes)[order])
