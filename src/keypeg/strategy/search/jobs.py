"""A job, which tries one guess on one group, and the worker that carries out batches of them."""

import math
import threading
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from keypeg.engine import arrays
from keypeg.engine.answers import split_by
from keypeg.engine.arrays import Ranks
from keypeg.engine.search.searcher import IMPOSSIBLE, Searcher, TranspositionTable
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


class Job(NamedTuple):
    route: Route
    guess: Choice
    depth: int
    width: int  # 0 for a proof
    budget: int  # only a total under this needs a plan, and in a proof only that is exact
    # If it is given, the job only rules the guess out, and gives up after this much work.
    seconds: float | None = None


class Report(NamedTuple):
    total: int | None  # None if the job gave up
    plan: Plan  # empty unless the total is under the budget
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

    def run_batch(self, jobs: Sequence[Job], seconds: float) -> list[Report]:
        """Reports on the first of the jobs: as many as it takes to do that much work.

        Nothing tells in advance whether a job takes a millisecond or a minute. So a batch may be
        too long, and what is left of it is handed out again.
        """
        searcher, reports = self._searcher(), []
        end = searcher.seconds + seconds
        for job in jobs:
            reports.append(report := self.run(job))
            # A proof that finds a better tree has lowered the budgets of the other jobs.
            if searcher.seconds >= end or (report.plan and not job.width):
                break
        return reports

    def run(self, job: Job) -> Report:
        searcher, played = self._searcher(), played_on(job.route)
        group, before = codes_at(self._problem.rules, job.route), searcher.nodes
        solve = partial(searcher.solve, group, played, self.stop, depth=job.depth, width=job.width)
        if isinstance(job.guess, BestOf):
            solve = partial(solve, block=job.guess.block)
        else:
            solve = partial(solve, guess=job.guess)
        try:
            # A narrow search ranks guesses by their totals, so it needs every one in full.
            budget = IMPOSSIBLE if job.width else job.budget
            total, best = solve(budget=budget, seconds=job.seconds or math.inf)
        except Stopped:
            self.stop.check()
            return Report(None, {}, searcher.nodes - before)
        if total >= job.budget or job.seconds:
            return Report(total if total >= job.budget else None, {}, searcher.nodes - before)
        plan = searcher.plan(group, [*played, best], self.stop, job.depth, job.width)
        return Report(total, plan | {(): best}, searcher.nodes - before)

    def _searcher(self) -> Searcher:
        if not hasattr(self._local, "searcher"):
            self._local.searcher = Searcher(self._problem.rules, self._problem.terms, self._table)
        searcher: Searcher = self._local.searcher
        return searcher
