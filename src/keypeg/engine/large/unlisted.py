"""The candidates of a board whose codes are too many to list."""

from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

from keypeg.engine import arrays
from keypeg.engine.answers import fitting
from keypeg.engine.arrays import Rows
from keypeg.engine.code_sets import Candidates
from keypeg.engine.large.census import Census
from keypeg.engine.large.clock import Clock
from keypeg.engine.large.draws import random_secrets
from keypeg.engine.large.halves import Halves
from keypeg.rules import Board, Clue, Rules, TooLargeError

# Up to here, striking codes off a list is quicker than pairing the halves again.
FEW = 50_000


@dataclass(frozen=True, eq=False)
class Few(Candidates):
    """Candidates that have become few enough to hold, though their board's codes are not."""

    board: Board
    clues: tuple[Clue, ...]
    held: Rows

    def narrow(self, clue: Clue) -> "Few":
        return Few(self.board, (*self.clues, clue), self.held[fitting(self.held, [clue])])

    @property
    def count(self) -> int:
        return len(self.held)

    def rows(self, limit: int) -> Rows:
        return self.held[:limit].copy()

    def sample(self, size: int, rng: np.random.Generator) -> Rows:
        return rng.choice(self.held, size) if self.count else self.held


class Unlisted(Candidates):
    """Candidates known by their clues. Nothing is worked out until a question needs it.

    The count is exact and the draws uniform, unless `time_limit` cuts the count short. The count
    is then an estimate, and `rows` and `sample` give only the candidates that were reached.
    """

    def __init__(
        self, board: Board, clues: tuple[Clue, ...] = (), time_limit: float | None = None
    ) -> None:
        self.board, self.clues, self._time_limit = board, clues, time_limit
        self._halves: Halves | None = None  # narrowed by the first few of the clues, or by all
        self._known: Census | Few | None = None

    def narrow(self, clue: Clue) -> Candidates:
        if isinstance(self._known, Few):
            return self._known.narrow(clue)
        narrowed = Unlisted(self.board, (*self.clues, clue), self._time_limit)
        narrowed._halves = self._halves
        return narrowed

    @property
    def count(self) -> int:
        return self._worked_out().count if self.clues else self.board.size

    @property
    def estimated(self) -> bool:
        return bool(self.clues) and self._worked_out().estimated

    def rows(self, limit: int) -> Rows:
        if not self.clues and limit <= FEW:
            return arrays.as_rows(self.board, islice(self.board.codes(), limit))
        if min(limit, self.count) > arrays.LIST_LIMIT:
            raise TooLargeError(f"too many codes to list: the limit is {arrays.LIST_LIMIT:,}")
        return self._worked_out().rows(limit)

    def sample(self, size: int, rng: np.random.Generator) -> Rows:
        if not self.clues:
            return random_secrets(self.board.rules, size, rng)
        return self._worked_out().sample(size, rng)

    def _worked_out(self) -> Census | Few:
        # Two threads may both get here. Each then works out the same thing, which does no harm.
        if self._known is None:
            self._known = self._work_out()
        return self._known

    def _work_out(self) -> Census | Few:
        warm_up()
        halves = self._halves or Halves.whole(self.board.rules)
        clock = Clock(self._time_limit)
        for clue in clock.timed(self.clues[len(halves.clues) :]):
            self._halves = halves = halves.narrow(clue)
        if not halves.kinds or any(min(clue.feedback) < 0 for clue in self.clues):
            return Few(self.board, self.clues, np.empty((0, self.board.pegs), np.uint8))
        census = Census(halves, clock)
        if census.estimated or census.count > FEW:
            return census
        return Few(self.board, self.clues, census.rows(census.count))


@cache
def warm_up() -> None:
    """Load or compile the kernels, so that no time limit has to pay for it."""
    Census(Halves.whole(Rules(2, 2)), Clock(None)).rows(1)
