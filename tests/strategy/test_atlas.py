import json
import math
import runpy
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import oracles
import pytest

from keypeg import Board, build_tree
from keypeg.strategy.books import atlas, find_book

ROOT = Path(__file__).parents[2]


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


def test_the_shipped_proof_that_5x8_needs_seven_guesses_holds(keypeg):
    status, printed, _ = keypeg("verify", str(ROOT / "proofs/5x8-within-6.json.xz"), "--json")
    verdict = json.loads(printed)
    assert (status, verdict["valid"], verdict["total"], verdict["max_depth"]) == (0, True, None, 6)
    entry = next(entry for entry in atlas.entries() if entry[:3] == (5, 8, True))
    assert entry.depth_low == entry.depth_high == find_book(Board(5, 8).rules).depth == 7


@pytest.fixture
def tool():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "tools/atlas.py")))


def test_the_page_shows_the_atlas(tool):
    assert [board_of(entry) for entry in atlas.entries()] == list(tool.BOARDS.values())
    assert tool.PAGE.read_text("utf-8").endswith(tool.tables(list(atlas.entries())))


def test_the_tool_works_an_entry_out_and_refuses_one_that_contradicts_it(tool, tmp_path):
    known = next(entry for entry in atlas.entries() if entry[:3] == (4, 4, True))
    prove = partial(tool.prove, SimpleNamespace(keep=tmp_path, time=60, threads=1), "4x4")
    for _ in ("afresh", "from the checkpoints"):
        new = tool.with_worst_case(tool.with_total(tool.started("4x4", 1), prove), prove)
        assert new == known._replace(source="")
    assert tool.narrowest(known._replace(depth_low=3, total_high=999), new) == new
    with pytest.raises(SystemExit, match="cannot be true"):
        tool.narrowest(known._replace(depth_low=5, depth_high=5), new)
