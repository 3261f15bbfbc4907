"""The value of one position: from the book, or proven by the search, or the best that it found."""

from functools import lru_cache
from typing import NamedTuple

from keypeg.engine.answers import is_counted
from keypeg.engine.candidates import Listed
from keypeg.rules import Terms
from keypeg.strategy import books
from keypeg.strategy.trees.plans import Plan, total_of

# On a table of answers, about this goes on filling it and on the first passes over the whole set.
_SECONDS_A_PAIR = 4.5e-8


class Found(NamedTuple):
    """The best guess found, by rank, and its total. `guess` is None if there was none, and if that
    is `proven`, no way of playing wins within the limit."""

    guess: int | None
    total: int
    proven: bool


def booked(candidates: Listed, terms: Terms) -> Plan | None:
    """The best way on, if the game has followed a book that keeps to the terms."""
    book = books.find_book(candidates.board.rules, terms)
    return book.at(candidates) if book else None


@lru_cache(maxsize=32)
def position_value(
    candidates: Listed, guess: int | None, terms: Terms, seconds: float, on_the_clock: bool
) -> Found:
    """The lowest total under the terms, with `guess` played first if there is one."""
    ranks, left = candidates.ranks, terms.left(len(candidates.clues))
    if len(ranks) <= 2 and (guess is None or guess in ranks):
        first = int(ranks[0]) if guess is None else guess
        return Found(first if len(ranks) <= (left or 2) else None, 2 * len(ranks) - 1, True)
    plan = booked(candidates, terms)
    if plan and guess in (None, plan[()]):
        return Found(plan[()], total_of(candidates.board.rules, plan, ranks), True)
    if not on_the_clock and not is_counted(candidates.board.rules):
        seconds -= len(ranks) * candidates.board.guess_count * _SECONDS_A_PAIR
        if seconds <= 0:
            return Found(None, 0, False)
    from keypeg.strategy.search.attempts import search_within

    best, proven = search_within(candidates, guess, terms, seconds, on_the_clock)
    return Found(best.guess, best.total, proven) if best else Found(None, 0, proven)
