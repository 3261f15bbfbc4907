import random
from collections import Counter
from datetime import date
from itertools import groupby

import pytest
from games import CLASSIC, dealing, played

from keypeg import Board
from keypeg.game.setup.setup import Setup
from keypeg.game.storage.history import Selection
from keypeg.rules import Terms


def test_statistics(referee):
    played(referee, dealing("1112"), ["1112"])
    played(referee, dealing("1113"), ["2222", "3333", "1113"])
    played(referee, dealing("1114", limit=1), ["2222"])
    played(referee, Setup.new("ai-guesses", "expert", CLASSIC), hidden="3632")
    played(referee, dealing("1115"), ["1115"])
    assert played(referee, dealing("1115"), ["1115"]).replay
    played(referee, dealing("1116"), ["2222"])
    figures = referee.history.statistics(Selection())
    assert (figures.games, figures.wins, figures.streak, figures.best_streak) == (5, 3, 1, 2)
    assert figures.games_by_length == [2, 0, 1]


def test_the_ais_finds_are_never_charted_as_yours_and_codes_that_held_out_count(referee):
    played(referee, Setup.new("ai-guesses", "expert", CLASSIC), hidden="3632")
    played(referee, Setup.new("ai-guesses", "expert", CLASSIC, Terms(1)), hidden="3632")
    figures = referee.history.statistics(Selection(level="expert", board="4x6"))
    assert (figures.games_by_length, figures.lasted, figures.held_out) == ([], [0, 0, 0, 0, 1], 1)
    assert referee.history.statistics(Selection("ai-guesses")).games_by_length == figures.lasted


def test_the_daily_code_has_no_level(referee):
    played(referee, Setup.daily(date(2030, 1, 1)), ["5163"])
    assert referee.history.statistics(Selection(level="amateur")).games == 0
    assert referee.history.kinds(Selection()) == [Selection("you-guess", None, "4x6", True)]
    assert referee.history.statistics(Selection(daily=True)).wins == 1


@pytest.mark.parametrize("board", [None, "1x3", "1x3, per-peg"])
def test_the_sums_in_sql_are_those_of_the_list(referee, board):
    rng = random.Random(1)
    for _ in range(60):
        terms = Board(1, 3, rule=rng.choice(["counts", "per-peg"]))
        game = referee.open(Setup("you-guess", "amateur", terms, Terms(2), rng.randrange(50)))
        for code in rng.sample("123", rng.randint(0, 3)):
            if not game.over and code not in [str(clue.guess) for clue in game.seats[0].clues]:
                game = referee.guess(game, len(game.moves), code)
    pages = [referee.history.page(Selection(), offset, 7) for offset in range(0, 63, 7)]
    games = [game for page in pages for game in page if board in (None, game.board)]
    games = [game for game in games if game.outcome and not game.replay]
    runs = [len(list(run)) * won for won, run in groupby(game.outcome == "win" for game in games)]
    lengths = Counter(game.length for game in games if game.found)
    figures = referee.history.statistics(Selection(board=board))
    assert (figures.games, figures.wins) == (len(games), sum(runs))
    assert (figures.streak, figures.best_streak) == (runs[0], max(runs))
    assert figures.games_by_length == [lengths[1], lengths[2]]
    assert figures.boards == ["1x3", "1x3, per-peg"]
