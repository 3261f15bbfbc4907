"""A second, plain solver, against which the search's bounds are checked.

A position costs one guess for each of its codes, plus the totals of the groups that the best guess
leaves. The solver tries every guess, and leaves one out for only four reasons:

1. Its groups' lower bounds already add up to the budget. A bound is a floor, the lowest floor of
   any guess on that group, or an earlier result.
2. It cannot win and leaves the codes together, so it only loses a turn.
3. An earlier guess left the very same groups.
4. Swapping two colours, or two places, keeps the codes and turns it into a lower guess.

Nothing is hashed, estimated or compiled: results are kept under the positions themselves.
"""

import math
import time
from collections.abc import Iterable
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from keypeg.checker.game import Answers, Array, Game, Position, floors
from keypeg.checker.reading import IMPOSSIBLE

_ROW_BYTES = 2**30  # all the answers of 5x8
_MOST_KNOWN = 1_000_000


class Solver:
    """`total` and `after` return a position's total if that is under the `budget`, and otherwise a
    lower bound of `budget` or more. They raise `TimeoutError` once the CPU time passes `deadline`.
    """

    def __init__(self, game: Game) -> None:
        self.game, self.deadline = game, math.inf
        # For each position met, a lower bound, and whether that is its total.
        self._known: dict[Position, tuple[int, bool]] = {}
        self._row = lru_cache(_ROW_BYTES // len(game.every))(self._answers_of)
        self._floors = cache(partial(floors, len(game.secrets)))
        # In hard mode a swap that keeps the codes may not keep the guesses that are allowed.
        swaps = [] if game.hard else [*game.symmetries(None)]
        self._swaps = np.array(swaps, np.int32).reshape(-1, len(game.every))

    def total(self, position: Position, budget: int) -> int:
        bound, exact = self._glance(position)
        if exact or bound >= budget:
            return bound
        lowers, branches = self._guess_floors(position)
        guesses = np.flatnonzero((lowers < budget) & self._unswapped(position))
        guesses = guesses[lowers[guesses].argsort(kind="stable")]
        best, tried = budget, set()
        for guess, answers in self.game.columns(position.codes, guesses):
            if max(lowers[guess], bound) >= best:
                break
            groups = frozenset(self.game.split(position, guess, answers.tolist()).values())
            if groups not in tried and all(own.codes != position.codes for own in groups):
                tried.add(groups)
                best = min(best, self._sum(len(position.codes), groups, branches, best))
        self._known[position] = best, best < budget
        return best

    def after(self, position: Position, guess: int, budget: int) -> int:
        """With `guess` played next."""
        if position.left < 1:
            return IMPOSSIBLE
        groups = self.game.split(position, guess).values()
        return self._sum(len(position.codes), groups, self.game.branches, budget)

    def _sum(self, cost: int, groups: Iterable[Position], branches: int, budget: int) -> int:
        """`cost` and the groups' totals. Their bounds are raised, the cheapest way first."""
        self._check_time()
        bounds = {
            own: self._known[own][0]
            if own in self._known
            else int(self._floors(branches, own.left)[len(own.codes)])
            for own in sorted(groups, key=lambda own: (len(own.codes), own.codes))
        }
        total = cost + sum(bounds.values())
        for own in reversed(bounds):
            if total >= budget:
                return total
            rise = max(self._glance(own)[0] - bounds[own], 0)
            bounds[own] += rise
            total += rise
        for own, bound in bounds.items():
            if total >= budget:
                return total
            total += self.total(own, budget - total + bound) - bound
        return total

    def _glance(self, position: Position) -> tuple[int, bool]:
        """What is known of a position, or else the lowest floor of any guess on it."""
        size = len(position.codes)
        if size <= 2 or position.left < 2:
            return (2 * size - 1 if size <= min(position.left, 2) else IMPOSSIBLE), True
        if position not in self._known:
            if len(self._known) > _MOST_KNOWN:
                self._known.clear()
            lowest = int(self._guess_floors(position)[0].min())
            # A floor this low leaves single codes and at most one pair, and those cost just that.
            self._known[position] = lowest, lowest <= 2 * size
        return self._known[position]

    def _guess_floors(self, position: Position) -> tuple[Array, int]:
        """The least that each guess can cost, and the most groups that any of them leaves.

        No guess leaves more groups of a part of these codes than it does of them all.
        """
        codes, size = position.codes, len(position.codes)
        if size <= 2 * self.game.branches:
            parts = self._count_answers(self._table(codes))
            branches = int(parts.max())
            # A group of m codes costs 2m - 1 or more, and the code that is guessed costs nothing.
            lowers = 3 * size - parts
            lowers[list(codes)] -= 1
            if position.left == 2:
                lowers[parts < size] = IMPOSSIBLE
        else:
            sizes = self._group_sizes(codes)
            branches = int((sizes > 0).sum(0).max())
            floor = self._floors(branches, position.left - 1)
            lowers = size + floor.take(sizes).sum(0)
        if self.game.hard or self.game.consistent:
            lowers[~self.game.allowed(position)] = IMPOSSIBLE
        return lowers, branches

    def _count_answers(self, table: Answers) -> Array:
        """For each guess, how many different answers its column has."""
        if self.game.win < 32:
            bits = np.bitwise_or.reduce(np.uint32(1) << table)
            return np.asarray(np.bitwise_count(bits), np.int64)
        new = ((table[:at] != table[at]).all(0) for at in range(len(table)))
        return np.asarray(np.sum([*new], axis=0), np.int64)

    def _group_sizes(self, codes: tuple[int, ...]) -> NDArray[np.int32]:
        """For each answer but the win, how many of the codes give it to each guess."""
        sizes = np.zeros((len(self.game.losses), len(self.game.every)), np.int32)
        for start in range(0, len(codes), 64):
            table = self._table(codes[start : start + 64])
            for own, answer in zip(sizes, self.game.losses, strict=True):
                own += (table == answer).view(np.uint8).sum(0, np.uint8)
        return sizes

    def _unswapped(self, position: Position) -> NDArray[np.bool_]:
        """For each guess, whether no swap that keeps the codes makes it lower."""
        keeps = (np.sort(self._swaps[:, position.codes]) == position.codes).all(1)
        return np.asarray((self._swaps[keeps] >= self.game.every).all(0))

    def _table(self, codes: tuple[int, ...]) -> Answers:
        self._check_time()
        return np.array([*map(self._row, codes)])

    def _answers_of(self, secret: int) -> Answers:
        return np.asarray(self.game.answers([secret], self.game.every)[0])

    def _check_time(self) -> None:
        if time.process_time() > self.deadline:
            raise TimeoutError
