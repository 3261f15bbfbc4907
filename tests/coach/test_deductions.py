import random

import numpy as np
import pytest
from plain_games import KNUTH, SMALL_BOARDS, every_code, fitting, holds, random_game, varied_game

from keypeg import Board, IllegalError, NoSuchCodeError, edition
from keypeg.coach.deductions import deduce, notes
from keypeg.coach.prover import Bounds, Prover
from keypeg.engine.arrays import as_codes
from keypeg.engine.candidates import candidates_for
from keypeg.rules.editions import undealt
from keypeg.rules.scoring import RULES

NAMES = ["red", "green", "blue", "yellow", "orange", "purple"]


@pytest.mark.parametrize("board", SMALL_BOARDS, ids=str)
def test_every_deduction_follows_from_the_rows_that_it_cites(board, back_end):
    kinds = set()
    for seed in range(16):
        _, clues = random_game(board, 1 + seed % 4, seed)
        fits = [set(fitting(board, [clue])) for clue in clues]

        def follows(deduction, rows, fits=fits):
            codes = set(every_code(board)).intersection(*(fits[row - 1] for row in rows))
            return all(holds(deduction, code) for code in codes)

        for deduction in deduce(board, clues):
            kinds.add(deduction.kind)
            assert follows(deduction, deduction.rows), (clues, deduction)
            if back_end == "listed":
                for row in deduction.rows:
                    assert not follows(deduction, set(deduction.rows) - {row}), (clues, deduction)
    assert len(kinds) >= 5


@pytest.mark.parametrize("board", SMALL_BOARDS, ids=str)
def test_the_notes_rule_out_just_what_no_candidate_has(board, back_end):
    for seed in range(10):
        _, clues = random_game(board, seed % 5, seed)
        seen = {pair for code in fitting(board, clues) for pair in enumerate(code.colors)}
        grid = notes(board, clues)
        open_cells = set(map(tuple, np.argwhere(grid.possible).tolist()))
        assert open_cells == seen if grid.complete else open_cells >= seen
        assert grid.complete or back_end == "unlisted"


@pytest.mark.parametrize("board", SMALL_BOARDS, ids=str)
def test_with_budget_enough_the_prover_refutes_just_the_impossible(board):
    rng = random.Random(0)
    for seed in range(40):
        _, clues = random_game(board, 1 + seed % 3, seed)
        color, other, hole = *rng.sample(range(board.colors), 2), rng.randrange(board.pegs)
        case = Bounds.open(board).holding(color, 1 << hole).counting(other, 0, seed % 2)
        possible = any(
            code.colors[hole] == color and code.colors.count(other) <= seed % 2
            for code in fitting(board, clues)
        )
        assert Prover(board, clues).refutes(case, 100_000) != possible


@pytest.mark.parametrize(
    "board", [Board(8, 12), Board(10, 12), Board(8, 12, repeats=False)], ids=str
)
def test_deductions_on_large_boards_are_true(board):
    secret, clues = random_game(board, 5, seed=3)
    if board.repeats:
        clues.append(board.clue("A" * board.pegs, secret.colors.count(0), 0))
    drawn = candidates_for(board, clues, time_limit=1).sample(200, np.random.default_rng(5))
    codes = [secret, *as_codes(board, drawn)]
    found, grid = deduce(board, clues, time_limit=1), notes(board, clues, time_limit=1)
    assert found
    assert all(holds(deduction, code) for deduction in found for code in codes)
    assert all(grid.possible[hole][color] for c in codes for hole, color in enumerate(c.colors))


def test_the_wording():
    board = Board()
    assert deduce(board, []) == []
    assert str(deduce(board, [("1122", 0, 0)])[0]) == "Row 1 rules out colours 1 and 2."
    assert str(deduce(board, [("1123", 1, 1)])[0]) == (
        "Row 1 shows that one or two of colours 1, 2 and 3 are in the code."
    )
    rows = [("2233", 0, 0), ("4455", 1, 0), ("1223", 0, 0), ("6611", 2, 0)]
    assert "Rows 3 and 4 show that purple is in position 1." in map(
        str, deduce(board, rows, names=NAMES)
    )
    assert "Rows 1, 2 and 3 rule out colour 1." in map(str, deduce(board, KNUTH[:3]))


def test_counting_a_rows_marks_is_the_last_thing_offered():
    found = deduce(Board(5, 8, rule="per-peg"), [("12345", "MMMNE")])
    assert found[0].text == "Row 1 rules out colours 1, 2 and 3."
    assert found[-1].kind == "at-most"


def test_a_range_with_no_upper_end_is_said_as_at_least():
    found = deduce(Board(4, 6, rule="exact-only"), [("1234", 1, 0)])
    assert found[0].text == "Row 1 shows that at least one of colours 1, 2, 3 and 4 is in the code."


def test_a_word_game_speaks_of_the_letters_played_before_rare_ones():
    board = edition("word").with_rule(RULES["total-only"])
    clue = board.answered("stare", 2)
    assert {*deduce(board, [clue])[0].colors} <= {*clue.guess.colors}


def test_a_word_game_says_what_is_not_on_the_squares():
    board = undealt(edition("word"))

    def said(secret, *guesses):
        return [*map(str, deduce(board, [(own, board.score(own, secret)) for own in guesses]))]

    assert said("chart", "crane", "cigar")[0] == (
        "Rows 1 and 2 leave only position 4 for letter r: it is not in position 2 or 5, "
        "and positions 1 and 3 are taken."
    )
    assert not any("rules out letters e, n" in text for text in said("chart", "crane"))
    assert said("plumb", "stare")[0].endswith("shows that letter i, o, u or y is in the word.")


def test_what_the_squares_leave_is_true_of_any_row_of_letters():
    free, found = Board(4, 4, rule="per-peg", symbols="abcd"), 0
    board = Board.from_words([str(code).lower() for code in every_code(free)], rule="per-peg")
    for seed in range(60):
        _, clues = varied_game(board, 1 + seed % 3, seed)
        for deduction in deduce(board, clues):
            codes = fitting(board, [clues[row - 1] for row in deduction.rows])
            assert all(holds(deduction, code) for code in codes), deduction
            found += " only position" in deduction.text
    assert found > 20


def test_a_long_game_cites_only_rows_that_taught_something():
    board = Board()
    secret, clues = random_game(board, 300, seed=1)
    found = deduce(board, clues)
    assert {d.positions: d.colors for d in found if d.kind == "at"} == {
        (hole + 1,): (color,) for hole, color in enumerate(secret.colors)
    }
    assert max(row for d in found if d.kind != "among" for row in d.rows) < 15


def test_refusals():
    with pytest.raises(NoSuchCodeError):
        deduce(Board(), [("1122", 0, 0), ("1111", 1, 0)])
    with pytest.raises(IllegalError, match="6 colour names"):
        deduce(Board(), [], names=["red"])
