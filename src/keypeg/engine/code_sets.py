"""What can be asked of the codes that fit a game's clues, on a board of any size."""

from abc import ABC, abstractmethod

import numpy as np

from keypeg.engine import arrays
from keypeg.engine.arrays import Rows
from keypeg.rules import Board, Clue, Code


class Candidates(ABC):
    """An immutable set of codes. Any clue may narrow it, even one that nothing can fit."""

    board: Board
    clues: tuple[Clue, ...]

    @abstractmethod
    def narrow(self, clue: Clue) -> "Candidates":
        """The candidates that also fit `clue`."""

    @property
    @abstractmethod
    def count(self) -> int:
        """How many there are. It is 0 only when that is proven; in doubt, `OutOfTimeError`."""

    @property
    def estimated(self) -> bool:
        """Whether `count` is an estimate."""
        return False

    @property
    def weight(self) -> int:
        """The sum of their weights: the `count`, unless some secrets are likelier than others."""
        return self.count

    def chances(self, limit: int) -> list[float]:
        """For each of `codes(limit)`, the chance that it is the secret."""
        return [1 / self.count for _ in range(min(limit, self.count))]

    @abstractmethod
    def rows(self, limit: int) -> Rows:
        """Up to `limit` different candidates, the likeliest and then the lowest first."""

    @abstractmethod
    def sample(self, size: int, rng: "np.random.Generator") -> Rows:
        """`size` draws with replacement, by weight; none if there is no candidate."""

    def codes(self, limit: int) -> list[Code]:
        return arrays.as_codes(self.board, self.rows(limit))
