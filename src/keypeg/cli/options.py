"""Options that mean the same on every command."""

import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from keypeg.rules import MalformedError
from keypeg.rules.english import quoted
from keypeg.strategy import names

if TYPE_CHECKING:
    from keypeg.strategy.own.strategy import OwnStrategy


def seconds(option: typer.CallbackParam, value: float | None) -> float | None:
    if value is not None and not 0 < value < math.inf:
        raise MalformedError(
            f"{option.opts[0]} must be a positive number of seconds, not {value:g}"
        )
    return value


def memory_bytes(size: str) -> int:
    """A bare number is in megabytes."""
    match = re.fullmatch(r"\s*(\d{1,15}(?:\.\d{1,9})?)\s*(?:([kmgt])i?b?)?\s*", size.lower())
    if not match:
        raise MalformedError(f"{quoted(size)} is not an amount of memory: write 800M or 4G")
    return int(float(match[1]) * 1024 ** (1 + "kmgt".index(match[2] or "m")))


def chosen_strategy(
    text: str, seed: int | None = None, move_seconds: float | None = None
) -> "str | OwnStrategy":
    """The strategy in a Python file, or else `text` as a name.

    Only the command line turns a text into a file to run. The library and the server never do.
    """
    if not names.is_python_file(text):
        return text
    from keypeg.strategy.own.process import Limits
    from keypeg.strategy.own.strategy import FileStrategy

    limits = Limits() if move_seconds is None else Limits(move_seconds)
    return FileStrategy(Path(text), names.printable(text), limits, seed)


JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ConsistentOption = Annotated[
    bool, typer.Option("--consistent-only", help="Guess only codes that are still possible.")
]
HardOption = Annotated[
    bool, typer.Option("--hard", help="Wordle's hard mode: use every letter that is revealed.")
]
LimitOption = Annotated[
    int | None,
    typer.Option(
        "--limit",
        min=1,
        metavar="N",
        help="The most guesses that the game allows.",
        show_default="6 in the word game",
    ),
]
StrategyOption = Annotated[
    str,
    typer.Option(
        metavar="NAME", help=f"One of {', '.join(names.SOLVER_STRATEGIES)}, or a Python file."
    ),
]
SeedOption = Annotated[int | None, typer.Option("--seed", help="Repeat the same random choices.")]
ThreadsOption = Annotated[
    int | None,
    typer.Option("--threads", min=1, max=1024, help="Threads to use.", show_default="every core"),
]
TimeOption = Annotated[
    float | None,
    typer.Option("--time", metavar="SECONDS", callback=seconds, help="How long to think."),
]
