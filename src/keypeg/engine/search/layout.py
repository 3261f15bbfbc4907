"""What the search reads and never writes: a game's codes and answers, laid out for the kernels."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import arrays, scorings, splits
from keypeg.engine.answers import answer_grid, answer_type, groups, is_counted, win_number
from keypeg.engine.arrays import Ranks
from keypeg.engine.costs import Costs, costs_of
from keypeg.engine.kernels import counters
from keypeg.engine.kernels.vectors import BLOCK
from keypeg.engine.search import masks, renaming, repeats
from keypeg.engine.search.mixes import Mixes
from keypeg.engine.search.state import IMPOSSIBLE, LEVELS
from keypeg.engine.workers import Stop
from keypeg.rules import Rules

_ESTIMATE_KNOTS = (1, 2, 4, 10, 16, 24, 48, 100)
_RENAMED_FROM = 48
# On fewer guesses than this, mixes and renaming save less time than they take to compile.
SHORTCUTS_FROM = 2000
# With some 200 answers, a good guess leaves groups of under 200 codes, so their number gives its
# floor even on a large set. But the set's own floor is then nearly as high as ranking makes it.
_COUNTED_TO, _RANKED_TO = 2000, 350
_GRID = 4_000_000  # answers worked out at a time


class Layout:
    """`fields` are those of a `Search` that depend on the game alone. Threads share them."""

    def __init__(self, rules: Rules) -> None:
        self._rules, codes, costs = rules, arrays.guess_rows(rules), costs_of(rules)
        unit, self.blocks = _unit(costs), -(-len(codes) // BLOCK)
        self.parts_limit = min(2 * costs.branches, counters.MOST_SECRETS)
        self.groups = len(
            groups(rules.pegs) if is_counted(rules) else rules.rule.shape.answers(rules.pegs)
        )
        symmetries = rules.symmetries
        capacity = [min(costs.capacity(depth), len(codes)) for depth in range(LEVELS)]
        self.capacity = np.array([*capacity, len(codes)])
        # A renamed code's rank is worked out as if every row were a code.
        renames = symmetries.colors and rules.repeats and len(codes) >= SHORTCUTS_FROM
        self.fields: dict[str, Any] = {
            "game": {
                "pegs": rules.pegs,
                "colors": rules.colors,
                "repeats": rules.repeats,
                "guesses": len(codes),
                "ranks": np.arange(len(codes), dtype=np.int32),
                "codes": codes,
                "win": win_number(rules),
                "anagrams": not rules.rule.shape.tells_exact,
                "groups": self.groups,
            },
            "by_size": {
                "parts_limit": self.parts_limit,
                "unit": unit,
                "floors": costs.floor,
                "estimates": np.rint(costs.estimate * unit).astype(np.int64),
                "capacity": self.capacity,
                "hardness": _hardness(rules, costs),
            },
            "table": {
                "renamed_from": _RENAMED_FROM if renames else IMPOSSIBLE,
                "renames_positions": symmetries.positions,
            },
            "steps": {"canonical_key": renaming.canonical_key(rules.pegs) if renames else 0},
        }
        # The answer that each of the search's group labels stands for.
        self.answer_numbers: Sequence[int] = range(win_number(rules))
        if is_counted(rules):
            self.answer_numbers = [e * rules.pegs + every for e, every in groups(rules.pegs)]
        self.mixes: Mixes | None = None
        self.counted_to = 0  # the largest set whose groups are counted from a table of answers
        self._missing = np.zeros(len(codes), bool)
        if is_counted(rules):
            self.fields["bits"] = self._bits(costs, unit)
        else:
            self.fields["grid"] = self._grid(self.blocks)

    def _bits(self, costs: Costs, unit: int) -> dict[str, Any]:
        rules, codes = self._rules, arrays.guess_rows(self._rules)
        for step in (counters.sizes_counter, counters.parts_counter, masks.group_masker):
            step.prepare(rules.pegs)
        if len(codes) >= SHORTCUTS_FROM:
            self.mixes = Mixes(rules)
        self._lanes = splits.lanes_of(rules, codes)
        floor, estimate = _hinges(costs, unit)
        ranked = costs.capacity(3) if self.mixes else min(6 * costs.branches, counters.MOST_SECRETS)
        self.fields["table"]["looked_up_from"] = ranked + 1
        self.fields["by_size"] |= {"ranked_from": costs.branches // 2 + 1, "ranked_to": ranked}
        self.fields["by_size"]["always_ranked_to"] = (
            7 * costs.branches // 2 if self.mixes else ranked
        )
        return {
            "lanes": self._lanes.ctypes.data,
            "block_bytes": self._lanes.shape[1],
            "packed": splits.packed_codes(rules),
            "own_rows": splits.row_offsets(rules, codes),
            "sizes_counter": counters.sizes_counter(rules.pegs),
            "parts_counter": counters.parts_counter(rules.pegs),
            "floor_hinges": floor,
            "estimate_hinges": estimate,
            "no_hinges": scorings.hinges(),
            "group_masker": masks.group_masker(rules.pegs),
        }

    def _grid(self, blocks: int) -> dict[str, Any]:
        """The system provides the table's pages only as `fill` writes them."""
        rules, secrets = self._rules, arrays.secret_ranks(self._rules)
        self._answers = splits.aligned((rules.size, blocks * BLOCK), answer_type(rules))
        self._slots = np.zeros(rules.guess_count, np.int64)
        self._slots[secrets], self._missing[secrets] = np.arange(rules.size), True
        self._filling = threading.Lock()
        wide = self._answers.itemsize == 2
        self.fields["table"]["looked_up_from"] = 6
        self.fields["by_size"]["ranked_from"] = min(self.groups, 8)
        many = self.parts_limit == counters.MOST_SECRETS and not wide
        counted, ranked = (_COUNTED_TO, _RANKED_TO) if many else (0, counters.MOST_SECRETS)
        self.fields["by_size"] |= {"ranked_to": ranked, "always_ranked_to": ranked}
        self.counted_to = max(counted, self.parts_limit)
        return {
            "narrow_answers": self._answers.ctypes.data,
            "wide_answers": self._answers.ctypes.data,
            "wide": wide,
            "counted_to": self.counted_to,
            "row_starts": self._slots * self._answers.shape[1],
            "parts_counter": repeats.parts_counter(wide),
        }

    def fill(self, secrets: Ranks, stop: Stop) -> None:
        """Work out these secrets' rows of the table of answers, if there is one."""
        if not self._missing[secrets].any():
            return
        codes = arrays.guess_rows(self._rules)
        with self._filling:
            missing, step = secrets[self._missing[secrets]], max(_GRID // len(codes), 1)
            # A few rows take nearly as long as many, so the more are filled, the more are added.
            spare = min(self._rules.size - int(self._missing.sum()), -len(missing) % step)
            missing = np.union1d(missing, np.flatnonzero(self._missing)[:spare])
            for start in range(0, len(missing), step):
                stop.check()
                some = missing[start : start + step]
                grid = answer_grid(self._rules, codes, codes.take(some, axis=0))
                self._answers[self._slots[some], : len(codes)] = grid
                self._missing[some] = False


@lru_cache(maxsize=4)
def layout_of(rules: Rules) -> Layout:
    return Layout(rules)


@lru_cache(maxsize=4)
def keys_of(rules: Rules, seed: int) -> NDArray[np.int64]:
    """A random number for each code. Under `total-only`, anagrams play alike and share theirs."""
    codes = arrays.guess_rows(rules)
    keys = np.random.PCG64([len(codes), seed]).random_raw((len(codes), 2)).view(np.int64)
    if rules.rule.shape.tells_exact:
        return keys
    return keys[np.unique(np.sort(codes), axis=0, return_inverse=True)[1].ravel()]


def _hardness(rules: Rules, costs: Costs) -> NDArray[np.int64]:
    """Fitted by trial. Bounds are slower to raise on a set that three guesses cannot solve."""
    sizes = np.arange(rules.size + 1)
    steep = np.maximum(sizes / costs.capacity(3), 1) if is_counted(rules) else sizes
    return np.asarray(10 * sizes**1.5 * steep, np.int64)


def _unit(costs: Costs) -> int:
    """The finest fraction of a guess in which the counter's estimates fit sixteen bits."""
    return int(
        0xFFFF / (costs.estimate[: counters.MOST_SECRETS + 1][-1] + 2 * counters.MOST_SECRETS)
    )


def _hinges(costs: Costs, unit: int) -> NDArray[np.int64]:
    """The floor and the estimate of a guess's total, for the counter."""
    steps = [(costs.capacity(depth), 1) for depth in range(1, 9)]
    floor = scorings.hinges(steps, each=2, win=-1)
    last = min(counters.MOST_SECRETS, len(costs.estimate) - 1)
    knots = [0, *(knot for knot in _ESTIMATE_KNOTS if knot < last), last]
    slopes = np.rint(np.diff(costs.estimate[knots]) * unit / np.diff(knots)).astype(int)
    bends = list(zip(knots[1:-1], np.diff(slopes).tolist(), strict=True))
    surcharges = np.rint(costs.surcharge * unit).astype(int).tolist()
    estimate = scorings.hinges(bends, each=unit, win=-unit, surcharges=surcharges)
    return np.stack([np.pad(floor, (0, len(surcharges))), estimate])
