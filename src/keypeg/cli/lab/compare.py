"""`keypeg compare`."""

import os
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from keypeg.cli import options
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.cli.lab import chart
from keypeg.cli.lab.reports import WRITERS, Report
from keypeg.cli.lab.tree_files import checked_tree
from keypeg.cli.outputs import check_output, format_of
from keypeg.rules import Clue, IllegalError, MalformedError, Terms
from keypeg.rules.english import quoted
from keypeg.rules.files import write_whole
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy import names
from keypeg.strategy.trees.nodes import flattened
from keypeg.strategy.trees.tree import Tree

_SUFFIXES = {
    ".csv": ("csv",),
    ".json": ("json",),
    **dict.fromkeys((".md", ".markdown"), ("markdown",)),
    **dict.fromkeys((".tex", ".latex"), ("latex",)),
    **dict.fromkeys((f".{kind}" for kind in chart.TYPES), ("chart",)),
    **dict.fromkeys((".txt", ""), tuple(WRITERS)),
}


def _limit(flag: str, metavar: str, text: str, **more: Any) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel="Python files", **more)


@with_board_options
def compare(
    game: BoardOptions,
    strategies: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[STRATEGY|FILE|FOLDER]...",
            help="Python files, folders of them, tree files, or any of "
            f"{', '.join(names.TREE_STRATEGIES)}. A Python file runs with your rights: "
            "this is no sandbox.",
            show_default="the one-step rules and the book",
        ),
    ] = None,
    first: Annotated[
        str | None, typer.Option("--first", metavar="CODE", help="The first guess of them all.")
    ] = None,
    consistent_only: options.ConsistentOption = False,
    hard: options.HardOption = False,
    rank: Annotated[
        bool, typer.Option("--rank", help="Rank them, as is done whenever there is a Python file.")
    ] = False,
    seed: options.SeedOption = None,
    threads: options.ThreadsOption = None,
    rounds: Annotated[
        int | None,
        _limit("--rounds", "N", "Games for each secret, with chance.", min=2, show_default="10"),
    ] = None,
    time: Annotated[
        float, _limit("--time", "SECONDS", "For one round of games.", callback=options.seconds)
    ] = 120,
    move_time: Annotated[
        float, _limit("--move-time", "SECONDS", "For one move.", callback=options.seconds)
    ] = 20,
    memory: Annotated[str, _limit("--memory", "SIZE", "For each file: 800M, 4G.")] = "1G",
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="NAME",
            help=f"{', '.join(WRITERS)}.",
            show_default="table, or by the name of the output file",
        ),
    ] = None,
    as_json: options.JsonOption = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write a file; .svg, .png or .pdf is a chart."
        ),
    ] = None,
) -> None:
    """Show strategies side by side, or rank strategies written in Python."""
    from keypeg.cli.terminal.progress import progress_bar
    from keypeg.strategy.lab.comparison import usual_strategies
    from keypeg.strategy.lab.tournament import Tournament
    from keypeg.strategy.own.process import FileLimits

    format = _asked_format(format, as_json)
    if output:
        check_output(output, [*game.files, *_files(strategies or [])])
        format = format_of(output, _SUFFIXES, format)
    format, picture = format or "table", _picture_type(output)
    limits = FileLimits(move_time, time, options.memory_bytes(memory))
    entries = _entries(strategies or [], game)
    loaded = (entry.board for entry in entries.values() if isinstance(entry, Tree))
    board = next(loaded, None) or game.chosen()
    opening = None if first is None else board.code(first)
    terms = FREE_PLAY.amended(None, consistent_only, hard)
    if not entries:
        entries = {
            name: name for name in usual_strategies(board, terms.restricted or bool(opening))
        }
    for name, entry in entries.items():
        if consistent_only and isinstance(entry, Tree) and not _consistent(entry):
            print(f"{name} guesses impossible codes, despite --consistent-only", file=sys.stderr)
        if terms.hard and isinstance(entry, Tree) and not _keeps_to(terms, entry):
            print(f"{name} breaks hard mode, despite --hard", file=sys.stderr)
    ranked = rank or any(isinstance(entry, Path) for entry in entries.values())
    seed = secrets.randbelow(10**9) if seed is None else seed
    tournament = Tournament(board, seed, ranked, opening, terms, threads, rounds, limits)
    with progress_bar("Comparing") as progress:
        results = tournament.play(entries, progress)
        measured = ranked and results.records
        target = tournament.target(results.records.values()) if measured else None
    report = Report(board, results, ranked, target, seed, terms, opening)
    if output is None:
        print(WRITERS[format](report))
    else:
        text = f"{WRITERS[format](report)}\n".encode()
        write_whole(output, chart.picture(report, picture) if picture else text)
        for failure in results.failures.values():
            print(f"Failed: {failure}", file=sys.stderr)
    if not results.records:
        raise typer.Exit(1)


def _keeps_to(terms: Terms, tree: Tree, clues: tuple[Clue, ...] = ()) -> bool:
    return not terms.forbidding(tree.guess, clues) and all(
        _keeps_to(terms, branch, (*clues, Clue(tree.guess, answer)))
        for answer, branch in tree.branches.items()
    )


def _consistent(tree: Tree) -> bool:
    """The opening is free, as it is with --first."""
    return all(node.wins for node in flattened(tree)[1:])


def _asked_format(format: str | None, as_json: bool) -> str | None:
    if format not in (*WRITERS, None):
        raise MalformedError(f"unknown format {quoted(str(format))}: choose {', '.join(WRITERS)}")
    if as_json and format not in ("json", None):
        raise IllegalError(f"--json and --format {format} disagree: give one of them")
    return "json" if as_json else format


def _picture_type(output: Path | None) -> str | None:
    """The kind of picture to draw, if any."""
    if output is None or (suffix := output.suffix[1:].lower()) not in chart.TYPES:
        return None
    chart.check_available()
    return suffix


def _names_in(argument: str) -> list[str]:
    """The built-in strategies that it lists; none if it names a file."""
    listed = argument.split(",")
    return listed if all(name in names.TREE_STRATEGIES for name in listed) else []


def _files(arguments: list[str]) -> Iterator[Path]:
    """Every file that these strategies may read, a folder's shared modules included."""
    for path in (Path(argument) for argument in arguments if not _names_in(argument)):
        yield from path.glob("*.[pP][yY]") if os.path.isdir(path) else [path] * os.path.exists(path)


def _entries(arguments: list[str], game: BoardOptions) -> dict[str, str | Tree | Path]:
    """Each strategy's name, checked tree or Python file. A name wins: write ./knuth for a file."""
    entries: dict[str, str | Tree | Path] = {}
    for argument in arguments:
        path = Path(argument)
        if listed := _names_in(argument):
            entries.update(zip(listed, listed, strict=True))
        elif not os.path.exists(argument):
            raise MalformedError(
                f"{quoted(argument)} is neither a file nor a strategy: "
                f"choose {', '.join(names.TREE_STRATEGIES)}"
            )
        elif path.is_dir():
            alone = sum(map(os.path.exists, arguments)) == 1
            for file in _python_files(path):
                entries[names.printable(file.name if alone else str(file))] = file
        else:
            entry = path if names.is_python_file(argument) else checked_tree(argument, game)
            entries[names.printable(argument)] = entry
    return entries


def _python_files(folder: Path) -> list[Path]:
    """A name that starts with _ is for a file that the others import."""
    files = [file for file in sorted(folder.iterdir()) if names.is_python_file(file.name)]
    files = [file for file in files if not file.name.startswith(("_", "."))]
    if not files:
        raise MalformedError(f"the folder {quoted(str(folder))} has no Python files")
    return files
