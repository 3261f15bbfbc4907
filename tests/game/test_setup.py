from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from variants import SMALL_GAMES

from keypeg import Board, edition
from keypeg.game.sentences import verdicts
from keypeg.game.setup.modes import LEVELS
from keypeg.game.setup.setup import Setup
from keypeg.game.storage.history import Selection
from keypeg.rules import IllegalError, MalformedError, Terms, TooLargeError

BOARDS = [Board(4, 6), Board(5, 8), Board(4, 10, repeats=False), Board(10, 12), Board(1, 26)]


@pytest.mark.parametrize(
    ("board", "yours", "its"), [(Board(4, 6), 10, 6), (Board(4, 8), 10, 7), (Board(5, 8), 12, 8)]
)
def test_the_limits_of_the_preset_boards(board, yours, its):
    limits = [Setup.new(mode, board=board).limit for mode in ("you-guess", "duel", "ai-guesses")]
    assert limits == [yours, yours, its]


def test_the_level_chooses_the_board():
    boards = [str(Setup.new(level=level).board) for level in LEVELS]
    assert boards == ["4x6", "4x6", "4x6", "5x8", "5x8", "4x6"]


@pytest.mark.parametrize("limit", [0, -1, 31])
def test_a_limit_out_of_range_is_refused(limit):
    with pytest.raises(IllegalError, match="from 1 to 30" if limit > 0 else "at least 1"):
        Setup.new(terms=Terms(limit))


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(TooLargeError, match="100,000,000,000"):
        Setup.new(board=Board(10, 13))


def test_beginner_hides_no_repeated_colour_where_the_board_has_room():
    def distinct(level, board):
        secrets = (Setup("you-guess", level, board, Terms(10), seed).secret for seed in range(200))
        return {len(set(secret.colors)) == board.pegs for secret in secrets}

    assert distinct("beginner", Board(4, 6)) == distinct("beginner", Board(4, 4)) == {True}
    assert distinct("expert", Board(4, 6, repeats=False)) == {True}
    assert distinct("amateur", Board(4, 6)) == {True, False}
    assert distinct("beginner", Board(5, 3)) == {False}


def test_every_secret_is_as_likely_as_any_other():
    board, each = Board(2, 4), 500
    seeds = range(board.size * each)
    drawn = Counter(Setup("duel", "expert", board, Terms(5), seed).secret for seed in seeds)
    assert len(drawn) == board.size
    # Chi-squared with 15 degrees of freedom, at the 0.1% level.
    assert sum((times - each) ** 2 / each for times in drawn.values()) < 37.7


@given(
    st.sampled_from(LEVELS), st.sampled_from(BOARDS), st.integers(1, 30), st.integers(0, 2**40 - 1)
)
def test_a_game_id_deals_the_same_game(level, board, limit, seed):
    setup = Setup("you-guess", level, board, Terms(limit), seed)
    assert Setup.from_game_id(setup.game_id) == setup
    assert Setup.from_game_id(f"Keypeg 4/10\nGame id: {setup.game_id.upper()}.") == setup


def test_game_ids_and_daily_codes_never_change():
    assert str(Setup.from_game_id("k1-4x6-a10-mg6j9zj3q0").secret) == "5326"
    assert str(Setup.daily(date(2030, 1, 1)).secret) == "5163"


@pytest.mark.parametrize("board", SMALL_GAMES, ids=str)
def test_an_id_carries_the_rules_and_deals_every_possible_secret(board):
    setups = [
        Setup("you-guess", "amateur", board, Terms(9, "consistent"), seed) for seed in range(200)
    ]
    assert {setup.secret for setup in setups} == set(board.codes())
    read = Setup.from_game_id(setups[0].game_id, find_list=lambda start: board.words)
    assert replace(read, board=read.board.written_in(board.symbols)) == setups[0]
    assert read.secret.colors == setups[0].secret.colors


def test_an_id_needs_the_word_list_that_it_was_played_with():
    game_id = Setup.new(board=Board.from_words(["one", "two"])).game_id
    with pytest.raises(IllegalError, match="needs the word list"):
        Setup.from_game_id(game_id, find_list=lambda start: Board.from_words(["one", "six"]).words)


@pytest.mark.parametrize(
    ("game_id", "secret"),
    [
        ("k2-w62f73d18-p-a6-mg6j9zj3kt", "aloof"),
        ("k2-4x7-cb-a6-mg6j9zj393", "4566"),
        ("k2-3x10-ldz0-a6-mg6j9zj31y", "927"),
    ],
)
def test_second_version_ids_never_change(game_id, secret):
    setup = Setup.from_game_id(game_id)
    assert (setup.game_id, str(setup.secret)) == (game_id, secret)


def test_each_day_has_its_own_code():
    assert len({Setup.daily(date(2030, 1, day)).secret for day in range(1, 11)}) == 10


def test_the_id_of_a_daily_code_is_ones_own_daily_game(referee):
    for board in (Board(), edition("word")):
        for days in (-1, 0, 1):
            daily = Setup.daily(date.today() + timedelta(days), board)
            assert Setup.from_game_id(daily.game_id) == daily
    with pytest.raises(IllegalError, match="you-guess"):
        Setup.from_game_id(daily.game_id, "duel")
    # A friend's terms bind nobody who has only looked.
    friends = Setup.from_game_id(Setup.daily(date.today(), board, Terms(6, "hard")).game_id)
    referee.open(friends)
    own = referee.guess(referee.open(Setup.daily(date.today(), board)), 0, friends.secret)
    assert (own.replay, own.setup.terms.hard, referee.open(friends)) == (False, False, own)
    (listed,) = referee.history.page(Selection(daily=True))
    assert listed.title == f"Daily word {date.today()} · Word game"
    assert listed.title in verdicts.share_text(own)


def test_a_mistyped_game_id_is_caught():
    game_id = Setup("you-guess", "amateur", Board(), Terms(10), 1).game_id
    with pytest.raises(MalformedError, match="typing mistake"):
        Setup.from_game_id(game_id.replace("4x6", "4x7"))
    with pytest.raises(MalformedError, match="not a game id, which looks like k1-"):
        Setup.from_game_id("hello")
    with pytest.raises(IllegalError, match="AI cannot guess it"):
        Setup.from_game_id(game_id, "ai-guesses")
