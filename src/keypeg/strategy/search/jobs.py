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


class BestOf(NamedTuple):
    """In place of a guess: whichever is best in one block of guesses, or in all of them."""

    block: int | None


ANY_GUESS = BestOf(None)
Choice = int | BestOf

# The guesses that lead to a group, each with its answer. With none, the group is every secret.
Route = tuple[tuple[int, int], ...]
# The group and the guess of every trial that a worker has in hand.
Busy = set[tuple[Route, Choice]]


class Job(NamedTuple):
    route: Route
    guesses: tuple[Choice, ...]
    depth: int
    width: int  # 0 for a proof
    budget: int  # only a total under this needs a plan, and in a proof only that is exact
    # If it is given, the job only rules guesses out, and gives up on each after this much work.
    seconds: float | None = None


class Report(NamedTuple):
    totals: list[int | None]  # None where the job gave up
    plan: Plan  # of the first guess with the lowest total, if that is under the budget
    nodes: int


@lru_cache(maxsize=64)
def groups_of(rules: Rules, route: Route, guess: int) -> dict[int, Ranks]:
    return split_by(rules, guess, codes_at(rules, route))


def codes_at(rules: Rules, route: Route) -> Ranks:
    if not route:
        return arrays.secret_ranks(rules)
    guess, answer = route[-1]
    return groups_of(rules, route[:-1], guess)[answer]


def played_on(route: Route) -> list[int]:
    return [guess for guess, _ in route]


class Worker:
    """Any number of threads may call `run`. They share one table and one stop flag."""

    def __init__(self, problem: Problem, table_size: int) -> None:
        self.stop = Stop()
        self._problem = problem
        self._table = TranspositionTable(table_size, problem.seed)
        self._local = threading.local()

    def run(self, job: Job) -> Report:
        rules, budget, played = self._problem.rules, job.budget, played_on(job.route)
        if not hasattr(self._local, "searcher"):
            self._local.searcher = Searcher(rules, self._problem.terms, self._table)
        searcher: Searcher = self._local.searcher
        group, before = codes_at(rules, job.route), searcher.nodes
        solve = partial(searcher.solve, group, played, self.stop, depth=job.depth, width=job.width)
        totals: list[int | None] = []
        best, plan = None, {}
        for guess in job.guesses:
            trial = partial(solve, guess=guess)
            if isinstance(guess, BestOf):
                trial = partial(solve, block=guess.block)
            if job.seconds:
                totals.append(self._ruled_out(trial, budget, job.seconds))
                continue
            # A narrow search ranks guesses by their totals, so it needs every one in full.
            total, chosen = trial(budget=IMPOSSIBLE if job.width else budget)
            totals.append(total)
            if total < budget:
                budget, best = total, chosen
        if best is not None:
            plan = searcher.plan(group, [*played, best], self.stop, job.depth, job.width)
            plan[()] = best
        return Report(totals, plan, searcher.nodes - before)

    def _ruled_out(self, trial: Callable[..., Outcome], budget: int, seconds: float) -> int | None:
        try:
            total = trial(budget=budget, seconds=seconds).total
        except Stopped:
            self.stop.check()
            return None
        return total if total >= budget else None
