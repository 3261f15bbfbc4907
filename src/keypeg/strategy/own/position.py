"""What a user's `guess(position)` is given, and how its reply is read."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

import numpy as np

from keypeg.engine import arrays
from keypeg.engine.answers import answer_feedback, answers, win_number
from keypeg.rules import Board, Clue, Code, Feedback, IllegalError, KeypegError
from keypeg.rules.english import quoted

_TABLED_PAIRS = 50_000_000  # of guess and secret, at a byte or two each


@dataclass(frozen=True, repr=False)
class Position:
    """All that a codebreaker knows. `candidates` fit every clue, and `guesses` may be played."""

    board: Board
    clues: tuple[Clue, ...]
    candidates: list[Code]
    guesses: tuple[Code, ...]

    def __repr__(self) -> str:
        return (
            f"<Position {self.board}: {len(self.clues)} clues, {len(self.candidates)} candidates>"
        )


def position_of(
    board: Board,
    clues: Sequence[tuple[Sequence[int], int]],
    ranks: Sequence[int],
    allowed: Sequence[int] | None = None,
) -> Position:
    """Each clue is a guess's colours with the number of its answer. The rest are ranks."""
    tabled, guesses = listed_codes(board)
    told = (
        Clue(Code(tabled, tuple(row)), answer_feedback(board.rules, number))
        for row, number in clues
    )
    playable = guesses if allowed is None else tuple(guesses[rank] for rank in allowed)
    return Position(tabled, tuple(told), [guesses[rank] for rank in ranks], playable)


def guess_in(board: Board, reply: Any) -> Code:
    """The code that a user's function returned: a `Code`, its text, or colour numbers."""
    if reply is None:
        raise IllegalError("guess(position) returned nothing")
    if isinstance(reply, set | frozenset | dict):
        raise IllegalError(f"guess(position) returned a {type(reply).__name__}, not one code")
    if isinstance(reply, tuple | list) and any(isinstance(part, Code) for part in reply):
        raise IllegalError("guess(position) returned a list of codes: choose one of them")
    if isinstance(reply, tuple | list) and all(isinstance(part, str) for part in reply):
        reply = " ".join(reply)
    try:
        return board.code(reply)
    except KeypegError as error:
        raise IllegalError(f"the guess {quoted(str(reply))} is illegal: {error}") from None


@lru_cache(maxsize=2)
def listed_codes(board: Board) -> tuple[Board, tuple[Code, ...]]:
    """The board for a user's function, and every guess on it by rank."""
    tabled = _tabled(board) if board.guess_count * board.size <= _TABLED_PAIRS else board
    return tabled, tuple(arrays.as_codes(tabled, arrays.guess_rows(board.rules)))


def _tabled(board: Board) -> Board:
    """An equal board whose `score` is a look-up, since a strategy may call it millions of times."""
    secrets = arrays.all_codes(board)
    places = {tuple(row): place for place, row in enumerate(secrets.tolist())}
    feedbacks = [
        answer_feedback(board.rules, number) for number in range(win_number(board.rules) + 1)
    ]
    table: dict[tuple[int, ...], memoryview] = {}

    class TabledBoard(Board):
        __slots__ = ()

        def __new__(cls, **terms: Any) -> Any:
            return Board(**terms)  # `dataclasses.replace` makes another game, with no table

        def score(self, guess: Any, secret: Any) -> Feedback:
            try:
                return feedbacks[table[guess.colors][places[secret.colors]]]
            except (AttributeError, KeyError):
                feedback = Board.score(self, guess, secret)
            if isinstance(guess, Code) and guess.colors not in table:
                table[guess.colors] = answers(
                    board.rules, np.array(guess.colors, np.uint8), secrets
                ).data
            return feedback

        def __eq__(self, other: object) -> bool:
            return other is self or board == other

        def __hash__(self) -> int:
            return hash(board)

        def __reduce__(self) -> tuple[object, ...]:
            return copy.copy, (board,)

    tabled = object.__new__(TabledBoard)
    for field in fields(board):
        object.__setattr__(tabled, field.name, getattr(board, field.name))
    return tabled
