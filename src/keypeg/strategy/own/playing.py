"""Playing a strategy that chooses its own guesses: whole games, each move in its turn."""

import logging
import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from keypeg.engine import arrays
from keypeg.engine.candidates import Listed
from keypeg.rules import Board, Clue, Code, Terms
from keypeg.rules.feedback import answer_number
from keypeg.strategy.own.process import StrategyError
from keypeg.strategy.own.strategy import ChildStrategy, OwnStrategy, game_against, own_guess
from keypeg.strategy.trees.plans import Plan, follow
from keypeg.strategy.trees.tree import Tree

# A sample has one of these sizes, so that a seed gives the same one although times vary a little.
_SAMPLES = (30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000)
_REPLAYED, _REPLAY_SECONDS = 30, 0.3  # the most games to replay, and the time for them


@dataclass(slots=True)
class _Position:
    """Each has a seed of its own, so seeded chance gives it one guess in every game of a round."""

    candidates: Listed
    seed: int
    guess: Code | None = None
    after: dict[Clue, "_Position"] = field(default_factory=dict)


@dataclass
class Round:
    """One game against each secret, in a seeded order, so that the first of them are a sample.

    The first move of a careful strategy may take seconds. So a guess is remembered, and not asked
    for again in later games, where that is shown to make no difference: the strategy's calls change
    nothing that it can reach, and some games, played again afterwards, get the same guesses.
    """

    board: Board
    strategy: OwnStrategy
    first: Code | None
    terms: Terms
    seed: int | None
    progress: Callable[[int, int], None]
    lengths: dict[Code, int] = field(init=False)  # of the games, by secret
    opening: Code = field(init=False)
    remembered: bool = False
    varied: str = ""  # how it has played two guesses in one position, if it has
    _by_chance: bool = False  # it keeps no notes and yet has varied, as with a generator of its own

    def play(self, games: int | None = None) -> None:
        """Whole games stop at a sample: of `games`, or the largest that the time limit allows."""
        if not self._play_remembering():
            self._play_whole(games)

    def tree(self) -> Tree:
        name = self.strategy.__name__
        if self._play_remembering():
            return follow(self.board, self._plan)
        drawn = self._plan if self._by_chance else None
        self._play_whole(None, until_varied=True)
        if self.varied and drawn:
            logging.getLogger("keypeg").warning(f"{name} {self.varied}: this is one of its trees")
            return follow(self.board, drawn)
        if self.varied:
            raise StrategyError(f"{name} has no one tree, since it {self.varied}: try compare")
        return follow(self.board, self._plan)

    def _begin(self) -> None:
        self._rng = random.Random(self.seed)
        self._order = arrays.secret_ranks(self.board.rules).tolist()
        random.Random(f"order {self.seed}").shuffle(self._order)  # so that an error repeats
        self._start = _Position(Listed.of(self.board), self._rng.getrandbits(63))
        self._plan: Plan = {}
        self.lengths, self.varied = {}, ""

    def _play_remembering(self) -> bool:
        self._begin()
        if not self.strategy.stateless:
            return False
        started, slow = time.monotonic(), False
        for rank in self._order:
            self._game(rank, trusted=math.inf)
            slow |= len(self.lengths) == 1 and time.monotonic() > started + _REPLAY_SECONDS
            if not self.strategy.stateless:
                break
        else:
            # The first game was played whole. If it was slow, its later moves are instead asked
            # for out of turn, which shows a hidden count of turns as well.
            started = time.monotonic()
            for rank in self._order[:_REPLAYED]:
                self._game(rank, trusted=1 if slow or self.first else 0)
                if time.monotonic() > started + _REPLAY_SECONDS:
                    break
            self.remembered = self.strategy.stateless and not self.varied
            self._by_chance = self.strategy.stateless and not self.remembered
        if not self.remembered:
            self.strategy.restart()
        return self.remembered

    def _play_whole(self, games: int | None, until_varied: bool = False) -> None:
        self._begin()
        try:
            for count, rank in enumerate(self._order[:games], 1):
                self._game(rank)
                if until_varied and self.varied:
                    return
                if not games and count in _SAMPLES and not self._has_time(count):
                    return
        except StrategyError as error:
            if games or error.kind != "total time" or len(self.lengths) < _SAMPLES[0]:
                raise

    def _has_time(self, count: int) -> bool:
        """For a sample of the next size."""
        if not isinstance(self.strategy, ChildStrategy):
            return True
        more = next((size for size in _SAMPLES if size > count), self.board.size)
        process = self.strategy.process
        return process.spent / count * min(more, self.board.size) < process.limits.seconds

    def _game(self, rank: int, trusted: float = 0) -> None:
        """Its first `trusted` moves are asked for only if they are not known yet."""
        secret, position = arrays.unrank(self.board, rank), self._start
        with game_against(self.strategy, secret):
            while True:
                known = position.guess if len(position.candidates.clues) < trusted else None
                guess = known or self._ask(position, asks_first=not trusted)
                if guess.colors == secret.colors:
                    break
                clue = Clue(guess, self.board.rule.score(guess.colors, secret.colors))
                if clue not in position.after:
                    narrowed = position.candidates.narrow(clue)
                    position.after[clue] = _Position(narrowed, self._rng.getrandbits(63))
                position = position.after[clue]
        self.lengths[secret] = len(position.candidates.clues) + 1
        self.progress(len(self.lengths), self.board.size)

    def _ask(self, position: _Position, asks_first: bool) -> Code:
        """One that counts its turns is asked for the first guess, even if that has been fixed."""
        clues = position.candidates.clues
        guess = fixed = None if clues else self.first
        if asks_first or not fixed:
            guess = own_guess(self.strategy, position.candidates, self.terms, position.seed)
        guess = fixed or guess
        assert guess
        if position.guess is None:
            position.guess = guess
            self._plan[tuple(answer_number(clue.feedback) for clue in clues)] = arrays.rank(guess)
            self.opening = self._start.guess or guess
        elif guess != position.guess and not self.varied:
            where = f"as guess {len(clues) + 1}, after the same answers" if clues else "first"
            self.varied = f"played both {position.guess} and {guess} {where}"
        return guess
