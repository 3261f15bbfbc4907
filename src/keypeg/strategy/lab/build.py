"""The whole tree of any strategy."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from keypeg.engine import arrays
from keypeg.engine.costs import WIDTH_LIMIT
from keypeg.engine.workers import thread_count
from keypeg.rules import Board, Code, IllegalError, Terms
from keypeg.rules.board import checked_board
from keypeg.rules.errors import check_range, check_time, whole_number
from keypeg.rules.files import check_writable
from keypeg.rules.stored import board_data
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy import books, names, size_limits
from keypeg.strategy.onestep.whole_tree import OneStepBuilder
from keypeg.strategy.search.problem import Problem
from keypeg.strategy.trees.plans import follow
from keypeg.strategy.trees.tree import Tree

TREE_LIMIT = 1_000_000
SEARCH_TIME = 10.0  # seconds, for a search that is given neither a width nor a time

# The strategies that take each of the search's options.
_TAKEN_BY = {
    "a depth limit": ("optimal", "search", "best"),
    "a width": ("search",),
    "a time limit": ("optimal", "search", "best"),
    "a memory limit": ("optimal", "search", "best"),
    "a checkpoint": ("optimal", "search"),
    "a cluster": ("optimal", "search"),
    "a list of the best openings": ("optimal",),
}


def build_tree(
    board: Board,
    strategy: str | Callable[[Sequence[int]], Any] = "best",
    *,
    first: Code | str | None = None,
    terms: Terms = FREE_PLAY,
    consistent_only: bool = False,
    hard: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    max_depth: int | Literal["least"] | None = None,
    width: int | None = None,
    time_limit: float | None = None,
    memory: int | None = None,
    checkpoint: str | PathLike[str] | None = None,
    cluster: str | None = None,
    top: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    on_bounds: Callable[[int | None, int], None] | None = None,
) -> Tree:
    """The tree that `strategy` plays against every secret.

    `strategy` is a one-step rule, by name or as a function of group sizes; an `OwnStrategy`;
    `"optimal"`, which proves its total unless `time_limit` ends it first; `"search"`, limited by
    `width` or `time_limit`; or `"best"`, which is the book if one fits the options, and otherwise
    a search. `max_depth="least"` proves the smallest worst case first. `memory` is in bytes.
    `max_depth`, `consistent_only` and `hard` amend the `terms`. With `top`, the tree's `openings`
    are that many of the best. In a search, `seed` draws the keys of the table.

    A one-step rule or a proof calls `progress(done, total)` as it goes, and any search calls
    `on_bounds(best total or None, lower bound)`.
    """
    checked_board(board)
    if not callable(strategy):
        names.check_name(strategy, names.TREE_STRATEGIES)
    max_depth = terms.limit if max_depth is None else max_depth
    given = (max_depth, width, time_limit, memory, checkpoint, cluster, top)
    for (option, takers), value in zip(_TAKEN_BY.items(), given, strict=True):
        if value is not None and strategy not in takers:
            raise IllegalError(f"{option} needs the strategy {' or '.join(takers)}")
    if (least := max_depth == "least") and strategy != "optimal":
        raise IllegalError("the least depth needs the strategy optimal, since it has to be proven")
    max_depth = None if max_depth == "least" else max_depth
    check_range("the depth limit", max_depth, size_limits.DEPTH_LIMIT)
    check_range("the width", width, WIDTH_LIMIT)
    check_range("the number of openings", top, size_limits.SEARCH_LIMIT)
    if top and first is not None:
        raise IllegalError("a list of the best openings cannot have a fixed first guess")
    check_time(time_limit)
    # NumPy's integers are welcome, but a checkpoint could not hold them.
    width, terms = width and int(width), terms.unlimited().amended(max_depth, consistent_only, hard)
    terms.check(board.rules)
    memory = None if memory is None else whole_number(memory, "memory, in bytes,")
    seed = None if seed is None else whole_number(seed, "the seed")
    arrays.check_size(board.rules, TREE_LIMIT, "for a whole tree")
    size_limits.check_table(board.rules, "for a whole tree")
    threads = thread_count(threads)
    opening = None if first is None else arrays.rank(board.code(first))

    if strategy == "best":
        book = books.find_book(board.rules, terms)
        if book and opening in (None, book.plan.get((), 0)):
            return replace(follow(board, book.plan), proven=True)
        too_large = not size_limits.searchable(board.rules) and not any(given)
        strategy = "entropy" if too_large else "search"
    if strategy not in ("optimal", "search"):
        report = progress or (lambda done, total: None)
        if callable(strategy):
            # Imported here, so that a built-in rule starts sooner.
            from keypeg.strategy.own.playing import Round
            from keypeg.strategy.own.strategy import chooses_guesses

            if chooses_guesses(strategy):
                fixed = None if first is None else board.code(first)
                return Round(board, strategy, fixed, terms, seed, report).tree()
        return OneStepBuilder(board, strategy, opening, terms, seed, threads, report).build()

    arrays.check_size(board.rules, size_limits.SEARCH_LIMIT, "to search")
    if patient := strategy == "search" and width is None and time_limit is None:
        time_limit = SEARCH_TIME
    proof, top = strategy == "optimal", top and int(top)
    problem = Problem(board.rules, proof, opening, terms, width, least, abs(seed or 0), top)
    file = None if checkpoint is None else Path(checkpoint)
    if file:
        check_writable(file)
        board_data(board)  # refuses a user's rule, which a checkpoint could know only by its name
    from keypeg.strategy.search.driver import Resources, search

    resources = Resources(threads, time_limit, memory, file, cluster, on_bounds, progress, patient)
    return search(board, problem, resources)
