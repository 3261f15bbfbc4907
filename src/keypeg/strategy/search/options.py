"""The guesses worth weighing in a position, most promising first."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import arrays, splits, symmetry
from keypeg.engine.arrays import Ranks
from keypeg.engine.costs import costs_of
from keypeg.rules import Rules, Terms
from keypeg.strategy.search.jobs import Choice


class Options(NamedTuple):
    guesses: Sequence[Choice]
    floors: NDArray[np.int64]  # no tree that starts with the guess has a lower total


def options(rules: Rules, candidates: Ranks, played: Sequence[int], terms: Terms) -> Options:
    """One guess of each symmetry class, apart from those that teach nothing."""
    guesses = symmetry.distinct_guesses(rules, played, candidates)
    if terms.consistent_only:
        guesses = np.intersect1d(guesses, candidates)
    codes, costs = arrays.guess_rows(rules), costs_of(rules)
    sizes = splits.group_sizes(rules, codes[guesses], codes[candidates])
    useless = sizes[:, :-1].max(1) == len(candidates)
    order = np.argsort(costs.estimates(sizes), kind="stable")
    order = order if useless.all() else order[~useless[order]]
    return Options(guesses[order].tolist(), costs.floors(sizes)[order])
