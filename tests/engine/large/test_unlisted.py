"""The large-board path, forced on small boards against a plain list, and run on the largest."""

import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest

from keypeg import Board, Clue, Feedback, OutOfTimeError, Solver, TooLargeError
from keypeg.engine import arrays
from keypeg.engine.candidates import Listed, candidates_for
from keypeg.engine.large import census, unlisted
from keypeg.engine.large.draws import random_guesses
from keypeg.engine.large.unlisted import Few, Unlisted

SMALL = [
    Board(2, 9),
    Board(3, 12),
    Board(4, 6),
    Board(5, 4),
    Board(7, 3),
    Board(10, 2),
    Board(4, 8, repeats=False),
    Board(5, 7, repeats=False),
    Board(6, 6, repeats=False),
    Board(4, 7, secrets="distinct"),
    Board(5, 5, secrets="distinct"),
    Board(5, 4, symbols="1203", leading_zero=False),
    Board(4, 6, repeats=False, symbols="012345", leading_zero=False),
    Board(5, 6, secrets="distinct", symbols="123450", leading_zero=False),
]
EXTREME = [
    Board(7, 26),
    Board(8, 23),
    Board(9, 16),
    Board(10, 12),
    Board(8, 26, repeats=False),
    Board(10, 17, repeats=False),
    Board(10, 10, repeats=False),
    Board(10, 12, secrets="distinct"),
    Board(10, 10, symbols="0123456789", leading_zero=False),
]
INSTANT = 1e-9


@pytest.fixture
def never_listed(monkeypatch):
    """Pair the halves to the very end, and return from the kernels after every group."""
    monkeypatch.setattr(unlisted, "FEW", 0)
    monkeypatch.setattr(census, "SLICE", 1)


def any_code(board, rng):
    return board.code(random_guesses(board.rules, 1, np.random.default_rng(rng.getrandbits(32)))[0])


def answered(guess, secret):
    return Clue(guess, guess.board.score(guess, secret))


def fit_all(candidates, codes):
    return all(clue.fits(code) for clue in candidates.clues for code in codes)


def chi_square_is_ordinary(seen, expected):
    """Within four standard deviations of what independent draws give, on either side."""
    statistic = sum((seen[key] - mean) ** 2 / mean for key, mean in expected.items())
    freedom = len(expected) - 1
    return set(seen) <= set(expected) and abs(statistic - freedom) < 4 * math.sqrt(2 * freedom)


@pytest.mark.usefixtures("never_listed")
@pytest.mark.parametrize("board", SMALL, ids=str)
def test_the_same_candidates_as_striking_out(board):
    rng, everything = random.Random(1), list(board.codes())
    for _ in range(12):
        secret, left, candidates = rng.choice(everything), everything, Unlisted(board)
        while left and len(candidates.clues) < 6:
            # Now and then the answer belongs to another secret, so that games go wrong.
            clue = answered(
                any_code(board, rng), secret if rng.random() < 0.8 else rng.choice(everything)
            )
            left, candidates = [code for code in left if clue.fits(code)], candidates.narrow(clue)
            assert (candidates.count, candidates.estimated) == (len(left), False)
            assert candidates.codes(board.size) == left
            for limit in (0, 1, 7):
                assert candidates.codes(limit) == left[:limit]
        assert Unlisted(board, candidates.clues).codes(board.size) == left


@pytest.mark.usefixtures("never_listed")
@pytest.mark.parametrize("board", [Board(5, 4), Board(4, 6, repeats=False)], ids=str)
def test_every_answer_even_one_that_cannot_happen(board):
    guess = any_code(board, random.Random(2))
    for exact, near in itertools.product(range(-1, board.pegs + 3), repeat=2):
        clue = Clue(guess, Feedback(exact, near, board.pegs - exact - near))
        expected = Listed.of(board, [clue]).codes(board.size)
        assert Unlisted(board).narrow(clue).codes(board.size) == expected
        assert Few(board, (), arrays.all_codes(board)).narrow(clue).codes(board.size) == expected


def test_a_board_that_can_just_be_listed_agrees_through_a_whole_game():
    board, rng = Board(6, 10), random.Random(3)
    secret, listed, candidates = any_code(board, rng), Listed.of(board), Unlisted(board)
    while listed.count > 1:
        clue = answered(any_code(board, rng), secret)
        listed, candidates = listed.narrow(clue), candidates.narrow(clue)
        assert np.array_equal(candidates.rows(board.size), listed.rows(board.size))
    assert isinstance(candidates, Few)


@pytest.mark.parametrize("few", [0, unlisted.FEW])
@pytest.mark.parametrize(
    ("board", "rows"),
    [
        (Board(4, 5), []),
        (Board(4, 6, repeats=False), []),
        (Board(4, 6, secrets="distinct", symbols="120345", leading_zero=False), []),
        (Board(4, 5, symbols="01234", leading_zero=False), []),
        (Board(5, 7, secrets="distinct"), [("11223", 1, 1)]),
        (Board(5, 5, symbols="01234", leading_zero=False), [("10023", 1, 2)]),
        (Board(5, 5), [("11223", 1, 2)]),
        (Board(6, 5), [("112233", 2, 1), ("134451", 1, 3)]),
        (Board(5, 8, repeats=False), [("12345", 1, 2), ("21678", 0, 3)]),
    ],
)
def test_draws_are_uniform(monkeypatch, few, board, rows):
    monkeypatch.setattr(unlisted, "FEW", few)
    clues = tuple(board.clue(*row) for row in rows)
    codes = [code.colors for code in Listed.of(board, clues).codes(board.size)]
    drawn = Unlisted(board, clues).sample(60 * len(codes), np.random.default_rng(4))
    assert len(codes) > 100
    assert chi_square_is_ordinary(Counter(map(tuple, drawn.tolist())), dict.fromkeys(codes, 60))


def test_draws_on_a_large_board_split_as_the_exact_counts_do():
    board = Board(8, 12)
    candidates = candidates_for(board, [board.clue("AABBCCDD", 1, 2), board.clue("AEEFGHBC", 2, 2)])
    probe = board.code("BAEIJHDC")
    sizes = {a: candidates.narrow(Clue(probe, a)).count for a in board.answers(probe)}
    assert sum(sizes.values()) == candidates.count > unlisted.FEW
    drawn = arrays.as_codes(board, candidates.sample(20_000, np.random.default_rng(5)))
    expected = {a: size * len(drawn) / candidates.count for a, size in sizes.items() if size}
    assert chi_square_is_ordinary(Counter(board.score(probe, code) for code in drawn), expected)


@pytest.mark.parametrize(
    ("board", "rows", "count"),
    [
        (Board(8, 12), [], 12**8),
        (Board(8, 12), [("AAAAAAAA", 3, 0)], 56 * 11**5),
        (Board(10, 12), [("AABBCCDDEE", 0, 0)], 7**10),
        (Board(10, 12), [("A" * 10, 3, 0), ("B" * 10, 2, 0)], 120 * 21 * 10**5),
        (Board(10, 12), [("ABCDEFGHIJ", 0, 10)], 1_334_961),  # the derangements of ten
        (Board(10, 17, repeats=False), [("ABCDEFGHIJ", 2, 8)], 45 * 14_833),
        (Board(8, 26, repeats=False), [("ABCDEFGH", 0, 0)], math.perm(18, 8)),
        (Board(10, 12, secrets="distinct"), [("A" * 10, 1, 0)], 10 * math.perm(11, 9)),
        (Board(10, 12, secrets="distinct"), [("AAAAABBBBB", 0, 2)], 25 * math.perm(10, 8)),
        (Board(9, 10, symbols="0123456789", leading_zero=False), [("1" * 9, 0, 0)], 8 * 9**8),
        (Board(7, 26), [("ZZZZZZZ", 0, 0)], 25**7),
    ],
)
def test_counts_known_by_formula(board, rows, count):
    candidates = candidates_for(board, [board.clue(*row) for row in rows])
    assert (candidates.count, candidates.estimated) == (count, False)


def test_rows_are_the_true_lowest():
    board = Board(8, 12)
    solver = Solver(board, "first")
    assert list(map(str, solver.candidates(2))) == ["AAAAAAAA", "AAAAAAAB"]
    solver = solver.after("AAAAAAAA", 3, 0)
    assert list(map(str, solver.candidates(2))) == ["AAABBBBB", "AAABBBBC"]
    assert str(solver.after("AAABBBBB", 0, 3).guess()) == "CCCAAACC"


@pytest.mark.parametrize("board", EXTREME, ids=str)
def test_a_game_on_an_extreme_board_keeps_its_secret_to_the_end(board):
    rng, candidates = np.random.default_rng(6), candidates_for(board)
    (secret,) = arrays.as_codes(board, candidates.sample(1, rng))
    while candidates.count > 1:
        drawn = arrays.as_codes(board, candidates.sample(20, rng))
        assert fit_all(candidates, [board.code(code.colors) for code in drawn])
        before, candidates = candidates.count, candidates.narrow(answered(drawn[0], secret))
        assert 0 < candidates.count < before
    assert candidates.codes(5) == [secret]


def test_clues_that_only_shuffle_one_guess_are_no_trouble():
    board, rng = Board(10, 12), random.Random(7)
    secret = board.code("AKCCLEFBAJ")
    guesses = [board.code(rng.sample(range(10), 10)) for _ in range(40)]
    clues = [answered(guess, secret) for guess in guesses]
    some = candidates_for(board, clues[:5])
    assert fit_all(some, some.codes(50))
    assert some.count > 1000
    # No guess has K or L, so nothing tells the two apart.
    twins = {"AKCCKEFBAJ", "AKCCLEFBAJ", "ALCCKEFBAJ", "ALCCLEFBAJ"}
    few = candidates_for(board, clues * 25)
    assert fit_all(few, few.codes(50))
    assert twins <= set(map(str, few.codes(50)))


@pytest.mark.parametrize(
    "rows",
    [
        [("AAAAAAAAAA", 6, 0), ("BBBBBBBBBB", 5, 0)],
        [("ABCDEFGHIJ", 1, 3), ("ABCDEFGHIJ", 2, 2)],
        [("ABCDEFGHIJ", 1, 3), ("JIHGFEDCBA", 1, 4)],
        [("AAAAABBBBB", 1, 4), ("BBBBBAAAAA", 1, 4)],
        [(color * 10, 0, 0) for color in "ABCDEFGHIJKL"],
        [("ABCDEFGHIJ", 10, 0), ("AAAAAAAAAA", 0, 0)],
    ],
)
def test_contradictions_are_proven(rows):
    board = Board(10, 12)
    candidates = candidates_for(board, [board.clue(*row) for row in rows])
    assert (candidates.count, candidates.estimated, candidates.codes(3)) == (0, False, [])
    assert candidates.sample(3, np.random.default_rng(0)).shape == (0, 10)
    assert candidates.narrow(board.clue(*rows[0])).count == 0


@pytest.mark.usefixtures("never_listed")
def test_with_no_time_it_never_says_none_unless_there_is_none():
    board, rng, outcomes = Board(6, 5), random.Random(8), Counter()
    for _ in range(150):
        clues = tuple(answered(any_code(board, rng), any_code(board, rng)) for _ in range(3))
        hurried, true = Unlisted(board, clues, INSTANT), Listed.of(board, clues).count
        try:
            count = hurried.count
        except OutOfTimeError:
            outcomes["late", bool(true)] += 1
            continue
        outcomes["estimated" if hurried.estimated else "exact", bool(true)] += 1
        assert bool(count) == bool(true) == bool(hurried.codes(1))
        assert hurried.estimated or count == true
        assert fit_all(hurried, hurried.codes(20))
    assert {("late", True), ("late", False), ("estimated", True), ("exact", False)} == set(outcomes)


def test_a_count_cut_short_is_a_fair_estimate_and_is_not_inherited():
    board = Board(8, 26, repeats=False)
    clue = board.clue("ABCDEFGH", 0, 2)
    hurried = candidates_for(board, [clue], time_limit=INSTANT)
    assert hurried.estimated
    # Two of the guess's colours, each out of place, and six of the other eighteen.
    assert hurried.count == pytest.approx(28 * 43 * math.perm(18, 6), rel=0.1)
    assert fit_all(hurried, arrays.as_codes(board, hurried.sample(50, np.random.default_rng(9))))
    last = board.code("STUVWXAB")
    assert hurried.narrow(answered(last, last)).codes(2) == [last]


def test_a_long_list_of_clues_watches_the_clock():
    board = Board(8, 12)
    candidates = candidates_for(board, [board.clue("AABBCCDD", 1, 1)] * 500, time_limit=INSTANT)
    with pytest.raises(OutOfTimeError, match="Time ran out"):
        _ = candidates.count


def test_limits():
    with pytest.raises(TooLargeError, match="100,000,000,000"):
        candidates_for(Board(10, 13))
    with pytest.raises(TooLargeError, match="3,000,000"):
        Solver(Board(10, 12)).candidates(10**12)
