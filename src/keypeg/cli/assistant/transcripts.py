"""What `hint` and `review` share: reading a transcript, echoing it, and saying why nothing fits."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from keypeg.cli.board_options import BoardOptions
from keypeg.cli.terminal.pegs import clue_text, rendered
from keypeg.rules import MAX_COLORS, Board, Clue, MalformedError, TooLargeError
from keypeg.rules.english import counted, quoted

if TYPE_CHECKING:
    from keypeg.notation.known import Known
    from keypeg.notation.transcript import Transcript

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="The guesses and their answers; - is standard input.")
]
BMeansOption = Annotated[
    str | None,
    typer.Option("--b-means", metavar="exact|near", help="What B counts, where it is unclear."),
]
SwappedOption = Annotated[
    bool, typer.Option("--swapped", help="Swap the two numbers of every answer.")
]
TotalOption = Annotated[
    bool, typer.Option("--second-is-total", help="The second number counts all matches.")
]
MeansOption = Annotated[
    list[str] | None,
    typer.Option(
        "--means", metavar="G=grey", help="What a spelling or a mark stands for: also O=exact."
    ),
]
IgnoreOption = Annotated[
    list[str] | None,
    typer.Option("--ignore", metavar="LINES", help="Lines to pass over, such as 3 or 7-9."),
]


def known_from(
    game: BoardOptions,
    b_means: str | None,
    swapped: bool,
    second_is_total: bool,
    means: Sequence[str] | None = None,
    ignore: Sequence[str] | None = None,
) -> "Known":
    """What the options tell the reader."""
    from keypeg.engine.candidates import check_solvable
    from keypeg.notation.known import Known

    options = game.said()
    if game.board is not None:
        check_solvable(options.board())
    meanings, ignored = _meanings(means or ()), ",".join(ignore or ())
    return Known(options, Board(), (), meanings, b_means, swapped, second_is_total, ignored)


def read(source: str | bytes, known: "Known") -> "Transcript":
    """The notes, on the board that the options give, or else that the notes show."""
    from keypeg.engine.candidates import check_solvable
    from keypeg.notation.transcript import read_notes

    transcript = read_notes(source, known)
    try:
        check_solvable(transcript.board)
    except TooLargeError as error:
        if transcript.board.colors < MAX_COLORS:
            raise
        raise TooLargeError(
            f"{error}; if the codes are words, give their list with --words"
        ) from None
    return transcript


def _meanings(means: Sequence[str]) -> dict[str, str]:
    meanings = {}
    for pair in (pair for given in means for pair in given.split(",")):
        spelling, equals, name = pair.rpartition("=")
        if not (spelling.strip() and equals):
            raise MalformedError(f"--means takes a pair such as G=grey, not {quoted(pair)}")
        meanings[spelling.strip()] = name.strip()
    return meanings


def contents(file: str) -> bytes:
    from keypeg.notation.known import MAX_BYTES

    # One byte over the limit is enough to refuse a file, however large or endless it is.
    if file != "-":
        with open(file, "rb") as stream:
            return stream.read(MAX_BYTES + 1)
    if sys.stdin is None:
        raise MalformedError("standard input is closed")
    if sys.stdin.isatty():
        print("Type a guess and its answer on each line, then Ctrl-D.", file=sys.stderr)
    return sys.stdin.buffer.read(MAX_BYTES + 1)


def clue_line(row: int, clue: Clue) -> str:
    return f"{row:3}. {clue_text(clue)}"


def game_fields(transcript: "Transcript") -> dict[str, object]:
    """For `--json`: the game that the notes were read as, and the reader's notes."""
    board = transcript.board
    return {
        "board": f"{board.pegs}x{board.colors}",
        "rule": board.rule.name,
        "repeats": board.repeats,
        "symbols": board.symbols,
        "notes": transcript.notes,
    }


def row_fields(transcript: "Transcript") -> list[dict[str, object]]:
    return [
        {"line": line, "guess": str(guess), **transcript.board.rule.shape.fields(feedback)}
        for line, (guess, feedback) in zip(transcript.lines, transcript.clues, strict=True)
    ]


def echo(transcript: "Transcript", *, rows: bool = True) -> None:
    read = counted(len(transcript.clues), "clue")
    if boards := transcript.boards:
        read = f"{counted(max(map(len, boards)), 'row')} of {counted(len(boards), 'board')}"
    print(f"Read {read} on {transcript.board}.")
    for row, clue in enumerate(transcript.clues if rows else (), 1):
        print(clue_line(row, clue))
    print(*map(rendered, transcript.notes), "", sep="\n", flush=True)
