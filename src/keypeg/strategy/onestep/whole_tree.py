"""The whole tree of a one-step rule."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from keypeg.engine.allowed import allowed_guesses
from keypeg.engine.answers import answer_feedback, is_counted
from keypeg.engine.arrays import Ranks, unrank
from keypeg.engine.workers import Stop, run_all
from keypeg.rules import Board, Clue, Terms
from keypeg.strategy.trees.plans import Level, Plan, grow
from keypeg.strategy.trees.tree import Tree

_JOB = 100_000_000  # about this many guess–candidate pairs go to a thread at a time
_SET_UP = 20  # scoring a position's splits costs as much as counting this many candidates


@dataclass
class OneStepBuilder:
    board: Board
    rule: "str | Callable[..., object]"
    first: int | None
    terms: Terms
    seed: int | None
    threads: int | None
    progress: Callable[[int, int], None]
    _plan: Plan = field(default_factory=dict)
    _done: float = 0.0

    def build(self) -> Tree:
        tree = grow(self.board, self._choose)
        self.progress(self.board.size, self.board.size)
        return tree

    @cached_property
    def _rng(self) -> "np.random.Generator":
        return np.random.default_rng(None if self.seed is None else abs(self.seed))

    def _choose(self, level: Level) -> Ranks:
        sizes = np.diff(level.starts)
        if level.paths == [()] and self.first is not None:
            self._plan[()] = self.first
            return np.array([self.first], np.int32)
        if self.rule == "first":
            return level.lowest()
        if self.rule == "random":
            return level.ranks.take(level.starts[:-1] + self._rng.integers(sizes))
        return self._weigh(level, sizes)

    def _weigh(self, level: Level, sizes: np.typing.NDArray[np.intp]) -> Ranks:
        # Imported here, since `first` and `random` need no compiled kernel.
        from keypeg.engine import splits
        from keypeg.strategy.onestep import weighing

        named = isinstance(self.rule, str)
        batched = named and is_counted(self.board.rules)
        if batched:
            guesses = splits.perfect_members(self.board.rules, level.ranks, level.starts)
        else:
            guesses = np.where(sizes <= 2, level.lowest(), np.int32(-1))

        def work(job: Ranks, stop: Stop) -> Ranks:
            # Small sets are many, and a call from Python for each would take longer than they do.
            together = (sizes[job] < weighing.SYMMETRY_PAYS) & (
                batched and not self.terms.restricted
            )
            if together.any():
                guesses[job[together]] = splits.best_guesses(
                    self.board.rules, level.ranks, level.starts, job[together], str(self.rule), stop
                )
            for node in job[~together].tolist():
                stop.check()
                path = level.paths[node]
                played = [self._plan[path[:depth]] for depth in range(len(path))]
                rules, candidates = self.board.rules, level.candidates(node)
                clues = (
                    Clue(unrank(self.board, guess), answer_feedback(rules, answer))
                    for guess, answer in zip(played, path, strict=True)
                )
                allowed = allowed_guesses(rules, self.terms, clues, candidates)
                self._plan[path] = guesses[node] = weighing.choose(
                    rules, candidates, played, self.rule, allowed, stop
                )
            return job

        # The largest first, so that no thread is left with a long job at the end.
        nodes = np.flatnonzero(guesses < 0).astype(np.int32)
        nodes = nodes[np.argsort(-sizes[nodes], kind="stable")]
        batches = np.cumsum(sizes[nodes] + _SET_UP) * self.board.guess_count // _JOB
        jobs = np.split(nodes, np.flatnonzero(np.diff(batches)) + 1)
        # A user's function holds the GIL, and may not expect to be called from two threads.
        for job in run_all(work, jobs, self.threads if named else 1):
            self._advance(int(sizes[job].sum()))
        return guesses

    def _advance(self, candidates: int) -> None:
        """A code is weighed about once for each tenfold of the board's size, less a last level."""
        size = self.board.size
        self._done += candidates / max(np.log10(size), 1)
        self.progress(min(int(self._done), size - 1), size)
