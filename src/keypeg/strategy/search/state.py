"""What is known of the first guesses. It is all that a checkpoint has to keep.

A `Branch` is one guess with the groups that it leaves, and each `Group` has its own next guesses.
The openings are branches. So, for as long as it is worked on, is a second guess that is slow to
rule out on a large group.
"""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import arrays
from keypeg.engine.answers import is_counted
from keypeg.engine.arrays import Ranks
from keypeg.engine.costs import costs_of
from keypeg.engine.search.searcher import ANY_DEPTH, IMPOSSIBLE, block_of, deeper
from keypeg.engine.workers import Stop, Stopped
from keypeg.strategy.search.jobs import (
    ANY_GUESS,
    BestOf,
    Choice,
    Job,
    Report,
    Route,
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


class Deadline(Stop):
    """On a long word list, it takes many seconds merely to rank a group's guesses."""

    at = math.inf

    def check(self) -> None:
        if time.monotonic() >= self.at:
            raise Stopped


@dataclass(eq=False)
class Group:
    """The codes that give one answer to a branch's guess, and the best tree for them so far."""

    problem: Problem
    deadline: Deadline
    route: Route
    ranks: Ranks
    inner: bool  # whether its branch belongs to another group
    lower: int = 0
    total: int = IMPOSSIBLE
    plan: Plan = field(default_factory=dict)
    width: int = 0  # of the search that found `plan`
    # By width, then by next guess: the total found, or at width 0 the least that it can be.
    results: dict[int, dict[Choice, int]] = field(default_factory=dict)
    slow: set[Choice] = field(default_factory=set)  # guesses that a brief job did not rule out
    branches: dict[Choice, "Branch"] = field(default_factory=dict)
    wanted: int = 1  # how many of the best next guesses are to be found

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
        self._guess_by_guess = not self.inner and size > whole
        branches = counted and self._guess_by_guess and not self.problem.terms.restricted
        self.branching = branches and size >= BRANCHING_FROM

    @cached_property
    def _options(self) -> Options:
        rules, guesses = self.problem.rules, [ANY_GUESS]
        if self._guess_by_guess:
            return options(self.problem, self.ranks, played_on(self.route), self.deadline)
        if self.inner and len(self.ranks) >= IN_BLOCKS_FROM:
            guesses = [*map(BestOf, range(block_of(rules.guess_count - 1) + 1))]
        return Options(guesses, np.full(len(guesses), self.lower))

    @cached_property
    def guesses(self) -> list[Choice]:
        """The next guesses, most promising first."""
        return [*self._options.guesses]

    @cached_property
    def bounds(self) -> NDArray[np.int64]:
        """The least that each of `guesses` can cost."""
        return self._options.floors.copy()

    def job(self, guess: Choice, width: int, budget: int, seconds: float | None = None) -> Job:
        return Job(self.route, guess, self.depth, width, budget, seconds)

    def budget(self, guess: Choice, width: int) -> int:
        """The total that `guess` must stay under to replace the plan.

        Ties go to the narrower search, then to the earlier guess, so the tree does not depend on
        the order in which jobs end.
        """
        if self.total == IMPOSSIBLE:
            return IMPOSSIBLE
        held = (self.width or math.inf, self._place(self.plan[()]))
        return self.total + ((width or math.inf, self._place(guess)) < held)

    def open_guesses(self, target: int) -> Iterator[Choice]:
        """Those that may yet cost less than `target` and their `budget`."""
        budgets = np.full(len(self.bounds), self.total)
        if self.total < IMPOSSIBLE and not self.width:
            budgets[: self._place(self.plan[()])] += 1
        places = np.flatnonzero(self.bounds < np.minimum(budgets, target))
        return (self.guesses[place] for place in places.tolist())

    def record(self, job: Job, report: Report) -> None:
        if report.total is None:
            self.slow.add(job.guess)
            return
        self.take_in(job.width, {job.guess: report.total})
        if report.plan:
            self.offer(report.total, report.plan, job.width)

    def branch(self, guess: Choice) -> "Branch":
        assert isinstance(guess, int)
        if guess not in self.branches:
            self.branches[guess] = Branch(
                self.problem, self.deadline, self.route, guess, inner=True
            )
        return self.branches[guess]

    def take_in_branch(self, guess: int) -> None:
        """Take its bound, and its tree once that is final. Forget the branches that are done."""
        branch = self.branches[guess]
        self.take_in(0, {guess: branch.lower})
        if branch.lower == branch.total and all(group.settled for group in branch.groups):
            self.offer(branch.total, branch.plan(), 0)
        self.branches = {
            guess: own
            for guess, own in self.branches.items()
            if self.results[0].get(guess, 0) < min(own.rival, self.budget(guess, 0))
        }

    def offer(self, total: int, plan: Plan, width: int) -> None:
        if total < self.budget(plan[()], width):
            self.total, self.plan, self.width = total, plan, width
            self._review()

    def take_in(self, width: int, totals: dict[Choice, int]) -> None:
        results = self.results.setdefault(width, {})
        for guess, total in totals.items():
            results[guess] = max(total, results.get(guess, 0))
            if not width and (place := self._places.get(guess)) is not None:
                self.bounds[place] = max(self.bounds[place], total)
        self._review()

    def _review(self) -> None:
        if self.needs_search:
            self.lower = max(self.lower, int(self.bounds.min()))
            self.settled = (
                self.lower >= self.total and next(self.open_guesses(IMPOSSIBLE), None) is None
            )

    def _place(self, guess: Choice) -> int:
        if isinstance(guess, int) and guess not in self._places:
            guess = BestOf(block_of(guess))
        return self._places.get(guess, 0)

    @cached_property
    def _places(self) -> dict[Choice, int]:
        return {guess: place for place, guess in enumerate(self.guesses)}


class Contest(Group):
    """Every secret, when the best few openings are wanted and there may be thousands to try."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.wanted = self.problem.top or 1
        self.trees: dict[int, tuple[int, Plan]] = {}  # of the leading openings, best first
        self.total, self.needs_search = IMPOSSIBLE, self.lower < IMPOSSIBLE
        self.settled, self._guess_by_guess, self.branching = not self.needs_search, True, False

    def budget(self, guess: Choice, width: int) -> int:
        """The total that `guess` must stay under to join the leaders, or to do better there."""
        assert isinstance(guess, int)
        if guess in self.trees:
            return self.trees[guess][0]
        if len(self.trees) < self.wanted:
            return IMPOSSIBLE
        last = next(reversed(self.trees))
        return self.trees[last][0] + (guess < last)

    def open_guesses(self, target: int) -> Iterator[Choice]:
        most = max((total + 1 for total, _ in self.trees.values()), default=0)
        most = most if len(self.trees) == self.wanted else IMPOSSIBLE
        for place in np.flatnonzero(self.bounds < most).tolist():
            if self.bounds[place] < self.budget(guess := self.guesses[place], 0):
                yield guess

    def offer(self, total: int, plan: Plan, width: int) -> None:
        if total < self.budget(plan[()], width):
            trees = self.trees | {plan[()]: (total, plan)}
            leaders = sorted(trees, key=lambda guess: (trees[guess][0], guess))[: self.wanted]
            self.trees = {guess: trees[guess] for guess in leaders}
            self.total, self.plan = trees[leaders[0]]
            self._review()


class Branch:
    def __init__(
        self,
        problem: Problem,
        deadline: Deadline,
        route: Route,
        guess: int | None,
        inner: bool = False,
    ) -> None:
        """With no `guess`, the codes are left as one group."""
        rules, self.guess = problem.rules, guess
        self._cost, routes = 0, [route]
        if guess is not None:
            self._cost = len(codes_at(rules, route))
            routes = [(*route, (guess, answer)) for answer in groups_of(rules, route, guess)]
        kind = Contest if guess is None and problem.top else Group
        self.by_route = {
            own: kind(problem, deadline, own, codes_at(rules, own), inner) for own in routes
        }
        self.groups = sorted(self.by_route.values(), key=lambda group: len(group.ranks))
        self.rival = IMPOSSIBLE  # the total that it is being shown not to beat

    @property
    def total(self) -> int:
        return min(self._cost + sum(group.total for group in self.groups), IMPOSSIBLE)

    @property
    def lower(self) -> int:
        return min(self._cost + sum(group.lower for group in self.groups), IMPOSSIBLE)

    def plan(self) -> Plan:
        if self.guess is None:
            return self.groups[0].plan
        plan: Plan = {(): self.guess}
        for group in self.groups:
            plan |= {(group.route[-1][1], *path): guess for path, guess in group.plan.items()}
        return plan


class State:
    def __init__(self, problem: Problem) -> None:
        self.problem, rules = problem, problem.rules
        self.nodes, self.deadline = 0, Deadline()
        # Where the positions have no symmetry there may be thousands of openings. They are then
        # the next guesses of one group, which has every secret.
        firsts: list[int | None] = [problem.first]
        if problem.first is None and rules.symmetries.positions:
            found = options(problem, arrays.secret_ranks(rules), [])
            firsts = [guess for guess in found.guesses if isinstance(guess, int)]
        self.openings = [Branch(problem, self.deadline, (), guess) for guess in firsts]
        self.groups = {group.route: group for own in self.openings for group in own.groups}

    def record(self, job: Job, report: Report) -> None:
        self.nodes += report.nodes
        group = self.groups.get(job.route) or self.groups[job.route[:-1]]
        if group.route == job.route:
            group.record(job, report)
        elif branch := group.branches.get(guess := job.route[-1][0]):
            branch.by_route[job.route].record(job, report)
            group.take_in_branch(guess)

    def place(self, opening: Branch) -> int:
        """Of two openings with one total, the one with the lower place is the better."""
        return (opening.guess or 0) if self.problem.top else self.openings.index(opening)

    def ranked(self) -> list[Branch]:
        """The openings by their totals so far."""
        return sorted(self.openings, key=lambda opening: (opening.total, self.place(opening)))

    @property
    def best(self) -> Branch:
        return self.ranked()[0]

    def leaders(self) -> list[tuple[int, int]]:
        """The `top` openings so far, with their totals."""
        if isinstance(contest := self.groups.get(()), Contest):
            return [(guess, total) for guess, (total, _) in contest.trees.items()]
        ranked = self.ranked()[: self.problem.top or 0]
        return [(own.plan()[()], own.total) for own in ranked if own.total < IMPOSSIBLE]

    @property
    def lower(self) -> int:
        return min(opening.lower for opening in self.openings)
