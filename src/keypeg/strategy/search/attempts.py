"""Ever wider searches of one position, for as long as an allowance lasts."""

import math
import time
from functools import partial

from keypeg.engine import workers
from keypeg.engine.candidates import Listed
from keypeg.engine.search.searcher import (
    ANY_DEPTH,
    IMPOSSIBLE,
    Outcome,
    Searcher,
    TranspositionTable,
)
from keypeg.engine.workers import Stopped
from keypeg.rules import Terms, TooLargeError

_PROOF = 0
# The width of each attempt, and the share of the allowance left that it may take.
_ATTEMPTS = ((1, 1.0), (4, 1.0), (_PROOF, 0.7), (16, 1.0), (64, 1.0), (_PROOF, 1.0))
_TABLE_BYTES = 4 * 2**20  # for each second of work


def search_within(
    candidates: Listed, guess: int | None, terms: Terms, seconds: float, on_the_clock: bool
) -> tuple[Outcome | None, bool]:
    """The lowest total found, if any, and whether none is lower.

    `seconds` are `on_the_clock`, or else stand for the work that a slow machine does in that
    time. Each call starts from an empty table, so it then gives the same result on any machine.
    """
    rules, ranks = candidates.board.rules, candidates.ranks
    table = TranspositionTable(int(_TABLE_BYTES * min(max(seconds, 0.25), 16)))
    searcher = Searcher(rules, terms, table, [clue.guess for clue in candidates.clues])
    deadline = time.monotonic() + seconds
    best, budget = None, IMPOSSIBLE
    # With a mark for each peg the groups are so small that a proof is often the quickest way.
    for width, share in ((_PROOF, 0.4),) * rules.rule.shape.by_peg + _ATTEMPTS:
        solve = partial(
            searcher.solve,
            ranks,
            candidates.played,
            guess=guess,
            depth=terms.left(len(candidates.clues)) or ANY_DEPTH,
            width=width,
            budget=budget,
        )
        try:
            if on_the_clock:
                outcome = workers.within(share * (deadline - time.monotonic()), solve)
            elif (left := share * (seconds - searcher.seconds)) > 0:
                outcome = workers.interruptibly(partial(solve, seconds=left))
            else:
                break
        except (Stopped, TooLargeError):
            if seconds == math.inf:
                raise
            outcome = None
        if outcome and outcome.total < budget:
            best, budget = outcome, outcome.total
        if outcome and width == _PROOF:
            return best, True
        if not outcome and width != _PROOF:
            break
    return best, False
