"""A strategy of the user's own, which says whether it chooses guesses or scores them."""

import json
import logging
import os
import secrets
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any, Self, TypeGuard

from keypeg.engine import arrays
from keypeg.engine.allowed import allowed_guesses
from keypeg.engine.candidates import Candidates, Listed, candidates_for
from keypeg.rules import Board, Clue, Code, IllegalError, MalformedError, Terms
from keypeg.rules.english import quoted
from keypeg.rules.errors import check_time, whole_number
from keypeg.rules.feedback import answer_number
from keypeg.rules.stored import board_data
from keypeg.strategy.names import printable
from keypeg.strategy.own.functions import borrowed_chance
from keypeg.strategy.own.position import Position, guess_in, position_of
from keypeg.strategy.own.process import Fault, Limits, Process, StrategyError
from keypeg.strategy.own.state import StateWatch

_log = logging.getLogger("keypeg")

CODE_LIMIT = 1_000_000  # a position holds every guess as an object
IDLE_GUESSES = 50  # in a row that rule nothing out: such a game is taken never to end
_START_SECONDS = 60  # for Python and NumPy to load, or a board to be listed, on a busy machine
_GRACE_SECONDS = 2  # for a file's process to report its own lateness, with a line number


class OwnStrategy:
    """`guess(position)` returns the next guess. `score(sizes)` rates a guess by its group sizes.

    Give one of the two. It works wherever the name of a strategy does.
    """

    # Whether its calls so far have left all that it can reach as it was.
    stateless = True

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
        self._watch: StateWatch | None = None

    @staticmethod
    def load(
        path: str | os.PathLike[str], *, time_limit: float = 20, memory: int = 2**30
    ) -> "OwnStrategy":
        """The strategy in a Python file, which runs in a process of its own. It is no sandbox.

        `time_limit` is in seconds for each move, and `memory` in bytes.
        """
        check_time(time_limit)
        limits = Limits(time_limit, memory=whole_number(memory, "memory, in bytes,"))
        return FileStrategy(Path(path), printable(str(path)), limits)

    def __call__(self, sizes: Sequence[int]) -> Any:
        """As a `score`, it is a one-step rule like any other function."""
        if self._guesses:
            raise IllegalError(f"{self.__name__} chooses guesses, and cannot score group sizes")
        return self._score(sizes)

    def _score(self, sizes: Sequence[int]) -> Any:
        return self._function(sizes)

    def restart(self) -> None:
        """Forget the games so far, as far as that can be done."""

    def finish(self, secret: Code) -> None:
        """A game is over, so its secret may be known."""

    def history(self, clues: Sequence[Clue]) -> str:
        """The game so far, to end the message of an error."""
        rows = [f"{guess} ({guess.board.rule.shape.words(own)})" for guess, own in clues]
        shown = rows if len(rows) <= 8 else [*rows[:4], f"{len(rows) - 5} more", rows[-1]]
        return f", after {', '.join(shown)}" if clues else ", on the first guess"

    def _guess(self, candidates: Candidates, terms: Terms, seed: int) -> Code:
        position = position_of(candidates.board, *_as_numbers(candidates, terms))
        self._watch = self._watch or StateWatch(self._function)
        with borrowed_chance(seed):
            reply = self._function(position)
        self.stateless = self._watch.unchanged()
        try:
            return guess_in(candidates.board, reply)
        except IllegalError as error:
            history = self.history(candidates.clues)
            raise StrategyError(f"{self.__name__}: {error}{history}") from None

    def __repr__(self) -> str:
        return f"<OwnStrategy {self.__name__}>"


class ChildStrategy(OwnStrategy):
    """One that runs in a process of its own, which ends with a `with` block."""

    process: Process
    stateless = False
    used_chance = False  # whether it has drawn from a generator that Keypeg seeds

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.stop(last=True)


class FileStrategy(ChildStrategy):
    """`child.py` runs the file. `seed` is for what it draws while it loads, and in `score`."""

    def __init__(
        self,
        path: Path,
        name: str,
        limits: Limits,
        seed: int | None = None,
        notify: Callable[[str], None] = _log.warning,
    ) -> None:
        path.open("rb").close()  # a missing file gets the usual error
        self.__name__, self.seed = name, secrets.randbits(63) if seed is None else seed
        self._notify, self._printed, self._lock = notify, False, threading.Lock()
        runner = [sys.executable, "-B", "-P", "-m", "keypeg.strategy.own.child"]
        settings = {
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            "PYTHONHASHSEED": "0",  # or the order of a set of texts would change from run to run
            "OPENBLAS_NUM_THREADS": "1",
        }
        command = [*runner, str(path.absolute()), str(limits.memory)]
        self.process = Process(command, settings, limits, terminal=False)
        self.restart()

    def restart(self) -> None:
        try:
            with self.process.move(grace=_START_SECONDS):
                self.process.start()
                self._reply()
        except Fault as fault:
            raise StrategyError(f"{self.__name__}: Python did not start for it: {fault}") from None
        self.process.spent, self.stateless = 0, True
        self._guesses = self._ask("load", seed=self.seed) == "guess"
        self._board: Board | None = None

    def _score(self, sizes: Sequence[int]) -> Any:
        parts = self._ask(
            "score", sizes, seed=self.seed, when=lambda: f", for the sizes {tuple(sizes)}"
        )
        return [
            part if isinstance(part, float) else Fraction(int(part[0], 16), int(part[1], 16))
            for part in parts
        ]

    def _guess(self, candidates: Candidates, terms: Terms, seed: int) -> Code:
        board, position = candidates.board, _as_numbers(candidates, terms)
        if board is not self._board:
            self._ask("set_board", board_data(board), seed=self.seed)
            self._board = board
        colors, self.stateless = self._ask(
            "guess", *position, seed=seed, when=lambda: self.history(candidates.clues)
        )
        return board.code(colors)

    def _ask(self, call: str, *arguments: object, seed: int, when: Callable[[], str] = str) -> Any:
        """What the child's method `call` returns. `when` words the position, for an error."""
        request, reply = {"call": call, "arguments": arguments, "seed": seed}, {}
        grace = _START_SECONDS if call == "set_board" else _GRACE_SECONDS
        if not self.process.running:
            raise StrategyError(f"{self.__name__} is no longer running: load it again")
        try:
            with self._lock, self.process.move(grace) as seconds:
                self.process.send(json.dumps({**request, "seconds": seconds}))
                reply = self._reply()
                if (printed := reply.get("printed")) and not self._printed:
                    self._printed = True
                    text = quoted(printed["text"])
                    self._notify(f"{self._at(printed)}: prints {text}, to no effect")
                if "error" in reply:
                    shown = (char if char.isprintable() else " " for char in reply["error"])
                    raise Fault("error", "".join(shown))
                if "limit" in reply:
                    raise self.process.fault(reply["limit"])
        except Fault as fault:
            raise StrategyError(f"{self._at(reply)}: {fault}{when()}", fault.kind) from None
        self.used_chance |= reply["chance"]
        return reply["value"]

    def _reply(self) -> dict[str, Any]:
        line = b""
        while not line.endswith(b"\n"):
            if (chunk := self.process.receive()) == b"":
                raise self.process.fault("exit")
            line += chunk or b""
        return dict(json.loads(line.splitlines()[0]))

    def _at(self, reply: dict[str, Any]) -> str:
        return f"{self.__name__}, line {reply['line']}" if reply.get("line") else self.__name__


def chooses_guesses(strategy: object) -> TypeGuard[OwnStrategy]:
    """Whether `strategy` needs `own_guess`. Any other callable is a score of group sizes."""
    return isinstance(strategy, OwnStrategy) and strategy._guesses


@contextmanager
def game_against(strategy: object, secret: Code) -> Iterator[None]:
    """Around one game of any strategy. A user's hears of its end, and an error names the secret."""
    try:
        yield
        if isinstance(strategy, OwnStrategy):
            strategy.finish(secret)
    except StrategyError as error:
        raise StrategyError(f"{error}. The secret was {secret}", error.kind) from None


def own_guess(strategy: OwnStrategy, candidates: Candidates, terms: Terms, seed: int) -> Code:
    """The guess of a strategy that `chooses_guesses`, once it is known to be allowed."""
    clues = candidates.clues

    def refused(cause: str, rows: Sequence[Clue] = clues) -> StrategyError:
        return StrategyError(f"{strategy.__name__}: {cause}{strategy.history(rows)}")

    if clues and len(clues) % IDLE_GUESSES == 0:
        position = candidates_for(candidates.board)
        while position.count > candidates.count and position.clues != clues:
            position = position.narrow(clues[len(position.clues)])
        if len(clues) - len(position.clues) >= IDLE_GUESSES:
            raise refused(
                f"would guess for ever: {IDLE_GUESSES} guesses in a row, the last of them "
                f"{clues[-1].guess}, ruled nothing out",
                position.clues,
            )
    guess = strategy._guess(candidates, terms, seed)
    rows = terms.forbidding(guess, clues)
    if terms.consistent_only and (rows or not guess.can_be_secret):
        raise refused(
            f"the guess {guess} cannot be the secret, and only possible codes are allowed"
        )
    if rows:
        raise refused(f"in hard mode the guess {guess} has to use what row {rows[0]} revealed")
    return guess


def _as_numbers(
    candidates: Candidates, terms: Terms
) -> tuple[list[tuple[Sequence[int], int]], list[int], list[int] | None]:
    """The arguments of `position_of`."""
    arrays.check_size(candidates.board.rules, CODE_LIMIT, "to hand to guess(position)")
    assert isinstance(candidates, Listed)
    rules, clues, ranks = candidates.board.rules, candidates.clues, candidates.ranks
    allowed = allowed_guesses(rules, terms, clues, ranks) if terms.hard else None
    numbered = [(guess.colors, answer_number(own)) for guess, own in clues]
    return [*numbered], ranks.tolist(), None if allowed is None else allowed.tolist()
