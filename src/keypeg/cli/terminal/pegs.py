"""Codes, words, marks and messages in a terminal. Colour adds to them, and is never needed."""

import os
import sys
from collections.abc import Iterable

from keypeg.notation.colors import BLANK, COLOR_NAMES, names_of
from keypeg.rules import Board, Clue, Code
from keypeg.rules.feedback import MARKS, Mark
from keypeg.rules.messages import Part, message_of

# For each of COLOR_NAMES, the nearest of a terminal's 256 colours.
_NEAREST = (
    *(160, 34, 27, 226, 208, 93, 231, 16, 218, 94, 51, 244, 118),
    *(30, 18, 88, 100, 201, 178, 251, 177, 54, 43, 223, 209, 158),
)
_SHADES = dict(zip(COLOR_NAMES, _NEAREST, strict=True))
_DARK = {"red", "blue", "purple", "black", "brown", "teal", "navy", "maroon", "olive", "indigo"}
_TILES: dict[Mark, tuple[str, str]] = {
    "exact": ("[{}]", "green"),
    "near": ("({})", "yellow"),
    "miss": (" {} ", "grey"),
}
TILE_LEGEND = "[A] is exact, (A) is near, and A alone is a miss."


def in_color() -> bool:
    dumb = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not dumb


def painted(code: Code) -> str:
    """`code` as coloured pegs, each with its symbol; "" for a word, or with no colour terminal."""
    if not in_color() or code.board.words:
        return ""
    symbols, names = code.board.symbols, _color_names(code.board)
    return " ".join(_on(names[color], f" {_label(symbols[color])} ") for color in code.colors)


def shown(code: Code) -> str:
    """`code` as text, followed in a terminal by its pegs."""
    return f"{code}  {painted(code)}".rstrip()


def tiles(clue: Clue) -> str:
    """A guess with a mark on each peg, as `TILE_LEGEND` explains them."""
    symbols = clue.guess.board.symbols
    marked = zip(clue.guess.colors, clue.feedback.marks, strict=True)
    return " ".join(_tile(symbols[color], mark) for color, mark in marked)


def clue_text(clue: Clue) -> str:
    """A guess and its answer under any rule, in words that `keypeg hint` reads back."""
    guess, answer = shown(clue.guess), clue.guess.board.rule.shape.words(clue.feedback)
    if clue.feedback.marks and in_color() and clue.guess.board.words:
        guess = tiles(clue)
    return f"{guess}  {answer}"


def known_letters(board: Board, clues: Iterable[Clue]) -> str:
    """The alphabet with each letter's best mark so far, and a dot for one that is ruled out."""
    best: dict[int, Mark] = {}
    for guess, feedback in clues:
        for color, mark in zip(guess.colors, feedback.marks, strict=False):
            best[color] = max(mark, best.get(color, mark), key=MARKS.index)
    drawn = [*board.symbols]
    for color, mark in best.items():
        drawn[color] = "." if mark == "miss" else _tile(drawn[color], mark)
    return " ".join(drawn)


def rendered(message: str | Exception, board: Board | None = None) -> str:
    """A message's own words, with its codes and options in bold and `board`'s colours painted."""
    parts = message_of(message).parts
    return "".join(_drawn(part, board) if in_color() else part.text for part in parts)


def _drawn(part: Part, board: Board | None) -> str:
    if part.kind == "color" and board and not board.words:
        return _on(_color_names(board)[part.value], part.text)
    return f"\x1b[1m{part.text}\x1b[0m" if part.kind in ("code", "option") else part.text


def _color_names(board: Board) -> list[str]:
    named = names_of(board.symbols)
    spare = (name for name in COLOR_NAMES if name not in named)
    return [name or next(spare) for name in named]


def _label(symbol: str) -> str:
    if symbol.isdecimal() or symbol == "_":
        return symbol
    return symbol[0].upper() if symbol[0].isalpha() else " "


def _tile(symbol: str, mark: Mark) -> str:
    frame, name = _TILES[mark]
    # Some letters, such as ß, become two in upper case.
    text = frame.format(symbol.upper() if len(symbol.upper()) == 1 else symbol)
    return _on(name, text) if in_color() else text


def _on(name: str, text: str) -> str:
    """`text` on a background of this colour. An empty hole has none."""
    if name == BLANK:
        return text
    return f"\x1b[1;38;5;{231 if name in _DARK else 16};48;5;{_SHADES[name]}m{text}\x1b[0m"
