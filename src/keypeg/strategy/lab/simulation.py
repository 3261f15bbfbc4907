"""Games against random secrets: the way to measure a strategy whose whole tree is out of reach."""

import math
import random
import secrets
import time
from array import array
from collections import Counter
from collections.abc import Callable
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
    """

    games_by_length: tuple[int, ...]
    move_seconds: MoveSeconds
    seed: int
    sampled: bool

    @property
    def games(self) -> int:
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
    seconds: list[float]
    sampled: bool


def simulate(
    board: Board,
    strategy: Strategy = "best",
    *,
    games: int = 100,
    seed: int | None = None,
    terms: Terms = FREE_PLAY,
    consistent_only: bool = False,
    hard: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Play `games` random secrets. One seed gives every strategy the same secrets.

    Each game has a seed of its own, so only the move times depend on `threads`, as long as no
    move is ended by the clock.
    """
    checked_board(board)
    terms = terms.amended(None, consistent_only, hard)
    if not isinstance(games, int) or games < 1:
        raise IllegalError(f"games must be a whole number, at least 1, not {games!r}")
    # A user's strategy may keep notes on a game, and shares the seeded generators.
    threads = 1 if isinstance(strategy, OwnStrategy) else thread_count(threads)
    seed = secrets.randbelow(10**9) if seed is None else whole_number(seed, "the seed")

    def play(number: int, stop: Stop) -> _Game:
        rng = random.Random(f"{seed} {number}")
        secret = _random_secret(board, rng)
        solver = Solver(
            board,
            strategy,
            terms=terms,
            seed=rng.getrandbits(63),
            time_limit=time_limit,
        )
        with game_against(strategy, secret):
            return _played(solver, secret, stop)

    # A rehearsal loads the engine, which would otherwise pass for the slowest move.
    play(0, Stop())
    lengths: Counter[int] = Counter()
    seconds, sampled = array("d"), False
    for first in range(0, games, _BATCH):
        for game in run_all(play, range(first, min(first + _BATCH, games)), threads):
            lengths[len(game.seconds)] += 1
            seconds.extend(game.seconds)
            sampled |= game.sampled
            if progress:
                progress(lengths.total(), games)
    times = MoveSeconds(sum(seconds) / len(seconds), *np.quantile(seconds, [0.5, 0.95, 1]).tolist())
    return Simulation(tuple(lengths[n + 1] for n in range(max(lengths))), times, seed, sampled)


def _random_secret(board: Board, rng: random.Random) -> Code:
    if words := board.words:
        return board.code(rng.choice(words.secrets))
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
            return _Game(seconds, sampled)
        start = time.perf_counter()
        solver = solver.answered(guess, feedback)
