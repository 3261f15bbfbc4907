"""`keypeg compare`."""

import secrets
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from keypeg.cli import options
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.cli.lab import chart, programs
from keypeg.cli.lab.entries import Entries
from keypeg.cli.lab.reports import WRITERS, Report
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
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel=programs.PANEL, **more)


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
    run: Annotated[
        list[str] | None,
        _limit(
            "--run",
            "COMMAND",
            "A console program, as often as needed. With {}, each submission in the folder: "
            "'node {}.js', 'java {}/Solver.java'.",
        ),
    ] = None,
    reply: programs.ReplyOption = None,
    games: Annotated[
        int | None,
        _limit("--games", "N", "A program's sample.", min=2, show_default="all that --time allows"),
    ] = None,
    first: Annotated[
        str | None, typer.Option("--first", metavar="CODE", help="The first guess of them all.")
    ] = None,
    consistent_only: options.ConsistentOption = False,
    hard: options.HardOption = False,
    rank: Annotated[
        bool, typer.Option("--rank", help="Rank them, as is done with any file or program.")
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
    memory: Annotated[str, _limit("--memory", "SIZE", "For each of them: 800M, 4G.")] = "1G",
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
    """Show strategies side by side, or rank Python files and console programs."""
    from keypeg.cli.terminal.progress import progress_bar
    from keypeg.strategy.lab.comparison import usual_strategies
    from keypeg.strategy.lab.tournament import Tournament
    from keypeg.strategy.own.process import Limits

    format = _asked_format(format, as_json)
    programs.check_reply(reply, bool(run))
    given = Entries(strategies or [], run or [], game)
    if output:
        check_output(output, [*game.files, *given.files])
        format = format_of(output, _SUFFIXES, format)
    format, picture = format or "table", _picture_type(output)
    limits = Limits(move_time, time, options.memory_bytes(memory))
    entries = given.taken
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
    ranked = rank or any(isinstance(entry, Path | tuple) for entry in entries.values())
    seed = secrets.randbelow(10**9) if seed is None else seed
    tournament = Tournament(
        board, seed, ranked, opening, terms, threads, rounds, limits, games, reply
    )
    with progress_bar("Comparing") as progress:
        results = tournament.play(entries, progress)
        measured = ranked and results.records
        target = tournament.target(results.records.values()) if measured else None
    report = Report(board, results, ranked, target, seed, terms, opening, given.left_out)
    if output is None:
        print(WRITERS[format](report))
    else:
        text = f"{WRITERS[format](report)}\n".encode()
        write_whole(output, chart.picture(report, picture) if picture else text)
        for absence in report.absences():
            print(absence, file=sys.stderr)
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
