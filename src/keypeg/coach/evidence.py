"""What the clues settle about each colour, and which rows it takes to settle it."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from keypeg.coach.facts import Fact, bits
from keypeg.coach.prover import Bounds, Prover
from keypeg.engine import arrays
from keypeg.engine.answers import fitting
from keypeg.engine.arrays import Rows
from keypeg.engine.candidates import Candidates, candidates_for
from keypeg.rules import Board, Clue
from keypeg.strategy.analyser import is_listed, pool

_WITNESSES = 4000
_BUDGETS = (1, 40, 400)


def known_bounds(candidates: Candidates, deadline: float) -> tuple[Bounds, bool]:
    """Bounds that every candidate keeps, and whether they are the tightest that there are."""
    board = candidates.board
    if is_listed(candidates):
        return _spanned(board, candidates.rows(candidates.count)), True
    witnesses, whole = pool(candidates, _WITNESSES)
    seen = _spanned(board, witnesses)
    if whole:
        return seen, True
    # What a sample lacks may merely be rare, so it only says what is worth trying to prove.
    prover, bounds = Prover(board, candidates.clues), Bounds.open(board)
    prover.narrow(bounds)
    for budget in _BUDGETS:
        for color in range(board.colors):
            for case, otherwise in _unseen_cases(bounds, seen, color):
                if time.monotonic() > deadline:
                    return bounds, False
                if prover.refutes(case, budget):
                    bounds.places[color] &= otherwise.places[color]
                    bounds.least[color] = max(bounds.least[color], otherwise.least[color])
                    bounds.most[color] = min(bounds.most[color], otherwise.most[color])
                    prover.narrow(bounds)
    return bounds, bounds == seen


def _spanned(board: Board, codes: Rows) -> Bounds:
    bounds, holes = Bounds.open(board), np.ascontiguousarray(codes.T)
    for color in range(board.colors):
        here = holes == color
        count = here.sum(axis=0, dtype=np.uint8)
        bounds.places[color] = sum(1 << int(peg) for peg in np.flatnonzero(here.any(axis=1)))
        bounds.least[color], bounds.most[color] = int(count.min()), int(count.max())
    return bounds


def _unseen_cases(bounds: Bounds, seen: Bounds, color: int) -> Iterator[tuple[Bounds, Bounds]]:
    """Cases that no witness shows, each with what follows if it is refuted."""
    for least in range(seen.least[color], 0, -1):
        if least > bounds.least[color]:
            yield bounds.counting(color, 0, least - 1), bounds.counting(color, least, 99)
    for most in range(seen.most[color], bounds.most[color]):
        if most < bounds.most[color]:
            yield bounds.counting(color, most + 1, 99), bounds.counting(color, 0, most)
    for peg in range(bounds.places[color].bit_length()):
        if bounds.places[color] & ~seen.places[color] & 1 << peg:
            yield bounds.holding(color, 1 << peg), bounds.lacking(color, 1 << peg)


# Whether some of the rows, given by their indexes, prove a fact.
Proves = Callable[[Sequence[int]], bool]


class Proof(NamedTuple):
    """The rows, counted from 1, that prove a fact. It is `new` if it needs the last row."""

    rows: tuple[int, ...]
    new: bool


class Evidence:
    """Finds the rows that a true fact rests on."""

    def __init__(self, candidates: Candidates, deadline: float) -> None:
        self._board, self._deadline = candidates.board, deadline
        self._listed = is_listed(candidates)
        self._clues = candidates.clues
        if self._listed:
            self._codes = arrays.all_codes(self._board)
        self._rows = _telling_rows(self._board, self._clues, self._listed)
        self._fits = {row: self._fitting(self._clues[row]) for row in self._rows if self._listed}

    def proof_of(self, fact: Fact) -> Proof:
        """On a listed board no row can be dropped, and a fact true of every code has none."""
        proves = self._by_listing(fact) if self._listed else self._by_reasoning(fact)
        if proves([]):
            return Proof((), False)
        rows, last = self._needed(proves), len(self._clues)
        earlier = [row for row in self._rows if row + 1 < last]
        return Proof(rows, last in rows and not proves(earlier))

    def _needed(self, proves: Proves) -> tuple[int, ...]:
        for row in reversed(self._rows):
            if proves([row]):
                return (row + 1,)
        needed = self._rows
        for row in reversed(self._rows):
            if proves(others := [other for other in needed if other != row]):
                needed = others
        return tuple(row + 1 for row in needed)

    def _fitting(self, clue: Clue) -> int:
        return bits(fitting(self._codes, [clue]))

    def _by_listing(self, fact: Fact) -> Proves:
        exceptions = bits(~fact.holds(self._codes))

        def proves(rows: Sequence[int]) -> bool:
            left = exceptions
            for row in rows:
                left &= self._fits[row]
            return not left

        return proves

    def _by_reasoning(self, fact: Fact) -> Proves:
        denials = fact.denials(Bounds.open(self._board))

        def proves(rows: Sequence[int]) -> bool:
            late = time.monotonic() > self._deadline
            if late and len(rows) > 1:
                return False
            prover = Prover(self._board, [self._clues[row] for row in rows])
            budget = 1 if late or len(rows) < 2 else _BUDGETS[-1]
            return all(prover.refutes(denial, budget) for denial in denials)

        return proves


def _telling_rows(board: Board, clues: Sequence[Clue], listed: bool) -> list[int]:
    """The indexes of the rows worth citing: in a long game, only those that taught something."""
    if not listed or len(clues) <= 12:
        return [row for row, clue in enumerate(clues) if clue not in clues[:row]]
    rows, candidates = [], candidates_for(board)
    for row, clue in enumerate(clues):
        before, candidates = candidates, candidates.narrow(clue)
        if candidates.count < before.count:
            rows.append(row)
    return rows
