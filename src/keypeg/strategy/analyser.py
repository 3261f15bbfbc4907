"""From the candidates to a guess, or to its value. Only here is exact or sampled work chosen.

| The work | What is done |
| --- | --- |
| a board that the search takes | `best` reads the book, or searches |
| secrets with weights | `best` plays out the most promising guesses |
| few enough pairs of guess and candidate | every guess is weighed on every candidate |
| more pairs than that | promising guesses are weighed on samples of the candidates |

The kernels are imported where they are used, so that a move from a book never waits for them.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from keypeg.engine import arrays
from keypeg.engine.allowed import allowed_guesses
from keypeg.engine.answers import is_counted
from keypeg.engine.arrays import Rows
from keypeg.engine.candidates import Candidates, Listed
from keypeg.rules import (
    Board,
    Clue,
    Code,
    IllegalError,
    ImpossibleError,
    OutOfTimeError,
    Terms,
)
from keypeg.rules.english import counted
from keypeg.rules.errors import check_time
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy import names, size_limits
from keypeg.strategy.search.values import Found, booked, position_value
from keypeg.strategy.trees.tree import Tree

Scorer = str | Callable[[Sequence[int]], Any]
Strategy = Scorer | Tree

MOVE_WORK = 0.12
# Up to here the candidates are examined one by one; above, a sample stands in for them.
_ALL_LIMIT = 120_000
_ESTIMATING_SAMPLE = 8000
_RIVALS = 200  # candidates that are drawn for a shortlist, where the guesses are too many to weigh


class Choice(NamedTuple):
    guess: Code
    sampled: bool = False


class Value(NamedTuple):
    """A guess, and the guesses that it and best play after it take, summed over the candidates.

    Each counts as often as its weight, so the mean is `total` over the candidates' `weight`.
    """

    guess: Code
    total: int
    estimated: bool


@dataclass(frozen=True, eq=False)
class Analyser:
    """How one game is played and judged. Its methods need at least one candidate.

    With a `time_limit`, a search is bounded by the clock. Without one it does a fixed amount of
    `work`, in seconds of a slow machine, so that every answer repeats.
    """

    board: Board
    strategy: Strategy = "best"
    terms: Terms = FREE_PLAY
    time_limit: float | None = None
    work: float = MOVE_WORK

    def __post_init__(self) -> None:
        check_strategy(self.board, self.strategy, self.terms)
        check_time(self.time_limit)

    def left(self, candidates: Candidates) -> int | None:
        """The guesses left in that position, if there is a limit."""
        return self.terms.left(len(candidates.clues))

    def unlimited(self) -> "Analyser":
        return replace(self, terms=self.terms.unlimited())

    def choose(self, candidates: Candidates, rng: np.random.Generator) -> Choice:
        """The strategy's guess. A last guess is a candidate, and `best` plays to win in time."""
        strategy, guesses_left = self.strategy, self.left(candidates)
        if callable(strategy) and guesses_left != 1:
            from keypeg.strategy.own.strategy import chooses_guesses, own_guess

            if chooses_guesses(strategy):
                seed = int(rng.integers(2**63))
                return Choice(own_guess(strategy, candidates, self.terms, seed))
        if isinstance(strategy, Tree):
            planned = _from_tree(strategy, candidates.clues) if guesses_left != 1 else None
            if planned:
                return Choice(self.board.code(planned))
            strategy = "best"
        if strategy == "random":
            return Choice(arrays.as_codes(self.board, candidates.sample(1, rng))[0])
        few = candidates.count <= 2 and not candidates.estimated
        if strategy == "first" or guesses_left == 1 or few:
            return Choice(candidates.codes(1)[0])
        if listed := _with_weights(candidates):
            if strategy == "best":
                return Choice(self.searched(listed).guess)
            return self._among_the_likely(listed, strategy)
        if strategy == "best" and guesses_left == 2:
            # The last guess can find one code of each group, so the most groups win most often.
            strategy = "most-parts"
        if strategy == "best" and (listed := self._searchable(candidates)):
            for terms in dict.fromkeys([_binding(self.terms, listed), self.terms.unlimited()]):
                if (rank := self._best_rank(listed, terms)) is not None:
                    return Choice(arrays.unrank(self.board, rank))
            from keypeg.strategy.estimates import best_played_out, playable

            if self.work > MOVE_WORK and playable(listed):  # a hint has time for this
                return Choice(best_played_out(listed, self.terms.unlimited()))
        return self._weighed(candidates, strategy, rng)

    def value(self, candidates: Candidates, guess: Code | None = None) -> Value:
        """The value of best play, or of playing `guess` first: proven, found or estimated."""
        try:
            return self.searched(candidates, guess)
        except OutOfTimeError:
            guess = guess or self._weighed(candidates, "best", np.random.default_rng(0)).guess
            mean = self.estimates(candidates, [guess])[0]
            return Value(guess, round(mean * candidates.weight), True)

    def searched(self, candidates: Candidates, guess: Code | None = None) -> Value:
        """The value of a way of playing that the search has found, which is sure to win in time.

        `ImpossibleError` says that there is none, and `OutOfTimeError` that none was found.
        With weights there is always one, for it may risk a rare loss: see `weighted.LOSS`.
        """
        if listed := _with_weights(candidates):
            from keypeg.strategy import weighted

            if guess is None and self.work < math.inf:
                guess, cost = weighted.best_guess(self.board, listed.clues, self.terms)
            else:
                ahead = weighted.lookahead(listed, self.terms, self.work == math.inf)
                guess, cost = (guess, ahead.cost(guess)) if guess else ahead.best()
            return Value(guess, cost.total, bool(cost.lost) or not cost.proven)
        if listed := self._searchable(candidates):
            found = self._found(listed, guess, _binding(self.terms, listed))
            if found.guess is not None:
                return Value(arrays.unrank(self.board, found.guess), found.total, not found.proven)
            if found.proven and (guesses_left := self.left(listed)):
                limit = counted(guesses_left, "guess", "guesses")
                raise ImpossibleError(f"no way of playing is sure to win in {limit}")
        raise OutOfTimeError("the search found no way of playing in its time")

    def proof(self, candidates: Candidates, guess: Code | None = None) -> Value:
        """`value` with no bound but the time limit, on a board that the search takes."""
        if not self.board.rules.weighted:
            arrays.check_size(self.board.rules, size_limits.SEARCH_LIMIT, "to search")
            size_limits.check_table(self.board.rules, "to search")
        if not candidates.count:
            raise self.board.nothing_fits()
        return replace(self, work=math.inf).value(candidates, guess)

    def estimates(self, candidates: Candidates, guesses: Sequence[Code]) -> list[float]:
        """About how long the game lasts with each guess. Most of the error is common to all."""
        from keypeg.strategy import estimates

        if self.board.rules.weighted:
            return [self.searched(candidates, own).total / candidates.weight for own in guesses]
        if listed := estimates.playable(candidates):
            return [estimates.played_mean(listed, self.terms.unlimited(), own) for own in guesses]
        secrets, whole = pool(candidates, _ESTIMATING_SAMPLE)
        if not self.board.rule.shape.tells_exact:
            return estimates.anagram_means(guesses, secrets, candidates.count)
        if whole and self.board.guess_count <= size_limits.SEARCH_LIMIT:
            return estimates.fine_means(guesses, secrets)
        return estimates.coarse_means(guesses, secrets, candidates.count)

    def risk(self, candidates: Candidates, guess: Code) -> float:
        """The chance that `guess` loses to the limit: with weights, or up to two guesses left."""
        left = self.left(candidates)
        if left and left <= 2 and isinstance(candidates, Listed):
            return 1 - candidates.winnable(guess, left) / candidates.weight
        if left and (listed := _with_weights(candidates)):
            from keypeg.strategy import weighted

            return weighted.lookahead(listed, self.terms).cost(guess).lost / listed.weight
        return 0.0

    def shortlist(self, candidates: Candidates, size: int) -> list[Code]:
        """The most promising allowed guesses. Of those alike by symmetry, only the lowest."""
        board = self.board
        if listed := _with_weights(candidates):
            from keypeg.strategy import weighted

            return weighted.lookahead(listed, self.terms).ranked(size)
        if listed := self._searchable(candidates):
            from keypeg.engine.symmetry import distinct_guesses
            from keypeg.strategy.estimates import fine_means

            ranks = distinct_guesses(board.rules, listed.played, listed.ranks)
            allowed = allowed_guesses(board.rules, self.terms, listed.clues, listed.ranks)
            ranks = ranks if allowed is None else ranks[np.isin(ranks, allowed)]
            codes = arrays.as_codes(board, arrays.guess_rows(board.rules)[ranks])
            means = fine_means(codes, listed.rows(listed.count))
        else:
            rows = np.unique(candidates.sample(_RIVALS, np.random.default_rng(0)), axis=0)
            codes = arrays.as_codes(board, rows)
            means = self.estimates(candidates, codes)
        return [codes[at] for at in np.argsort(means, kind="stable")[:size]]

    def _searchable(self, candidates: Candidates) -> Listed | None:
        fits = size_limits.searchable(self.board.rules)
        return candidates if fits and isinstance(candidates, Listed) else None

    def _best_rank(self, candidates: Listed, terms: Terms) -> int | None:
        plan = booked(candidates, terms)
        return plan[()] if plan else self._found(candidates, None, terms).guess

    def _found(self, candidates: Listed, guess: Code | None, terms: Terms) -> Found:
        allowance = self.time_limit or self.work, bool(self.time_limit)
        rank = None if guess is None else arrays.rank(guess)
        return position_value(candidates, rank, terms, *allowance)

    def _weighed(self, candidates: Candidates, rule: Scorer, rng: np.random.Generator) -> Choice:
        """The guess whose split is best by `rule`."""
        from keypeg.strategy.onestep import sampling, weighing

        board, terms = self.board, self.terms.unlimited()
        if isinstance(candidates, Listed) and self._can_weigh_all(candidates, rule):
            rule = "entropy" if rule == "best" else rule
            allowed = allowed_guesses(board.rules, terms, candidates.clues, candidates.ranks)
            chosen = weighing.choose(
                board.rules, candidates.ranks, candidates.played, rule, allowed
            )
            return Choice(arrays.unrank(board, chosen))
        guess = sampling.sampled_guess(
            candidates, rule, terms=terms, rng=rng, time_limit=self.time_limit
        )
        return Choice(guess, sampled=True)

    def _among_the_likely(self, candidates: Listed, rule: Scorer) -> Choice:
        """A one-step rule counts codes, so it is shown the likely ones, and familiar guesses."""
        from keypeg.strategy import weighted
        from keypeg.strategy.onestep import weighing

        likely, ranks = (
            weighted.likely(candidates),
            weighted.worth_weighing([candidates], self.terms)[0],
        )
        allowed = np.sort(ranks[weighted.reluctance([candidates], ranks) == 0])
        chosen = weighing.choose(self.board.rules, likely, [], rule, allowed)
        return Choice(arrays.unrank(self.board, chosen))

    def _can_weigh_all(self, candidates: Listed, rule: Scorer) -> bool:
        """Judged by the work and not by the clock, so that a game repeats."""
        board, searchable = self.board, size_limits.searchable(self.board.rules)
        if rule != "best":
            # A one-step rule is defined by weighing every guess, which is worth a wait.
            seconds = self.time_limit or (math.inf if is_counted(board.rules) else 10)
            seconds = math.inf if searchable else seconds
        else:
            # Where guesses can climb, sampling also looks a guess ahead, which plays better.
            seconds = 0 if is_counted(board.rules) and not searchable else 0.25
        return board.guess_count * candidates.count <= seconds * pairs_a_second(board)


def check_strategy(board: Board, strategy: Strategy, terms: Terms) -> None:
    terms.check(board.rules)
    if isinstance(strategy, Tree):
        if strategy.board.rules != board.rules:
            raise IllegalError(f"the tree is for {strategy.board}, and the board is {board}")
        if terms.restricted:
            held = "held to hard mode" if terms.hard else "made consistent-only"
            raise IllegalError(f"a tree fixes every guess, so it cannot be {held}")
    elif not callable(strategy):
        names.check_name(strategy, names.SOLVER_STRATEGIES)


def is_listed(candidates: Candidates) -> bool:
    """Whether every code of the board can be looked at, and so every count is quick and exact."""
    return isinstance(candidates, Listed)


def pool(candidates: Candidates, sample_size: int) -> tuple[Rows, bool]:
    """All the candidates and True, or a repeatable sample of them and False."""
    if not candidates.estimated and candidates.count <= _ALL_LIMIT:
        rows = candidates.rows(candidates.count)
        if len(rows) == candidates.count:
            return rows, True
    return candidates.sample(sample_size, np.random.default_rng(0)), False


def pairs_a_second(board: Board) -> float:
    """How many pairs of guess and candidate a slow machine weighs in a second."""
    return 2.5e9 if is_counted(board.rules) else 1.5e8 if board.rule.colors_alike else 3e5


def _with_weights(candidates: Candidates) -> Listed | None:
    return (
        candidates if candidates.board.rules.weighted and isinstance(candidates, Listed) else None
    )


def _binding(terms: Terms, candidates: Listed) -> Terms:
    """The terms for a search. A limit with more than one guess for each candidate is none."""
    left = terms.left(len(candidates.clues))
    binds = left and left <= min(candidates.count, size_limits.DEPTH_LIMIT)
    return terms if binds else terms.unlimited()


def _from_tree(tree: Tree, clues: Sequence[Clue]) -> Code | None:
    """The tree's next guess, or None if some other guess has been played."""
    for guess, feedback in clues:
        if guess.colors != tree.guess.colors or feedback.wins:
            return None
        if feedback not in tree.branches:
            answer = guess.board.rule.shape.words(feedback)
            raise IllegalError(f"the tree has no branch for {answer} after {guess}")
        tree = tree.branches[feedback]
    return tree.guess
