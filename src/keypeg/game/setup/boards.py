"""What the game layer needs to know of a board: its name, its word list's id, its usual limits."""

import math
import string
from functools import lru_cache

from keypeg.game.setup.modes import Level, Mode, Way
from keypeg.rules import Board
from keypeg.rules.board import word_list, written_in
from keypeg.rules.editions import EDITIONS, edition_name
from keypeg.rules.wordlists import WordList

BLANK = "_"
MAX_LIMIT = 30

# Roughly the bits that careful play learns from one answer of each shape.
_BITS = {"marks": 2.8, "counts": 2.0, "exact": 1.2, "total": 1.2}


def list_id(words: WordList) -> str:
    """Names a word list by its contents, in the store, in the API and in game ids."""
    return words.digest[:16]


@lru_cache(maxsize=32)
def board_name(board: Board) -> str:
    """As titles and statistics name it: "4x6", "4x7 with blanks", "3x6, per-peg", "Word game"."""
    if word_list(board):
        known = edition_name(board)
        return EDITIONS[known].title if known else str(board)
    size, comma, terms = str(board).partition(",")
    return size + " with blanks" * (BLANK in board.symbols) + comma + terms


def with_blank(board: Board) -> Board:
    """The board with its last colour as the empty hole."""
    return written_in(board, [*board.symbols[:-1], BLANK])


def digits_from_zero(colors: int) -> str | None:
    """Symbols for a board that bars a leading zero, if there are digits enough."""
    return string.digits[:colors] if colors <= len(string.digits) else None


def board_for(level: Level) -> Board:
    return Board(5, 8) if level in ("expert", "master") else Board(4, 6)


def par(board: Board) -> int:
    """Roughly the guesses that careful play takes: five on 4x6, six on 4x8 and on 5x8."""
    if _like_classic(board):
        return (2 * board.pegs + board.colors + 2) // 3
    guesses = math.ceil(math.log2(board.size) / _BITS[board.rule.shape])
    if word_list(board):
        return max(guesses, 1)
    # The total says nothing about the order, which has to be found by trial.
    trials = math.factorial(board.pegs) // 4 if board.rule.shape == "total" else 0
    return max(guesses, board.colors // board.pegs + 1) + trials


def usual_limit(mode: Mode | Way, board: Board) -> int:
    """A person has 10, 10 and 12 guesses on 4x6, 4x8 and 5x8, and the AI has 6, 7 and 8."""
    if _like_classic(board):
        if mode == "ai-guesses":
            return board.pegs + (board.colors + 2) // 3
        return board.pegs + max(board.pegs, board.colors // 2) + 2
    if mode == "ai-guesses":
        return min(par(board) + 1, MAX_LIMIT)
    generous = par(board) + 2 if board.rule.shape == "marks" else 2 * par(board)
    return min(max(generous, 6), MAX_LIMIT)


def _like_classic(board: Board) -> bool:
    return board.rule.shape == "counts" and not word_list(board)
