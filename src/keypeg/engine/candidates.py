"""The codes that fit a game's clues, behind one interface for boards of every size."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import arrays
from keypeg.engine.answers import answers_to, win_number
from keypeg.engine.arrays import Ranks, Rows
from keypeg.engine.code_sets import Candidates
from keypeg.rules import Board, Clue, Code
from keypeg.rules.feedback import answer_number
from keypeg.rules.scoring import COUNTS

__all__ = ["CODE_LIMIT", "Candidates", "Listed", "candidates_for", "check_solvable"]

CODE_LIMIT = 10**11


@dataclass(frozen=True, eq=False)
class Listed(Candidates):
    """Candidates on a board whose codes can all be listed. `ranks` has the likeliest first."""

    board: Board
    clues: tuple[Clue, ...]
    ranks: Ranks

    @classmethod
    def of(cls, board: Board, clues: Iterable[Clue] = ()) -> "Listed":
        ranks = arrays.likeliest_first(board.rules, arrays.secret_ranks(board.rules))
        listed = cls(board, (), ranks)
        for clue in clues:
            listed = listed.narrow(clue)
        return listed

    def narrow(self, clue: Clue) -> "Listed":
        # An answer with more key pegs than positions would share its number with a real one.
        ranks = self.ranks if min(clue.feedback) >= 0 else self.ranks[:0]
        if len(ranks):
            guess = clue.guess
            # A word that the list lacks has no rank.
            played = np.array(guess.colors, np.uint8) if self.board.words else arrays.rank(guess)
            given = answers_to(self.board.rules, played, ranks)
            ranks = ranks[given == answer_number(clue.feedback)]
        return Listed(self.board, (*self.clues, clue), ranks)

    @property
    def played(self) -> list[int]:
        """The ranks of the guesses so far, which decide what symmetry is left."""
        symmetric = self.board.rules.symmetries.colors
        return [arrays.rank(clue.guess) for clue in self.clues if symmetric]

    @property
    def count(self) -> int:
        return len(self.ranks)

    @cached_property
    def weights(self) -> NDArray[np.int64]:
        """One for each of the `ranks`."""
        if self.board.rules.weighted:
            return arrays.weights_by_rank(self.board.rules)[self.ranks]
        return np.ones(self.count, np.int64)

    @property
    def weight(self) -> int:
        return int(self.weights.sum()) if self.board.rules.weighted else self.count

    def chances(self, limit: int) -> list[float]:
        return [*map(float, self.weights[:limit] / self.weight)]

    def winnable(self, guess: Code, left: int) -> int:
        """The weight of the secrets that can be found within one guess or two, `guess` first."""
        rules = self.board.rules
        given = answers_to(rules, np.array(guess.colors, np.uint8), self.ranks)
        found = given == win_number(rules) if left == 1 else np.unique(given, return_index=True)[1]
        return int(self.weights[found].sum())

    def rows(self, limit: int) -> Rows:
        return arrays.guess_rows(self.board.rules).take(self.ranks[:limit], axis=0)

    def sample(self, size: int, rng: "np.random.Generator") -> Rows:
        chances = self.weights / self.weight if self.board.rules.weighted else None
        drawn = rng.choice(self.ranks, size, p=chances) if self.count else self.ranks
        return arrays.guess_rows(self.board.rules).take(drawn, axis=0)


def check_solvable(board: Board, purpose: str = "to solve") -> None:
    """Only under `counts` can codes be counted without listing them."""
    if board.rule == COUNTS:
        arrays.check_size(board.rules, CODE_LIMIT, purpose)
    else:
        arrays.check_size(board.rules, arrays.LIST_LIMIT, f"{purpose} under any rule but counts")


def candidates_for(
    board: Board, clues: Iterable[Clue] = (), *, time_limit: float | None = None
) -> Candidates:
    """The candidates after `clues`. `time_limit` bounds each question put to a large board."""
    check_solvable(board)
    if board.guess_count <= arrays.LIST_LIMIT:
        return Listed.of(board, clues)
    from keypeg.engine.large.unlisted import Unlisted

    return Unlisted(board, tuple(clues), time_limit)
