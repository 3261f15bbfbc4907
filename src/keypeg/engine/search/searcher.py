"""The plain face of the compiled search: one `Searcher` a thread, all sharing one table."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import splits, symmetry
from keypeg.engine.answers import is_counted, win_number
from keypeg.engine.arrays import Ranks
from keypeg.engine.compiler import call_at
from keypeg.engine.costs import WIDTH_LIMIT
from keypeg.engine.kernels.counters import MOST_SECRETS
from keypeg.engine.kernels.structs import Filled
from keypeg.engine.kernels.vectors import BLOCK
from keypeg.engine.search import planning, ranking, renaming, solving, state, trying
from keypeg.engine.search.hard_mode import HardMode
from keypeg.engine.search.layout import keys_of, layout_of
from keypeg.engine.search.state import ANY_DEPTH, IMPOSSIBLE, LEVELS
from keypeg.engine.search.table import BUCKET_WORDS
from keypeg.engine.workers import Stop, Stopped
from keypeg.rules import Code, Rules, Terms, TooLargeError

__all__ = ["ANY_DEPTH", "IMPOSSIBLE", "Outcome", "Searcher", "TranspositionTable", "deeper"]

_WORK_A_SECOND = 5e8
_OVERRUN = 72  # `members_of` reads and writes past the end of a list of members
_FOR_EVER = 1e9  # seconds
# In this order, one compiling process gets the first and the last, which share their helpers.
_STEPS = {
    "solve": solving.compiled_solve,
    "next_guess": ranking.compiled_next_guess,
    "try_guess": trying.compiled_try_guess,
}


class TranspositionTable:
    """What is known of sets met before. The system provides its pages only as they are written."""

    def __init__(self, size: int, seed: int = 0) -> None:
        self.seed = seed  # of the keys
        buckets = min(max(size // (8 * BUCKET_WORDS), 1), 1 << 30)
        self.buckets = splits.aligned((buckets, BUCKET_WORDS), np.int64)


class Outcome(NamedTuple):
    """If `total` is under the budget, it is exact and `guess` reaches it; if not, a lower bound."""

    total: int
    guess: int


class Searcher:
    def __init__(
        self, rules: Rules, terms: Terms, table: TranspositionTable, earlier: Sequence[Code] = ()
    ) -> None:
        """`terms` say which guesses are allowed. Each `solve` is told the guesses left.

        Hard mode has to know every guess so far. Those that `solve` is not told as `played`, such
        as a word that the list lacks, must be among the `earlier` ones.
        """
        for step in _STEPS.values():
            step.prepare()
        self.rules = rules
        self._allowed = terms.allowed
        self._width: int | None = None
        self._layout = layout = layout_of(rules)
        size, mixes = rules.size, layout.mixes
        lanes = max(layout.blocks * BLOCK, mixes.lanes if mixes else 0)
        groups, answers = layout.groups + 1, win_number(rules) + 1
        counted, words = (layout.groups, -(-size // 64)) if is_counted(rules) else (1, 0)
        root = symmetry.symmetries(rules, [])
        symmetry.symmetries(rules, [0])  # loads its kernel, so that no time limit pays for that
        self._symmetries = np.empty(((LEVELS + 1) * len(root), root.shape[1]), np.uint8)
        self._search = search = Filled(state.Search)
        self._nodes = nodes = Filled(state.Node, LEVELS)
        self._effort = search.effort
        search.set(
            **layout.fields,
            symmetries=self._symmetries,
            spare=np.empty(max(renaming.SPARE_WORDS, groups), np.int64),
            stamps=np.zeros(answers, np.int64),
        )
        search.steps.set(**{name: step() for name, step in _STEPS.items()})
        search.game.set(consistent_only=terms.consistent_only)
        keys = keys_of(rules, table.seed)
        search.table.set(entries=table.buckets, buckets=len(table.buckets), keys=keys)
        search.bits.set(
            picked_rows=np.empty((size, 2 * rules.pegs), np.uint16),
            sizes=splits.aligned((counted, BLOCK), np.uint8),
            wide_sizes=np.empty((counted, BLOCK), np.int32),
            wide_totals=np.empty(BLOCK, np.int32),
        )
        gathered = splits.aligned((layout.counted_to * terms.restricted, BLOCK), np.uint16)
        search.grid.set(
            gathered=gathered.view(np.uint8),
            wide_gathered=gathered,
            picked_starts=np.empty(size, np.int64),
            answers=np.empty(size, np.int32),
            tally=np.zeros(answers, np.int32),
            met=np.empty(groups + 1, np.int32),
            partitions=np.zeros(state.PARTITIONS, np.int64),
        )
        nodes.set_each(child=np.append(nodes.addresses[1:], 0))
        nodes.ranking.set_each(
            scores=splits.aligned((LEVELS, lanes), np.uint16),
            minima=np.empty((LEVELS, layout.blocks), np.int64),
            scored=np.empty((LEVELS, layout.blocks), np.uint8),
            signatures=np.empty((LEVELS, WIDTH_LIMIT + 1), np.int64),
        )
        columns = ("labels", "starts", "sizes", "bounds", "settled", "known")
        nodes.split.set_each(
            bits=np.empty((LEVELS, words, 2 * rules.pegs * rules.colors + 1), np.int64),
            masks=np.empty((LEVELS, words, counted), np.int64),
            sorted=np.zeros((LEVELS, size + _OVERRUN), np.int32),
            **{name: np.empty((LEVELS, groups), np.int32) for name in columns},
        )
        if mixes:
            mixes.equip(search, nodes)
        self._hard = HardMode(rules, earlier, table.seed, search, nodes) if terms.hard else None

    @property
    def nodes(self) -> int:
        """Sets visited so far. It repeats on one thread, so it shows a changed search."""
        return self._effort["nodes"]

    @property
    def seconds(self) -> float:
        """The work so far, in the seconds that `solve` counts."""
        return self._effort["work"] / _WORK_A_SECOND

    def solve(
        self,
        candidates: Ranks,
        played: Sequence[int],
        stop: Stop,
        *,
        guess: int | None = None,
        block: int | None = None,
        depth: int = ANY_DEPTH,
        width: int = 0,
        budget: int = IMPOSSIBLE,
        seconds: float = _FOR_EVER,
    ) -> Outcome:
        """The lowest total of `candidates`, or of playing `guess` on them. Width 0 proves.

        The candidates are all the codes that gave some answers to the guesses `played`.
        With a `block`, a proof of free play tries only the next guesses that `block_of` puts there.
        After work that takes a slow machine about `seconds`, it raises `Stopped`. The work is
        counted, not timed, so it ends at the same place on any machine.
        """
        count = len(candidates)
        if count > self._layout.capacity[depth]:
            return Outcome(IMPOSSIBLE, -1)
        if count <= 2 and guess is None:
            return Outcome(2 * count - 1, int(candidates[0]))
        self._set_root(candidates, played, stop, guess, depth, width, seconds)
        task = state.TOTAL_AND_GUESS if guess is None else state.ONE_GUESS
        floor, budget = 0, min(budget, IMPOSSIBLE)
        if guess is None and block is None and not width and count <= self._search.mixes["limit"]:
            # The total alone can be found by mixes, which is quicker.
            self._nodes.set(task=state.TOTAL, floor=0, budget=budget, lone_block=0)
            floor = self._run(self._search.steps["solve"], stop) >> 1
            if floor >= budget:
                return Outcome(min(floor, IMPOSSIBLE), -1)
            budget = floor + 1
        lone_block = 0 if block is None else block + 1
        self._nodes.set(task=task, floor=floor, budget=budget, lone_block=lone_block)
        total = self._run(self._search.steps["solve"], stop) >> 1
        return Outcome(min(total, IMPOSSIBLE), self._nodes["guess"])

    def plan(
        self, candidates: Ranks, played: Sequence[int], stop: Stop, depth: int, width: int
    ) -> dict[tuple[int, ...], int]:
        """After `solve` has tried `played[-1]`, the guess for each run of answers that follows.

        Sets that can do no better than to play their lowest code every time are left out.
        """
        self._set_root(candidates, played[:-1], stop, played[-1], depth, width, _FOR_EVER)
        # Every entry's guess splits its set, so there are fewer entries than codes.
        entries = np.empty((len(candidates), 3), np.int32)
        self._search.set(plan=entries, steps={"write_plan": planning.compiled_write_plan()})
        written = self._run(self._search.steps["write_plan"], stop, 0, 0)
        plan: dict[tuple[int, ...], int] = {}
        path: tuple[int, ...] = ()
        for level, group, guess in entries[:written].tolist():
            path = (*path[:level], self._layout.answer_numbers[group])
            plan[path] = guess
        return plan

    def _set_root(
        self,
        candidates: Ranks,
        played: Sequence[int],
        stop: Stop,
        guess: int | None,
        depth: int,
        width: int,
        seconds: float,
    ) -> None:
        self._layout.fill(candidates, stop)
        if width != self._width:
            self._width = width
            self._search.by_size.set(widths=self._widths(width))
            self._search.table.set(salts=self._salts(width))
        if self._hard:
            self._hard.set_root(played)
        kept = symmetry.symmetries(self.rules, played)
        self._symmetries[: len(kept)] = kept
        most_work = self._effort["work"] + int(min(seconds, _FOR_EVER) * _WORK_A_SECOND)
        self._effort.set(stop=stop.flag, too_deep=0, most_work=most_work)
        self._nodes.set(
            members=np.append(candidates, [0] * _OVERRUN).astype(np.int32),
            count=len(candidates),
            depth=depth,
            guess=-1 if guess is None else guess,
            symmetry={"end": len(kept)},
        )

    def _run(self, step: int, stop: Stop, *more: int) -> int:
        result = call_at(step, self._search.address, self._nodes.address, *more)
        if self._effort["too_deep"]:
            raise TooLargeError(f"games on {self.rules} run past the limit of {LEVELS} guesses")
        if stop.flag[0] or self._effort["work"] > self._effort["most_work"]:
            raise Stopped
        return result

    def _widths(self, width: int) -> NDArray[np.int64]:
        """How many guesses a search of this `width` tries on a set of each size; 0 is all."""
        sizes = np.arange(self.rules.size + 1)
        if not width:
            return np.zeros_like(sizes)
        # Extra guesses cost little on smaller sets, but soon stop paying; on large ones they go on.
        middle = min(width * width, max(32, width // 4))
        limits = [8, self._layout.parts_limit, MOST_SECRETS]
        return np.select([sizes <= limit for limit in limits], [0, max(middle, 16), middle], width)

    def _salts(self, width: int) -> NDArray[np.int64]:
        # Tables of two games with as many codes have the same keys, so the game is in the salt.
        game = f"{self.rules!r} {hash(self.rules)} {self._allowed}"
        digests = (hashlib.shake_128(f"{game} {own}".encode()) for own in (0, width))
        columns = [np.frombuffer(digest.digest(8 * (LEVELS + 1)), np.int64) for digest in digests]
        return np.stack(columns, axis=1)


def block_of(guess: int) -> int:
    return guess // BLOCK


def deeper(depth: int) -> int:
    """The guesses left once one more has been played."""
    return depth if depth == ANY_DEPTH else depth - 1
