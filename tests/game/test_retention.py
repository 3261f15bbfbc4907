import time

import pytest
from games import Player

from keypeg import Board
from keypeg.game import caps
from keypeg.game.errors import FullError, NoSuchGameError
from keypeg.game.setup.defaults import list_id
from keypeg.game.setup.setup import Setup
from keypeg.game.storage.history import Selection
from keypeg.rules.wordlists import WordList


@pytest.fixture
def visitor(referee):
    return Player(referee.store, "browser 1")


def days_pass(monkeypatch, days):
    then = time.time() + days * 86400
    monkeypatch.setattr(time, "time", lambda: then)


def kept(store, games):
    def found(game):
        try:
            return bool(store.load(game.key))
        except NoSuchGameError:
            return False

    store.tidy()
    return [found(game) for game in games]


def test_abandoned_rooms_expire_but_no_finished_game_of_a_local_player(visitor, monkeypatch):
    local = Player(visitor.store, "local 1")
    rooms = [visitor.open(Setup.new(way), ["Ann"]) for way in ("friend", "challenge")]
    rooms += [local.open(Setup.new("friend"), ["Ann"]) for _ in range(2)]
    local.resign(rooms[-1], 0)
    days_pass(monkeypatch, 6)
    assert kept(visitor.store, rooms) == [True] * 4
    days_pass(monkeypatch, 2)
    assert kept(visitor.store, rooms) == [False, True, False, True]
    days_pass(monkeypatch, 3000)
    assert kept(visitor.store, rooms) == [False, False, False, True]


def test_only_a_visitors_oldest_games_make_way(referee, visitor, monkeypatch):
    monkeypatch.setattr(caps, "GAMES_EACH", 3)
    own = [referee.resign(referee.open(Setup.new()), 0) for _ in range(5)]
    theirs = [visitor.resign(visitor.open(Setup.new()), 0) for _ in range(5)]
    assert kept(visitor.store, theirs) == [False, False, True, True, True]
    monkeypatch.setattr(caps, "GAMES", 1)
    assert kept(visitor.store, own + theirs) == [*[True] * 5, *[False] * 4, True]
    assert len(visitor.history.page(Selection())) == 1


def test_open_rooms_are_capped(visitor, monkeypatch):
    monkeypatch.setattr(caps, "OPEN_ROOMS_EACH", 1)
    monkeypatch.setattr(caps, "OPEN_ROOMS", 2)
    room = visitor.open(Setup.new("friend"), ["Ann"])
    with pytest.raises(FullError, match="end one"):
        visitor.open(Setup.new("race"), ["Ann"])
    Player(visitor.store, "browser 2").open(Setup.new("race"), ["Ben"])
    with pytest.raises(FullError, match="no room free"):
        Player(visitor.store, "browser 3").open(Setup.new("race"), ["Eve"])
    visitor.resign(room, 0)
    assert visitor.open(Setup.new("race"), ["Ann"]).short_code


def test_a_word_list_stays_while_a_game_uses_it(visitor, monkeypatch):
    monkeypatch.setattr(caps, "WORD_LISTS", 2)
    store, lists = visitor.store, [WordList([word]) for word in ("one", "two", "six")]
    visitor.open(Setup.new(board=Board.from_words(["one"])))
    for words in lists[1:]:
        store.add_list(words, visitor.player)
    assert [bool(store.find_list(list_id(words))) for words in lists] == [True, False, True]
    days_pass(monkeypatch, 2)
    store.tidy()
    assert [bool(store.find_list(list_id(words))) for words in lists] == [True, False, False]


def test_at_the_cap_a_list_goes_with_a_visitors_idle_games(referee, visitor, monkeypatch):
    monkeypatch.setattr(caps, "WORD_LISTS", 2)
    own = referee.open(Setup.new(board=Board.from_words(["one"])))
    theirs = visitor.open(Setup.new(board=Board.from_words(["two"])))
    with pytest.raises(FullError, match="word lists"):
        visitor.store.add_list(WordList(["six"]), visitor.player)
    days_pass(monkeypatch, 8)
    visitor.store.add_list(WordList(["six"]), visitor.player)
    assert kept(visitor.store, [own, theirs]) == [True, False]
