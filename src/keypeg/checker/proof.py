"""Whether a checkpoint's trees, bounds and sums make a proof. `docs/proofs.md` has the argument."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from keypeg.checker.game import Game, Position, floors
from keypeg.checker.reading import IMPOSSIBLE, Checkpoint, Plan, Record
from keypeg.rules import Code

_NO_RECORD = Record(IMPOSSIBLE, {}, 0, {}, [])


class NoProofError(Exception):
    """The file can be read, but it does not prove what a finished search would have."""


class Bound(NamedTuple):
    """The claim that a position costs `least` or more, with `guess` played next if there is one."""

    place: str  # the position, in words
    position: Position
    guess: int | None
    least: int


@dataclass
class Opening:
    """One class of openings."""

    guess: int
    games: Counter[int] | None  # how many games of each length its tree plays, if it has one
    lower: int = 0

    @property
    def total(self) -> int:
        return IMPOSSIBLE if self.games is None else _total(self.games)


class Proof:
    """Making one checks the checkpoint, and raises `NoProofError` if it does not hold.

    If every `trusted` bound is true, the `best` openings are the best under the checkpoint's
    terms, and their replayed trees are optimal. If there are none, no strategy meets the terms.
    """

    def __init__(self, checkpoint: Checkpoint) -> None:
        if not checkpoint.exhaustive:
            raise NoProofError("it is from a limited search, which rules nothing out")
        self.checkpoint = checkpoint
        self.game = game = Game(checkpoint.board.rules, checkpoint.terms.allowed)
        self.trusted: list[Bound] = []
        self.floored = 0  # how many classes of guesses need no recorded bound
        self._start = Position(game.secrets, checkpoint.terms.limit or math.inf)
        self._floors = cache(partial(floors, len(game.secrets), game.branches))
        self._classes = game.classes(None, game.secrets)
        self._first_guesses = self._next_guesses(None, 0, self._start)
        self.openings = self._openings()
        self.openings.sort(key=lambda opening: (opening.total, opening.guess))
        self.best = [own for own in self.openings[: checkpoint.top or 1] if own.games]
        for opening in self.openings:
            goal = self._goal(opening)
            opening.lower = self._lower(opening.guess, goal)
            if opening.lower < goal:
                short = f"has to show {goal}" if goal < IMPOSSIBLE else "has no tree for it"
                raise NoProofError(
                    f"it shows that the opening {self.code(opening.guess)} costs {opening.lower} "
                    f"or more, but {short}: the search is unfinished, or a bound is missing"
                )
            if opening.lower > opening.total:
                raise NoProofError(f"a bound on {self.code(opening.guess)} is above its own tree")
        if checkpoint.least:
            self._trust_the_depth()

    def code(self, code: int) -> Code:
        return Code(self.checkpoint.board, self.game.rows[code])

    def _openings(self) -> list[Opening]:
        """The openings that the proof has to cover, each with its tree replayed."""
        game, records, first = self.game, self.checkpoint.records, self.checkpoint.first
        recorded = [guess for guess in records if guess is not None]
        if first is not None:
            forced = game.rows.index(first.colors)
            if records.keys() - {forced}:
                raise NoProofError(f"its opening is forced to be {first}, but it records another")
            return [Opening(forced, self._tree(forced))]
        if not game.allowed(self._start)[recorded].all() or (recorded and None in records):
            raise NoProofError("it records an opening that its options do not allow")
        trees = {guess: self._tree(guess) for guess in recorded}
        if (record := self._record(None, 0)).total < IMPOSSIBLE:
            for total, plan in [(record.total, record.plan), *record.solved]:
                games = self._replay(plan, total, self._start, self._place(None, 0))
                trees[plan.get((), game.secrets[0])] = games
        # An opening needs no record for its tree only if it leaves nothing larger than a pair.
        small = None not in records and len(game.secrets) <= 2 * game.branches + 1
        for guess in self._first_guesses.keys() - {*self._classes[[*trees]]}:
            trees[guess] = self._tree(guess) if small else None
        return [Opening(guess, games) for guess, games in trees.items()]

    def _tree(self, opening: int) -> Counter[int] | None:
        """Replay each group's plan. An opening has a tree if all its groups have one."""
        groups = self.game.split(self._start, opening)
        if self.checkpoint.records.get(opening, {}).keys() - groups.keys():
            raise NoProofError(f"it records an answer that {self.code(opening)} never gets")
        games, whole = Counter([1] * (opening in self.game.secrets)), True
        for answer, group in groups.items():
            record, place = self._record(opening, answer), self._place(opening, answer)
            if record.total < IMPOSSIBLE:
                own = self._replay(record.plan, record.total, group, place)
                if max(record.whole, record.bounds.get(record.plan.get((), -1), 0)) > record.total:
                    raise NoProofError(f"{place}, a bound is above the tree's {record.total}")
            elif len(group.codes) <= min(group.left, 2):
                own = Counter(range(1, len(group.codes) + 1))
            else:
                whole = False
                continue
            games.update({length + 1: count for length, count in own.items()})
        return games if whole else None

    def _replay(self, plan: Plan, total: int, start: Position, place: str) -> Counter[int]:
        """How many of the codes the plan finds with each number of guesses."""
        games: Counter[int] = Counter()
        waiting: list[tuple[tuple[int, ...], Position]] = [((), start)]
        for answers, position in waiting:
            guess = plan.get(answers, position.codes[0])
            if position.left < 1:
                raise NoProofError(f"{place}, the tree takes more guesses than the limit")
            if guess in position.codes:
                games[len(answers) + 1] += 1
            elif not self.game.allowed(position)[guess]:
                raise NoProofError(f"{place}, the tree plays {self.code(guess)}, against the clues")
            groups = self.game.split(position, guess)
            waiting += [((*answers, answer), own) for answer, own in groups.items()]
        if _total(games) != total:
            raise NoProofError(f"{place}, the tree costs {_total(games)}, not {total}")
        return games

    def _goal(self, opening: Opening) -> int:
        """What an opening must be shown to cost: its own total, or too much to be ranked."""
        if len(self.best) < (self.checkpoint.top or 1):
            return opening.total
        last = self.best[-1]
        wins_ties = self.checkpoint.top is not None and opening.guess < last.guess
        return min(opening.total, last.total + wins_ties)

    def _lower(self, opening: int, goal: int) -> int:
        """The least that an opening costs. No more bounds are trusted once that is at the goal."""
        floor, recorded = self._first_guesses.get(int(self._classes[opening]), (0, 0))
        if floor >= goal:
            self.floored += 1
            return floor
        if None in self.checkpoint.records:
            self.trusted.append(Bound(self._place(None, 0), self._start, opening, goal))
            return max(floor, recorded)
        groups = self.game.split(self._start, opening)
        lower = len(self.game.secrets) + sum(map(self._floor, groups.values()))
        for answer, group in sorted(groups.items(), key=lambda pair: len(pair[1].codes)):
            if lower < goal and len(group.codes) > 2:
                lower += self._group_lower(opening, answer, group) - self._floor(group)
        return min(lower, IMPOSSIBLE)

    def _group_lower(self, opening: int, answer: int, group: Position) -> int:
        """The least that a group costs: the lowest of the bounds on its next guesses."""
        guesses = self._next_guesses(opening, answer, group)
        lower, place = min(map(max, guesses.values())), self._place(opening, answer)
        trusted: list[int | None] = [g for g, (floor, _) in guesses.items() if floor < lower]
        if trusted and self._record(opening, answer).whole == lower:
            trusted = [None]
        else:
            self.floored += len(guesses) - len(trusted)
        self.trusted += [Bound(place, group, guess, lower) for guess in trusted]
        return lower

    def _next_guesses(
        self, opening: int | None, answer: int, group: Position
    ) -> dict[int, tuple[int, int]]:
        """The lowest allowed guess of each class, with its floor and its highest recorded bound.

        A guess that cannot win and leaves the group whole only loses a turn, and is left out.
        """
        game, record, size = self.game, self._record(opening, answer), len(group.codes)
        classes, floor = game.classes(opening, group.codes), self._floors(group.left - 1)
        recorded = np.full(len(classes), record.whole)
        np.maximum.at(recorded, classes[[*record.bounds]], np.array([*record.bounds.values()], int))
        return {
            guess: (min(size + int(floor[sizes].sum()), IMPOSSIBLE), int(recorded[guess]))
            for guess, sizes in game.sizes(group.codes, np.unique(classes[game.allowed(group)]))
            if size not in sizes
        }

    def _trust_the_depth(self) -> None:
        """A search for the least depth keeps no record of the smaller ones that it ruled out."""
        if not self.best:
            raise NoProofError("the search for the least depth is unfinished")
        shorter = self._start._replace(left=self._start.left - 1)
        if self._floor(shorter) < IMPOSSIBLE:
            forced = None if self.checkpoint.first is None else self.best[0].guess
            self.trusted.append(Bound("with one guess fewer", shorter, forced, IMPOSSIBLE))

    def _floor(self, position: Position) -> int:
        return int(self._floors(position.left)[len(position.codes)])

    def _record(self, opening: int | None, answer: int) -> Record:
        return self.checkpoint.records.get(opening, {}).get(answer, _NO_RECORD)

    def _place(self, opening: int | None, answer: int) -> str:
        if opening is None:
            return "at the start"
        shape, pegs = self.game.rules.rule.shape, self.game.rules.pegs
        return f"after {self.code(opening)} gets {shape.words(shape.numbered(answer, pegs))}"


def _total(games: Counter[int]) -> int:
    return sum(length * count for length, count in games.items())
