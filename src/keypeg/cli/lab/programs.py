"""`--run` and `--reply`: a console program as the strategy of a command."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from keypeg.cli import options
from keypeg.rules import Board, IllegalError, MalformedError
from keypeg.rules.english import quoted
from keypeg.strategy import names

if TYPE_CHECKING:
    from keypeg.strategy.own.strategy import OwnStrategy

PANEL = "Files and programs"
RunOption = Annotated[
    str | None,
    typer.Option(
        "--run",
        metavar="COMMAND",
        help="Play a console program. It runs with your rights.",
        rich_help_panel=PANEL,
    ),
]
ReplyOption = Annotated[
    str | None,
    typer.Option(
        "--reply",
        metavar="FORM",
        help="How a program is told one exact and two near: '1 2', '1\\n2', 21, 1A2B, BWW. "
        "Under per-peg, the marks for exact, near and miss: GYB.",
        show_default="12, or enm",
        rich_help_panel=PANEL,
    ),
]


def command_of(text: str) -> tuple[str, ...]:
    """Its words, quoted as for a shell. No shell runs it, and on Windows \\ is no escape."""
    try:
        words = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError as error:
        raise MalformedError(f"--run {quoted(text)}: {str(error).lower()}") from None
    if not words:
        raise MalformedError("--run needs a command, such as 'java Solver'")
    if operator := next((word for word in words if word in ("&&", "||", "|", "<", ">")), None):
        raise MalformedError(f"--run is one command, and {operator} needs a shell: use sh -c '…'")
    return tuple(words)


def check_reply(reply: str | None, has_program: bool) -> None:
    if reply is not None and not has_program:
        raise IllegalError("--reply is for a program, and no --run names one")


@contextmanager
def strategy_or_program(
    strategy: str,
    run: str | None,
    reply: str | None,
    board: Board,
    seed: int | None,
    move_seconds: float | None,
) -> "Iterator[str | OwnStrategy]":
    """After its games, a program is also given impossible answers."""
    check_reply(reply, run is not None)
    if run is None:
        yield options.chosen_strategy(strategy, seed, move_seconds)
        return
    if strategy != "best":
        raise IllegalError("a program is a strategy: give --run or --strategy, not both")
    from keypeg.strategy.own.impossible import reaction_of
    from keypeg.strategy.own.process import Limits
    from keypeg.strategy.own.program import ProgramStrategy

    limits = Limits() if move_seconds is None else Limits(move_seconds)
    with ProgramStrategy(command_of(run), names.printable(run), board, limits, reply) as program:
        yield program
        for note in reaction_of(program).notes:
            print(f"Note: {note}", file=sys.stderr)
