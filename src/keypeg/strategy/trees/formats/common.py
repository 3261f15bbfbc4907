"""What the tree formats share: answers, limits, the board asked for, and places in a file."""

from collections.abc import Callable
from typing import NamedTuple

from keypeg.rules import Board, Feedback, IllegalError, TooLargeError
from keypeg.rules.english import counted, quoted
from keypeg.rules.scoring import COUNTS, Rule
from keypeg.strategy.trees.nodes import Node

# The largest whole tree has a million secrets, and a few guesses more that cannot win.
MAX_GUESSES = 1_250_000
MAX_DEPTH = 100  # of the formats that nest
TOO_DEEP = f"the tree is too deep: the limit is {MAX_DEPTH} guesses"
CUT_SHORT = "the file ends before the tree does: it may be truncated"


class TreeFile(NamedTuple):
    """What a file says. Which guesses win, and so every figure, is left for `verify` to find."""

    tree: Node
    format: str
    inferred: bool = False  # some of the board was told from the guesses
    claims_proof: bool = False


class Wanted(NamedTuple):
    """What the caller knows of the game. The file settles the rest."""

    board: Board | None = None  # the whole game, but for its symbols
    symbols: tuple[str, ...] | None = None
    # Without `board`: from the game that the file suggests to the one that the caller means.
    amend: Callable[[Board], Board] = lambda board: board


def check_guesses(at_least: float) -> None:
    """A format calls this on what it can count before it parses, which takes far more memory."""
    if at_least > MAX_GUESSES:
        raise TooLargeError(f"the file holds too much: the limit is {MAX_GUESSES:,} guesses")


def check_same_game(what: str, own: Board, wanted: Board) -> None:
    """Only the symbols may differ."""
    if own.rules != wanted.rules:
        lists = own.words and wanted.words and own.words != wanted.words
        other = f"another word list ({own})" if lists else own
        raise IllegalError(f"{what} is for {other}, not {wanted}")


def read_answer(key: str, pegs: int, rule: Rule = COUNTS) -> Feedback:
    feedback = rule.shape.keys(pegs).get(key.upper())
    if feedback is None:
        raise IllegalError(
            f"{quoted(key)} is not an answer with {counted(pegs, 'peg')}: "
            f"write {rule.shape.key_legend}"
        )
    if feedback.wins:
        raise IllegalError(f"the winning answer {key} is implied, and has no branch")
    return feedback


def place(text: str, index: int) -> str:
    """Where `index` is, as an editor counts, whichever way the lines end."""
    line = 1 + text.count("\n", 0, index) + text.count("\r", 0, index)
    line -= text.count("\r\n", 0, index)
    column = index - max(text.rfind("\n", 0, index), text.rfind("\r", 0, index))
    return f"line {line}, column {column}"
