"""`keypeg puzzle`."""

import json
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from keypeg.cli import options
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.cli.outputs import check_output, format_of
from keypeg.puzzles import Style
from keypeg.puzzles.texts import as_text, solution_in
from keypeg.rules.english import counted
from keypeg.rules.files import write_whole

if TYPE_CHECKING:
    from keypeg.puzzles.puzzle import Puzzle

_SUFFIXES = dict.fromkeys(("", ".html", ".htm"), ("html",))


@with_board_options
def puzzle(
    game: BoardOptions,
    count: Annotated[int, typer.Option("--count", metavar="N", help="How many puzzles.")] = 1,
    difficulty: Annotated[
        str | None,
        typer.Option(
            "--difficulty",
            metavar="GRADES",
            help="easy, medium or hard; or equal shares of several, as in easy,hard.",
            show_default="any",
        ),
    ] = None,
    seed: options.SeedOption = None,
    style: Annotated[
        Style, typer.Option("--style", help="Answers as counts, or as a riddle in words.")
    ] = "pegs",
    solutions: Annotated[
        bool, typer.Option("--solutions", help="Print each answer and how to find it.")
    ] = False,
    worksheet: Annotated[
        Path | None,
        typer.Option("--worksheet", metavar="FILE", help="Write a page to print, as HTML."),
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Make puzzles: sets of clues with exactly one answer."""
    board = game.chosen()
    if worksheet:
        check_output(worksheet, game.files)
        format_of(worksheet, _SUFFIXES)
    from keypeg.puzzles import sheets
    from keypeg.puzzles.making import make_puzzles

    wanted = difficulty and [grade.strip().lower() for grade in difficulty.split(",")]
    puzzles = make_puzzles(board, count, seed=seed, difficulty=wanted)
    if worksheet:
        write_whole(worksheet, sheets.worksheet(puzzles, style).encode())
    if as_json:
        terms = {"board": f"{board.pegs}x{board.colors}", "rule": board.rule.name}
        fields = [_fields(puzzle, style) for puzzle in puzzles]
        print(json.dumps({**terms, "seed": puzzles[0].seed, "puzzles": fields}))
    elif worksheet:
        made = f"{counted(count, 'puzzle')} (--seed {puzzles[0].seed})"
        print(f"Wrote {made} to {worksheet}. Open it in a browser to print it.")
    else:
        shown = (_shown(n, puzzle, style, solutions) for n, puzzle in enumerate(puzzles, 1))
        print(*shown, sep="\n\n")


def _fields(puzzle: "Puzzle", style: Style) -> dict[str, object]:
    return {
        "clues": [
            {"guess": str(guess), **puzzle.board.rule.shape.fields(feedback)}
            for guess, feedback in puzzle.clues
        ],
        "answer": str(puzzle.answer),
        "difficulty": puzzle.difficulty,
        "seed": puzzle.seed,
        "text": as_text(puzzle, style),
        "solution": [{"text": step.text, "rows": step.rows} for step in solution_in(puzzle, style)],
    }


def _shown(number: int, puzzle: "Puzzle", style: Style, solved: bool) -> str:
    """All but the clues is a comment, so that `keypeg hint` reads it as it stands."""
    lines = [f"# Puzzle {number}: {puzzle.difficulty}, seed {puzzle.seed}", as_text(puzzle, style)]
    for place, step in enumerate(solution_in(puzzle, style) if solved else (), 1):
        lines.append(textwrap.fill(f"# Step {place}: {step.text}", 79, subsequent_indent="#   "))
    return "\n".join(lines + [f"# Answer: {puzzle.answer}"] * solved)
