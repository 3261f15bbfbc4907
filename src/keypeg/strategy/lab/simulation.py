"""Games against random secrets: the way to measure a strategy whose whole tree is out of reach."""

import math
import random
import secrets
import time
from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from keypeg.engine.workers import Stop, run_all, thread_count
from keypeg.rules import Board, Code, IllegalError, Terms
from keypeg.rules.board import checked_board
from keypeg.rules.errors import whole_number
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy.analyser import Strategy
from keypeg.strategy.own.strategy import OwnStrategy, game_against
from keypeg.strategy.solver import Solver

_BATCH = 2000  # games handed to the threads at once


class MoveSeconds(NamedTuple):
    """The time from an answer to the next guess, with the count of the codes that remain."""

    mean: float
    median: float
    p95: float
    slowest: float


@dataclass(frozen=True)
class Simulation:
    """What came of the games. `games_by_length` starts at one guess, and `seed` repeats them.

    `sampled` says that some guess was chosen on a sample rather than by weighing every guess.
    `lost` are the secrets that were not found within the limit. Those games are played to the end
    and counted, but for any whose secret is `unknown`: a word that the list lacks is never found.
    """

    games_by_length: tuple[int, ...]
    move_seconds: MoveSeconds
    seed: int
    sampled: bool
    lost: tuple[str, ...] = ()
    unknown: int = 0

    @property
    def games(self) -> int:
        """Those that were played to the end."""
        return sum(self.games_by_length)

    @property
    def mean(self) -> float:
        """Guesses a game: an estimate of the mean over every secret."""
        return sum(n * games for n, games in enumerate(self.games_by_length, 1)) / self.games

    @property
    def standard_error(self) -> float | None:
        """Of `mean`; None after a single game."""
        if self.games < 2:
            return None
        mean = self.mean
        squares = sum((n - mean) ** 2 * games for n, games in enumerate(self.games_by_length, 1))
        return math.sqrt(squares / (self.games - 1) / self.games)


class _Game(NamedTuple):
    secret: Code
    seconds: list[float]
    sampled: bool


def simulate(
    board: Board,
    strategy: Strategy = "best",
    *,
    games: int = 100,
    answers: Sequence[str] | None = None,
    seed: int | None = None,
    terms: Terms = FREE_PLAY,
    consistent_only: bool = False,
    hard: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Play `games` random secrets, or each of `answers`. One seed gives every strategy the same.

    Each game has a seed of its own, so only the move times depend on `threads`, as long as no
    move is ended by the clock.
    """
    checked_board(board)
    terms = terms.amended(None, consistent_only, hard)
    if not isinstance(games, int) or games < 1:
        raise IllegalError(f"games must be a whole number, at least 1, not {games!r}")
    rows = [*map(board.row if board.words else board.secret, answers or ())]
    given = [code for code in rows if code.can_be_secret]
    unknown = [str(code) for code in rows if not code.can_be_secret]
    if answers is not None and not (games := len(given)):
        raise IllegalError("none of the answers is a possible secret of this game")
    # A user's strategy makes every move itself, even the last.
    own_terms = terms.unlimited() if isinstance(strategy, OwnStrategy) else terms
    # A user's strategy may keep notes on a game, and shares the seeded generators.
    threads = 1 if isinstance(strategy, OwnStrategy) else thread_count(threads)
    seed = secrets.randbelow(10**9) if seed is None else whole_number(seed, "the seed")

    def play(number: int, stop: Stop) -> _Game:
        rng = random.Random(f"{seed} {number}")
        secret = given[number] if given else _random_secret(board, rng)
        solver = Solver(
            board,
            strategy,
            terms=own_terms,
            seed=rng.getrandbits(63),
            time_limit=time_limit,
        )
        with game_against(strategy, secret):
            return _played(solver, secret, stop)

    # A rehearsal loads the engine, which would otherwise pass for the slowest move.
    play(0, Stop())
    lengths: Counter[int] = Counter()
    seconds, sampled = array("d"), False
    lost = unknown[:]
    for first in range(0, games, _BATCH):
        for game in run_all(play, range(first, min(first + _BATCH, games)), threads):
            lengths[len(game.seconds)] += 1
            seconds.extend(game.seconds)
            sampled |= game.sampled
            lost += [str(game.secret)] * (len(game.seconds) > (terms.limit or math.inf))
            if progress:
                progress(lengths.total(), games)
    times = MoveSeconds(sum(seconds) / len(seconds), *np.quantile(seconds, [0.5, 0.95, 1]).tolist())
    by_length = tuple(lengths[n + 1] for n in range(max(lengths)))
    return Simulation(by_length, times, seed, sampled, tuple(lost), len(unknown))


def _random_secret(board: Board, rng: random.Random) -> Code:
    if words := board.words:
        return board.code(
            words.drawn(rng.getrandbits(80)) if words.weights else rng.choice(words.secrets)
        )
    draw = rng.sample if board.distinct_secrets else rng.choices
    while not (code := Code(board, tuple(draw(range(board.colors), k=board.pegs)))).can_be_secret:
        pass
    return code


def _played(solver: Solver, secret: Code, stop: Stop) -> _Game:
    seconds, sampled = [], False
    start = time.perf_counter()
    while True:
        stop.check()
        guess = solver.guess()
        seconds.append(time.perf_counter() - start)
        sampled |= solver.sampled
        feedback = solver.board.score(guess, secret)
        if feedback.wins:
            return _Game(secret, seconds, sampled)
        start = time.perf_counter()
        solver = solver.answered(guess, feedback)
