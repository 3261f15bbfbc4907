"""What every part of the coach starts from: the clues, and the codes that stand for them."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from keypeg.engine.answers import answer_feedback, answers
from keypeg.engine.arrays import Rows
from keypeg.engine.candidates import Candidates, candidates_for
from keypeg.rules import Board, Clue, Code, Feedback, MalformedError
from keypeg.rules.board import checked_board
from keypeg.rules.errors import check_time
from keypeg.rules.shapes import AnswerLike

# A `Clue`, (guess, exact, near), or under any rule (guess, answer).
ClueLike = Clue | tuple[Code | str, int, int] | tuple[Code | str, AnswerLike]

# On a large board, a count that takes longer than this gives way to an estimate.
_COUNTING_SECONDS = 3.0


def as_clues(board: Board, clues: Iterable[ClueLike]) -> tuple[Clue, ...]:
    """Clues on `board`. An answer that cannot happen is kept, for it is what repairs are for."""
    checked_board(board)
    checked = []
    for clue in clues:
        answer: AnswerLike
        match clue:
            case (guess, exact, near):
                answer = exact, near
            case (guess, answer):
                pass
            case _:
                raise MalformedError(
                    f"{clue!r} is not a clue: give (guess, exact, near) or (guess, answer)"
                )
        checked.append(Clue(played_row(board, guess), board.rule.answer(answer, board.pegs)))
    return tuple(checked)


def played_row(board: Board, code: Code | str | Iterable[int]) -> Code:
    """A legal guess, or any word: a game played elsewhere may allow words that this list lacks."""
    return board.row(code) if board.words else board.code(code)


def is_guess(code: Code) -> bool:
    """Whether a `played_row` is one of the board's guesses."""
    words = code.board.words
    return not words or code.colors in words.guess_rows


@lru_cache(maxsize=4)
def narrowed(board: Board, clues: tuple[Clue, ...], time_limit: float | None) -> Candidates:
    """The candidates after `clues`. The steps of a hint share them, as counting can be slow."""
    check_time(time_limit)
    return candidates_for(board, clues, time_limit=time_limit or _COUNTING_SECONDS)


def fitting(board: Board, clues: tuple[Clue, ...], time_limit: float | None) -> Candidates:
    """The same, but raises `NoSuchCodeError` if there are none."""
    candidates = narrowed(board, clues, time_limit)
    if not candidates.count:
        raise board.nothing_fits()
    return candidates


def groups(guess: Code, secrets: Rows) -> dict[Feedback, int]:
    """How many of `secrets` give each answer to `guess`."""
    sizes = np.bincount(
        answers(guess.board.rules, np.array(guess.colors, np.uint8), secrets)
    ).tolist()
    return {
        answer_feedback(guess.board.rules, answer): size
        for answer, size in enumerate(sizes)
        if size
    }


def contradicted(clues: Iterable[Clue], code: Code) -> tuple[int, ...]:
    """The rows, counted from 1, that show that `code` is not the secret."""
    return tuple(row for row, clue in enumerate(clues, 1) if not clue.fits(code))


def barred_by_terms(code: Code) -> str | None:
    """Why `code` is not the secret whatever the rows say, as a clause; None if it may be."""
    board = code.board
    if code.can_be_secret:
        return None
    if board.distinct_secrets and len(set(code.colors)) < board.pegs:
        return f"it repeats a {board.spelling.unit}, which the {board.spelling.noun} never does"
    if board.words:
        return f"it is not in the list of {'possible answers' if is_guess(code) else 'words'}"
    return f"no code starts with {board.symbols[code.colors[0]]}"
