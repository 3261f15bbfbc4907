"""Hill climbing on guesses: change a peg or swap two while that splits the secrets better."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.arrays import Rows
from keypeg.engine.compiler import helper, kernel
from keypeg.rules import Rules

Floats = NDArray[np.float64]


class Climber(NamedTuple):
    """Weighs and improves guesses by how they split some secrets, under the rule `counts`.

    An answer is a sum of rows of `terms`.
    """

    terms: Rows  # by (peg, colour) for the exact matches, then by (colour, copy) for all matches
    group_costs: Floats  # of a group, by its size
    win_cost: float
    pegs: int
    colors: int
    repeats: bool
    barred_first: int  # or -1

    @classmethod
    def of(cls, rules: Rules, secrets: Rows, group_costs: Floats, win_cost: float) -> "Climber":
        pegs, colors = rules.pegs, rules.colors
        placed = secrets.T.copy()[:, None] == np.arange(colors, dtype=np.uint8)[:, None]
        copied = placed.sum(0, np.uint8)[:, None] > np.arange(pegs, dtype=np.uint8)[:, None]
        terms = np.vstack([*(placed * np.uint8(pegs)), *copied.view(np.uint8)])
        barred = rules.barred_first
        limits = rules.repeats, -1 if barred is None else barred
        return cls(terms, group_costs, float(win_cost), pegs, colors, *limits)

    def costs(self, guesses: Rows) -> Floats:
        return self._run(guesses, np.empty((0, 2), np.int64), 0)[1]

    def climb(self, starts: Rows, steps: int, rng: np.random.Generator) -> tuple[Rows, Floats]:
        """Where each start gets to in at most `steps` tries, and its cost there."""
        moves = [(peg, to) for peg in range(self.pegs) for to in range(self.colors + peg)]
        return self._run(starts, rng.permutation(np.array(moves, np.int64)), steps)

    def _run(self, starts: Rows, moves: NDArray[np.int64], steps: int) -> tuple[Rows, Floats]:
        guesses, costs = starts.copy(), np.empty(len(starts))
        scratch = _Scratch(
            answers=np.empty(self.terms.shape[1], np.uint8),
            trial=np.empty(self.terms.shape[1], np.uint8),
            sizes=np.zeros((self.pegs + 1) ** 2, np.uint32),
            copies=np.empty(self.colors, np.int64),
        )
        _climb(self, guesses, costs, moves, steps, scratch)
        return guesses, costs


class _Scratch(NamedTuple):
    answers: Rows
    trial: Rows
    sizes: NDArray[np.uint32]
    copies: NDArray[np.int64]


@helper
def _cost(climber: Climber, answers: Rows, sizes: NDArray[np.uint32]) -> float:
    for answer in answers:
        sizes[answer] += np.uint32(1)
    stride = climber.pegs + 1
    cost = climber.win_cost if sizes[climber.pegs * stride] else 0.0
    for exact in range(stride):
        for near in range(stride - exact):
            group = np.uint64(exact * stride + near)
            cost += climber.group_costs[sizes[group]]
            sizes[group] = 0
    return cost


@helper
def _start(climber: Climber, guess: Rows, answers: Rows, copies: NDArray[np.int64]) -> None:
    """Fill in the answers to `guess`, and its copies of each colour."""
    for color in range(climber.colors):
        copies[color] = 0
    for secret in range(np.uint64(len(answers))):
        answers[secret] = 0
    for peg in range(climber.pegs):
        color = guess[peg]
        placed = climber.terms[peg * climber.colors + color]
        copied = climber.terms[(climber.colors + color) * climber.pegs + copies[color]]
        copies[color] += 1
        for secret in range(np.uint64(len(answers))):
            answers[secret] += placed[secret] + copied[secret]


@kernel
def _climb(
    climber: Climber,
    guesses: Rows,
    costs: Floats,
    moves: NDArray[np.int64],
    steps: int,
    scratch: _Scratch,
) -> None:
    """A move is (peg, colour), or (peg, colours + another peg) for a swap."""
    answers, trial, sizes, copies = scratch
    pegs, colors, terms = climber.pegs, climber.colors, climber.terms
    move = 0
    for index in range(len(guesses)):
        guess = guesses[index]
        _start(climber, guess, answers, copies)
        cost, stale = _cost(climber, answers, sizes), 0
        for _ in range(steps):
            if stale == len(moves):
                break
            stale, move = stale + 1, move + 1 if move + 1 < len(moves) else 0
            peg, other = moves[move, 0], moves[move, 1] - colors
            old, new = np.int64(guess[peg]), moves[move, 1] if other < 0 else np.int64(guess[other])
            if old == new or (other < 0 and copies[new] and not climber.repeats):
                continue
            if (peg == 0 and new == climber.barred_first) or (
                other == 0 and old == climber.barred_first
            ):
                continue
            if other < 0:
                loss = (colors + old) * pegs + copies[old] - 1
                gain = (colors + new) * pegs + copies[new]
            else:
                loss, gain = other * colors + new, other * colors + old
            lifted, put = terms[peg * colors + old], terms[peg * colors + new]
            lost, gained = terms[loss], terms[gain]
            # With a signed index, the test for a negative one keeps this loop out of the vectors.
            for s in range(np.uint64(len(answers))):
                trial[s] = answers[s] - lifted[s] + put[s] - lost[s] + gained[s]
            tried = _cost(climber, trial, sizes)
            # Level moves are taken too: among few secrets many guesses cost the same.
            if tried <= cost:
                stale = 0 if tried < cost else stale
                cost, answers, trial, guess[peg] = tried, trial, answers, new
                if other < 0:
                    copies[old] -= 1
                    copies[new] += 1
                else:
                    guess[other] = old
        costs[index] = cost
