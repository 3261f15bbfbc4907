"""The JSON for boards, answers and sentences, which all the routes share."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from keypeg.game.setup.defaults import list_id
from keypeg.notation.colors import COLOR_NAMES
from keypeg.rules import Board, Clue, Code
from keypeg.rules.feedback import Mark
from keypeg.rules.messages import PartKind, message_of
from keypeg.rules.ruleset import Secrets
from keypeg.rules.spelling import BLANK, default_symbols

V = TypeVar("V", bound=BaseModel)
Text = Annotated[str, Field(max_length=2000)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


def unless(usual: Any) -> Any:
    """A field that a reply leaves out while it has its usual value."""
    return Field(usual, exclude_if=lambda value: value == usual)


class PartView(BaseModel):
    """A piece of a sentence. `value` is what a code, colour, row, count, term or option is."""

    kind: PartKind
    text: str
    value: Any = None


class Sentence(BaseModel):
    text: str
    parts: list[PartView]

    @classmethod
    def of(cls, message: str, **fields: Any) -> Self:
        return cls(text=message, parts=parts_of(message), **fields)


def parts_of(source: str | Exception) -> list[PartView]:
    return [PartView(**part._asdict()) for part in message_of(source).parts]


class Problem(BaseModel):
    """Why a request was refused, in one line. `parts` are those of a `Sentence`."""

    detail: str
    parts: list[PartView] | None = unless(None)


class BoardView(BaseModel):
    """`shape` is what an answer consists of, and `words` the id of the word list."""

    pegs: int
    colors: int
    repeats: bool
    symbols: list[str]
    rule: str = unless("counts")
    shape: str = unless("counts")
    secrets: Secrets = unless("any")
    leading_zero: bool = unless(True)
    words: str | None = unless(None)

    @classmethod
    def of(cls, board: Board) -> "BoardView":
        words = board.words
        return cls(
            pegs=board.pegs,
            colors=board.colors,
            repeats=board.repeats,
            symbols=[*board.symbols],
            rule=board.rule.name,
            shape=board.rule.shape.name,
            secrets=board.secrets,
            leading_zero=board.barred_first is None,
            words=list_id(words) if words else None,
        )


class AnswerView(BaseModel):
    exact: int
    near: int
    marks: list[Mark] | None = unless(None)
    total: int | None = unless(None)


class ClueView(AnswerView):
    guess: str

    @classmethod
    def of(cls, clue: Clue, board: Board | None = None) -> "ClueView":
        """With `board`, the guess is written in its symbols."""
        board = board or clue.guess.board
        guess = Code(board, clue.guess.colors)
        return cls(guess=str(guess), **board.rule.shape.fields(clue.feedback))


def written(code: Code | None, board: Board) -> str | None:
    return None if code is None else str(Code(board, code.colors))


def view_of(model: type[V], source: object, board: Board, **given: object) -> V:
    """`source` as a `model`. Each field that is not `given` is the attribute of the same name.

    A code is written in the symbols of `board`, and a `Sentence` gets the parts of its text.
    """
    fields = {name: getattr(source, name) for name in model.model_fields if hasattr(source, name)}
    fields |= {name: written(own, board) for name, own in fields.items() if isinstance(own, Code)}
    if issubclass(model, Sentence):
        fields["parts"] = parts_of(fields["text"])
    return model.model_validate(fields | given)


@lru_cache(maxsize=32)
def page_board(board: Board) -> Board:
    """The board in the symbols of the API: the default ones, with an empty hole left as it is."""
    # Where no code starts with 0, the digits are part of the rules.
    digits = board.barred_first is not None and max(map(len, board.symbols)) == 1
    return board if digits else _renamed(board, default_symbols(board.colors))


@lru_cache(maxsize=32)
def named_board(board: Board) -> Board:
    """The board as the page paints it, so that a sentence says "red" and not "1"."""
    return page_board(board) if board.barred_first is not None else _renamed(board, COLOR_NAMES)


def _renamed(board: Board, names: Sequence[str]) -> Board:
    pairs = zip(board.symbols, names, strict=False)
    return board.written_in([BLANK if own == BLANK else name for own, name in pairs])
