"""A board as the one value that says what game this is."""

import dataclasses
import itertools
import json
import pickle

import numpy as np
import oracles
import pytest
from variants import SMALL_GAMES, guesses_of, secrets_of

from keypeg import Board, Feedback, IllegalError, KeypegError, MalformedError, build_tree, edition
from keypeg.rules.editions import EDITIONS, edition_name
from keypeg.rules.feedback import answer_number
from keypeg.rules.messages import Message, message_of, option, row, sentence
from keypeg.rules.stored import board_data, board_from_data


@pytest.mark.parametrize("rule", oracles.ANSWERS)
def test_each_rule_scores_as_a_person_does_and_allows_what_can_happen(rule):
    board = Board(4, 3, rule=rule)
    for guess in board.codes():
        given = {secret: board.score(guess, secret) for secret in board.codes()}
        for secret, own in given.items():
            assert (own.marks or own[:2]) == oracles.ANSWERS[rule](guess.colors, secret.colors)
            assert own.wins == (guess == secret)
            assert board.rule.shape.numbered(answer_number(own), 4) == own
        assert (
            board.answers(guess)
            == set(given.values())
            <= set(board.rules.allowed_answers(guess.colors))
        )


@pytest.mark.parametrize("board", SMALL_GAMES, ids=str)
def test_a_game_survives_being_stored_and_knows_its_answers(board):
    assert board_from_data(json.loads(json.dumps(board_data(board)))) == board
    assert pickle.loads(pickle.dumps(board)) == board
    for guess in guesses_of(board):
        given = {board.score(guess, secret) for secret in secrets_of(board)}
        assert board.answers(guess) == given <= set(board.rules.allowed_answers(guess))


@pytest.mark.parametrize("board", SMALL_GAMES, ids=str)
def test_a_symmetry_that_is_claimed_holds(board):
    colors, positions = board.rules.symmetries
    images = [lambda row: tuple((color + 1) % board.colors for color in row)] * colors
    images += [lambda row: row[::-1]] * positions
    for image in images:
        assert sorted(map(image, secrets_of(board))) == secrets_of(board)
        for guess, secret in itertools.product(guesses_of(board), secrets_of(board)):
            assert board.score(image(guess), image(secret)) == board.score(guess, secret)


@pytest.mark.parametrize(
    ("guess", "secret", "marks"),
    [
        ("geese", "those", ["miss", "miss", "miss", "exact", "exact"]),
        ("added", "dread", ["near", "near", "miss", "near", "exact"]),
    ],
)
def test_the_marks_of_repeated_letters(keypeg, guess, secret, marks):
    for game in (["--rule", "per-peg"], ["--edition", "word"]):
        assert json.loads(keypeg("score", guess, secret, *game, "--json").out)["marks"] == marks


def test_marks_that_differ_are_different_answers():
    board = Board(3, 3, rule="per-peg")
    one, other = (board.answered("123", marks).feedback for marks in ("EMM", "MME"))
    assert one[:] == other[:]
    assert len({one, other, Feedback(1, 0, 2), pickle.loads(pickle.dumps(one))}) == 3


@pytest.mark.parametrize(
    ("board", "guess", "answer", "cause"),
    [
        (Board(3, 3, rule="per-peg"), "112", "MNM", "no code gives miss, near, miss"),
        (Board(3, 3, rule="per-peg"), "112", (1, 0), "marked exact, near or miss"),
        (Board(rule="exact-only"), "1234", (1, 1), "near must be 0"),
        (Board(rule="total-only"), "1111", 5, "cannot happen with four pegs"),
        (Board(rule="loose"), "1122", (1, 0), "no code gives"),
        (Board(secrets="distinct"), "1111", (2, 0), "no code gives"),
        (Board(4, 10, leading_zero=False), "0123", (0, 0), "starts with 0"),
        (Board.from_words(["cat", "cow"]), "cot", (0, 0), "not in the word list"),
    ],
)
def test_a_clue_that_the_game_forbids(board, guess, answer, cause):
    with pytest.raises(KeypegError, match=cause):
        board.answered(guess, answer)


def test_a_guess_that_cannot_be_the_secret():
    with pytest.raises(IllegalError, match="a secret here never does"):
        Board(secrets="distinct").score("1234", "1123")
    with pytest.raises(IllegalError, match="not one of the possible secrets"):
        Board.from_words(["cat"], ["cow"]).score("cat", "cow")


def test_a_rule_of_ones_own_may_not_let_a_wrong_guess_win():
    with pytest.raises(IllegalError, match="only the secret itself"):
        Board(2, 2, rule=lambda guess, secret: (2, 0)).score("11", "12")


def test_a_rule_of_ones_own_may_answer_with_an_array_but_not_with_nested_lists():
    assert Board(2, 2, rule=lambda *_: np.array([0, 1])).score("11", "12") == (0, 1, 1)
    with pytest.raises(IllegalError, match="must always give two counts"):
        Board(2, 2, rule=lambda *_: ([1], 0)).score("11", "12")


def test_a_rule_of_ones_own_has_no_checkpoint_for_another_to_resume(tmp_path):
    with pytest.raises(IllegalError, match="cannot be saved"):
        build_tree(Board(2, 2, rule=lambda *_: (0, 0)), "optimal", checkpoint=tmp_path / "proof")


def test_editions_know_their_names():
    assert [edition_name(edition(name)) for name in EDITIONS] == list(EDITIONS)
    assert str(edition("blanks").code("1_2_")) == "1_2_"
    with pytest.raises(MalformedError, match="choose classic"):
        edition("deluxe")


@pytest.mark.parametrize("board", SMALL_GAMES, ids=str)
def test_replacing_a_field_keeps_the_whole_game(board):
    assert dataclasses.replace(board) == board
    assert dataclasses.replace(board, rule="loose") == board.with_rule("loose")


def test_a_replaced_field_is_checked_and_takes_effect():
    assert dataclasses.replace(Board(), pegs=3, repeats=False) == Board(3, 6, repeats=False)
    barred = dataclasses.replace(Board(2, 10), leading_zero=False)
    assert (barred.size, dataclasses.replace(barred, leading_zero=True).size) == (90, 100)
    words = Board.from_words(["cat", "eel"])
    assert list(map(str, dataclasses.replace(words, secrets="distinct").codes())) == ["cat"]
    with pytest.raises(IllegalError, match="a word list sets the pegs"):
        dataclasses.replace(words, pegs=4)


def test_a_rule_equals_its_name():
    assert edition("word").rule == "per-peg" != Board().rule


@pytest.mark.parametrize(
    ("words", "terms", "cause"),
    [
        (["aa", "bb"], {"repeats": False}, "every word repeats a letter$"),
        (["01", "02"], {"leading_zero": False}, "every word starts with 0$"),
        (["cat"], {"length": 0}, "at least 1, not 0"),
        (["word", None], {}, "'None' in the list is not text"),
        (["cat", float("nan")], {}, "'nan' in the list is not text"),
        (["abcdefghijk"], {}, "too long"),
    ],
)
def test_terms_that_leave_no_word_are_named(words, terms, cause):
    with pytest.raises(KeypegError, match=cause):
        Board.from_words(words, **terms)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("épées FÊTES --rule per-peg", "miss, miss, miss, exact, exact"),
        ("кот ток --rule total-only", "3 in common"),
        ("cat cats --rule per-peg", "'cat' and 'cats' differ in length"),
        ("12_45 __123 --edition blanks --board 5x7", "0 exact, 3 near, 2 miss"),
        ("1123 1234 --edition bulls-and-cows --secrets distinct", "1 exact, 2 near, 1 miss"),
        ("1234 1123 --edition bulls-and-cows --secrets distinct", "a secret here never does"),
        ("1234 1123 --edition bulls-and-cows --secrets any", "1 exact, 2 near, 1 miss"),
    ],
)
def test_the_game_that_the_flags_describe(keypeg, line, said):
    result = keypeg("score", *line.split())
    assert said in result.out + result.err


def test_a_message_is_its_plain_text_and_keeps_its_parts():
    code = Board().code("1122")
    said = sentence("row ", row(2), " rules out ", code, ": try ", option(rule="loose"))
    assert said == "Row 2 rules out 1122: try --rule loose."
    kinds = [part.kind for part in message_of(IllegalError(said)).parts]
    assert kinds == ["text", "row", "text", "code", "text", "option", "text"]
    assert pickle.loads(pickle.dumps(Message(said))).parts == said.parts
