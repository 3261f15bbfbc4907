import itertools

import pytest
from plain_games import KNUTH, SMALL_BOARDS, every_code, fitting, misscored, random_game

from keypeg import Board, IllegalError, MalformedError
from keypeg.coach.diagnosis import Diagnosis
from keypeg.coach.repairs import diagnose


def fixes(diagnosis):
    return [(fix.row, fix.exact, fix.near, fix.remaining) for fix in diagnosis.repairs]


def plain_repairs(board, clues):
    found = []
    for row, (guess, _) in enumerate(clues):
        others = fitting(board, clues[:row] + clues[row + 1 :])
        for exact, near in itertools.product(range(board.pegs + 1), repeat=2):
            if count := sum(board.score(guess, code)[:2] == (exact, near) for code in others):
                found.append((row + 1, exact, near, count))
    return found


@pytest.mark.parametrize("board", SMALL_BOARDS, ids=str)
def test_repairs_and_clashes_agree_with_brute_force(board, back_end):
    outcomes = set()
    for seed in range(14):
        _, clues = random_game(board, 3 + seed % 5, seed)
        clues = misscored(clues, 1 + seed % 3, seed)
        diagnosis = diagnose(board, clues, time_limit=60)
        if fitting(board, clues):
            assert diagnosis == Diagnosis()
            continue
        assert diagnosis.complete
        assert sorted(fixes(diagnosis)) == plain_repairs(board, clues)
        clash = [clues[row - 1] for row in diagnosis.clash]
        assert not fitting(board, clash)
        for fewer in itertools.combinations(clash, len(clash) - 1):
            assert any(all(clue.fits(code) for clue in fewer) for code in every_code(board))
        outcomes.add(bool(diagnosis.repairs))
    assert outcomes == {True, False}


def test_equal_slips_come_in_order_of_row_and_a_win_is_suspected_last():
    rows = [("1123", 0, 2), ("4532", 1, 1), ("2336", 1, 3), ("3623", 2, 2)]
    assert fixes(diagnose(Board(), rows)) == [(2, 2, 0, 1), (4, 1, 3, 1)]
    rows = [("1122", 1, 1), ("1122", 4, 0)]
    assert fixes(diagnose(Board(), rows)) == [(1, 4, 0, 1), (2, 1, 1, 208)]


def test_two_mistakes_leave_a_clash():
    rows = [("1111", 0, 0), ("2222", 0, 0), ("1111", 1, 0), ("2222", 1, 0)]
    diagnosis = diagnose(Board(), rows)
    assert (diagnosis.repairs, diagnosis.clash) == ((), (1, 3))
    assert "rows 1 and 3 cannot both be right" in diagnosis.findings[0]


@pytest.mark.parametrize("answer", [(3, 1), (4, 4), (0, 15), (99, 0)])
def test_an_answer_that_cannot_happen_is_named_and_repaired(answer, back_end):
    board = Board()
    diagnosis = diagnose(board, [KNUTH[0], ("1344", *answer)])
    assert diagnosis.findings[0].startswith("Row 2: ")
    assert sum(fix.remaining for fix in diagnosis.repairs) == 256


@pytest.mark.parametrize(
    ("written", "flags"),
    [
        (lambda exact, near: (near, exact), "--swapped"),
        (lambda exact, near: (exact, exact + near), "--second-is-total"),
    ],
)
def test_another_convention_is_recognised(written, flags, back_end):
    rows = [(guess, *written(exact, near)) for guess, exact, near in [*KNUTH[:4], ("3326", 1, 3)]]
    (way,) = diagnose(Board(), rows).rereadings
    assert (way.flags, way.remaining, str(way.code)) == (flags, 1, "3632")


@pytest.mark.parametrize("board", [Board(8, 12), Board(10, 12)], ids=str)
def test_repairs_on_large_boards(board):
    _, clues = random_game(board, 22, seed=2)
    guess, truth = clues[-1]
    wrong = board.clue(guess, truth.exact + 1, truth.near - 1)
    diagnosis = diagnose(board, [*clues[:-1], wrong], time_limit=4)
    assert (22, truth.exact, truth.near) in [fix[:3] for fix in fixes(diagnosis)]
    assert 22 in diagnosis.clash


def test_a_repair_on_a_large_board_counts_exactly():
    rows = [("AAAAAAAA", 3, 0), ("AAAAAAAA", 4, 0)]
    assert fixes(diagnose(Board(8, 12), rows)) == [(2, 3, 0, 56 * 11**5), (1, 4, 0, 70 * 11**4)]


def test_bad_clues_are_refused():
    with pytest.raises(IllegalError, match="negative"):
        diagnose(Board(), [("1122", -1, 0)])
    with pytest.raises(MalformedError, match="is not a clue"):
        diagnose(Board(), ["1122 1 0"])


def test_the_likeliest_row_comes_first_with_all_its_corrections():
    rows = [("1123", 0, 1), ("2445", 1, 1), ("2566", 0, 3), ("6255", 3, 0)]
    repairs = diagnose(Board(), rows).repairs
    assert [(fix.row, fix.slips, fix.remaining) for fix in repairs[:4]] == [
        *[(1, 1, 2), (1, 1, 1), (2, 1, 1), (2, 1, 1)]
    ]
    assert repairs[2].feedback[:2] == (0, 2)
    assert len(list(itertools.groupby(fix.row for fix in repairs))) == 4


@pytest.mark.parametrize(
    ("meant", "assumed"),
    [
        ("loose", "counts"),
        ("counts", "loose"),
        ("exact-only", "counts"),
        ("total-only", "counts"),
        ("total-only", "exact-only"),
        ("exact-only", "total-only"),
    ],
)
def test_the_rule_under_which_every_row_fits_is_named(meant, assumed):
    board = Board(rule=meant)
    answers = [(guess, board.score(guess, "1356")) for guess in ("1111", "3345", "5631", "2256")]
    single = assumed.endswith("only")
    rows = [(guess, sum(answer[:2]) if single else answer[:2]) for guess, answer in answers]
    found = {other.rule: other for other in diagnose(Board(rule=assumed), rows).other_rules}
    assert f"Every row fits if an answer tells {board.rule.summary} (" in found[meant].text
    assert all(clue.fits(board.code("1356")) for clue in found[meant].clues)


def test_a_rule_that_cannot_be_tried_on_a_large_board_is_passed_over():
    assert not diagnose(Board(8, 12), [("AAAAAAAA", 1, 7)]).other_rules
