"""A board's usual name, the guesses that it takes, and the guesses that it is given."""

import math
from functools import lru_cache

from keypeg.game.setup.modes import Level, Mode, Way
from keypeg.rules import Board
from keypeg.rules.editions import EDITIONS, edition_name, word_limit
from keypeg.rules.wordlists import WordList

MAX_LIMIT = 30


def list_id(words: WordList) -> str:
    """Names a word list by its contents, in the store, in the API and in game ids."""
    return words.digest[:16]


@lru_cache(maxsize=32)
def board_name(board: Board) -> str:
    """As titles and statistics name it: "4x6", "4x7 with blanks", "3x6, per-peg", "Word game"."""
    if board.words:
        known = edition_name(board)
        return EDITIONS[known].title if known else str(board)
    size, comma, terms = str(board).partition(",")
    return size + " with blanks" * board.spelling.has_blank + comma + terms


def board_for(level: Level) -> Board:
    return Board(5, 8) if level in ("expert", "master") else Board(4, 6)


def par(board: Board) -> int:
    """Roughly the guesses that careful play takes: five on 4x6, six on 4x8 and on 5x8."""
    if _like_classic(board):
        return (2 * board.pegs + board.colors + 2) // 3
    shape = board.rule.shape
    guesses = math.ceil(math.log2(board.size) / shape.bits)
    if board.words:
        return max(guesses, 1)
    # Where no answer tells the order of the pegs, it has to be found by trial.
    trials = 0 if shape.tells_exact else math.factorial(board.pegs) // 4
    return max(guesses, board.colors // board.pegs + 1) + trials


def usual_limit(mode: Mode | Way, board: Board) -> int:
    """A person has 10, 10 and 12 guesses on 4x6, 4x8 and 5x8, and the AI has 6, 7 and 8."""
    if six := word_limit(board):
        return six
    if _like_classic(board):
        if mode == "ai-guesses":
            return board.pegs + (board.colors + 2) // 3
        return board.pegs + max(board.pegs, board.colors // 2) + 2
    if mode == "ai-guesses":
        return min(par(board) + 1, MAX_LIMIT)
    generous = par(board) + 2 if board.rule.shape.by_peg else 2 * par(board)
    return min(max(generous, 6), MAX_LIMIT)


def _like_classic(board: Board) -> bool:
    return board.rule.shape.numbers == 2 and not board.words
