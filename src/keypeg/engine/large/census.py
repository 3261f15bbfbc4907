"""Candidates counted without being listed, and then fetched by number."""

import numpy as np

from keypeg.engine.arrays import Ranks, Rows
from keypeg.engine.large import mixes, pairing
from keypeg.engine.large.clock import Clock
from keypeg.engine.large.halves import Halves
from keypeg.engine.large.pairing import Counts, Index, Indexes, Scratch, Wanted

# The steps that a kernel takes before it returns to Python, where the clock and Ctrl-C are seen.
SLICE = 4_000_000
# Of a move's time, the count leaves the rest for drawing a sample and weighing guesses on it.
_SHARE = 0.4
_FIELD = 21  # bits enough for the number of a half, a kind or a group
_MASK = (1 << _FIELD) - 1


class Census:
    """The candidates found, numbered from 0 in order of their left halves.

    They are all the candidates, unless the clock cut the count short: then `count` is `estimated`.
    """

    def __init__(self, halves: Halves, clock: Clock) -> None:
        self._halves = halves
        rules, clues, left = halves.rules, halves.clues, halves.left
        self._groups, left_mixes = mixes.groups(rules, clues, left)
        right_groups, right_mixes = mixes.groups(rules, clues, halves.right)
        conditions = list(clock.timed(mixes.conditions(rules, clues, left_mixes, right_mixes)))
        self._index, self._right_order = _index(right_groups, halves.right.kinds, conditions)

        order = _sorted(self._groups, left.kinds) & _MASK
        wanted, scratch = self._wanted(order), Scratch.fitting(self._index, halves.kinds, SLICE)
        counts, group = np.zeros(len(order), np.int64), 0
        while True:
            group = pairing.count_partners(self._index, wanted, scratch, counts, group)
            if group == len(left_mixes) or (clock.past(_SHARE) and counts.any()):
                break
            clock.check()

        self._starts = np.zeros(len(order) + 1, np.int64)
        self._starts[1:][order] = counts
        np.cumsum(self._starts, out=self._starts)
        self._found = int(self._starts[-1])
        self.estimated = group < len(left_mixes)
        self.count = min(self._found * len(order) // int(wanted.first[group]), rules.size)

    def _numbered(self, numbers: Counts) -> Rows:
        """The candidates with these numbers."""
        halves = self._halves
        lefts = np.searchsorted(self._starts, numbers, side="right") - 1
        nth = numbers - self._starts[lefts]
        order = np.argsort(_packed(self._groups[lefts], halves.left.kinds[lefts], nth))
        wanted = self._wanted(lefts[order])
        scratch = Scratch.fitting(self._index, halves.kinds, SLICE)
        picks, group = nth[order], 0
        while group < len(self._index.demands):
            group = pairing.pick_partners(self._index, wanted, scratch, picks, group)
        rights = np.empty_like(lefts)
        rights[order] = self._right_order[picks]
        return np.hstack([halves.left.rows(lefts), halves.right.rows(rights)])

    def rows(self, limit: int) -> Rows:
        """The lowest `limit` of the candidates found, in order."""
        # One left half's partners come in no useful order, so the last half's are all needed.
        enough = self._starts[np.searchsorted(self._starts, min(limit, self._found))]
        rows = self._numbered(np.arange(enough))
        rules = self._halves.rules
        values = rows @ rules.colors ** np.arange(rules.pegs - 1, -1, -1)
        return rows.take(np.argsort(values)[:limit], axis=0)

    def sample(self, size: int, rng: np.random.Generator) -> Rows:
        return self._numbered(rng.integers(self._found, size=size))

    def _wanted(self, lefts: Counts) -> Wanted:
        first = _firsts(self._groups.take(lefts), len(self._index.demands))
        return Wanted(first, self._halves.left.kinds.take(lefts).view(np.uint32))


def _index(groups: Ranks, kinds: Ranks, conditions: list[mixes.Condition]) -> tuple[Index, Ranks]:
    """The index of the right halves, and the order that it puts them in."""
    keys = _sorted(groups, kinds)
    runs = keys >> _FIELD
    starts = np.flatnonzero(np.append(True, runs[1:] != runs[:-1]))
    runs = runs.take(starts)
    offsets = np.cumsum([0] + [len(condition.allowed) for condition in conditions[:-1]])
    demands = np.column_stack([condition.demands for condition in conditions]) + offsets
    index = Index(
        demands=demands.astype(np.uint32, order="C"),
        allowed=np.vstack([condition.allowed for condition in conditions]),
        first_run=_firsts(runs >> _FIELD, int(groups.max()) + 1),
        run_kinds=(runs & _MASK).astype(np.uint32),
        run_starts=starts.astype(np.uint32),
        run_sizes=np.diff(starts, append=len(keys)).astype(np.uint32),
    )
    return index, (keys & _MASK).astype(np.int32)


def _packed(groups: Ranks, kinds: Ranks, numbers: Counts) -> Counts:
    keys = groups.astype(np.int64)
    for field in (kinds, numbers):
        keys <<= _FIELD
        keys |= field
    return keys


def _sorted(groups: Ranks, kinds: Ranks) -> Counts:
    """The halves by group and kind. Each key carries its half's number, which beats an argsort."""
    keys = _packed(groups, kinds, np.arange(len(groups)))
    keys.sort()
    return keys


def _firsts(groups: Ranks | Counts, count: int) -> Indexes:
    """Where each of `count` groups begins among the sorted `groups`, and where the last ends."""
    return np.searchsorted(groups, np.arange(count + 1, dtype=groups.dtype)).astype(np.uint32)
