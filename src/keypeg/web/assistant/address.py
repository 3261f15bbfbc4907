"""How an address names a board, its colours and its rows."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Path, Query, Request

from keypeg.engine.candidates import check_solvable
from keypeg.game.setup.defaults import list_id
from keypeg.notation.colors import COLOR_NAMES
from keypeg.notation.known import MAX_BOARDS, MAX_CLUES
from keypeg.rules import Board, Clue, Code, MalformedError, Terms, TooLargeError
from keypeg.rules.editions import EDITIONS, edition, undealt, word_limit
from keypeg.rules.english import quoted
from keypeg.rules.ruleset import Secrets
from keypeg.rules.spelling import BLANK, default_symbols
from keypeg.web.models.choices import BoardChoices
from keypeg.web.models.views import BoardView, named_board

router = APIRouter()

BLANK_NAME = "blank"
PAINTS = (*COLOR_NAMES, BLANK_NAME)

Rows = Annotated[
    str,
    Path(
        description="GUESS-EXACT-NEAR, GUESS-NUMBER or GUESS-MARKS for each row, or `-` for none.",
        examples=["1122-1-0,1344-0-1", "salet-mnmme"],
    ),
]


class Painted(NamedTuple):
    """One game, in the symbols that codes are `written` in and those that sentences use."""

    written: Board
    spoken: Board
    # The game before any word was rejected, which says what its usual limit is.
    whole: Board

    def terms(self, limit: int | None, played: int, strict: bool, hard: bool) -> Terms:
        return Terms(limit or word_limit(self.whole, played)).amended(None, strict, hard)

    def clues(self, rows: str) -> tuple[Clue, ...]:
        """They are on the spoken board. An answer that cannot happen is kept, for repair."""
        texts = [] if rows == "-" else rows.split(",")
        if len(texts) > MAX_CLUES:
            raise TooLargeError(f"the game is too long: the limit is {MAX_CLUES:,} rows")
        return tuple(_clue(text, self) for text in texts)


@dataclass
class Address:
    """All but the rows. `without` lists the words that the game does not accept."""

    request: Request
    board: Annotated[str, Path(examples=["4x6", "4x10-no-repeats", "word"])]
    colors: Annotated[str, Path(examples=[",".join(COLOR_NAMES[:6]), "0,1,2,3,4,5", "-"])]
    rule: str | None = None
    secrets: Secrets | None = None
    leading_zero: bool = True
    words: str | None = None
    symbols: str | None = None
    without: Annotated[str, Query(max_length=2000)] = ""

    def painted(self) -> Painted:
        game = whole = undealt(self._game())
        if game.words:
            if self.without:
                game = game.with_words(game.words.without(self.without.split(",")))
            rows = self.request.path_params.get("rows", "")
            for word in re.findall(rf"(\w+)-e{{{game.pegs}}}\b", rows)[:MAX_BOARDS]:
                game = game.knowing(str(game.row(word)))
            return Painted(game, game, whole)
        listed = "," in self.colors or self.colors in PAINTS
        given = self.colors.split(",") if listed else [*self.colors]
        names = [BLANK_NAME if name == BLANK else name for name in given]
        if self.colors == "-":
            written, spoken = game, named_board(game)
        elif all(len(name) == 1 or name == BLANK_NAME for name in names):
            written = spoken = game.written_in([BLANK if s == BLANK_NAME else s for s in names])
        else:
            for name in names:
                if name not in PAINTS:
                    raise MalformedError(f"{quoted(name)} is not one of {', '.join(PAINTS)}")
            spoken = game.written_in(names)
            pairs = zip(names, game.symbols, strict=True)
            written = game.written_in([BLANK if name == BLANK_NAME else s for name, s in pairs])
        if self.symbols is not None:
            written = game.written_in(self.symbols)
        if self.leading_zero:
            return Painted(written, spoken, whole)
        written = replace(written, leading_zero=False, barred_first=None)
        return Painted(written, Board.of(written.rules, spoken.spelling), whole)

    def _game(self) -> Board:
        name = self.board.removesuffix("-no-repeats")
        return BoardChoices.model_construct(
            edition=name if name in EDITIONS else None,
            board=None if name in EDITIONS else name,
            repeats=None if name == self.board else False,
            rule=self.rule,
            secrets=self.secrets,
            leading_zero=self.leading_zero,
            words=self.words,
        ).chosen(self.request.app.state.store)


TheAddress = Annotated[Address, Depends()]


def _painted(address: TheAddress) -> Painted:
    return address.painted()


ThePainted = Annotated[Painted, Depends(_painted)]


@router.get("/board")
def chosen_board(choices: Annotated[BoardChoices, Query()], request: Request) -> BoardView:
    """The board that these choices make, if the Assistant can solve it."""
    board = choices.chosen(request.app.state.store)
    check_solvable(board)
    return addressable(board, choices.words)


def addressable(board: Board, own_list: str | None) -> BoardView:
    """The board with the id of its whole word list, though its terms may leave words out."""
    view = BoardView.of(board)
    if view.words and (english := edition("word").words):
        view.words = own_list or list_id(english)
    return view


def in_default_symbols(board: Board) -> Board:
    pairs = zip(board.symbols, default_symbols(board.colors), strict=True)
    return board.written_in([BLANK if own in (BLANK, BLANK_NAME) else new for own, new in pairs])


def _clue(text: str, painted: Painted) -> Clue:
    written, spoken, _ = painted
    guess, _, answer = text.partition("-")
    try:
        feedback = spoken.rule.answer(answer, spoken.pegs) if guess else None
    except MalformedError:
        feedback = None
    if feedback is None:
        raise MalformedError(f"{quoted(text)} is not a row: write GUESS-{spoken.rule.shape.form}")
    return Clue(Code(spoken, _colors(guess, written)), feedback)


def _colors(guess: str, board: Board) -> tuple[int, ...]:
    if board.words:
        # The game that is being played may allow a word that this list lacks.
        return board.row(guess).colors
    if BLANK in board.symbols and in_default_symbols(board) == board:
        # The empty hole answers to its number too.
        guess = guess.replace(default_symbols(board.colors)[board.symbols.index(BLANK)], BLANK)
    return board.code(guess).colors
