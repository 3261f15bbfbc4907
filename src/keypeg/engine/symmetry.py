"""One guess for each class of guesses that the game so far cannot tell apart."""

import itertools
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from keypeg.engine.arrays import Ranks, Rows, guess_rows
from keypeg.engine.kernels.symmetry import UNPLAYED, append_kept, mark_lowest
from keypeg.rules import Rules


@cache
def _peg_orders(pegs: int) -> Rows:
    """Orders of the pegs, the mildest first, since those reject most guesses.

    Above seven pegs, only those that move at most four. A missing one costs time, never a result.
    """
    orders = []
    for count in range((pegs if pegs <= 7 else 4) + 1):
        for moved in itertools.combinations(range(pegs), count):
            for targets in itertools.permutations(moved):
                goes = dict(zip(moved, targets, strict=True))
                if all(peg != target for peg, target in goes.items()):
                    orders.append([goes.get(peg, peg) for peg in range(pegs)])
    return np.array(orders, np.uint8)


def symmetries(rules: Rules, played: Iterable[int]) -> Rows:
    """The symmetries that leave each of the ranked guesses in `played` as it is."""
    if not rules.symmetries.colors:
        return np.empty((0, rules.pegs + rules.colors), np.uint8)
    return _symmetries(rules, tuple(map(int, played)))


@lru_cache(maxsize=256)
def _symmetries(rules: Rules, played: tuple[int, ...]) -> Rows:
    if not played:
        orders = _peg_orders(rules.pegs)[: None if rules.symmetries.positions else 1]
        return np.hstack([orders, np.full((len(orders), rules.colors), UNPLAYED, np.uint8)])
    # Neighbouring positions share their first guesses. A very long game must not recurse as deep.
    shared = min(len(played) - 1, 16)
    rows = _symmetries(rules, played[:shared])
    for guess in played[shared:]:
        count, room = len(rows), np.concatenate([rows, rows])
        rows = room[
            count : append_kept(room.ravel(), count, guess_rows(rules), guess, rules.colors)
        ]
    return rows


def distinct_guesses(rules: Rules, played: Iterable[int], candidates: Ranks) -> Ranks:
    """Ranks, in order, that include the lowest guess of every class."""
    codes = guess_rows(rules)
    if not rules.symmetries.colors:
        return np.arange(len(codes), dtype=np.int32)
    seen = np.bincount(codes.take(candidates, axis=0).ravel(), minlength=rules.colors)
    dead = sum(1 << color for color in np.flatnonzero(seen == 0).tolist())
    lowest = np.empty(len(codes), bool)
    mark_lowest(symmetries(rules, played).ravel(), codes, rules.colors, dead, rules.repeats, lowest)
    return np.flatnonzero(lowest).astype(np.int32)
