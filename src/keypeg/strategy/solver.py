"""The codebreaker: it is given clues, never the secret."""

import copy
import secrets
from dataclasses import replace

import numpy as np

from keypeg.engine.candidates import candidates_for
from keypeg.rules import Board, Clue, Code, Terms
from keypeg.rules.board import checked_board
from keypeg.rules.errors import whole_number
from keypeg.rules.shapes import AnswerLike
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy.analyser import Analyser, Choice, Strategy, Value


class Solver:
    """A position and a way to play it. It never changes: `after` returns a new solver.

    `strategy` is a name, an `OwnStrategy`, a function of group sizes, or a `Tree`. `seed` repeats
    the random choices. `time_limit` bounds, in seconds, a move that has to search or to sample;
    without it the work is fixed, so a game repeats. `consistent_only` and `hard` amend the `terms`,
    under whose limit `best` plays to win in time.
    """

    def __init__(
        self,
        board: Board | None = None,
        strategy: Strategy = "best",
        *,
        terms: Terms = FREE_PLAY,
        consistent_only: bool = False,
        hard: bool = False,
        seed: int | None = None,
        time_limit: float | None = None,
    ) -> None:
        self._board = Board() if board is None else checked_board(board)
        terms = terms.amended(None, consistent_only, hard)
        self._analyser = Analyser(self._board, strategy, terms, time_limit)
        self._seed = secrets.randbits(63) if seed is None else whole_number(seed, "the seed")
        self._candidates = candidates_for(self._board, time_limit=time_limit)
        self._move: Choice | None = None

    @property
    def board(self) -> Board:
        return self._board

    @property
    def clues(self) -> tuple[Clue, ...]:
        return self._candidates.clues

    @property
    def remaining(self) -> int:
        """How many codes fit every clue."""
        return self._candidates.count

    @property
    def estimated(self) -> bool:
        """Whether `remaining` is an estimate, as it can be on a board too large to list."""
        return self._candidates.estimated

    @property
    def sampled(self) -> bool:
        """Whether `guess` was chosen by weighing a sample of the codes rather than all of them."""
        return self._next_move().sampled

    def candidates(self, limit: int = 1000) -> list[Code]:
        """Up to `limit` codes that fit every clue, the likeliest and then the lowest first."""
        return self._candidates.codes(max(whole_number(limit, "the limit"), 0))

    def chances(self, limit: int = 1000) -> list[float]:
        """For each of `candidates(limit)`, the chance that it is the secret."""
        return self._candidates.chances(max(whole_number(limit, "the limit"), 0))

    @property
    def weight(self) -> int:
        """What a value's total is divided by for a mean: `remaining`, or the sum of the weights."""
        return self._candidates.weight

    def guess(self) -> Code:
        """The next guess. Raises `NoSuchCodeError` if no code fits the clues."""
        return self._next_move().guess

    def after(self, guess: Code | str, exact: int, near: int) -> "Solver":
        """The solver that also knows this clue. Any legal guess will do, not only its own."""
        return self.answered(guess, (exact, near))

    def answered(self, guess: Code | str, answer: AnswerLike) -> "Solver":
        """As `after`, under any rule: give a `Feedback`, two counts, one number, or marks."""
        solver = copy.copy(self)
        solver._candidates = self._candidates.narrow(self._board.answered(guess, answer))
        solver._move = None
        return solver

    def value(self, guess: Code | str | None = None, *, time_limit: float | None = None) -> Value:
        """The guesses still needed under best play, summed over the remaining codes.

        It takes no account of a guess limit. With `guess`, that guess is played first. With no
        `time_limit` the result is proven, however long that takes; with one, it is marked as
        estimated unless the proof ended in time. With weights, only a few codes can be proven.
        """
        analyser = replace(self._analyser.unlimited(), time_limit=time_limit)
        code = None if guess is None else self._board.code(guess)
        return analyser.proof(self._candidates, code)

    def _next_move(self) -> Choice:
        if self._move is None:
            if not self.remaining:
                raise self._board.nothing_fits()
            rng = np.random.default_rng([abs(self._seed), len(self.clues)])
            self._move = self._analyser.choose(self._candidates, rng)
        return self._move

    def __repr__(self) -> str:
        return f"<Solver {self._board}, clues: {len(self.clues)}>"
