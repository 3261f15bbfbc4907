"""`keypeg review`."""

import json
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from keypeg.cli import options
from keypeg.cli.assistant import transcripts
from keypeg.cli.assistant.diagnosis import diagnosis_fields, print_diagnosis
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.coach.wording import amount
from keypeg.rules import MalformedError

if TYPE_CHECKING:
    from keypeg.coach.rating import RatedGuess, Review


@with_board_options
def review(
    file: transcripts.FileArgument,
    game: BoardOptions,
    limit: Annotated[
        int | None,
        typer.Option("--limit", min=1, metavar="N", help="The most guesses that the game allowed."),
    ] = None,
    consistent_only: options.ConsistentOption = False,
    hard: options.HardOption = False,
    means: transcripts.MeansOption = None,
    b_means: transcripts.BMeansOption = None,
    swapped: transcripts.SwappedOption = False,
    second_is_total: transcripts.TotalOption = False,
    ignore: transcripts.IgnoreOption = None,
    seconds: options.TimeOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Rate each guess of a game against best play, with luck kept apart from skill."""
    known = transcripts.known_from(game, b_means, swapped, second_is_total, means, ignore)
    notes = transcripts.read(transcripts.contents(file), known)
    board, clues, read = notes.board, notes.clues, transcripts.game_fields(notes)
    if not clues:
        raise MalformedError("the transcript has no guess to review")
    from keypeg.coach.rating import review_game
    from keypeg.coach.repairs import diagnose

    diagnosis = diagnose(board, clues, time_limit=seconds)
    if not as_json:
        transcripts.echo(notes, rows=bool(diagnosis.clash))
    if diagnosis.clash:
        if as_json:
            print(json.dumps({"rows": [], **read, **diagnosis_fields(diagnosis, board.rule)}))
        else:
            print_diagnosis(diagnosis)
        raise typer.Exit(1)
    rated = review_game(
        board,
        clues,
        guess_limit=limit,
        consistent_only=consistent_only,
        hard=hard,
        time_limit=seconds,
    )
    if as_json:
        totals = ("expected", "lost", "luck", "estimated", "weakest", "text")
        fields = {name: getattr(rated, name) for name in totals}
        print(json.dumps({"rows": [*map(_fields, rated.rows)], **read, **fields}))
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

    shape = rated.rows[0].guess.board.rule.shape
    table = [["Row", "Guess", *shape.headings, "Before", "After", "Lost", "Luck"]]
    table += [
        [
            *map(str, (move.row, move.guess, *shape.cells(move.feedback))),
            amount(move.before, move.counts_estimated),
            amount(move.after, move.counts_estimated),
            f"{'~' * move.estimated}{move.lost:.3f}",
            f"{'~' * move.luck_estimated}{move.luck:+z.2f}",
        ]
        for move in rated.rows
    ]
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
