from collections import Counter

import numpy as np
import pytest

from keypeg import Board
from keypeg.engine import arrays
from keypeg.engine.large.climbing import Climber
from keypeg.engine.large.draws import random_guesses, random_secrets

BOARDS = [
    Board(2, 2),
    Board(5, 8),
    Board(10, 26),
    Board(6, 9, repeats=False),
    Board(6, 9, secrets="distinct"),
    Board(3, 3, symbols="102", leading_zero=False),
    Board(5, 6, repeats=False, symbols="012345", leading_zero=False),
]
WIN = -7


def plain_cost(guess, secrets):
    sizes = Counter(guess.board.score(guess, secret) for secret in secrets)
    return sum(size**2 for size in sizes.values()) + WIN * (guess in secrets)


def climber_of(board, size, rng):
    rows = random_secrets(board.rules, size, rng)
    return Climber.of(board.rules, rows, np.arange(size + 1.0) ** 2, WIN), rows


@pytest.mark.parametrize("size", [1, 37, 300])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_costs_before_and_after_a_climb_match_plain_scoring(board, size):
    rng = np.random.default_rng(size)
    climber, rows = climber_of(board, size, rng)
    starts, secrets = (
        np.vstack([rows[:3], random_guesses(board.rules, 3, rng)]),
        arrays.as_codes(board, rows),
    )
    climbed, costs = climber.climb(starts, 200, rng)
    for guesses, given in ((starts, climber.costs(starts)), (climbed, costs)):
        assert given.tolist() == [plain_cost(board.code(g), secrets) for g in guesses.tolist()]
    assert (costs <= climber.costs(starts)).all()


def test_a_climb_gets_near_the_best_of_all_guesses():
    board, rng = Board(5, 8), np.random.default_rng(1)
    climber, _ = climber_of(board, 200, rng)
    _, costs = climber.climb(random_guesses(board.rules, 9, rng), 1000, rng)
    assert np.median(costs) < np.quantile(climber.costs(arrays.all_codes(board)), 0.01)
