"""The first step of a hint: how many codes remain, and whether the row being entered is one."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from keypeg.coach import squares, wording
from keypeg.coach.position import (
    ClueLike,
    as_clues,
    barred_by_terms,
    contradicted,
    fitting,
    played_row,
)
from keypeg.engine import answers
from keypeg.rules import Board, Clue, Code, IllegalError
from keypeg.rules.messages import Message, joined, sentence
from keypeg.rules.scoring import COUNTS
from keypeg.rules.terms import Revealed

_MOST_ENDINGS = 20_000


@dataclass(frozen=True)
class Nudge:
    """How many codes remain, and the rows (from 1) that the row being entered contradicts."""

    text: Message
    remaining: int
    estimated: bool
    contradicts: tuple[int, ...]

    def __str__(self) -> str:
        return self.text


def nudge(
    board: Board,
    clues: Iterable[ClueLike],
    draft: Code | str | Sequence[int | None] | None = None,
    *,
    time_limit: float | None = None,
) -> Nudge:
    """The first step of a hint. Raises `NoSuchCodeError` if no code fits.

    `draft` is the row being entered: a code, or colour numbers with None for its empty positions.
    """
    rows = as_clues(board, clues)
    candidates = fitting(board, rows, time_limit)
    pegs = list(played_row(board, draft).colors if isinstance(draft, Code | str) else draft or ())
    if len(pegs) > board.pegs or not set(pegs) <= {None, *range(board.colors)}:
        raise IllegalError(f"the row being entered does not fit the {board} board")
    pegs += [None] * (board.pegs - len(pegs))
    placed = [color for color in pegs if color is not None]
    if len(placed) < board.pegs:
        clashes = tuple(row for row, clue in enumerate(rows, 1) if placed and _breaks(clue, pegs))
        said = clashes and Message("your row already contradicts ", wording.some_rows(clashes))
    else:
        code = played_row(board, placed)
        clashes, said = contradicted(rows, code), _verdict(code, rows)
    parts = [wording.codes_remain(candidates.count, candidates.estimated, board)]
    text = joined(map(sentence, [*parts, said] if said else parts))
    return Nudge(text, candidates.count, candidates.estimated, clashes)


def _verdict(code: Code, clues: Sequence[Clue]) -> Message:
    noun = code.board.spelling.noun
    if objection := objection_to(code, clues):
        return Message("your row ", objection)
    if reason := barred_by_terms(code):
        fits = "fits every clue, but it " * bool(clues)
        return Message(f"your row {fits}cannot be the {noun}: {reason}")
    return Message(f"your row fits every clue, so it could be the {noun}" * bool(clues))


def objection_to(code: Code, clues: Sequence[Clue]) -> Message | None:
    """ "contradicts row 2: if it were the code, …", or None if `code` fits every clue."""
    clashes, rule = contradicted(clues, code), code.board.rule
    if not clashes:
        return None
    guess, given = clues[clashes[0] - 1]
    rows, first = wording.some_rows(clashes), wording.rows_named(clashes[:1])
    if squares.has_squares(code.board):
        row, facts = np.array([code.colors], np.uint8), squares.facts_of(Clue(guess, given))
        broken = next(fact for fact in facts if not fact.holds(row)[0])
        shows = Message(": ", first) if clashes[1:] else ", which"
        claim = broken.claim(wording.Palette(code.board))
        return Message("contradicts ", rows, shows, " shows that ", claim)
    would = rule.score(guess.colors, code.colors)
    instead = rule.shape.words(given)
    if rule.shape.numbers == 2:
        instead = Message(f"{given.exact} and {given.near}")
    return Message(
        "contradicts ",
        rows,
        f": if it were the {code.board.spelling.noun}, ",
        first,
        " would have scored ",
        rule.shape.words(would, " and "),
        "; it scored " if rule.shape.by_peg else ", not ",
        instead,
    )


def hard_objection(guess: Code, clues: Sequence[Clue]) -> Message | None:
    """ "row 2 shows R in position 3, so …", or None if `guess` keeps to hard mode."""
    for row, revealed in enumerate(map(Revealed.by, clues), 1):
        if unused := revealed.unused_in(guess):
            color, position = unused
            name, copies = wording.Palette(guess.board).named([color]), revealed.copies[color]
            if position is not None:
                shown = f" in position {position + 1}, so it has to stay there"
            elif copies > 1:
                shown = f" {wording.times(copies)}, so a guess has to use it as often"
            else:
                shown = f" in the {guess.board.spelling.noun}, so a guess has to use it"
            return Message(wording.rows_named([row]), " shows ", name, shown)
    return None


def _breaks(clue: Clue, pegs: Sequence[int | None]) -> bool:
    """True only if no way to fill the empty positions fits the clue."""
    board, guess = clue.guess.board, clue.guess.colors
    if board.rule == COUNTS:
        # The pegs so far earn too much, or too little for the empty positions to make up.
        earned = COUNTS.score(guess, [-1 if color is None else color for color in pegs])
        short = clue.feedback.exact - earned.exact, earned.miss - clue.feedback.miss
        return not all(0 <= lack <= pegs.count(None) for lack in short)
    # One colour that the guess lacks stands for them all.
    others = sorted(set(range(board.colors)) - set(guess))
    palette = [*set(guess), *others[: 1 if board.rule.colors_alike else None]]
    if len(palette) ** pegs.count(None) > _MOST_ENDINGS:
        return False
    endings = itertools.product(*(palette if color is None else [color] for color in pegs))
    return not answers.fitting(np.array(list(endings), np.uint8), [clue]).any()
