"""Play where some secrets are likelier than others: promising guesses are played out to the end.

One pass over the guesses gives each a floor and an estimate, from the weights of its groups. The
best by their estimates are then played against every candidate, with each later guess chosen in the
same way. So a value is that of a real way of playing, which meets traps such as _ATCH and the guess
limit. It is proven only if the floor of every guess that was passed over rules it out.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import arrays
from keypeg.engine.allowed import allowed_guesses, keeps_to_hard_mode
from keypeg.engine.answers import Answers, answer_feedback, answer_grid, answers_to, win_number
from keypeg.engine.arrays import Ranks
from keypeg.engine.candidates import Listed
from keypeg.engine.kernels.weights import STEPS, weigh_groups
from keypeg.rules import Board, Clue, Code, Rules, Terms
from keypeg.rules.terms import FREE_PLAY

Floats = NDArray[np.float64]
Places = NDArray[np.intp]  # rows or columns of a grid of answers

# A lost game counts as one guess more than the limit, and is avoided as if it took this many more.
LOSS = 100
# A rare word has to save this many guesses. Those that make up FAMILIAR of the weight are not rare.
CLEARLY, FAMILIAR = 0.05, 0.95
# A word this many times lighter than the heaviest is played only as a likely answer.
OBSCURE = 250

# After a miss, each factor of e in the codes left adds this many guesses, over the bits of an
# answer. It is the least-squares fit to the groups of two openings on the English vocabulary.
_SLOPE = 0.41
_HELD = 2500  # the most candidates that are looked at. The less likely take one guess more.
# The likeliest guesses are weighed: as many as make _PAIRS, or else _FEWEST.
_PAIRS, _FEWEST = 1_000_000, 2500
_CALLED = 10  # times fewer of both, under a rule that has to be called for each pair
_AMPLE = 9  # guesses left, with which an estimate fears no loss
# For up to so many candidates: the guesses that are tried now, and those played out in each group.
_WIDTHS = {40: (24, 3), 200: (16, 2), 550: (10, 1), 1600: (5, 1), math.inf: (2, 0)}


class Cost(NamedTuple):
    """The guesses to come and the games `lost` to the limit, each summed by weight."""

    total: int
    lost: int
    proven: bool = True

    @property
    def score(self) -> int:
        return self.total + LOSS * self.lost


class Lookahead:
    """The guesses of one position. With `thorough`, a few candidates get every guess tried."""

    def __init__(self, candidates: Listed, terms: Terms, thorough: bool = False) -> None:
        self._board, self._terms, self._candidates = candidates.board, terms, candidates
        rules, count = candidates.board.rules, candidates.count
        self._left = terms.left(len(candidates.clues)) or count + 2
        self._held = held = _likeliest(candidates)
        self._ranks, self._every_guess = worth_weighing([held], terms)
        self._rows = arrays.guess_rows(rules).take(self._ranks, axis=0)
        self._grid = answer_grid(rules, self._rows, held.rows(count))
        self._weights = held.weights.astype(float)
        self._width, self._later = next(own for most, own in _WIDTHS.items() if count <= most)
        self._thorough = thorough and count <= min(_WIDTHS)
        if self._thorough:
            self._width = self._later = len(self._ranks)
        self._costs: dict[Code, Cost] = {}
        self._known: dict[tuple[bytes, bytes, int], Cost] = {}

    def ranked(self, top: int) -> list[Code]:
        """The guesses to offer, the best first. A rare word has to earn its place."""
        tried, _ = self._ranked(top)
        worst = itertools.accumulate((cost.score for _, cost in tried), max)
        return [
            guess for (guess, cost), bar in zip(tried, worst, strict=True) if cost.score == bar
        ][:top]

    def best(self) -> tuple[Code, Cost]:
        """The guess to offer. Its cost is proven only if no guess at all does better."""
        [(guess, cost), *_], bound = self._ranked(1)
        return guess, cost._replace(proven=cost.proven and cost.score <= bound)

    def cost(self, guess: Code) -> Cost:
        """Of playing any row next, even a word that the list lacks."""
        if guess not in self._costs:
            self._costs[guess] = self._cost(guess)
        return self._costs[guess]

    def _cost(self, guess: Code) -> Cost:
        held, row = self._held, np.array(guess.colors, np.uint8)
        given = answers_to(self._board.rules, row, held.ranks)
        everything = np.arange(held.count), np.arange(len(self._ranks))
        cost = self._played(row, given, *everything, self._left)
        if not (others := self._candidates.weight - held.weight):
            return cost
        total = cost.total + others * min(cost.total / held.weight + 1, self._left + 1)
        return Cost(round(total), cost.lost + others * cost.lost // held.weight, False)

    def _ranked(self, top: int) -> tuple[list[tuple[Code, Cost]], float]:
        """With a score that no guess can beat."""
        floors, estimates = _weighed(self._board.rules, self._grid, self._weights, self._left)
        shunned = reluctance([self._candidates], self._ranks) * self._candidates.weight
        tried: list[tuple[float, int, Code, Cost]] = []
        for at in np.argsort(estimates + shunned, kind="stable")[: self._width + top].tolist():
            if floors[at] + shunned[at] < (tried[top - 1][0] if len(tried) >= top else np.inf):
                cost = self.cost(guess := arrays.unrank(self._board, self._ranks[at]))
                tried = sorted([*tried, (cost.score + shunned[at], len(tried), guess, cost)])
                floors[at] = cost.score if cost.proven else floors[at]
        return [own[2:] for own in tried], floors.min() * self._every_guess

    def _played(
        self, row: arrays.Rows, given: Answers, secrets: Places, guesses: Places, left: int
    ) -> Cost:
        """The cost of the guess `row`, which gets the answers `given` from `secrets`."""
        rules, groups = self._board.rules, dict[int, list[int]]()
        for secret, answer in zip(secrets.tolist(), given.tolist(), strict=True):
            groups.setdefault(answer, []).append(secret)
        groups.pop(win_number(rules), None)
        total, lost, proven = int(self._weights[secrets].sum()), 0, True
        for answer, group in groups.items():
            allowed = guesses
            if self._terms.hard and len(group) > 2:
                clue = Clue(Code(self._board, tuple(row.tolist())), answer_feedback(rules, answer))
                allowed = guesses[keeps_to_hard_mode(self._rows[guesses], [clue])]
            cost = self._solved(np.array(group), allowed, left - 1)
            total, lost, proven = total + cost.total, lost + cost.lost, proven and cost.proven
        return Cost(total, lost, proven)

    def _solved(self, secrets: Places, guesses: Places, left: int) -> Cost:
        """The lowest cost found for a group."""
        weights = self._weights[secrets].tolist()
        whole, rest = int(sum(weights)), int(sum(weights[1:]))
        if not left:
            return Cost(whole, whole)
        if left == 1 or len(secrets) <= 2:
            return Cost(whole + rest, rest * (left == 1))
        key = secrets.tobytes(), guesses.tobytes() if self._terms.hard else b"", left
        if key not in self._known:
            self._known[key] = self._searched(secrets, guesses, left, whole)
        return self._known[key]

    def _searched(self, secrets: Places, guesses: Places, left: int, whole: int) -> Cost:
        # The candidates are the first columns. Any other guess takes two for every secret, or more.
        rules, strict = self._board.rules, self._terms.consistent_only
        columns, passed_over = secrets, np.inf if strict else 2 * whole
        floors, estimates = _weighed(rules, self._grid, self._weights, left, secrets, secrets)
        if not strict and (self._thorough or estimates.min() > 2 * whole):
            columns, passed_over = guesses, np.inf if self._every_guess else 2 * whole
            floors, estimates = _weighed(rules, self._grid, self._weights, left, secrets, guesses)
        if not self._later and left > 3:
            return Cost(round(estimates.min()), 0, False)
        best = None
        for _ in range(min(self._later or 1, len(columns))):
            at = int(estimates.argmin())
            if best and estimates[at] == np.inf:
                break
            given, estimates[at] = self._grid[secrets, columns[at]], np.inf
            cost = self._played(self._rows[columns[at]], given, secrets, guesses, left)
            best = cost if best is None or cost.score < best.score else best
            floors[at] = cost.score if cost.proven else floors[at]
            estimates[floors >= best.score] = np.inf
        assert best
        return best._replace(proven=best.score <= min(floors.min(), passed_over))


def lookahead(candidates: Listed, terms: Terms, thorough: bool = False) -> Lookahead:
    """A hint and a review put several questions about one position."""
    return _lookahead(candidates.board, candidates.clues, terms, thorough)


@lru_cache(maxsize=4)
def _lookahead(board: Board, clues: tuple[Clue, ...], terms: Terms, thorough: bool) -> Lookahead:
    return Lookahead(Listed.of(board, clues), terms, thorough)


@lru_cache(maxsize=4096)
def best_guess(board: Board, clues: tuple[Clue, ...], terms: Terms) -> tuple[Code, Cost]:
    """Many games pass through the same few positions."""
    return _lookahead(board, clues, terms, False).best()


def guess_for_all(boards: Sequence[Listed], left: int | None) -> Code:
    """One guess for several boards: by estimate, it leaves the fewest guesses on them all.

    A word that is sure has to be played anyway, and so it comes first. With no guess to spare, the
    likeliest word does.
    """
    likeliest = max(boards, key=lambda own: own.chances(1))
    if likeliest.count == 1 or (left and left <= len(boards)):
        ranks = np.array([own.ranks[0] for own in boards if own.chances(1) == likeliest.chances(1)])
    else:
        ranks, _ = worth_weighing(boards, FREE_PLAY)
    rules, scores = likeliest.board.rules, reluctance(boards, ranks)
    for own in map(_likeliest, boards):
        grid = answer_grid(rules, arrays.guess_rows(rules)[ranks], own.rows(own.count))
        _, estimates = _weighed(rules, grid, own.weights.astype(float), _AMPLE, alone=False)
        scores += estimates / own.weight
    return arrays.unrank(likeliest.board, ranks[scores.argmin()])


def worth_weighing(boards: Sequence[Listed], terms: Terms) -> tuple[Ranks, bool]:
    """Guesses for these candidates, themselves first, and whether they are all that are allowed."""
    first, count = boards[0], sum(own.count for own in boards)
    rules = first.board.rules
    allowed = allowed_guesses(rules, terms, first.clues, first.ranks)
    allowed = np.arange(rules.guess_count, dtype=np.int32) if allowed is None else allowed
    allowed = allowed[np.argsort(-arrays.weights_by_rank(rules)[allowed], kind="stable")]
    most = max(_PAIRS // count, _FEWEST) // (1 if rules.rule.colors_alike else _CALLED)
    own = np.concatenate([_likeliest(own).ranks[: _HELD // len(boards)] for own in boards])
    others = allowed[:most][~np.isin(allowed[:most], own)]
    return np.concatenate([own, others]), most >= len(allowed)


def reluctance(boards: Sequence[Listed], ranks: Ranks) -> Floats:
    """The guesses that each word has to save to be offered. People know a likely answer."""
    rules = boards[0].board.rules
    weights = arrays.weights_by_rank(rules)
    own = weights[ranks]
    shunned = np.where(own < _lightest_familiar(rules), CLEARLY, 0.0)
    shunned[(own > 0) & (own * OBSCURE < weights.max())] = np.inf
    for listed in boards:
        shunned[np.isin(ranks, likely(listed))] = 0
    return shunned


def _likeliest(candidates: Listed) -> Listed:
    most = _HELD // (1 if candidates.board.rule.colors_alike else _CALLED)
    return replace(candidates, ranks=candidates.ranks[:most])


def likely(candidates: Listed) -> Ranks:
    """The candidates that are not far less likely than the first."""
    return candidates.ranks[: np.count_nonzero(candidates.weights * 10 >= candidates.weights[0])]


@lru_cache(maxsize=8)
def _lightest_familiar(rules: Rules) -> int:
    weights = np.sort(arrays.weights_by_rank(rules))[::-1]
    return int(weights[np.searchsorted(weights.cumsum(), FAMILIAR * weights.sum())])


def _weighed(
    rules: Rules,
    grid: Answers,
    weights: Floats,
    left: int,
    secrets: Places | None = None,
    guesses: Places | None = None,
    alone: bool = True,
) -> tuple[Floats, Floats]:
    """A floor and an estimate of each guess's score, for a grid or for some of it.

    A guess that teaches nothing is ruled out, if this board is played `alone`.
    """
    secrets = np.arange(len(grid)) if secrets is None else secrets
    guesses = np.arange(grid.shape[1]) if guesses is None else guesses
    sums, room = np.empty((3, len(guesses))), np.zeros((win_number(rules) + 1, 4))
    slower = _slower(rules, min(left, _AMPLE), 1 << len(secrets).bit_length())
    weigh_groups(grid, secrets, guesses, weights, slower, room, sums)
    missed, rests, slowed = sums
    # At best the next guess finds the likeliest of each group, and the one after finds any other.
    later = LOSS * missed if left == 1 else rests * (1 + LOSS * (left == 2))
    whole = weights[secrets].sum()
    floors = whole + missed + later
    # Else a guess that teaches nothing could look better than one that lays bare many rare words.
    floors[(missed == whole) & (rests == whole - weights[secrets[0]]) & alone] = np.inf
    return floors, floors + slowed * (left > 2)


@lru_cache(maxsize=256)
def _slower(rules: Rules, left: int, most: int) -> Floats:
    """What the rest of a group, without its likeliest, costs above its floor: by its size."""
    sizes = np.maximum(np.arange(STEPS * most + 1) / STEPS, 1)
    beyond = _SLOPE / rules.rule.shape.bits * np.log(sizes)
    return np.asarray(beyond + LOSS * np.clip(beyond - (left - 3), 0, 1))
