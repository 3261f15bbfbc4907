"""What the tests of the bounds share: a climb, a plain search, and a way into the compiled one."""

import math
import random
from functools import cache

import numpy as np
import oracles
from variants import guesses_of

from keypeg import Terms
from keypeg.engine.compiler import call_at
from keypeg.engine.search import state
from keypeg.engine.search.searcher import ANY_DEPTH, IMPOSSIBLE, Searcher, TranspositionTable
from keypeg.engine.workers import Stop

rows_of = cache(guesses_of)


def climb(height, pool, size, steps, rng):
    """Change one code at a time, and keep each change that does not lead down."""
    codes = rng.sample(pool, size)
    best = height(codes)
    for _ in range(steps):
        changed = [*codes]
        changed[rng.randrange(size)] = rng.choice(pool)
        if len(set(changed)) == size and (reached := height(changed)) >= best:
            codes, best = changed, reached
    return codes


@cache
def answers_to(board, secret):
    """A number for each guess's answer; the win is 0."""
    rows, answer = rows_of(board), oracles.ANSWERS[board.rule.name]
    numbers = {answer(rows[secret], rows[secret]): 0}
    return np.array(
        [numbers.setdefault(answer(row, rows[secret]), len(numbers)) for row in rows]
    ), [*numbers]


def groups_of(board, ranks):
    """[guess, answer]: a bit for each of the ranked codes that gives it. The win is left out."""
    columns, every = {}, np.arange(len(rows_of(board)))
    given = [answers_to(board, rank) for rank in ranks]
    places = [np.array([columns.setdefault(a, len(columns)) for a in own]) for _, own in given]
    groups = np.zeros((len(every), len(columns)), np.int64)
    for bit, ((numbers, _), own) in enumerate(zip(given, places, strict=True)):
        groups[every, own[numbers]] |= 1 << bit
    return groups[:, 1:]


def plain_totals(board, ranks, depth, consistent_only=False):
    """The total of each first guess, by trying every guess on every group, with no bounds."""
    groups = groups_of(board, ranks)
    distinct = np.unique(np.sort(groups)[:, -len(ranks) :], axis=0)
    known = cache(lambda depth: np.zeros(1 << len(ranks), np.float32))

    def totals(splits, codes, depth):
        table = known(depth - 1)
        for group in set(splits[(table[splits] == 0) & (splits > 0)].tolist()):
            table[group] = lowest(group, depth - 1)
        return codes.bit_count() + table[splits].sum(1)

    def lowest(codes, depth):
        if depth == 0:
            return math.inf
        members = [rank for bit, rank in enumerate(ranks) if codes >> bit & 1]
        splits = (groups[members] if consistent_only or len(members) == 1 else distinct) & codes
        return totals(splits[(splits != codes).all(1)], codes, depth).min()

    return totals(groups, (1 << len(ranks)) - 1, depth)


class Probe:
    """The compiled search on any set of codes. Totals and depths may be `math.inf`."""

    def __init__(self, board, consistent_only=False, table_size=1 << 16, **fields):
        self.board, terms = board, Terms().amended(consistent_only=consistent_only)
        self.searcher = Searcher(board.rules, terms, TranspositionTable(table_size))
        self.search, self.node = self.searcher._search, self.searcher._nodes
        self.search.set(**fields)
        # After so many guesses no symmetry is left to assume.
        self.played = random.Random(0).choices(range(board.guess_count), k=40)

    def solve(self, ranks, depth, **options):
        depth, ranks = min(depth, ANY_DEPTH), np.array(sorted(ranks))
        total = self.searcher.solve(ranks, self.played, Stop(), depth=depth, **options).total
        return math.inf if total >= IMPOSSIBLE else total

    def handed_out(self, step, ranks, depth, played=None):
        """Each guess with its score. With no guesses `played`, none is skipped for symmetry."""
        ranks, depth = np.array(sorted(ranks)), min(depth, ANY_DEPTH)
        self.searcher._set_root(ranks, played or self.played, Stop(), None, depth, 0, 1e9)
        self.search.bits.set(picked=-1)
        self.node.set(task=state.TOTAL, floor=0, budget=IMPOSSIBLE, lone_block=0)
        self.node.set(ranking={"blocks": 0}, split={"has_bits": 0})
        if not played:
            self.node.symmetry.set(end=0)
        arguments = self.search.steps[step], self.search.address, self.node.address, IMPOSSIBLE
        while (guess := call_at(*arguments)) >= 0:
            yield guess, self.node.ranking["base"] + self.node.ranking["score"]

    def lowest_score(self, step, ranks, depth):
        return next(self.handed_out(step, ranks, depth), (None, math.inf))[1]
