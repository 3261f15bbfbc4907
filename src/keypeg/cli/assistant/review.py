"""`keypeg review`."""

import itertools
import json
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from keypeg.cli import options
from keypeg.cli.assistant import transcripts
from keypeg.cli.assistant.diagnosis import diagnosis_fields, print_diagnosis
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.cli.outputs import check_output, format_of
from keypeg.cli.terminal.progress import progress_bar
from keypeg.rules import MalformedError, Terms
from keypeg.rules.files import write_whole

if TYPE_CHECKING:
    from keypeg.cli.assistant.bulk import Report, Reviewer
    from keypeg.cli.assistant.game_logs import Log
    from keypeg.coach.rating import RatedGuess, Review

_SUFFIXES = {".csv": ["csv"], ".jsonl": ["jsonl"], ".ndjson": ["jsonl"], "": ["csv", "jsonl"]}


@with_board_options
def review(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...",
            help="Games: files, folders, or JSON Lines with a game on each. - is standard input.",
        ),
    ],
    game: BoardOptions,
    secret: Annotated[
        str | None,
        typer.Option("--secret", metavar="CODE", help="Score the guesses, which have no answers."),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option("--limit", min=1, metavar="N", help="The most guesses that the game allowed."),
    ] = None,
    consistent_only: options.ConsistentOption = False,
    hard: options.HardOption = False,
    dodged: Annotated[
        bool, typer.Option("--dodged", help="The codemaker dodged, as in Absurdle: no luck.")
    ] = False,
    by: Annotated[
        Literal["game", "move"] | None,
        typer.Option("--by", help="Write a row for each of these.", show_default="game"),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write the rows: .csv or .jsonl."),
    ] = None,
    means: transcripts.MeansOption = None,
    b_means: transcripts.BMeansOption = None,
    swapped: transcripts.SwappedOption = False,
    second_is_total: transcripts.TotalOption = False,
    ignore: transcripts.IgnoreOption = None,
    seconds: options.TimeOption = None,
    threads: options.ThreadsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Rate each guess of one game or of many against best play, with luck apart from skill."""
    from keypeg.cli.assistant import bulk, game_logs

    known = transcripts.known_from(game, b_means, swapped, second_is_total, means, ignore)
    terms = Terms().amended(limit, consistent_only, hard)
    reviewer = bulk.Reviewer(known, secret, terms, dodged, seconds)
    files, format = game_logs.files_in(paths), "jsonl" if as_json else "csv"
    if output:
        check_output(output, [*game.files, *(Path(own) for own in files if own != "-")])
        format = format_of(output, _SUFFIXES) if output.suffix else format
    logs = (log for file in files for log in game_logs.logs_in(file, bool(secret)))
    if not (first := next(logs, None)):
        raise MalformedError(f"there is no file in {', '.join(paths)}")
    if paths == [first.file] and not (first.line or by or output):
        return _review_one(reviewer, first, as_json)
    report = bulk.Report(by or "game", format)
    _review_all(reviewer, itertools.chain([first], logs), files, threads, report)
    if output and report.reviewed:
        write_whole(output, report.text.getvalue().encode(errors="backslashreplace"))
    elif not output:
        print(report.text.getvalue(), end="", flush=True)
    summary = [json.dumps(report.summary())] if output and as_json else report.summary_lines()
    print(*summary, sep="\n", file=sys.stdout if output else sys.stderr)
    if not report.reviewed:
        raise typer.Exit(1)


def _review_all(
    reviewer: "Reviewer",
    logs: Iterator["Log"],
    files: list[str],
    threads: int | None,
    report: "Report",
) -> None:
    from keypeg.cli.assistant.bulk import results
    from keypeg.engine.workers import thread_count

    done, size = 0, sum(Path(own).stat().st_size for own in files if Path(own).is_file())
    with results(reviewer, logs, thread_count(threads)) as found, progress_bar("Reviewing") as bar:
        for number, result in enumerate(found, 1):
            report.add(result)
            done += result.size
            bar(done, size or None, f"Reviewing game {number:,}")


def _review_one(reviewer: "Reviewer", log: "Log", as_json: bool) -> None:
    from keypeg.cli.assistant.game_logs import read
    from keypeg.coach.repairs import diagnose

    notes = read(log.text, reviewer.known, reviewer.secret)
    board, as_read = notes.board, transcripts.game_fields(notes)
    diagnosis = diagnose(board, notes.clues, time_limit=reviewer.seconds)
    if not as_json:
        transcripts.echo(notes, rows=bool(diagnosis.clash))
    if diagnosis.clash:
        if as_json:
            print(json.dumps({"rows": [], **as_read, **diagnosis_fields(diagnosis, board.rule)}))
        else:
            print_diagnosis(diagnosis)
        raise typer.Exit(1)
    rated = reviewer.review(notes)
    if as_json:
        totals = ("expected", "lost", "luck", "estimated", "weakest", "text")
        fields = {name: getattr(rated, name) for name in totals}
        print(json.dumps({"rows": [*map(_fields, rated.rows)], **as_read, **fields}))
    else:
        print_review(rated)


def _fields(move: "RatedGuess") -> dict[str, object]:
    names = ("before", "after", "counts_estimated", "lost", "estimated", "luck", "luck_estimated")
    return {
        "guess": str(move.guess),
        **move.guess.board.rule.shape.fields(move.feedback),
        **{name: getattr(move, name) for name in names},
        "better": move.better and str(move.better),
        "ignored": move.ignored,
    }


def print_review(rated: "Review") -> None:
    """A table of the guesses, a verdict on each, and one on the game."""
    from rich.cells import cell_len

    table = rated.table()
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        padded = zip(cells, widths, strict=True)
        print("  ".join(" " * (width - cell_len(cell)) + cell for cell, width in padded))
    if rated.estimated:
        print("~ marks an estimate.")
    print()
    for move in rated.rows:
        print(textwrap.fill(f"Row {move.row}: {move.text}", 79, subsequent_indent="  "))
    print("", textwrap.fill(rated.text, 79), sep="\n")
