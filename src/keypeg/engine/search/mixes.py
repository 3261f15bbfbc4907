"""The tables by which guesses are bounded a whole family at a time.

A code's mix is its colours with their order forgotten: 5x8 has 32,768 codes but 792 mixes. All
guesses of one mix have the same number of matches with a secret, exact and near together. So a mix
sorts a set into classes, by that number, before any of its guesses is looked at. A class with k
matches can give only k + 1 answers, which limits how well those guesses can split it.
"""

from typing import Any

import numpy as np

from keypeg.engine import arrays, splits
from keypeg.engine.answers import groups
from keypeg.engine.costs import costs_of
from keypeg.engine.kernels.structs import Filled
from keypeg.engine.kernels.vectors import BLOCK, WORD
from keypeg.engine.search import mix_bounds, mix_counters, mix_ranking, reach
from keypeg.engine.search.mix_counters import NOTHING
from keypeg.engine.search.state import LEVELS, MOST_KINDS, RUN
from keypeg.rules import Rules


class Mixes:
    def __init__(self, rules: Rules) -> None:
        steps = reach.reacher, mix_counters.class_counter, mix_counters.floorer, mix_counters.scorer
        mix_ranking.compiled_next_by_mix.prepare()
        mix_bounds.compiled_crowding_floor.prepare()
        for step in steps:
            step.prepare(rules.pegs)
        codes, self._pegs, self._colors = arrays.guess_rows(rules), rules.pegs, rules.colors
        # The mixes with the most colours come first, since their guesses are often the best.
        ordered = np.sort(codes).astype(np.int64)
        names = (np.diff(ordered) == 0).sum(1) * rules.colors**rules.pegs
        names += ordered @ rules.colors ** np.arange(rules.pegs - 1, -1, -1)
        _, firsts, mix_of, sizes = np.unique(names, True, True, True)
        self._count, self._padded = len(firsts), -(-len(firsts) // WORD) * WORD

        samples = codes.take(firsts, axis=0)
        copies = np.stack([(samples == color).sum(1, np.uint8) for color in range(rules.colors)])
        matches = splits.aligned((self._count, self._padded), np.uint8)
        matches[:, self._count :] = NOTHING
        for column in copies:
            having = np.flatnonzero(column)
            matches[having, : self._count] += np.minimum(column[having, None], column)
        blocks = -(-self._count // BLOCK)
        # For each mix and block, a row of bits for each number of matches.
        match_bits = splits.aligned((self._count * blocks, (rules.pegs + 1) * BLOCK // 8), np.uint8)
        for k, rows in enumerate(np.split(match_bits, rules.pegs + 1, axis=1)):
            bits = np.zeros((self._count, blocks * BLOCK // 8), np.uint8)
            bits[:, : self._padded // 8] = np.packbits(matches == k, axis=1)
            rows[:] = bits.reshape(rows.shape)

        # Each mix's guesses fill whole pieces, one guess to a lane.
        piece = mix_counters.guesses_at_once(rules.pegs)
        starts = np.append(0, np.cumsum(-(-sizes // piece))) * piece
        self.lanes, by_mix = int(starts[-1]), np.argsort(mix_of, kind="stable")
        places = np.arange(len(codes)) + np.repeat(starts[:-1] - np.cumsum(sizes) + sizes, sizes)
        order = np.full(self.lanes, -1, np.int32)
        order[places] = by_mix
        rows = np.where(order[:, None] < 0, NOTHING, codes[order])
        columns = splits.aligned((self.lanes // piece, rules.pegs * piece), np.uint8)
        columns[:] = rows.reshape(-1, piece, rules.pegs).swapaxes(1, 2).reshape(columns.shape)

        # A class is counted in a byte, which must hold all its codes or all that it has room for.
        self._limit = 8 * costs_of(rules).capacity(3)
        if rules.pegs * len(groups(rules.pegs)) > 255:
            self._limit = min(self._limit, 255)
        self._tables: dict[str, Any] = {
            "limit": self._limit,
            "count": self._count,
            "pieces": self._padded // WORD,
            "blocks": blocks,
            "match_bits": match_bits,
            "of_code": mix_of.astype(np.int32),
            "samples": firsts.astype(np.int32),
            "matches": matches,
            "colors": (1 << np.arange(rules.colors)) @ (copies > 0),
            "starts": starts.astype(np.int32),
            "columns": columns,
            "order": order,
            "group_class": np.array([every for _, every in groups(rules.pegs)], np.uint8),
            "outsider_groups": rules.pegs * (rules.pegs + 1) // 2,
            **{step.maker.__name__: step(rules.pegs) for step in steps},
        }

    def equip(self, search: Filled, nodes: Filled) -> None:
        """Give one thread the tables, and its own scratch space."""
        classes = self._pegs + 1
        search.mixes.set(**self._tables)
        search.steps.set(
            next_by_mix=mix_ranking.compiled_next_by_mix(),
            crowding_floor=mix_bounds.compiled_crowding_floor(),
        )
        search.tally.set(
            by_mix=np.zeros(self._count, np.int32),
            terms=np.empty((max(self._count, classes * MOST_KINDS), 2), np.int64),
            having=splits.aligned((2 * self._pegs * self._colors, WORD), np.uint8),
            class_kinds=np.empty(classes, np.int64),
            floors=np.empty(self._padded, np.uint16),
            class_counts=splits.aligned((classes + 1, self._padded), np.uint8),
            class_lists=np.empty((classes, self._limit + RUN), np.int32),
            class_sizes=np.empty(classes, np.int64),
        )
        nodes.kinds.set_each(
            mixes=np.empty((LEVELS, self._count + 1), np.int32),
            sizes=np.empty((LEVELS, self._count), np.int32),
            members=np.empty((LEVELS, self._limit + RUN), np.int32),
            matches=splits.aligned((LEVELS, MOST_KINDS**2), np.uint8),
        )
        nodes.mixes.set_each(
            minima=splits.aligned((LEVELS, self._padded + WORD), np.uint16),
            stages=np.empty((LEVELS, self._count), np.uint8),
            class_reach=np.empty((LEVELS, self._count, classes), np.uint8),
        )
