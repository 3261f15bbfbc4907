"""Half codes, and what the clues say about which left half can go with which right half.

A board of 10^11 codes has fewer than two million halves. Each clue puts two conditions on a pair:
the exact matches of its halves must add up, and their colours together must give all the matches.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import arrays
from keypeg.engine.arrays import Ranks, Rows
from keypeg.rules import Clue, Rules


class Catalogue(NamedTuple):
    """Every way to fill a few pegs, lowest first. A mix is a half with its order forgotten."""

    rows: Rows
    columns: Rows
    mix_of: Ranks
    mixes: Rows  # the copies of each colour, one row a mix


@lru_cache(maxsize=4)
def _catalogue(half: Rules) -> Catalogue:
    rows = arrays.secret_rows(half)
    mix_of, mixes = np.zeros(len(rows), np.int32), np.zeros((1, half.colors), np.uint8)
    columns = rows.T.copy()
    for column in columns:
        grown = (mixes[:, None] + np.eye(half.colors, dtype=np.uint8)).reshape(-1, half.colors)
        numbers, mixes = distinct(grown)
        mix_of = numbers.take(mix_of * half.colors + column)
    return Catalogue(rows, columns, mix_of, mixes)


def distinct(rows: Rows) -> tuple[Ranks, Rows]:
    """The index of each row among the different rows, and those rows."""
    # As strings they sort many times faster than by np.unique(axis=0).
    strings = np.ascontiguousarray(rows).view(f"S{rows.shape[1]}").ravel()
    _, firsts, numbers = np.unique(strings, return_index=True, return_inverse=True)
    return numbers.astype(np.int32), rows[firsts]


class Side(NamedTuple):
    """The halves that are still in play on one side, lowest first."""

    catalogue: Catalogue
    ranks: Ranks
    kinds: Ranks

    @classmethod
    def whole(cls, rules: Rules, pegs: int, barred: int | None = None) -> "Side":
        """Every half that a secret can have, but for those that start with the colour `barred`."""
        catalogue = _catalogue(Rules(pegs, rules.colors, repeats=not rules.distinct_secrets))
        ranks = np.arange(len(catalogue.rows), dtype=np.int32)
        if barred is not None:
            ranks = ranks[catalogue.columns[0] != barred]
        return cls(catalogue, ranks, np.zeros_like(ranks))

    @property
    def pegs(self) -> int:
        return len(self.catalogue.columns)

    def exact(self, colors: tuple[int, ...]) -> Rows:
        """How many exact matches each half has with its part of a guess."""
        hits = self.catalogue.columns == np.array(colors, np.uint8)[:, None]
        return np.asarray(hits.view(np.uint8).sum(0, np.uint8).take(self.ranks))

    def having(self, kinds: Ranks) -> "Side":
        """This side with new kinds, less the halves whose kind is negative."""
        kept = np.flatnonzero(kinds >= 0)
        return Side(self.catalogue, self.ranks.take(kept), kinds.take(kept))

    def rows(self, indexes: NDArray[np.intp]) -> Rows:
        return self.catalogue.rows.take(self.ranks.take(indexes), axis=0)


@dataclass(frozen=True, eq=False)
class Halves:
    """Both sides. Two halves are of one kind just when they give every clue its exact matches."""

    rules: Rules
    clues: tuple[Clue, ...]
    left: Side
    right: Side
    kinds: int

    @classmethod
    def whole(cls, rules: Rules) -> "Halves":
        left = Side.whole(rules, rules.pegs - rules.pegs // 2, rules.barred_first)
        return cls(rules, (), left, Side.whole(rules, rules.pegs // 2), 1)

    def narrow(self, clue: Clue) -> "Halves":
        """Split each kind by the exact matches that its left halves bring to `clue`."""
        left, right, clues = self.left, self.right, (*self.clues, clue)
        if not self.kinds:
            return Halves(self.rules, clues, left, right, 0)
        # Each old kind has a place for every share, and a last one for a share that cannot be.
        places = left.pegs + 2
        wanted = clue.feedback.exact - np.arange(right.pegs + 1, dtype=np.int32)
        wanted[(wanted < 0) | (wanted > left.pegs)] = places - 1
        brought = left.kinds * places + left.exact(clue.guess.colors[: left.pegs])
        needed = right.kinds * places + wanted.take(right.exact(clue.guess.colors[left.pegs :]))

        seen = np.zeros((2, self.kinds * places), bool)
        seen[0][brought] = seen[1][needed] = True
        shared = np.flatnonzero(seen[0] & seen[1])
        kind = np.full(self.kinds * places, -1, np.int32)
        kind[shared] = np.arange(len(shared))
        left, right = left.having(kind.take(brought)), right.having(kind.take(needed))
        return Halves(self.rules, clues, left, right, len(shared))
