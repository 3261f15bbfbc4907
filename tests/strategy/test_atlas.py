import math

import oracles
import pytest

from keypeg import Board, build_tree
from keypeg.strategy.books import atlas, find_book


def board_of(entry):
    return Board(entry.pegs, entry.colors, repeats=entry.repeats)


@pytest.mark.parametrize(
    "entry", [e for e in atlas.entries() if e.codes <= 27], ids=lambda e: str(board_of(e))
)
def test_the_smallest_boards_against_exhaustive_search(entry):
    rows = [code.colors for code in board_of(entry).codes()]
    assert entry.total_low == entry.total_high == oracles.lowest_total(rows, rows)
    assert entry.depth_low == entry.depth_high
    assert oracles.lowest_total(rows, rows, depth=entry.depth_high) < math.inf
    assert oracles.lowest_total(rows, rows, depth=entry.depth_high - 1) == math.inf


def test_the_atlas_agrees_with_the_search_and_the_books():
    for entry in atlas.entries():
        board = board_of(entry)
        assert entry.total_low <= entry.total_high
        assert entry.depth_low <= entry.depth_high
        if book := find_book(board.rules):
            assert entry.total_low == entry.total_high == book.total
        elif entry.codes <= 130:
            assert build_tree(board, "optimal", first=entry.first).total == entry.total_high
            assert build_tree(board, "optimal", max_depth="least").depth == entry.depth_high
