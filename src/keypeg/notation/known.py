"""What a caller knows of a game before its notes are read, and what the reader tells back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from keypeg.rules import Board, MalformedError, TooLargeError
from keypeg.rules.editions import undealt
from keypeg.rules.english import quoted
from keypeg.rules.messages import Message, Part, Piece, joined, option
from keypeg.rules.options import GameOptions

MAX_BYTES = 1_000_000
MAX_CLUES = 1000
MAX_BOARDS = 8
LONGEST_CLUE = 300


class Record(NamedTuple):
    """A line, a sentence or a row. `order` is what a header calls each number of its answer."""

    line: int
    text: str
    comment: bool = False
    in_table: bool = False
    order: tuple[str, ...] = ()

    @property
    def shown(self) -> str:
        return quoted(self.text.strip(), 60)


@dataclass(frozen=True)
class Known:
    """The `options` hold whatever the notes say, and the `usual` board holds if the notes fit it.

    `palette` names the person's own colours, in the board's order: names, initials and emoji are
    matched to these first. `means` gives the colour of a spelling or the meaning of a mark, such as
    {"G": "grey", "O": "exact"}. `swapped` exchanges the two numbers of every answer, and
    `second_is_total` reads the second as all matches. `ignore` has lines to pass over: "3,7-9".
    With `several`, a guess may have the marks of several boards. Unless the secret was `dealt` by
    Keypeg, the word game has the whole vocabulary.
    """

    options: GameOptions = field(default_factory=GameOptions)
    usual: Board = field(default_factory=Board)
    palette: tuple[str, ...] = ()
    means: Mapping[str, str] = field(default_factory=dict)
    b_means: str | None = None
    swapped: bool = False
    second_is_total: bool = False
    ignore: str = ""
    several: bool = False
    dealt: bool = False

    @property
    def rereads(self) -> bool:
        return self.swapped or self.second_is_total

    def played_on(self, board: Board) -> Board:
        return board if self.dealt else undealt(board)

    def ignored(self) -> list[range]:
        if not re.fullmatch(r"(?:\d{1,7}(?:-\d{1,7})?(?:, ?|$)){0,1000}", self.ignore):
            raise MalformedError(
                f"the lines to ignore are written 3,7-9, not {quoted(self.ignore)}"
            )
        spans = re.findall(r"(\d+)(?:-(\d+))?", self.ignore)
        return [range(int(first), int(last or first) + 1) for first, last in spans]


def options_of(board: Board) -> GameOptions:
    """A board as options. What it merely allows, such as repeats, the notes may forbid."""
    own = GameOptions.of(board)
    return replace(
        own,
        repeats=None if own.repeats else False,
        secrets=None if own.secrets == "any" else own.secrets,
        leading_zero=None if own.leading_zero else False,
    )


class Notes:
    """Everything that was skipped or assumed. Notes on the whole game have line 0."""

    def __init__(self) -> None:
        self._notes: list[tuple[int, Message]] = []
        self.headed = False  # whether a table's header was found

    def add(self, line: int, *pieces: Piece) -> None:
        self._notes.append((line, Message(*pieces)))

    def offer(self, said: str, other: Part) -> None:
        """Say how something was read, ending in the case that calls for the `other` reading."""
        self.add(0, said, ", use ", other, ".")

    def in_order(self) -> tuple[Message, ...]:
        return tuple(dict.fromkeys(text for _, text in sorted(self._notes, key=lambda n: n[0])))


def question(line: int, unclear: Piece, *choices: Part) -> MalformedError:
    """What stops a reading: the line, what was unclear, and the options that settle it."""
    settled = ("; settle it with ", joined(choices, ", ", " or ")) if choices else ()
    return MalformedError(Message(f"line {line}", unclear, *settled))


def ignore(first: int, last: int | None = None) -> Part:
    return option(ignore=str(first) if last in (None, first) else f"{first}-{last}")


def no_answer(line: int) -> MalformedError:
    return question(line, " has a guess but no answer: write 0 if nothing is right", ignore(line))


def another_game(line: int, last: int) -> MalformedError:
    choices = (ignore(1, line - 1), ignore(line, last)) if line > 1 else ()
    return question(line, " starts another game: give one at a time", *choices)


def too_many() -> TooLargeError:
    return TooLargeError(f"the transcript is too long: the limit is {MAX_CLUES:,} clues")
