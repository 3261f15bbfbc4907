"""Proven values on a small board, from one search that keeps what it learns between positions.

The positions of a game, and of many games, share most of their groups, so that a value soon takes
a fraction of a millisecond. A proven value does not depend on what the search met before.
"""

import threading
from functools import lru_cache
from typing import TYPE_CHECKING

from keypeg.engine import arrays
from keypeg.engine.answers import is_counted
from keypeg.engine.candidates import Candidates, Listed
from keypeg.engine.workers import Stop
from keypeg.rules import Code, ImpossibleError, Rules, Terms
from keypeg.strategy.analyser import Analyser, Value
from keypeg.strategy.books import find_book
from keypeg.strategy.size_limits import DEPTH_LIMIT

if TYPE_CHECKING:
    from keypeg.engine.search.searcher import Searcher

_TABLE_BYTES = 32 * 2**20
_one_at_a_time = threading.Lock()


@lru_cache(maxsize=16)
def is_small(rules: Rules) -> bool:
    """Whether a whole proof takes under a second. Past these sizes, a book shows which do."""
    if not (is_counted(rules) and rules.symmetries.colors) or rules.guess_count > 5040:
        return False
    return (rules.guess_count <= 1296 and rules.pegs <= 8) or find_book(rules) is not None


def searched(analyser: Analyser, candidates: Candidates, guess: Code | None) -> Value:
    """`Analyser.searched`, but with a proof wherever the board is small."""
    if isinstance(candidates, Listed) and is_small(analyser.board.rules):
        return proven_value(candidates, guess, analyser.terms)
    return analyser.searched(candidates, guess)


@lru_cache(maxsize=64)
def proven_value(candidates: Listed, guess: Code | None, terms: Terms) -> Value:
    """As `Analyser.searched`, but never estimated."""
    from keypeg.engine.search.searcher import ANY_DEPTH, IMPOSSIBLE

    board, left = candidates.board, terms.left(len(candidates.clues))
    depth = left if left and left <= min(candidates.count, DEPTH_LIMIT) else ANY_DEPTH
    rank = None if guess is None else arrays.rank(guess)
    with _one_at_a_time:
        searcher = _searcher(board.rules, terms.unlimited())
        found = searcher.solve(candidates.ranks, candidates.played, Stop(), guess=rank, depth=depth)
    if found.total >= IMPOSSIBLE:
        raise ImpossibleError("no way of playing is sure to win in time")
    return Value(guess or arrays.unrank(board, found.guess), found.total, False)


@lru_cache(maxsize=2)
def _searcher(rules: Rules, terms: Terms) -> "Searcher":
    from keypeg.engine.search.searcher import Searcher, TranspositionTable

    return Searcher(rules, terms, TranspositionTable(_TABLE_BYTES))
