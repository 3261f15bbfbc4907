"""One whole search: hand out the jobs, keep the checkpoint, and watch the clock."""

import math
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from keypeg.engine import arrays
from keypeg.engine.answers import answer_type, is_counted
from keypeg.engine.search.searcher import ANY_DEPTH, IMPOSSIBLE, Searcher, TranspositionTable
from keypeg.engine.workers import Stop, Stopped
from keypeg.rules import Board, IllegalError, ImpossibleError, OutOfTimeError, Rules
from keypeg.rules.english import counted
from keypeg.rules.errors import check_range
from keypeg.strategy.search import crews
from keypeg.strategy.search.checkpoint import Checkpoint
from keypeg.strategy.search.hurried import completed
from keypeg.strategy.search.jobs import Job, Report
from keypeg.strategy.search.options import options
from keypeg.strategy.search.problem import Problem
from keypeg.strategy.search.progress import share_done
from keypeg.strategy.search.schedule import Round, rounds
from keypeg.strategy.search.state import State
from keypeg.strategy.size_limits import DEPTH_LIMIT
from keypeg.strategy.trees.plans import follow
from keypeg.strategy.trees.tree import Opening, Tree

_STEPS = 1000  # of progress
_GRACE = 0.5  # seconds that the first tree may take, however short the time
_SHORTEST_BATCH = 8
_MOST_SHARES = 64


@dataclass(frozen=True)
class Resources:
    """All that may change between two runs of one search without changing its tree."""

    threads: int
    time_limit: float | None = None
    memory: int | None = None
    file: Path | None = None
    cluster: str | None = None
    on_bounds: Callable[[int | None, int], None] | None = None
    progress: Callable[[int, int], None] | None = None
    patient: bool = False  # whether the first tree may take as long as it needs


def search(board: Board, problem: Problem, resources: Resources) -> Tree:
    """The best tree found."""
    table = _table_size(problem.rules, resources.threads, resources.memory)
    file = Checkpoint(resources.file, problem, _recorded(resources)) if resources.file else None
    if problem.least_depth:
        problem = replace(problem, terms=problem.terms.amended(file.least_depth if file else 1))
    if resources.time_limit:
        _load_engine(problem)
    with (
        crews.local(problem, resources.threads, table)
        if resources.cluster is None
        else crews.cluster(problem, resources.cluster, table)
    ) as crew:
        deadline, nodes = time.monotonic() + (resources.time_limit or math.inf), 0
        while True:
            state = State(problem)
            state.nodes = nodes
            if file:
                file.restore(state)
            finished = _Run(state, crew, resources, file).finish(deadline)
            if not problem.least_depth or state.lower < IMPOSSIBLE:
                return _found(board, state, finished, file)
            check_range("the depth limit", depth := (problem.terms.limit or 0) + 1, DEPTH_LIMIT)
            problem, nodes = replace(problem, terms=problem.terms.amended(depth)), state.nodes


def _load_engine(problem: Problem) -> None:
    """Before the clock starts, since the first search on a machine has to compile it."""
    few = arrays.secret_ranks(problem.rules)[:1]
    options(problem, few, [])
    searcher = Searcher(problem.rules, problem.terms, TranspositionTable(0, problem.seed))
    searcher.plan(few, few.tolist(), Stop(), ANY_DEPTH, 1)


def _recorded(resources: Resources) -> dict[str, object]:
    """What a checkpoint says of this run. A cluster's address is nobody else's business."""
    limit, memory = resources.time_limit, resources.memory
    return {
        "threads": int(resources.threads),
        "memory": memory and int(memory),
        "time": float(limit) if limit and limit < math.inf else None,
        "cluster": resources.cluster is not None,
    }


@dataclass
class _Run:
    state: State
    crew: crews.Crew
    resources: Resources
    file: Checkpoint | None
    _length: int = _SHORTEST_BATCH  # it follows the number of jobs that batches get through
    _unsaved: bool = False
    _next_save: float = 0.0
    _next_measure: float = 0.0
    _share: float = 0.0

    def finish(self, deadline: float) -> bool:
        """Whether every round was finished in time."""
        self._unsaved = bool(self.file and not self.file.resumed)
        grace = math.inf if self.resources.patient else _GRACE
        self.state.deadline.at = max(deadline, time.monotonic() + grace)
        try:
            for round in rounds(self.state):
                self._play(round)
                self.state.deadline.at = deadline
            return True
        except Stopped:
            return False
        finally:
            self._save()

    def _play(self, round: Round) -> None:
        running: dict[Future[list[Report]], list[Job]] = {}
        while True:
            self.state.deadline.check()
            while len(running) < self.crew.slots() and (batch := self._batch(round, running)):
                running[self.crew.submit(batch)] = batch
            if not running:
                return
            for future in self.crew.finished(running):
                batch, reports = running.pop(future), future.result()
                for job, report in zip(batch, reports, strict=False):
                    self.state.record(job, report)
                self._length = max(2 * len(reports), self._length // 2, _SHORTEST_BATCH)
                self._unsaved = True
            self._report(round.proves)
            if time.monotonic() >= self._next_save:
                self._save()

    def _batch(self, round: Round, running: Mapping[Any, list[Job]]) -> list[Job]:
        """The next jobs. Towards the end of a round it is a share of those that are left."""
        busy = {(job.route, job.guess) for batch in running.values() for job in batch}
        shares = min(self.crew.slots(), _MOST_SHARES)
        free = (job for job in round.jobs() if (job.route, job.guess) not in busy)
        jobs = list(islice(free, self._length * shares))
        return jobs[: math.ceil(len(jobs) / shares)]

    def _report(self, proving: bool) -> None:
        on_bounds, progress = self.resources.on_bounds, self.resources.progress
        if progress and proving and time.monotonic() >= self._next_measure:
            started = time.thread_time()
            self._share = max(self._share, share_done(self.state))
            self._next_measure = _next_time(started)
            progress(int(self._share * _STEPS), _STEPS)
        if on_bounds and (lower := self.state.lower) < IMPOSSIBLE:
            total = self.state.best.total
            on_bounds(total if total < IMPOSSIBLE else None, lower)

    def _save(self) -> None:
        if self.file and self._unsaved:
            started = time.thread_time()
            self.file.save(self.state)
            self._next_save = _next_time(started)
            self._unsaved = False


def _next_time(started: float) -> float:
    """When to do again what has just been done, for it to take at most 1% of the time."""
    return time.monotonic() + max(0.5, 100 * (time.thread_time() - started))


def _found(board: Board, state: State, finished: bool, file: Checkpoint | None) -> Tree:
    problem, best = state.problem, state.best
    proven = problem.proof and finished
    if state.lower > best.total or (proven and state.lower < best.total):
        fault = f"the search ended with a lower bound of {state.lower} on a total of {best.total}"
        raise file.refusal(fault) if file and file.resumed else AssertionError(fault)
    if state.lower < IMPOSSIBLE and (best.total < IMPOSSIBLE or not finished):
        if best.total < IMPOSSIBLE:
            tree = follow(board, best.plan())
        else:
            tree = completed(board, state.openings[0].plan())
        openings = tuple(Opening(arrays.unrank(board, rank), n) for rank, n in state.leaders())
        if problem.top and not openings:
            openings = (Opening(tree.guess, tree.total),)
        if tree.depth <= (problem.terms.limit or math.inf):
            return replace(
                tree, proven=proven, lower_bound=state.lower, nodes=state.nodes, openings=openings
            )
    within = f"within {counted(problem.terms.limit or 0, 'guess', 'guesses')}"
    if state.lower < IMPOSSIBLE:
        remedy = "search for longer" if problem.proof else "search wider or for longer"
        raise OutOfTimeError(f"no tree {within} was found, though one may exist: {remedy}")
    kind = "consistent-only " * problem.terms.consistent_only + "hard-mode " * problem.terms.hard
    opening = "" if problem.first is None else " with that first guess"
    raise ImpossibleError(
        f"impossible: no {kind}strategy{opening} finds every code on {problem.rules} {within}"
    )


def _table_size(rules: Rules, threads: int, memory: int | None) -> int:
    """What is left of `memory` bytes for the table, after the compiler, threads and trees."""
    codes = rules.guess_count
    needed = 300 * 2**20 + codes * (1500 + 300 * threads)
    if not is_counted(rules):
        needed += codes * rules.size * np.dtype(answer_type(rules)).itemsize
    if memory is None:
        return min(codes * rules.size, 2**29)
    if memory < needed + 2**20:
        raise IllegalError(
            f"this search needs at least {math.ceil(needed / 2**20) + 1} MB of memory, "
            f"and the limit is {memory >> 20} MB"
        )
    return min(memory - needed, 256 * codes**2)
