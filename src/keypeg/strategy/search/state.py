"""What is known of the first guesses. It is all that a checkpoint has to keep.

A `Branch` is one guess with the groups that it leaves, and each `Group` has its own next guesses.
The openings are branches. So, for as long as it is worked on, is a second guess that is slow to
rule out on a large group.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import arrays
from keypeg.engine.answers import is_counted
from keypeg.engine.arrays import Ranks
from keypeg.engine.costs import costs_of
from keypeg.engine.search.searcher import ANY_DEPTH, IMPOSSIBLE, block_of, deeper
from keypeg.strategy.search.jobs import (
    ANY_GUESS,
    NO_OPENING,
    UNFINISHED,
    Job,
    Report,
    Route,
    best_in_block,
    codes_at,
    groups_of,
    played_on,
)
from keypeg.strategy.search.options import Options, options
from keypeg.strategy.search.problem import Problem
from keypeg.strategy.trees.plans import Plan

# On a table of answers, a group up to this size is one job.
_SOLVED_WHOLE = 255
BRANCHING_FROM = 2000  # on a group this large, a slow second guess becomes a branch
IN_BLOCKS_FROM = 700  # a group of such a branch that is this large is several jobs


@dataclass(eq=False)
class Group:
    """The codes that give one answer to a branch's guess, and the best tree for them so far."""

    problem: Problem
    route: Route
    ranks: Ranks
    lower: int = 0
    total: int = IMPOSSIBLE
    plan: Plan = field(default_factory=dict)
    width: int = 0  # of the search that found `plan`
    # By width, then by next guess: the total found, or at width 0 the least that it can be.
    results: dict[int, dict[int, int]] = field(default_factory=dict)
    slow: set[int] = field(default_factory=set)  # guesses that a brief job did not rule out
    branches: dict[int, "Branch"] = field(default_factory=dict)

    def __post_init__(self) -> None:
        costs, size = costs_of(self.problem.rules), len(self.ranks)
        self.depth = self.problem.terms.limit or ANY_DEPTH
        for _ in played_on(self.route):
            self.depth = deeper(self.depth)
        fits = self.depth == ANY_DEPTH or size <= costs.capacity(self.depth)
        self.lower = int(costs.floor[size]) if fits else IMPOSSIBLE
        self.needs_search = fits and size > 2
        self.settled = not self.needs_search  # whether no guess can replace the plan
        if not self.needs_search:
            self.total = self.lower
        # Floors are close to the total of a group that three guesses might solve.
        counted = is_counted(self.problem.rules)
        whole = costs.capacity(3) * self.problem.proof if counted else _SOLVED_WHOLE
        self._guess_by_guess = len(self.route) == 1 and size > whole
        branches = counted and self._guess_by_guess and not self.problem.terms.restricted
        self.branching = branches and size >= BRANCHING_FROM

    @cached_property
    def _options(self) -> Options:
        rules, guesses = self.problem.rules, [ANY_GUESS]
        if self._guess_by_guess:
            return options(rules, self.ranks, played_on(self.route), self.problem.terms)
        if len(self.route) > 1 and len(self.ranks) >= IN_BLOCKS_FROM:
            guesses = [*map(best_in_block, range(block_of(rules.guess_count - 1) + 1))]
        return Options(np.array(guesses, np.int32), np.full(len(guesses), self.lower))

    @cached_property
    def guesses(self) -> list[int]:
        """The next guesses, most promising first."""
        return [*self._options.guesses.tolist()]

    @cached_property
    def bounds(self) -> NDArray[np.int64]:
        """The least that each of `guesses` can cost."""
        return self._options.floors.copy()

    def job(self, guesses: list[int], width: int, budget: int, seconds: float | None = None) -> Job:
        return Job(self.route, tuple(guesses), self.depth, width, budget, seconds)

    def budget(self, guess: int, width: int) -> int:
        """The total that `guess` must stay under to replace the plan.

        Ties go to the narrower search, then to the earlier guess, so the tree does not depend on
        the order in which jobs end.
        """
        if self.total == IMPOSSIBLE:
            return IMPOSSIBLE
        held = (self.width or math.inf, self._place(self.plan[()]))
        return self.total + ((width or math.inf, self._place(guess)) < held)

    def open_guesses(self, target: int) -> list[int]:
        """Those that may yet cost less than `target` and their `budget`."""
        budgets = np.full(len(self.bounds), self.total)
        if self.total < IMPOSSIBLE and not self.width:
            budgets[: self._place(self.plan[()])] += 1
        return [*self._options.guesses[self.bounds < np.minimum(budgets, target)].tolist()]

    def record(self, job: Job, report: Report) -> None:
        totals = dict(zip(job.guesses, report.totals, strict=True))
        self.slow.update(guess for guess, total in totals.items() if total == UNFINISHED)
        self.take_in(job.width, {guess: total for guess, total in totals.items() if total})
        if report.plan:
            self._offer(min(report.totals), report.plan, job.width)

    def branch(self, guess: int) -> "Branch":
        if guess not in self.branches:
            self.branches[guess] = Branch(self.problem, self.route, guess)
        return self.branches[guess]

    def take_in_branch(self, branch: "Branch") -> None:
        """Take its bound, and its tree once that is final. Forget the branches that are done."""
        self.take_in(0, {branch.guess: branch.lower})
        if branch.lower == branch.total and all(group.settled for group in branch.groups):
            self._offer(branch.total, branch.plan(), 0)
        self.branches = {
            guess: own
            for guess, own in self.branches.items()
            if self.results[0].get(guess, 0) < min(own.rival, self.budget(guess, 0))
        }

    def _offer(self, total: int, plan: Plan, width: int) -> None:
        if total < self.budget(plan[()], width):
            self.total, self.plan, self.width = total, plan, width
            self._review()

    def take_in(self, width: int, totals: dict[int, int]) -> None:
        results = self.results.setdefault(width, {})
        for guess, total in totals.items():
            results[guess] = max(total, results.get(guess, 0))
            if not width and (place := self._places.get(guess)) is not None:
                self.bounds[place] = max(self.bounds[place], total)
        self._review()

    def _review(self) -> None:
        if self.needs_search:
            self.lower = max(self.lower, int(self.bounds.min()))
            self.settled = self.lower >= self.total and not self.open_guesses(IMPOSSIBLE)

    def _place(self, guess: int) -> int:
        return self._places.get(guess, self._places.get(best_in_block(block_of(guess)), 0))

    @cached_property
    def _places(self) -> dict[int, int]:
        return {guess: place for place, guess in enumerate(self.guesses)}


class Branch:
    def __init__(self, problem: Problem, route: Route, guess: int) -> None:
        self.guess = guess
        self._cost = 0 if guess == NO_OPENING else len(codes_at(problem.rules, route))
        split = groups_of(problem.rules, route, guess).items()
        self.by_answer = {a: Group(problem, (*route, (guess, a)), ranks) for a, ranks in split}
        self.groups = sorted(self.by_answer.values(), key=lambda group: len(group.ranks))
        self.rival = IMPOSSIBLE  # the total that it is being shown not to beat

    @property
    def total(self) -> int:
        return min(self._cost + sum(group.total for group in self.groups), IMPOSSIBLE)

    @property
    def lower(self) -> int:
        return min(self._cost + sum(group.lower for group in self.groups), IMPOSSIBLE)

    def plan(self) -> Plan:
        if self.guess == NO_OPENING:
            return self.groups[0].plan
        plan: Plan = {(): self.guess}
        for group in self.groups:
            plan |= {(group.route[-1][1], *path): guess for path, guess in group.plan.items()}
        return plan


class State:
    def __init__(self, problem: Problem) -> None:
        self.problem, rules = problem, problem.rules
        self.nodes = 0
        if problem.first is not None:
            firsts = [problem.first]
        elif rules.symmetries.positions:
            secrets = arrays.secret_ranks(rules)
            firsts = options(rules, secrets, [], problem.terms).guesses.tolist()
        else:
            # There may be thousands of different openings, so each is a job of its own.
            firsts = [NO_OPENING]
        self.openings = [Branch(problem, (), guess) for guess in firsts]
        self.groups = {group.route[0]: group for own in self.openings for group in own.groups}

    def record(self, job: Job, report: Report) -> None:
        self.nodes += report.nodes
        group = self.groups[job.route[0]]
        if len(job.route) == 1:
            group.record(job, report)
        elif branch := group.branches.get(job.route[1][0]):
            branch.by_answer[job.route[1][1]].record(job, report)
            group.take_in_branch(branch)

    @property
    def best(self) -> Branch:
        """The opening with the lowest total so far; of equals, the earliest."""
        return min(self.openings, key=lambda opening: opening.total)

    @property
    def lower(self) -> int:
        return min(opening.lower for opening in self.openings)
