"""A job, which tries some guesses on one group, and the worker that carries it out."""

import threading
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from keypeg.engine import arrays
from keypeg.engine.answers import split_by
from keypeg.engine.arrays import Ranks
from keypeg.engine.search.searcher import IMPOSSIBLE, Outcome, Searcher, TranspositionTable
from keypeg.engine.workers import Stop, Stopped
from keypeg.rules import Rules
from keypeg.strategy.search.problem import Problem
from keypeg.strategy.trees.plans import Plan

# As an opening: none has been played, so the one group is every secret.
NO_OPENING = -1
# As a guess: whichever is best. A small group is quicker to solve whole than guess by guess.
ANY_GUESS = -1
# As a total: the job gave up on this guess.
UNFINISHED = 0

# The guesses that lead to a group, each with its answer.
Route = tuple[tuple[int, int], ...]
# The group and the guess of every trial that a worker has in hand.
Busy = set[tuple[Route, int]]


def best_in_block(block: int) -> int:
    """As a guess: whichever is best among one block of guesses. It is its own inverse."""
    return ANY_GUESS - 1 - block


class Job(NamedTuple):
    route: Route
    guesses: tuple[int, ...]
    depth: int
    width: int  # 0 for a proof
    budget: int  # only a total under this needs a plan, and in a proof only that is exact
    # If it is given, the job only rules guesses out, and gives up on each after this much work.
    seconds: float | None = None


class Report(NamedTuple):
    totals: list[int]
    plan: Plan  # of the first guess with the lowest total, if that is under the budget
    nodes: int


@lru_cache(maxsize=64)
def groups_of(rules: Rules, route: Route, guess: int) -> dict[int, Ranks]:
    codes = codes_at(rules, route)
    return {0: codes} if guess == NO_OPENING else split_by(rules, guess, codes)


def codes_at(rules: Rules, route: Route) -> Ranks:
    if not route:
        return arrays.secret_ranks(rules)
    guess, answer = route[-1]
    return groups_of(rules, route[:-1], guess)[answer]


def played_on(route: Route) -> list[int]:
    return [guess for guess, _ in route if guess != NO_OPENING]


class Worker:
    """Any number of threads may call `run`. They share one table and one stop flag."""

    def __init__(self, problem: Problem, table_size: int) -> None:
        self.stop = Stop()
        self._problem = problem
        self._table = TranspositionTable(table_size)
        self._local = threading.local()

    def run(self, job: Job) -> Report:
        rules, budget, played = self._problem.rules, job.budget, played_on(job.route)
        if not hasattr(self._local, "searcher"):
            self._local.searcher = Searcher(rules, self._problem.terms, self._table)
        searcher: Searcher = self._local.searcher
        group, before = codes_at(rules, job.route), searcher.nodes
        solve = partial(searcher.solve, group, played, self.stop, depth=job.depth, width=job.width)
        totals, best, plan = [], None, {}
        for guess in job.guesses:
            if job.seconds:
                totals.append(self._ruled_out(solve, guess, budget, job.seconds))
                continue
            total, chosen = solve(
                guess=guess if guess > ANY_GUESS else None,
                block=best_in_block(guess) if guess < ANY_GUESS else None,
                # A narrow search ranks guesses by their totals, so it needs every one in full.
                budget=IMPOSSIBLE if job.width else budget,
            )
            totals.append(total)
            if total < budget:
                budget, best = total, chosen
        if best is not None:
            plan = searcher.plan(group, [*played, best], self.stop, job.depth, job.width)
            plan[()] = best
        return Report(totals, plan, searcher.nodes - before)

    def _ruled_out(
        self, solve: Callable[..., Outcome], guess: int, budget: int, seconds: float
    ) -> int:
        try:
            total = solve(guess=guess, budget=budget, seconds=seconds).total
        except Stopped:
            self.stop.check()
            return UNFINISHED
        return total if total >= budget else UNFINISHED
