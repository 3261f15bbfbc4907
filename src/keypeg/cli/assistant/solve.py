"""`keypeg solve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from keypeg.cli import options
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.rules import Board, IllegalError, Terms
from keypeg.rules.editions import undealt, word_limit
from keypeg.strategy import names

if TYPE_CHECKING:
    from keypeg.strategy.analyser import Strategy


@with_board_options
def solve(
    game: BoardOptions,
    strategy: Annotated[
        str | None,
        typer.Option(
            "--strategy",
            metavar="NAME",
            help=f"One of {', '.join(names.SOLVER_STRATEGIES)}, or a Python file.",
            show_default="best",
        ),
    ] = None,
    tree: Annotated[
        Path | None, typer.Option("--tree", metavar="FILE", help="Play this strategy tree.")
    ] = None,
    limit: options.LimitOption = None,
    consistent_only: options.ConsistentOption = False,
    hard: options.HardOption = False,
    seed: options.SeedOption = None,
    seconds: options.TimeOption = None,
) -> None:
    """Think of a code, and Keypeg finds it."""
    if tree is not None and strategy is not None:
        raise IllegalError("a tree is a strategy: give --tree or --strategy, not both")
    from keypeg.cli.assistant.conversation import Conversation
    from keypeg.strategy.solver import Solver

    plan: Strategy
    if tree is None:
        board = undealt(game.chosen())
        plan = options.chosen_strategy("best" if strategy is None else strategy, seed, seconds)
    else:
        from keypeg.cli.lab.tree_files import checked_tree

        plan = checked_tree(str(tree), game)
        board = plan.board

    terms = Terms(limit or word_limit(board)).amended(None, consistent_only, hard)

    def solver_for(board: Board) -> Solver:
        return Solver(board, plan, terms=terms, seed=seed, time_limit=seconds)

    talk = Conversation(board, solver_for, seconds, terms.limit, follows_a_tree=bool(tree))
    raise typer.Exit(talk.run())
