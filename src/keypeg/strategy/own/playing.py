"""Playing a strategy that chooses its own guesses against every secret."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from keypeg.engine import arrays
from keypeg.engine.answers import answer_feedback, split_by
from keypeg.engine.candidates import Listed
from keypeg.rules import Board, Clue, Code, Terms
from keypeg.rules.feedback import answer_number
from keypeg.strategy.own.strategy import own_guess
from keypeg.strategy.trees.plans import Plan, follow
from keypeg.strategy.trees.tree import Tree

_ASKED_AGAIN = 40  # positions, to see whether a strategy repeats itself
_BRIEF = 0.5  # seconds: a move that took longer is not asked for again


@dataclass
class OwnGames:
    """`progress(done, total)` counts the secrets that have been found."""

    board: Board
    strategy: object
    first: Code | None
    terms: Terms
    seed: int | None
    progress: Callable[[int, int], None]
    _brief: list[tuple[Listed, Code]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._rng = random.Random(self.seed)

    def tree(self) -> Tree:
        """Each position is asked for once, however many games pass through it.

        Depth first, so that a game without an end shows before the others have been played.
        """
        plan: Plan = {}
        waiting, found = [Listed.of(self.board)], 0
        while waiting:
            position, started = waiting.pop(), time.monotonic()
            guess = self._guess(position)
            if position.count > 1 and time.monotonic() - started < _BRIEF:
                self._brief.append((position, guess))
            rank = arrays.rank(guess)
            plan[tuple(answer_number(clue.feedback) for clue in position.clues)] = rank
            last = position.count == 1 and rank == position.ranks[0]
            groups = {} if last else split_by(self.board.rules, rank, position.ranks)
            for number, ranks in reversed(groups.items()):
                clue = Clue(guess, answer_feedback(self.board.rules, number))
                waiting.append(Listed(self.board, (*position.clues, clue), ranks))
            found += position.count - sum(map(len, groups.values()))
            self.progress(found, self.board.size)
        return follow(self.board, plan)

    def repeats_itself(self) -> bool:
        """After `tree`: whether a sample of its positions get the same guesses again."""
        sample = self._brief[:: max(len(self._brief) // _ASKED_AGAIN, 1)]
        return all(self._guess(position) == guess for position, guess in reversed(sample))

    def one_by_one(self) -> Iterator[list[Code]]:
        """The guesses of each game in turn, for a strategy that may remember its earlier moves."""
        start = Listed.of(self.board)
        for done, secret in enumerate(self.board.codes(), 1):
            position, guesses = start, [self._guess(start)]
            while guesses[-1] != secret:
                clue = Clue(guesses[-1], self.board.score(guesses[-1], secret))
                position = position.narrow(clue)
                guesses.append(self._guess(position))
            self.progress(done, self.board.size)
            yield guesses

    def _guess(self, position: Listed) -> Code:
        if self.first and not position.clues:
            return self.first
        return own_guess(self.strategy, position, self.terms, self._rng.getrandbits(63))
