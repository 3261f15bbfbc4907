"""Asking and telling in the terminal, and how a game's rows are drawn there."""

import getpass
import shutil
import sys
import textwrap
from contextlib import suppress

from keypeg.cli.terminal.pegs import TILE_LEGEND, painted, shown, tiles
from keypeg.rules import Board, Clue, Code
from keypeg.rules.messages import message_of, sentence


def ask(prompt: str, hidden: bool = False) -> str:
    """One line. Over a pipe nothing is echoed, so the prompt ends its own line."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (it gives `input` the arrow keys and earlier guesses)
    try:
        if not sys.stdin.isatty():
            return input(f"{prompt}\n").strip()
        return (getpass.getpass(prompt) if hidden else input(prompt)).strip()
    except (EOFError, KeyboardInterrupt):
        print(end="\n" * sys.stdin.isatty())
        raise


def say(text: str) -> None:
    """Prose, which a terminal would otherwise break in the middle of a word."""
    width = shutil.get_terminal_size().columns
    print(textwrap.fill(text, width) if sys.stdout.isatty() else text)


def explain(error: Exception) -> None:
    message = message_of(error)
    say(message if message.endswith(".") else sentence(message))


def row(number: int, clue: Clue) -> str:
    shape, (exact, near, miss) = clue.guess.board.rule.shape, clue.feedback
    if shape.by_peg:
        beside = "" if clue.guess.board.words else painted(clue.guess)
        return f"{number:>4}  {tiles(clue)}  {beside}".rstrip()
    keys = f"{'B' * exact}{'W' * near}{'-' * miss}  " * shape.tells_near
    return f"{number:>4}  {pegs(clue.guess)}  {keys}{shape.words(clue.feedback)}"


def legend(board: Board) -> str:
    """How `row` draws an answer, where it uses more than words."""
    shape = board.rule.shape
    key_pegs = "B is an exact peg, and W a near one." * shape.tells_near
    return TILE_LEGEND if shape.by_peg else key_pegs


def pegs(code: Code) -> str:
    """Painted pegs carry a digit or a letter, so only other symbols are written beside them."""
    if all(len(own) == 1 and (own.isalnum() or own == "_") for own in code.board.symbols):
        return painted(code) or str(code)
    return shown(code)
