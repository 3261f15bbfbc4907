"""OLD NAME of `size_limits`."""

from keypeg.rules import Board
from keypeg.strategy import size_limits


def check_table(board: Board, purpose: str) -> None:
    size_limits.check_table(board.rules, purpose)
