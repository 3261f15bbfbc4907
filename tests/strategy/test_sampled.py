import itertools
from collections import Counter

import numpy as np
import pytest

from keypeg import Board, Clue, NoSuchCodeError, Solver, Terms
from keypeg.engine import arrays
from keypeg.engine.candidates import Listed, candidates_for
from keypeg.rules.scoring import RULES
from keypeg.strategy import names
from keypeg.strategy.onestep import sampling
from keypeg.strategy.onestep.sampling import sampled_guess

LARGE = Board(8, 12)


def guess_for(candidates, rule="best", seed=0, consistent_only=False, **options):
    rng = np.random.default_rng(seed)
    terms = Terms().amended(consistent_only=consistent_only)
    return sampled_guess(candidates, rule, terms=terms, rng=rng, **options)


def sizes(guess, candidates):
    return Counter(guess.board.score(guess, code) for code in candidates.codes(10**5)).values()


def total(candidates, **options):
    """The guesses that `best` needs from here, summed over every candidate."""
    guess = guess_for(candidates, **options)
    answers = {guess.board.score(guess, code) for code in candidates.codes(10**5)}
    groups = [candidates.narrow(Clue(guess, answer)) for answer in answers if not answer.wins]
    return candidates.count + sum(total(group, **options) for group in groups)


def late_position(board, seed):
    """Where random play has got to once 100 candidates or fewer remain."""
    rng, candidates = np.random.default_rng(seed), candidates_for(board)
    while candidates.count > 100:
        guess, secret = arrays.as_codes(board, candidates.sample(2, rng))
        candidates = candidates.narrow(Clue(guess, board.score(guess, secret)))
    return candidates


def played(solver, secret):
    guesses = []
    while str(secret) not in guesses:
        assert len(guesses) < 20
        guesses.append(str(solver.guess()))
        solver = solver.after(guesses[-1], *solver.board.score(guesses[-1], secret)[:2])
    return guesses


@pytest.mark.parametrize(
    ("rule", "score"),
    [
        ("knuth", max),
        ("expected-size", lambda groups: sum(size * size for size in groups)),
        ("entropy", lambda groups: sum(size * np.log2(size) for size in groups)),
        ("most-parts", lambda groups: -len(groups)),
        (max, max),
    ],
)
@pytest.mark.parametrize("consistent_only", [False, True])
def test_on_a_small_board_it_scores_as_well_as_weighing_every_guess(rule, score, consistent_only):
    board = Board(4, 6)
    solver = Solver(board, rule, consistent_only=consistent_only).after("1122", 0, 3)
    candidates = Listed.of(board, solver.clues)
    guess = guess_for(candidates, rule, consistent_only=consistent_only)
    exhaustive = score(sizes(solver.guess(), candidates))
    assert score(sizes(guess, candidates)) == pytest.approx(exhaustive)


def test_best_plays_a_code_that_cannot_win_when_it_teaches_more():
    board = Board(4, 8)
    clues = [board.clue("1111", 3, 0), board.clue("1112", 3, 0)]
    candidates = Listed.of(board, clues)
    assert list(map(str, candidates.codes(9))) == [f"111{last}" for last in range(3, 9)]
    # Each of these can only tell itself from the other five.
    assert sorted(sizes(guess_for(candidates), candidates)) == [1, 2, 3]
    assert guess_for(candidates, consistent_only=True) in candidates.codes(9)


def test_best_prefers_a_candidate_that_tells_all_the_others_apart():
    board = Board(4, 6)
    rows = [("1122", 1, 0), ("1344", 0, 1), ("3526", 2, 1)]
    candidates = Listed.of(board, [board.clue(*row) for row in rows])
    perfect = [code for code in candidates.codes(9) if max(sizes(code, candidates)) == 1]
    assert perfect
    assert guess_for(candidates) in perfect


def test_best_comes_within_one_percent_of_the_proven_optimum():
    board = Board(4, 6)
    assert 898 <= total(Listed.of(board, [board.clue("1122", 1, 0)])) <= 898 * 1.01


@pytest.mark.parametrize("consistent_only", [False, True])
def test_looking_ahead_saves_guesses(monkeypatch, consistent_only):
    positions = [late_position(Board(7, 9), seed) for seed in range(12)]
    looking = sum(total(position, consistent_only=consistent_only) for position in positions)
    monkeypatch.setattr(sampling, "LOOK_AHEAD", 0)
    blind = sum(total(position, consistent_only=consistent_only) for position in positions)
    assert looking < blind


@pytest.mark.parametrize("strategy", [*names.SOLVER_STRATEGIES, max])
def test_every_strategy_wins_on_a_large_board(strategy):
    solver = Solver(LARGE, strategy, seed=1)
    assert played(solver, "LKAACHFB")[-1] == "LKAACHFB"
    assert solver.sampled == (strategy not in ("first", "random"))


def test_a_seed_repeats_a_game():
    games = [played(Solver(LARGE, seed=seed), "BADGEKIL") for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


@pytest.mark.parametrize("strategy", ["best", "knuth"])
def test_consistent_only_guesses_fit_every_clue(strategy):
    secret = "CCLAJDEB"
    guesses = played(Solver(LARGE, strategy, consistent_only=True, seed=1), secret)
    for row, guess in enumerate(guesses):
        assert all(LARGE.score(old, guess) == LARGE.score(old, secret) for old in guesses[:row])


def test_guesses_keep_to_a_board_without_repeats_and_to_its_symbols():
    board = Board(8, 12, repeats=False, symbols="MNOPQRSTUVWX")
    guesses = played(Solver(board, seed=1), "XMVOTQRN")
    assert all(len(set(guess)) == 8 and set(guess) <= set(board.symbols) for guess in guesses)


@pytest.mark.parametrize("strategy", ["best", "knuth"])
@pytest.mark.parametrize("consistent_only", [False, True])
@pytest.mark.parametrize(
    "board",
    [
        Board(8, 10, symbols="0123456789", secrets="distinct"),
        Board(8, 10, symbols="0123456789", leading_zero=False),
    ],
    ids=str,
)
def test_a_large_game_keeps_to_its_terms(board, consistent_only, strategy):
    solver = Solver(board, strategy, consistent_only=consistent_only, seed=1)
    guesses = [board.code(guess) for guess in played(solver, "90417263")]
    assert len(guesses) <= 11
    assert not consistent_only or all(guess.can_be_secret for guess in guesses)


def test_of_equal_guesses_a_rule_prefers_one_that_can_be_the_secret():
    board = Board(4, 6, secrets="distinct")
    candidates = Listed.of(board, [board.clue("1234", 2, 1)])
    assert guess_for(candidates, lambda groups: 0) in candidates.codes(1000)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("words", [False, True])
def test_under_every_rule_it_scores_as_well_as_weighing_every_guess(rule, words):
    board = Board(4, 4, rule=rule)
    if words:
        rows = ["".join(row) for row in itertools.product("abcd", repeat=4)]
        board = Board.from_words(rows[::5], rows[::3], rule=rule)
    first, *_, secret = board.codes()
    for clues in ([], [Clue(first, board.score(first, secret))]):
        candidates, guesses = (
            Listed.of(board, clues),
            arrays.as_codes(board, arrays.guess_rows(board.rules)),
        )
        least = min(max(sizes(guess, candidates)) for guess in guesses)
        assert max(sizes(guess_for(candidates, "knuth"), candidates)) == least
        assert max(sizes(guess_for(candidates), candidates)) <= 2 * least
        assert guess_for(candidates, consistent_only=True) in candidates.codes(board.size)


def test_a_rule_of_the_users_own_is_called_sparingly():
    calls = itertools.count()

    def ordered(guess, secret):
        next(calls)
        return 0, sum(a < b for a, b in zip(guess, secret, strict=True))

    board = Board(5, 8, rule=ordered)
    candidates = Listed.of(board)
    guess = guess_for(candidates, "entropy")
    assert next(calls) < 500_000
    assert max(sizes(guess, candidates)) < 0.4 * board.size


def test_with_no_time_to_think_it_still_wins():
    assert played(Solver(LARGE, seed=1, time_limit=1e-9), "HHHIAKCB")[-1] == "HHHIAKCB"


def test_the_opening_does_not_depend_on_the_seed():
    assert {str(guess_for(candidates_for(LARGE), seed=seed)) for seed in range(3)} == {"AABBCCDE"}


def test_no_candidates():
    clues = [LARGE.clue("AAAAAAAA", 5, 0), LARGE.clue("BBBBBBBB", 4, 0)]
    with pytest.raises(NoSuchCodeError):
        guess_for(candidates_for(LARGE, clues))
