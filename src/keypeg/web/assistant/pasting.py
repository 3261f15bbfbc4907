"""Reading a pasted game, in the colours of the person's own board."""

import json
from functools import partial
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from keypeg.notation.colors import COLOR_NAMES, names_of
from keypeg.notation.known import Known, options_of
from keypeg.notation.transcript import read_notes
from keypeg.rules import MAX_COLORS, Board, MalformedError
from keypeg.rules.messages import Message, message_of
from keypeg.rules.options import GameOptions
from keypeg.rules.ruleset import Secrets
from keypeg.rules.spelling import BLANK
from keypeg.web.assistant.address import (
    BLANK_NAME,
    PAINTS,
    Painted,
    TheAddress,
    ThePainted,
    addressable,
    in_default_symbols,
)
from keypeg.web.models.views import (
    BoardView,
    ClueView,
    PartView,
    Request,
    Text,
    page_board,
    parts_of,
    unless,
)
from keypeg.web.workers.thinking import think

router = APIRouter(prefix="/{board}/{colors}")


class Pasted(Request):
    """The fields after `work_out` are the options of `keypeg hint`.

    With `work_out`, the board and the rule of the address give way to what the text shows.
    """

    text: str
    work_out: bool = False
    edition: Text | None = None
    board: Text | None = None
    symbols: Text | None = None
    no_repeats: bool = False
    secrets: Secrets | None = None
    rule: Text | None = None
    means: dict[Text, Text] = Field(default={}, max_length=MAX_COLORS)
    b_means: Literal["exact", "near"] | None = None
    swapped: bool = False
    second_is_total: bool = False
    ignore: str = Field(default="", max_length=1000)


class TranscriptView(BaseModel):
    """`colors` paint `board`. They are the address's, but for any that the text needs besides.

    `named` says that the text names its colours, and does not just number them.
    A game on several boards has the rows of each in `boards`, and those of the first in `clues`.
    """

    board: BoardView
    named: bool
    colors: list[str]
    clues: list[ClueView]
    boards: list[list[ClueView]] = unless([])
    notes: list[str]
    note_parts: list[list[PartView]]


@router.post("")
async def read_pasted(address: TheAddress, painted: ThePainted, pasted: Pasted) -> TranscriptView:
    """Read a game in any notation that `keypeg hint` reads."""
    return await think(partial(_read, painted, address.words, pasted))


def _read(painted: Painted, own_list: str | None, pasted: Pasted) -> TranscriptView:
    written, spoken, _ = painted
    palette = spoken.symbols if set(spoken.symbols) <= {*PAINTS, BLANK} else ()
    palette = tuple(BLANK_NAME if name == BLANK else name for name in palette)
    try:
        game = read_notes(pasted.text, _known(pasted, written, palette))
    except MalformedError as error:
        raise MalformedError(_with_fields(error)) from None
    notes = [*map(_with_fields, game.notes)]
    board, colors = _repainted(game.board, palette)
    if board.colors == written.colors and not (pasted.work_out or board.words):
        board = board.written_in(written.symbols)
    same_list = board.words == written.words
    return TranscriptView(
        board=addressable(board, own_list if same_list else None),
        named=not board.words and all(names_of(game.board.symbols)),
        colors=colors,
        clues=[ClueView.of(clue, board) for clue in (*game.boards, game.clues)[0]],
        boards=[[*map(ClueView.of, own)] for own in game.boards],
        notes=[*notes],
        note_parts=[*map(parts_of, notes)],
    )


def _known(pasted: Pasted, own: Board, palette: tuple[str, ...]) -> Known:
    # Symbols that earlier notes brought must not bind these, unless they bar a leading zero.
    usual = page_board(own) if pasted.work_out else own
    said = GameOptions(
        edition=pasted.edition,
        symbols=pasted.symbols,
        repeats=False if pasted.no_repeats else None,
        secrets=pasted.secrets,
        rule=pasted.rule,
    ).sized(pasted.board)
    options = said.over(None if pasted.work_out or pasted.edition else options_of(own))
    board = options.over(usual).board()
    colors = () if board.words else _extended(palette, board.symbols)
    settled = pasted.means, pasted.b_means, pasted.swapped, pasted.second_is_total, pasted.ignore
    return Known(options, board, colors, *settled, several=True)


def _with_fields(source: str | Exception) -> Message:
    """The reader's sentence, with each option named as a field of the request and not as a flag."""
    return Message(
        *(
            part._replace(text=json.dumps(part.value, ensure_ascii=False))
            if part.kind == "option"
            else part
            for part in message_of(source).parts
        )
    )


def _repainted(board: Board, palette: tuple[str, ...]) -> tuple[Board, list[str]]:
    """The board in symbols that fit on a peg, and its paints. Red stays red; 3 is the third."""
    if board.words:
        return board, []
    named = [name for name in names_of(board.symbols) if name]
    if len(named) == board.colors:
        return in_default_symbols(board), named
    short = all(
        len(symbol) == 1 and (symbol.isalnum() or symbol == BLANK) for symbol in board.symbols
    )
    return board if short else in_default_symbols(board), [*_extended(palette, board.symbols)]


def _extended(palette: tuple[str, ...], symbols: tuple[str, ...]) -> tuple[str, ...]:
    """A paint for each symbol: the person's own first, and then the usual ones."""
    paints = (name for name in dict.fromkeys((*palette, *COLOR_NAMES)) if name != BLANK_NAME)
    return tuple(BLANK_NAME if symbol == BLANK else next(paints) for symbol in symbols)
