"""All that the coach says, against brute force, under every rule and kind of board."""

import random
import re
from collections import Counter

import numpy as np
import pytest
from plain_games import (
    VARIED_BOARDS,
    every_code,
    every_guess,
    fitting,
    holds,
    least_total,
    parts,
    total_with,
    varied_game,
)

from keypeg import Board, Clue, deduce, diagnose, edition, nudge, review_game, suggest
from keypeg.coach.deductions import notes
from keypeg.coach.marks import explain_marks
from keypeg.rules.scoring import RULES

every_board = pytest.mark.parametrize("board", VARIED_BOARDS, ids=str)


def late_game(board, seed, most=7):
    """The rows of a game, up to where few enough codes remain for a plain search."""
    secret, clues = varied_game(board, 25, seed)
    for length in range(1, len(clues)):
        if len(fitting(board, clues[:length])) <= most:
            break
    return secret, clues[:length]


@every_board
def test_deductions_and_notes(board):
    for seed in range(6):
        _, clues = varied_game(board, 1 + seed % 3, seed)
        for deduction in deduce(board, clues):

            def follows(rows, deduction=deduction, clues=clues):
                codes = fitting(board, [clues[row - 1] for row in rows])
                return all(holds(deduction, code) for code in codes)

            assert follows(deduction.rows)
            if " only position" in deduction.text:
                continue  # it is reasoned from the squares alone, and the list may do with fewer
            assert not any(follows(set(deduction.rows) - {row}) for row in deduction.rows)
            if deduction.new and deduction.kind != "among":
                assert not follows(range(1, len(clues)))
        seen = {pair for code in fitting(board, clues) for pair in enumerate(code.colors)}
        assert set(map(tuple, np.argwhere(notes(board, clues).possible).tolist())) == seen


@every_board
def test_nudges(board):
    rng = random.Random(0)
    for seed in range(12):
        _, clues = varied_game(board, seed % 3, seed)
        codes, row = fitting(board, clues), rng.choice(every_guess(board))
        found = nudge(board, clues, row)
        assert found.remaining == len(codes)
        assert found.contradicts == tuple(n for n, c in enumerate(clues, 1) if not c.fits(row))
        assert ("so it could be" in found.text) == (bool(clues) and row in codes)
        assert ("cannot be" in found.text or "contradicts" in found.text) == (row not in codes)
        if board.rule.shape.by_peg and found.contradicts:
            assert re.search(r"shows that (colour|letter) \w (is|appears) ", found.text)
        draft = [*row.colors[:2], None]
        for blamed in nudge(board, clues, draft).contradicts:
            assert all(c.colors[:2] != row.colors[:2] for c in fitting(board, [clues[blamed - 1]]))


@every_board
def test_suggestions(board):
    for seed in range(4):
        _, clues = late_game(board, seed)
        codes, found = tuple(fitting(board, clues)), suggest(board, clues)
        assert total_with(found.guess, codes) == least_total(codes)
        assert found.possible == (found.guess in codes) == ("cannot be" not in found.text)
        assert found.worst == max(map(len, parts(found.guess, codes)), default=1)
        assert {part.value for part in found.text.parts if part.kind == "code"} == {
            found.guess.colors
        }
        if claim := re.search(r"can leave (\d+) or more", found.text):
            assert int(claim[1]) == min(max(map(len, parts(code, codes))) for code in codes)
        assert suggest(board, clues, consistent_only=True).guess in codes


@every_board
def test_reviews(board):
    secret, clues = late_game(board, 1)
    clues += [Clue(guess, board.score(guess, secret)) for guess in every_guess(board)[::19]]
    clues = [clue for clue in clues if not clue.feedback.wins]
    review = review_game(board, [*clues, Clue(secret, board.score(secret, secret))])
    for move in review.rows:
        codes = tuple(fitting(board, clues[: move.row - 1]))
        assert move.before == len(codes)
        assert ("could not be" in move.text) == (move.guess not in codes)
        if len(codes) <= 7:
            lost = (total_with(move.guess, codes) - least_total(codes)) / len(codes)
            assert (move.lost, move.estimated) == (pytest.approx(lost), False)
    assert review.expected + review.lost - review.luck == pytest.approx(len(review.rows))


@every_board
def test_repairs(board):
    rng, mended = random.Random(0), 0
    for seed in range(6):
        _, clues = varied_game(board, 5, seed)
        guess, truth = clues[2]
        clues[2] = Clue(guess, rng.choice([a for a in board.rule.shape.answers(3) if a != truth]))
        if fitting(board, clues):
            continue
        expected = {
            (row + 1, answer, count)
            for row, (guess, _) in enumerate(clues)
            for answer, count in Counter(
                board.score(guess, code) for code in fitting(board, clues[:row] + clues[row + 1 :])
            ).items()
        }
        found, mended = diagnose(board, clues), mended + 1
        assert {(fix.row, fix.feedback, fix.remaining) for fix in found.repairs} == expected
        assert not fitting(board, [clues[row - 1] for row in found.clash])
        for other in found.other_rules:
            score = RULES[other.rule].score
            fits = [
                code
                for code in every_code(board)
                if all(score(g.colors, code.colors) == answer for g, answer in other.clues)
            ]
            assert len(fits) == other.remaining
    assert mended


def test_a_word_that_the_list_lacks_is_a_row_like_any_other():
    board = Board.from_words(["cat", "cot", "cut", "dog"], ["act"], rule="per-peg")
    rows = [("cxt", "EME"), ("cat", "EEE")]
    assert nudge(board, rows[:1], "cit").text == (
        "3 words remain. Your row fits every clue, but it cannot be the word: "
        "it is not in the list of words."
    )
    assert str(suggest(board, rows[:1]).guess) in ("cat", "cot", "cut")
    assert deduce(board, rows[:1])[0].text == (
        "Given the word list, row 1 rules out letters d and g."
    )
    first = review_game(board, rows).rows[0]
    assert (first.before, first.after, first.estimated) == (4, 3, True)
    assert diagnose(board, [("act", "EEE")]).findings[0] == (
        "act fits every row, but it is not in the list of possible answers."
    )


def test_a_rule_of_ones_own():
    def first_peg(guess, secret):
        return int(guess[0] == secret[0]), int(guess[1] == secret[1])

    board, rows = Board(2, 3, rule=first_peg), [("11", 0, 1)]
    assert deduce(board, rows)[0].text == "Row 1 shows that colour 1 is in position 2."
    assert nudge(board, rows, [0]).contradicts == (1,)
    assert str(suggest(board, rows).guess) == "21"


@pytest.mark.parametrize(
    ("guess", "secret", "text"),
    [
        ("crane", "those", None),
        ("sheep", "geese", None),
        (
            "geese",
            "those",
            "Letter e is in the guess three times, but in the word only once. Each copy there "
            "earns one mark, exact ones first: position 5 is exact, "
            "so positions 2 and 3 are misses.",
        ),
        (
            "added",
            "dread",
            "Letter d is in the guess three times, but in the word only twice. Each copy there "
            "earns one mark, exact ones first and then from the left: position 5 is exact and "
            "position 2 is near, so position 3 is a miss.",
        ),
    ],
)
def test_the_marks_of_a_repeated_letter_are_explained(guess, secret, text):
    board = Board.from_words([guess, secret], rule="per-peg")
    assert explain_marks(Clue(board.code(guess), board.score(guess, secret))) == text


@pytest.mark.parametrize(
    ("guess", "why"),
    [
        ("brash", "row 1, which shows that letter c is in position 1"),
        ("chalk", "row 1, which shows that letter r is in the word"),
        ("crash", "row 1, which shows that letter r is not in position 2"),
        ("charm", "row 2, which shows that letter m is not in the word"),
        ("scram", "rows 1 and 2: row 1 shows that letter c is in position 1"),
    ],
)
def test_a_word_that_does_not_fit_is_told_the_letter_and_the_row(guess, why):
    board = edition("word")
    rows = [(own, board.score(own, "chart")) for own in ("crane", "mommy")]
    assert nudge(board, rows, guess).text.endswith(f"Your row contradicts {why}.")
