"""The three steps of a hint, as every front end gives them. Importing it loads no NumPy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from keypeg.coach import wording
from keypeg.rules import Board, Clue, Code, MalformedError, Terms
from keypeg.rules.english import quoted
from keypeg.rules.messages import Message
from keypeg.rules.terms import FREE_PLAY

if TYPE_CHECKING:
    from keypeg.strategy.analyser import Strategy

HintKind = Literal["nudge", "deduction", "guess"]
HINT_KINDS: tuple[HintKind, ...] = get_args(HintKind)
MAX_TOP = 50  # the most guesses that are ranked


class Hint(NamedTuple):
    """`rows` are the rows, counted from 1, that the text speaks of.

    `more` is the number of deductions after this one, and `sampled` is about the guess.
    """

    text: Message
    rows: tuple[int, ...] = ()
    guess: Code | None = None
    more: int = 0
    sampled: bool = False


def hint(
    kind: HintKind,
    board: Board,
    clues: Sequence[Clue],
    draft: Code | str | Sequence[int | None] | None = None,
    *,
    terms: Terms = FREE_PLAY,
    skip: int = 0,
    names: Sequence[str] | None = None,
    strategy: "Strategy" = "best",
    time_limit: float | None = None,
) -> Hint:
    """`draft` is the row being entered, with None for its empty positions.

    `skip` passes over that many deductions, starting again after the last.
    """
    from keypeg.coach.hints import suggest
    from keypeg.coach.nudges import nudge

    if kind == "nudge":
        found = nudge(board, clues, draft, time_limit=time_limit)
        return Hint(found.text, found.contradicts)
    if kind == "deduction":
        return _deduction(board, clues, skip, names, time_limit)
    if kind != "guess":
        raise MalformedError(f"unknown hint {quoted(str(kind))}: choose {', '.join(HINT_KINDS)}")
    best = suggest(board, clues, strategy=strategy, terms=terms, names=names, time_limit=time_limit)
    return Hint(best.text, best.contradicts, best.guess, sampled=best.sampled)


def _deduction(
    board: Board,
    clues: Sequence[Clue],
    skip: int,
    names: Sequence[str] | None,
    time_limit: float | None,
) -> Hint:
    from keypeg.coach.deductions import deduce

    found = deduce(board, clues, names=names, time_limit=time_limit)
    if not clues:
        return Hint(Message("There is nothing to deduce before the first row."))
    if not found:
        return Hint(
            Message(
                f"Nothing simple about any one {board.spelling.unit} follows from the rows yet."
            )
        )
    place = skip % len(found)
    text = found[place].text
    if not place and not found[0].new:
        last = wording.rows_named([len(clues)])
        text = Message("Nothing simple is new after ", last, ", but this still holds. ", text)
    return Hint(text, found[place].rows, more=len(found) - 1 - place)
