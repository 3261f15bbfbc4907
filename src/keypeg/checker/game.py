"""A game in arrays: its answers, its floors and its classes of guesses.

A code is its index among the guesses, lowest first, and an answer is its `answer_number`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg.checker.reading import IMPOSSIBLE
from keypeg.rules import Rules
from keypeg.rules.feedback import answer_number
from keypeg.rules.terms import Allowed

Array = NDArray[np.int64]
Answers = NDArray[np.uint8 | np.uint16]
# What hard mode asks of a guess: a colour, some places, and how many of them it has to fill.
Demand = tuple[int, tuple[int, ...], int]


class Position(NamedTuple):
    """The codes that are still possible, lowest first, and the guesses left, or infinity."""

    codes: tuple[int, ...]
    left: float
    demands: frozenset[Demand] = frozenset()


def floors(most: int, branches: int, left: float) -> Array:
    """The least that a set of each size up to `most` costs, if no guess leaves over `branches`
    groups: at best the first guess finds one code, the second `branches`, the third that squared.
    """
    sizes = np.arange(most + 1)
    totals, found, guesses = np.zeros_like(sizes), 0, 0
    while found < most and guesses < left:
        totals[found:] += sizes[found:] - found
        found += max(branches, 1) ** guesses
        guesses += 1
    return np.where(sizes > found, IMPOSSIBLE, totals)


class Game:
    def __init__(self, rules: Rules, allowed: Allowed = "any") -> None:
        self.rules, self.hard, self.consistent = rules, allowed == "hard", allowed == "consistent"
        words = rules.words
        self.rows = [*(words.guess_rows if words else rules._replace(secrets="any").secret_rows())]
        self.secrets = tuple(code for code, row in enumerate(self.rows) if rules.can_be_secret(row))
        self.every = np.arange(len(self.rows))
        self.win = answer_number(rules.rule.shape.win(rules.pegs))
        self._pegs, self._type = np.array(self.rows), np.min_scalar_type(self.win)
        self._meeting, self._classes = cache(self._guesses_meeting), cache(self._lowest_alike)

    def score(self, guess: int, secret: int) -> int:
        """One answer, straight from the rule."""
        return answer_number(self.rules.rule.score(self.rows[guess], self.rows[secret]))

    def answers(self, secrets: Sequence[int], guesses: Array) -> Answers:
        """`score` in bulk, with a row for each secret and a column for each guess."""
        if not self.rules.rule.colors_alike:
            scores = [[self.score(guess, secret) for guess in guesses] for secret in secrets]
            return np.array(scores, self._type)
        hidden = np.array(secrets)
        table = np.zeros((len(hidden), len(guesses)), self._type)
        for places in self._places:
            if len(hidden) == 1:
                table += self._shares[places[hidden[0]]].take(places[guesses])
            else:
                table += self._shares[:, places[guesses]].take(places[hidden], axis=0)
        table[hidden[:, None] == guesses] = self.win
        return table

    def columns(self, secrets: Sequence[int], guesses: Array) -> Iterator[tuple[int, Answers]]:
        """Each guess with its `answers`, worked out a few guesses at a time."""
        for start in range(0, len(guesses), 128):
            some = guesses[start : start + 128]
            yield from zip(some.tolist(), self.answers(secrets, some).T, strict=True)

    def split(
        self, position: Position, guess: int, answers: Sequence[int] = ()
    ) -> dict[int, Position]:
        """The groups that `guess` leaves. Its `answers` come from the rule, if none are given."""
        codes, left, demands = position
        groups = defaultdict(list)
        answers = answers or [self.score(guess, code) for code in codes]
        for code, answer in zip(codes, answers, strict=True):
            groups[answer].append(code)
        groups.pop(self.win, None)
        return {
            answer: Position(
                tuple(own), left - 1, demands | self._asks(guess, answer) if self.hard else demands
            )
            for answer, own in groups.items()
        }

    def sizes(self, codes: Sequence[int], guesses: Array) -> Iterator[tuple[int, Array]]:
        """Each guess, with the sizes of the groups that it leaves."""
        for guess, answers in self.columns(codes, guesses):
            sizes = np.bincount(answers)[: self.win]
            yield guess, sizes[sizes > 0]

    @cached_property
    def branches(self) -> int:
        """The most groups that any guess leaves of any set."""
        guesses = np.unique(self.classes(None, self.secrets))
        return max(len(sizes) for _, sizes in self.sizes(self.secrets, guesses))

    @cached_property
    def losses(self) -> list[int]:
        """Every answer but the win."""
        answers = self.rules.rule.shape.answers(self.rules.pegs)
        return [answer_number(answer) for answer in answers if not answer.wins]

    def allowed(self, position: Position) -> NDArray[np.bool_]:
        """For each guess, whether it may be played."""
        allowed = np.full(len(self.rows), not self.consistent)
        for demand in position.demands:
            allowed &= self._meeting(demand)
        allowed[list(position.codes)] = True
        return allowed

    def _asks(self, guess: int, answer: int) -> set[Demand]:
        """Exact pegs stay in place, and a colour is used as often as it is exact or near."""
        row, places = self.rows[guess], tuple(range(self.rules.pegs))
        marks = [answer // 3**power % 3 for power in reversed(places)]
        copies = Counter(row[at] for at in places if marks[at])
        stay: set[Demand] = {(row[at], (at,), 1) for at in places if marks[at] == 2}
        return stay | {(color, places, count) for color, count in copies.items()}

    def _guesses_meeting(self, demand: Demand) -> NDArray[np.bool_]:
        color, places, count = demand
        return np.asarray((self._pegs[:, places] == color).sum(1) >= count)

    def classes(self, opening: int | None, codes: Sequence[int]) -> Array:
        """For each guess, the lowest one that is sure to cost just as much on `codes`.

        They are all the secrets, or a group that `opening` leaves. Two guesses are alike if a
        symmetry that keeps the opening turns one into the other, or if they differ only in
        colours that none of the codes has, since those earn nothing.
        """
        return self._classes(opening, tuple(np.unique(self._pegs[list(codes)])))

    def _lowest_alike(self, opening: int | None, colors: tuple[int, ...]) -> Array:
        links = [*self.symmetries(opening)]
        if self.rules.rule.colors_alike:
            blanked = np.where(np.isin(self._pegs, colors), self._pegs, -1)
            _, firsts, kinds = np.unique(blanked, axis=0, return_index=True, return_inverse=True)
            links.append(firsts[kinds.ravel()])
        lowest, before = self.every.copy(), None
        while before is None or (lowest != before).any():
            before = lowest.copy()
            for link in links:
                lowest = np.minimum(lowest, lowest[link])
                np.minimum.at(lowest, link, lowest.copy())
        return lowest

    def symmetries(self, opening: int | None) -> Iterator[Array]:
        """Swaps from which every symmetry that keeps `opening` is made: what each code becomes."""
        played = () if opening is None else self.rows[opening]
        alike = self.rules.symmetries
        for one, other in combinations(range(self.rules.pegs), 2):
            if alike.positions and (not played or played[one] == played[other]):
                yield self._swapped([one], [other], 0, 0)
        for one, other in combinations(range(self.rules.colors * alike.colors), 2):
            # Two colours that are played equally often trade their places as well as their names.
            here, there = ([at for at, peg in enumerate(played) if peg == c] for c in (one, other))
            if len(here) == len(there) and (alike.positions or not here):
                yield self._swapped(here, there, one, other)

    def _swapped(self, here: list[int], there: list[int], one: int, other: int) -> Array:
        order, names = np.arange(self.rules.pegs), np.arange(self.rules.colors)
        order[here + there], names[[one, other]] = there + here, (other, one)
        digits = self.rules.colors ** np.arange(self.rules.pegs)[::-1]
        swapped: Array = names[self._pegs[:, order]] @ digits
        return np.searchsorted(self._pegs @ digits, swapped)

    @cached_property
    def _places(self) -> list[Array]:
        """For each colour and code, the places that the colour takes, as bits."""
        bits = 1 << np.arange(self.rules.pegs)
        return [(self._pegs == color) @ bits for color in np.unique(self._pegs)]

    @cached_property
    def _shares(self) -> Answers:
        """What one colour adds to an answer, by its places in the secret and in the guess."""
        pegs, score = self.rules.pegs, self.rules.rule.score
        guesses, secrets = (
            [[0 if bits >> at & 1 else other for at in range(pegs)] for bits in range(2**pegs)]
            for other in (1, 2)
        )
        shares = [[answer_number(score(guess, secret)) for guess in guesses] for secret in secrets]
        return np.array(shares, self._type)
