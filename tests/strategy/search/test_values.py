import math
import random

import numpy as np
import oracles
import pytest

from keypeg import Board, NoSuchCodeError, Solver, Terms, TooLargeError
from keypeg.engine import arrays
from keypeg.engine.answers import split_by
from keypeg.engine.search.searcher import ANY_DEPTH, IMPOSSIBLE, Searcher, TranspositionTable
from keypeg.engine.workers import Stop

BOARDS = [Board(3, 4), Board(4, 3), Board(2, 7), Board(3, 5, repeats=False), Board(6, 2)]


@pytest.mark.parametrize("consistent_only", [False, True])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_random_positions_against_exhaustive_search(board, consistent_only):
    rng, codes = random.Random(str(board)), list(board.codes())
    rows = [code.colors for code in codes]
    for _ in range(12):
        solver, secret = Solver(board, consistent_only=consistent_only), rng.choice(codes)
        while solver.remaining > 20:
            guess = rng.choice(codes)
            solver = solver.after(guess, *board.score(guess, secret)[:2])
        left, other = [code.colors for code in solver.candidates()], rng.choice(codes)
        best = solver.value()
        assert not best.estimated
        for first, value in [(None, best), (best.guess, best), (other, solver.value(other))]:
            assert value.total == oracles.lowest_total(
                rows, left, first=first and first.colors, consistent_only=consistent_only
            )


@pytest.mark.parametrize("table_size", [64, 1 << 20])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_any_set_at_any_depth_and_budget_against_exhaustive_search(board, table_size):
    rng, codes = random.Random(str(board)), list(board.codes())
    rows, searcher = (
        [code.colors for code in codes],
        Searcher(board.rules, Terms(), TranspositionTable(table_size)),
    )
    # A set that no game leads to has no symmetry; with every code played, none is assumed.
    played = range(board.size)
    for _ in range(10):
        ranks = sorted(rng.sample(range(board.size), rng.randint(3, 13)))
        for depth in (2, 3, 4, math.inf):
            lowest = oracles.lowest_total(rows, [rows[rank] for rank in ranks], depth=depth)
            lowest = min(lowest, IMPOSSIBLE)
            for budget in (lowest - 2, lowest, IMPOSSIBLE, lowest + 1):
                total, _ = searcher.solve(
                    np.array(ranks), played, Stop(), depth=min(depth, ANY_DEPTH), budget=budget
                )
                assert total == lowest if lowest < budget else budget <= total <= lowest


def test_the_values_of_knuths_game():
    solver = Solver(Board())
    for guess, answer, totals in [
        ("1122", (1, 0), (5625, 5702)),
        ("1344", (0, 1), (898, 903)),
        ("3526", (1, 2), (118, 121)),
        ("1462", (1, 1), (14, 14)),
        ("3632", (4, 0), (1, 1)),
    ]:
        assert (solver.value().total, solver.value(guess).total) == totals
        solver = solver.after(guess, *answer)


@pytest.mark.parametrize("seconds", [1e-9, 0.05])
def test_a_value_cut_short_says_so(seconds):
    solver = Solver(Board(5, 8)).after("12345", 1, 1)
    value = solver.value(time_limit=seconds)
    assert value.estimated
    assert 4 < value.total / solver.remaining < 5
    assert solver.value("11111", time_limit=seconds).total > value.total


def test_a_narrow_search_does_not_depend_on_the_table_or_on_the_path():
    board = Board(4, 7)
    first = arrays.rank(board.code("1122"))
    group = split_by(board.rules, first, np.arange(board.size, dtype=np.int32))[1]
    outcomes = {
        Searcher(board.rules, Terms(), TranspositionTable(size)).solve(
            group, played, Stop(), width=4
        )
        for size in (64, 1 << 22)
        for played in ([first], range(board.size))
    }
    assert len(outcomes) == 1


def test_what_has_no_value():
    with pytest.raises(NoSuchCodeError):
        Solver().after("1111", 1, 0).after("1111", 2, 0).value()
    with pytest.raises(TooLargeError, match="120,000"):
        Solver(Board(6, 9)).value()
