"""The coach at a seat. It is told the game's true terms and the seat's clues, never the secret.

Each function checks that the seat may ask, and returns the work, which can take seconds: the
terminal calls it, and the server hands it to a worker. `names` is the table's board in the symbols
that sentences are to use.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from keypeg.coach import deductions, steps
from keypeg.coach.rating import Review, review_game
from keypeg.game.errors import OutOfTurnError
from keypeg.game.setup.defaults import board_name
from keypeg.game.table.table import Table
from keypeg.rules import Board, Clue, Code, IllegalError
from keypeg.rules.errors import check_name


def hint(
    table: Table,
    seat: int,
    kind: steps.HintKind,
    draft: Sequence[int | None] = (),
    skip: int = 0,
    names: Board | None = None,
) -> Callable[[], steps.Hint]:
    """`draft` is the row being entered, with None for its empty holes."""
    check_name("hint", kind, steps.HINT_KINDS)
    _check_allowed(table, seat)
    board, clues = _position(table, seat, names)
    if len(draft) > board.pegs or not {*draft} <= {None, *range(board.colors)}:
        name = board_name(table.board)
        raise IllegalError(f"the row being entered does not fit the {name} board")
    terms = table.terms_of(seat).amended(table.last_row)
    return partial(steps.hint, kind, board, clues, draft, terms=terms, skip=skip)


def notes(table: Table, seat: int) -> Callable[[], deductions.Notes]:
    _check_allowed(table, seat)
    return partial(deductions.notes, *_position(table, seat))


def review(table: Table, seat: int, names: Board | None = None) -> Callable[[], Review]:
    if table.outcome(seat) is None and not table.over:
        raise OutOfTurnError("a game can be reviewed once it is over")
    if not table.seats[seat].clues:
        raise IllegalError("there is no guess to review")
    terms, dodged = table.terms_of(seat), table.setup.dodging and not table.seats[seat].bot
    return partial(review_game, *_position(table, seat, names), terms=terms, dodged=dodged)


def _position(table: Table, seat: int, names: Board | None = None) -> tuple[Board, list[Clue]]:
    """The board whose possible secrets are those that this seat could be facing, and its clues."""
    own, board = table.seats[seat], table.board_for(seat)
    board = board if board.words else names or board
    if table.seats[own.breaks or 0].bot and table.setup.dealt_board.distinct_secrets:
        board = replace(board, secrets="distinct")
    return board, [Clue(Code(board, guess.colors), answer) for guess, answer in own.clues]


def _check_allowed(table: Table, seat: int) -> None:
    if not table.setup.hints:
        raise IllegalError("hints are off in this game")
    table.expect(seat, "guess")
