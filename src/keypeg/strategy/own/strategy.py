"""A strategy of the user's own, which says whether it chooses guesses or scores them."""

import secrets
from collections.abc import Callable, Sequence
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any, Self

from keypeg.engine import arrays
from keypeg.engine.allowed import allowed_guesses
from keypeg.engine.candidates import Candidates, Listed
from keypeg.rules import Board, Clue, Code, IllegalError, MalformedError, Terms
from keypeg.rules.errors import check_time, whole_number
from keypeg.rules.feedback import answer_number
from keypeg.rules.stored import board_data
from keypeg.strategy.names import printable
from keypeg.strategy.own.functions import borrowed_chance
from keypeg.strategy.own.position import Position, guess_in, position_of
from keypeg.strategy.own.process import FileLimits, FileProcess, StrategyError

CODE_LIMIT = 1_000_000  # a position holds every guess as an object
IDLE_GUESSES = 50  # in a row that rule nothing out: such a game is taken never to end


class OwnStrategy:
    """`guess(position)` returns the next guess. `score(sizes)` rates a guess by its group sizes.

    Give one of the two. It works wherever the name of a strategy does.
    """

    def __init__(
        self,
        *,
        guess: Callable[[Position], Any] | None = None,
        score: Callable[[Sequence[int]], Any] | None = None,
    ) -> None:
        function = guess or score
        if (guess and score) or not callable(function):
            raise MalformedError("give one function, as guess= or as score=")
        self._function: Callable[[Any], Any] = function
        self._guesses = guess is not None
        self.__name__: str = getattr(function, "__name__", "strategy")

    @staticmethod
    def load(
        path: str | PathLike[str], *, time_limit: float = 20, memory: int = 2**30
    ) -> "OwnStrategy":
        """The strategy in a Python file, which runs in a process of its own. It is no sandbox.

        `time_limit` is in seconds for each move, and `memory` in bytes.
        """
        check_time(time_limit)
        limits = FileLimits(time_limit, memory=whole_number(memory, "memory, in bytes,"))
        return FileStrategy(Path(path), printable(str(path)), limits)

    def __call__(self, sizes: Sequence[int]) -> Any:
        """As a `score`, it is a one-step rule like any other function."""
        if self._guesses:
            raise IllegalError(f"{self.__name__} chooses guesses, and cannot score group sizes")
        return self._score(sizes)

    def _score(self, sizes: Sequence[int]) -> Any:
        return self._function(sizes)

    def _guess(self, candidates: Listed, terms: Terms, seed: int) -> Code:
        position = position_of(candidates.board, *_as_numbers(candidates, terms))
        with borrowed_chance(seed):
            reply = self._function(position)
        try:
            return guess_in(candidates.board, reply)
        except IllegalError as error:
            raise StrategyError(f"{self.__name__}: {error}{_when(candidates.clues)}") from None

    def __repr__(self) -> str:
        return f"<OwnStrategy {self.__name__}>"


class FileStrategy(OwnStrategy):
    """`seed` is for what the file draws while it loads, and in `score`."""

    def __init__(
        self,
        path: Path,
        name: str,
        limits: FileLimits,
        seed: int | None = None,
        notify: Callable[[str], None] | None = None,
    ) -> None:
        path.open("rb").close()  # a missing file gets the usual error
        self.__name__, self.seed = name, secrets.randbits(63) if seed is None else seed
        self.process = FileProcess(path, name, limits, notify)
        self._guesses = self.process.ask("load", seed=self.seed) == "guess"
        self._board: Board | None = None

    def _score(self, sizes: Sequence[int]) -> Any:
        parts = self.process.ask(
            "score", sizes, seed=self.seed, when=lambda: f", for the sizes {tuple(sizes)}"
        )
        return [
            part if isinstance(part, float) else Fraction(int(part[0], 16), int(part[1], 16))
            for part in parts
        ]

    def _guess(self, candidates: Listed, terms: Terms, seed: int) -> Code:
        board = candidates.board
        if board is not self._board:
            self.process.ask("set_board", board_data(board), seed=self.seed)
            self._board = board
        position, when = _as_numbers(candidates, terms), lambda: _when(candidates.clues)
        return board.code(self.process.ask("guess", *position, seed=seed, when=when))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.close()


def chooses_guesses(strategy: object) -> bool:
    """Whether `strategy` needs `own_guess`. Any other callable is a score of group sizes."""
    return isinstance(strategy, OwnStrategy) and strategy._guesses


def own_guess(strategy: object, candidates: Candidates, terms: Terms, seed: int) -> Code:
    """The guess of a strategy that `chooses_guesses`, once it is known to be allowed."""
    assert isinstance(strategy, OwnStrategy)
    board, clues, name = candidates.board, candidates.clues, strategy.__name__
    arrays.check_size(board.rules, CODE_LIMIT, "to hand to guess(position)")
    assert isinstance(candidates, Listed)
    if clues and len(clues) % IDLE_GUESSES == 0:
        earlier = Listed.of(board, clues[:-IDLE_GUESSES])
        if earlier.count == candidates.count:
            raise StrategyError(
                f"{name}: would guess for ever: {IDLE_GUESSES} guesses in a row, the last of them "
                f"{clues[-1].guess}, ruled nothing out{_when(_until_stuck(candidates))}"
            )
    guess = strategy._guess(candidates, terms, seed)
    if terms.consistent_only and arrays.rank(guess) not in candidates.ranks:
        raise StrategyError(
            f"{name}: the guess {guess} cannot be the secret, and only possible codes are "
            f"allowed{_when(clues)}"
        )
    if rows := terms.forbidding(guess, clues):
        raise StrategyError(
            f"{name}: in hard mode the guess {guess} has to use what row {rows[0]} revealed"
            f"{_when(clues)}"
        )
    return guess


def _as_numbers(
    candidates: Listed, terms: Terms
) -> tuple[list[tuple[Sequence[int], int]], list[int], list[int] | None]:
    """The arguments of `position_of`."""
    rules, clues, ranks = candidates.board.rules, candidates.clues, candidates.ranks
    allowed = allowed_guesses(rules, terms, clues, ranks) if terms.hard else None
    numbered = [(guess.colors, answer_number(own)) for guess, own in clues]
    return [*numbered], ranks.tolist(), None if allowed is None else allowed.tolist()


def _until_stuck(candidates: Listed) -> tuple[Clue, ...]:
    """The clues up to the last one that ruled anything out."""
    position = Listed.of(candidates.board)
    while position.count > candidates.count:
        position = position.narrow(candidates.clues[len(position.clues)])
    return position.clues


def _when(clues: Sequence[Clue]) -> str:
    rows = [f"{guess} ({guess.board.rule.shape.words(own)})" for guess, own in clues]
    shown = rows if len(rows) <= 8 else [*rows[:4], f"{len(rows) - 5} more", rows[-1]]
    return f", after {', '.join(shown)}" if clues else ", on the first guess"
