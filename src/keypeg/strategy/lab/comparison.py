"""Strategies side by side on one board."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from keypeg.rules import Board, Code, IllegalError, Terms
from keypeg.rules.board import checked_board
from keypeg.rules.english import quoted
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy import names
from keypeg.strategy.analyser import Strategy
from keypeg.strategy.notebook import html_table
from keypeg.strategy.trees.formats.common import check_same_game
from keypeg.strategy.trees.tree import Tree


class Comparison(dict[str, Tree]):
    """Each strategy's tree by its name. A notebook shows it as a table."""

    def _repr_html_(self) -> str:
        lines = [
            [name, tree.guess, tree.total, f"{tree.mean:.4f}", tree.depth, "yes" * tree.proven]
            for name, tree in self.items()
        ]
        headings = ["Strategy", "First", "Total", "Mean", "Depth", "Proven optimal"]
        return html_table(next((str(tree.board) for tree in self.values()), ""), [headings, *lines])


def usual_strategies(board: Board, restricted: bool = False) -> list[str]:
    """The one-step rules that need no seed, and the book unless play is `restricted`."""
    from keypeg.strategy.books import book_depth

    has_book = not restricted and book_depth(board) is not None
    return ["first", *names.SCORED, *["best"] * has_book]


def compare(
    board: Board,
    strategies: Iterable[Strategy] | Mapping[str, Strategy] | None = None,
    *,
    first: Code | str | None = None,
    terms: Terms = FREE_PLAY,
    consistent_only: bool = False,
    hard: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> dict[str, Tree]:
    """The whole tree of each strategy, by name and in the order given.

    A strategy is a name, an `OwnStrategy`, a function of group sizes, or a finished `Tree`; a
    mapping names them as you like. The default is every one-step rule but `random`, and `best`
    where there is a book. `first` is the opening that they all play.
    """
    from keypeg.strategy.lab.build import build_tree

    checked_board(board)
    opening = None if first is None else board.code(first)
    terms = terms.amended(None, consistent_only, hard)
    if strategies is None:
        strategies = usual_strategies(board, terms.restricted or opening is not None)
    named = _named(strategies)
    for name, strategy in named.items():
        _check(board, name, strategy, opening)

    def report(finished: int, done: int, total: int) -> None:
        if progress:
            progress(finished * board.size + done * board.size // total, len(named) * board.size)

    trees = Comparison()
    for finished, (name, strategy) in enumerate(named.items()):
        if isinstance(strategy, Tree):
            trees[name] = strategy
        else:
            trees[name] = build_tree(
                board,
                strategy,
                first=opening,
                terms=terms,
                seed=seed,
                threads=threads,
                progress=partial(report, finished),
            )
        report(finished, 1, 1)
    return trees


def _named(strategies: Iterable[Strategy] | Mapping[str, Strategy]) -> dict[str, Strategy]:
    if isinstance(strategies, Mapping):
        return dict(strategies)
    named: dict[str, Strategy] = {}
    for strategy in [strategies] if isinstance(strategies, str) else strategies:
        unnamed = strategy if isinstance(strategy, str) else type(strategy).__name__.lower()
        name = stem = getattr(strategy, "__name__", unnamed)
        copies = 1
        while name in named:
            copies += 1
            name = f"{stem} {copies}"
        named[name] = strategy
    return named


def _check(board: Board, name: str, strategy: Strategy, opening: Code | None) -> None:
    """A mistake in the last strategy should not wait for the trees of all the others."""
    if isinstance(strategy, Tree):
        check_same_game(f"the tree {quoted(name)}", strategy.board, board)
        if opening and opening.colors != strategy.guess.colors:
            raise IllegalError(
                f"the tree {quoted(name)} opens with {strategy.guess}, not {opening}"
            )
    elif not callable(strategy):
        names.check_name(strategy, names.TREE_STRATEGIES)
