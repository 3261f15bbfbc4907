import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keypeg import Board, KeypegError, MalformedError
from keypeg.notation.prompts import read_answer
from keypeg.rules.feedback import MARKS


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        *[(text, (1, 2)) for text in ("12", "1 2", "1,2", "BWW", "1b2w", "wbw\r\n", "１２", "XOO")],
        *[(text, (0, 0)) for text in ("0", "00", "0 0", "none", "-")],
        ("1A2B", (1, 2)),
        ("2", (0, 2)),
        ("40", (4, 0)),
        ("win", (4, 0)),
        ("2B", (2, 0)),
        ("two cows", (0, 2)),
    ],
)
def test_answers_at_a_prompt(typed, answer):
    assert read_answer(typed, Board())[:2] == answer


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "empty"),
        ("123", "not an answer"),
        ("-1 2", "not an answer"),
        ("y", "not an answer"),
        ("H", "not an answer"),
    ],
)
def test_what_is_not_an_answer_gets_the_reason(typed, cause):
    with pytest.raises(MalformedError, match=cause):
        read_answer(typed, Board())


@pytest.mark.parametrize(
    "board", [Board(5, 6, rule="per-peg"), Board.from_words(["crane"], rule="per-peg")]
)
@pytest.mark.parametrize(
    "letters", ["mne", "MNE", "-yg", "byg", "xyg", "012", "⬛🟨🟩", "⬜🟦🟧", ".ox", "-wb"]
)
def test_every_row_of_marks_at_a_prompt(board, letters):
    for answer in board.rule.shape.answers(5):
        typed = "".join(letters[MARKS.index(mark)] for mark in answer.marks)
        # Alone, these are key pegs on one board and blanks on the other.
        if not re.fullmatch("[-.bwx]*", typed) or {"b", "w"} <= set(typed):
            assert read_answer(typed, board) == answer, typed


@pytest.mark.parametrize(
    ("rule", "typed", "answer"),
    [
        ("exact-only", "2", (2, 0)),
        ("exact-only", "Likeness=3", (3, 0)),
        ("exact-only", "4", (4, 0)),
        ("total-only", "4", (0, 4)),
        ("total-only", "2 in common", (0, 2)),
        ("total-only", "win", (4, 0)),
        ("per-peg", "0", (0, 0)),
        ("per-peg", "win", (4, 0)),
        ("loose", "+1 -3", (1, 3)),
    ],
)
def test_answers_under_the_other_rules(rule, typed, answer):
    assert read_answer(typed, Board(rule=rule))[:2] == answer


@pytest.mark.parametrize(
    ("rule", "typed", "cause"),
    [
        ("per-peg", "1 3", "a letter for each position"),
        ("per-peg", "enm", "three marks, for four pegs"),
        ("per-peg", "bbbb", "B may mean"),
        ("exact-only", "1 2", "one number"),
    ],
)
def test_an_answer_in_another_rules_shape_is_refused(rule, typed, cause):
    with pytest.raises(KeypegError, match=cause):
        read_answer(typed, Board(rule=rule))


def test_ten_pegs_need_a_separator():
    board = Board(10, 12)
    assert [read_answer(text, board)[:2] for text in ("10 0", "1 0", "0")] == [
        (10, 0),
        (1, 0),
        (0, 0),
    ]
    with pytest.raises(MalformedError, match="separator"):
        read_answer("10", board)


@given(st.text() | st.text("0123456789bwxoab ,-²⚫"))
def test_anything_typed_is_an_answer_or_an_error(typed):
    try:
        outcome = min(read_answer(typed, Board())[:2]) >= 0
    except MalformedError as error:
        outcome = str(error).isprintable()
    assert outcome
