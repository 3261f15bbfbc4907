"""The bounds by mixes, beside plain counts, plain exhaustive search and the search without them."""

import math
import random
from collections import Counter

import numpy as np
import oracles
import pytest
from climbing import Probe
from variants import guesses_of

from keypeg import Board, Terms, build_tree
from keypeg.engine import arrays
from keypeg.engine.answers import split_by
from keypeg.engine.search import layout
from keypeg.engine.search.searcher import ANY_DEPTH, IMPOSSIBLE, Searcher, TranspositionTable
from keypeg.engine.workers import Stop


@pytest.fixture(autouse=True)
def mixes_on_every_board(monkeypatch):
    monkeypatch.setattr(layout, "SHORTCUTS_FROM", 0)
    layout.layout_of.cache_clear()
    yield
    layout.layout_of.cache_clear()


def position(board, rng, smallest, largest):
    """The codes left after some random guesses, and those guesses."""
    while True:
        ranks, played = arrays.secret_ranks(board.rules), []
        while len(ranks) > largest:
            played.append(rng.randrange(board.guess_count))
            ranks = rng.choice(list(split_by(board.rules, played[-1], ranks).values()))
        if len(ranks) >= smallest:
            return ranks, played


@pytest.mark.parametrize(
    ("board", "smallest", "largest"),
    [
        (Board(4, 5), 5, 25),
        (Board(4, 6), 256, 300),
        (Board(4, 6, repeats=False), 40, 100),
        (Board(5, 4), 60, 150),
    ],
    ids=str,
)
def test_each_guess_is_handed_out_once_with_the_plain_floor(board, smallest, largest):
    ranks, _ = position(board, random.Random(1), smallest, largest)
    rows, pegs = guesses_of(board), board.pegs
    secrets, mixes = [rows[rank] for rank in ranks], {tuple(sorted(row)) for row in rows}
    kinds, outsiders = {tuple(sorted(row)) for row in secrets}, pegs * (pegs + 1) // 2
    matches = {(mix, row): sum(oracles.cross_out(mix, row)) for mix in mixes for row in secrets}

    def most_groups(some, among):
        counts = [Counter(matches[mix, row] for row in some) for mix in among]
        return max(sum(min(n, k + 1, pegs) for k, n in c.items()) + (pegs in c) for c in counts)

    limits, most = {}, most_groups(secrets, mixes)
    splits = {row: Counter(oracles.cross_out(row, secret) for secret in secrets) for row in rows}
    assert most >= max(len(splits[row]) + (row in secrets) for row in rows)
    for mix in mixes:
        for k in range(pegs + 1):
            some, limits[mix, k] = [row for row in secrets if matches[mix, row] == k], most
            if len(secrets) > 3 * outsiders and len(some) - (k == pegs) > outsiders:
                limits[mix, k] = min(max(most_groups(some, kinds), outsiders), most)
                assert limits[mix, k] >= most_groups(some, mixes)

    def floor(guess):
        total, mix = len(secrets), tuple(sorted(guess))
        for (exact, near), size in splits[guess].items():
            total += (exact < pegs) * max(2 * size - 1, 3 * size - limits[mix, exact + near])
        return total

    scores = dict(Probe(board).handed_out("next_by_mix", ranks, math.inf))
    assert list(scores.values()) == sorted(scores.values())
    first = min(scores.values())
    assert scores == {rank: max(floor(row), first) for rank, row in enumerate(rows)}
    assert (
        first
        <= Searcher(board.rules, Terms(), TranspositionTable(1 << 20)).solve(
            ranks, [*scores], Stop()
        )[0]
    )


@pytest.mark.parametrize(
    "board",
    [Board(3, 4), Board(3, 5, repeats=False), Board(3, 4, secrets="distinct"), Board(4, 3)],
    ids=str,
)
def test_against_exhaustive_search_at_any_depth_and_budget(board):
    rng, rows = random.Random(1), guesses_of(board)
    searcher = Searcher(board.rules, Terms(), TranspositionTable(1 << 16))
    for _ in range(4):
        ranks, played = position(board, rng, 6, 14)
        for depth in (2, 3, math.inf):
            lowest = oracles.lowest_total(rows, [rows[rank] for rank in ranks], depth=depth)
            lowest, within = min(lowest, IMPOSSIBLE), min(depth, ANY_DEPTH)
            for budget in (lowest - 2, lowest, IMPOSSIBLE, lowest + 1):
                total, _ = searcher.solve(ranks, played, Stop(), depth=within, budget=budget)
                assert total == lowest if lowest < budget else budget <= total <= lowest


def test_colours_that_no_code_has_are_not_alike_when_one_of_them_is_barred():
    board = Board(3, 7, symbols="0123456", leading_zero=False)
    rows, rng = guesses_of(board), random.Random(1)
    searcher = Searcher(board.rules, Terms(), TranspositionTable(1 << 16))
    few = [rank for rank, row in enumerate(rows) if set(row) <= {4, 5, 6}]
    for _ in range(5):
        ranks = np.array(sorted(rng.sample(few, 7)))
        total, _ = searcher.solve(ranks, [], Stop())
        assert total == oracles.lowest_total(rows, [rows[rank] for rank in ranks])


@pytest.mark.parametrize(
    "board", [Board(5, 6), Board(4, 9), Board(5, 6, secrets="distinct")], ids=str
)
def test_large_sets_get_the_same_total_without_the_shortcuts(board):
    quick, plain = (Searcher(board.rules, Terms(), TranspositionTable(1 << 22)) for _ in range(2))
    floors = plain._layout.fields["by_size"]["floors"]
    plain._search.set(
        mixes={"limit": 0}, table={"renamed_from": 1 << 30}, by_size={"estimates": floors}
    )
    rng = random.Random(2)
    for depth in (ANY_DEPTH, ANY_DEPTH, 3, 4) * 3:
        ranks, played = position(board, rng, 30, 130)
        found = [own.solve(ranks, played, Stop(), depth=depth) for own in (quick, plain)]
        assert found[0] == found[1]


@pytest.mark.parametrize(
    ("board", "depth", "total"),
    [(Board(), None, 5625), (Board(), 5, 5626), (Board(4, 7, repeats=False), None, 3639)],
    ids=str,
)
def test_published_optima(board, depth, total):
    assert build_tree(board, "optimal", max_depth=depth).total == total
