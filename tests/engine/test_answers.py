import numpy as np
import oracles
import pytest
from variants import SMALL_GAMES, guesses_of, secrets_of

from keypeg import Board, all_codes, answer_table, score_arrays
from keypeg.engine import arrays
from keypeg.engine.answers import answer_feedback, answer_grid, answers


def plainly(board, number):
    feedback = answer_feedback(board.rules, int(number))
    return feedback.marks or feedback[:2]


@pytest.mark.parametrize("board", SMALL_GAMES, ids=str)
def test_codes_are_ranked_among_the_guesses(board):
    guesses = guesses_of(board)
    assert list(map(tuple, arrays.guess_rows(board.rules).tolist())) == guesses
    assert list(map(tuple, all_codes(board).tolist())) == secrets_of(board)
    assert (board.guess_count, board.size) == (len(guesses), len(secrets_of(board)))
    assert [arrays.rank(board.code(row)) for row in guesses] == list(range(len(guesses)))


@pytest.mark.parametrize("rule", oracles.ANSWERS)
@pytest.mark.parametrize(("pegs", "colors"), [(1, 3), (3, 2), (5, 4), (6, 3), (8, 9)])
def test_arrays_score_as_a_person_does(rule, pegs, colors):
    board, rng = Board(pegs, colors, rule=rule), np.random.default_rng(pegs)
    guesses = rng.integers(colors, size=(40, pegs), dtype=np.uint8)
    secrets = np.vstack([guesses[:5], guesses[:5, ::-1], guesses[rng.integers(40, size=9)] // 2])
    score = oracles.ANSWERS[rule]
    expected = [[score(guess, secret) for guess in guesses.tolist()] for secret in secrets.tolist()]
    for grid in (
        answer_grid(board.rules, guesses, secrets),
        answers(board.rules, guesses, secrets[:, None]),
    ):
        assert [[plainly(board, number) for number in row] for row in grid] == expected
    assert plainly(board, answers(board.rules, guesses[0], secrets[0])) == expected[0][0]


def test_marks_in_the_public_arrays():
    board = Board(3, 3, rule="per-peg")
    assert score_arrays(board, [0, 0, 1], [2, 0, 0]).tolist() == [1, 2, 0]
    assert answer_table(board)[1, 18] == 1 * 9 + 2 * 3 + 0
