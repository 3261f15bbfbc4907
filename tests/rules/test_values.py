"""Rules, spelling and terms as values: apart from each other, and fit to send to a worker."""

import pickle

import pytest

from keypeg import Board, IllegalError, KeypegError, NoSuchCodeError, Solver, Terms, edition
from keypeg.rules import Rules, Spelling
from keypeg.rules.messages import message_of, option, sentence


def sent(value):
    return pickle.loads(pickle.dumps(value))


def too_low(guess, secret):
    return sum(map(int.__eq__, guess, secret)), sum(map(int.__lt__, guess, secret))


def test_boards_that_differ_in_spelling_have_the_same_rules():
    named = Board(3, 3, symbols="red,green,blue")
    assert named != Board(3, 3)
    assert {named.rules, Board(3, 3).rules} == {Rules(3, 3)}
    assert Board.of(named.rules, Spelling(("red", "green", "blue"))) == named
    assert (named.spelling.unit, edition("word").spelling.unit) == ("colour", "letter")


@pytest.mark.parametrize(
    "board", [edition("blanks"), edition("word"), Board(2, 3, rule=too_low)], ids=str
)
def test_boards_clues_and_errors_can_be_sent(board):
    guess = next(board.codes())
    clue = board.answered(guess, board.score(guess, guess))
    assert {sent(board)} == {board}
    assert (sent(clue), str(sent(clue).guess)) == (clue, str(guess))
    error = IllegalError(sentence("try ", guess, " with ", option(rule="loose")))
    assert message_of(sent(error)).parts == message_of(error).parts
    assert str(sent(NoSuchCodeError())) == str(NoSuchCodeError())


def test_a_word_list_is_sent_without_its_tables_and_built_once():
    words = edition("word").words
    assert words.guess_rows
    assert len(pickle.dumps(words)) < 7 * (len(words.guesses) + len(words.secrets))
    assert sent(words) is sent(words)


def test_terms_count_the_guesses_and_name_the_rows_that_forbid_one():
    board, terms = Board(), Terms(6, "consistent")
    clues = [board.clue("1122", 1, 0), board.clue("3344", 0, 0)]
    assert (terms.left(2), terms.unlimited().left(2)) == (4, None)
    assert Terms().with_left(4, played=2).amended(consistent_only=True) == terms
    assert terms.forbidding(board.code("1355"), clues) == (2,)
    assert Terms(6).forbidding(board.code("1355"), clues) == ()


@pytest.mark.parametrize("terms", [{"limit": 0}, {"limit": "6"}, {"allowed": "some"}])
def test_terms_are_checked(terms):
    with pytest.raises(KeypegError):
        Terms(**terms)


def test_a_solver_keeps_its_last_guess_for_a_code_that_can_win():
    def third(terms):
        solver = Solver(Board(), terms=terms).after("1111", 3, 0).after("1112", 3, 0)
        return solver.guess() in solver.candidates()

    assert (third(Terms()), third(Terms(3))) == (False, True)
