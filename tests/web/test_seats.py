"""Who sits where: moving a seat, being let back in, and a host's care of a class."""

import time
from contextlib import closing

import pyexcel
import pytest
from games import dealing
from people import Person, race

from keypeg.game.storage.store import Store
from keypeg.web.app import create_app


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with closing(Store(tmp_path_factory.mktemp("seats"))) as store:
        yield create_app(store, shared=True)


@pytest.fixture
def people(app):
    return [Person(app) for _ in range(4)]


@pytest.fixture
def other(app):
    return Person(app)


def friends(people):
    ann, ben, *others = people
    ann.open("friend")
    ben.join(ann, "Ben")
    ann.play("hide", "6543")
    ben.play("guess", "1122")
    for person in others:
        person.path = ann.path
    return people


def listed(person):
    return [(room["status"], room["waiting"]) for room in person.client.get("/api/rooms").json()]


def test_a_private_link_moves_a_seat_once_and_reaches_nobody_else(people):
    ann, ben, phone, eve = friends(people)
    link = ann.link()
    token = link.rpartition("/")[2]
    assert link == ann.link() == f"{ann.room['link']}/seat/{token}"
    for person in people:
        assert token not in person.get().text + person.client.get("/api/rooms").text
    assert eve.client.post(f"{eve.path}/link").status_code == 403
    assert {eve.reseat("claim", token=t).status_code for t in ("", token[:-1], "é" * 32)} == {404}
    assert "already has a seat" in ben.follow(link).json()["detail"]
    assert [phone.follow(link).json()["you"]["code"] for _ in range(2)] == ["6543"] * 2
    assert (ann.room["you"], ann.send("resign").status_code, listed(ann)) == (None, 403, [])
    assert "used already" in eve.follow(link).json()["detail"]
    assert ann.follow(phone.link()).json()["yours"] == [0]
    assert eve.follow(link).status_code == 404


def test_a_game_against_the_ai_moves_with_its_history_and_a_known_code_stays_a_replay(people):
    ann, phone, eve, _ = people
    for person in (eve, ann):
        person.open("you-guess", game_id=dealing("3632").game_id)
    eve.play("resign")
    ann.play("guess", "1122")
    assert phone.follow(ann.link()).json()["you"]["clues"][0]["guess"] == "1122"
    assert [len(who.client.get("/api/games").json()) for who in (ann, phone)] == [0, 1]
    assert {ann.get().status_code, ann.reseat("ask").status_code} == {404}
    assert (phone.room["replay"], eve.follow(phone.link()).json()["replay"]) == (False, True)


def test_a_friend_lets_in_only_the_one_whose_number_was_shown_and_gives_no_code_away(people):
    ann, ben, phone, eve = friends(people)
    link, number = ann.link(), phone.reseat("ask", 0).json()["asking"]
    assert (ben.room["seats"][0]["asking"], eve.room["asking"]) == (number, None)
    assert listed(ben) == [("Someone asks to go on as Ann.", True)]
    assert phone.reseat("admit", 0, asking=number).status_code == 403
    eve.reseat("ask", 0)
    ben.reseat("admit", 0, asking=number)
    assert [person.room["yours"] for person in people] == [[0], [1], [], []]
    ben.reseat("refuse", 0, asking=eve.room["asking"])
    assert eve.room["asking"] is None
    ben.reseat("admit", 0, asking=phone.reseat("ask", 0).json()["asking"])
    assert [person.room["yours"] for person in people] == [[], [1], [0], []]
    assert eve.follow(link).status_code == 404
    assert "6543" not in phone.seen


def test_in_a_crowd_only_the_host_or_the_player_lets_someone_in(people, other):
    host, ben, sums, _ = race(people)
    ben.play("guess", "1122")
    host.reseat("lock")
    assert "locked" in other.join(host, "Eve").json()["detail"]
    assert ben.reseat("ask", 2).status_code == 422
    for seat in (0, 1):
        number = other.reseat("ask", seat).json()["asking"]
        assert sums.reseat("admit", seat, asking=number).status_code == 403
    assert [seat["asking"] for seat in host.room["seats"]] == [None, number, None, None]
    host.reseat("admit", 1, asking=number)
    assert other.room["you"]["clues"][0]["guess"] == "1122"
    other.reseat("admit", 1, asking=ben.reseat("ask", 1).json()["asking"])
    assert (ben.room["yours"], other.room["yours"]) == ([1], [])


def test_a_projector_gets_the_result_and_no_seat_even_in_the_hosts_browser(people, other):
    host, ben, *_ = race(people)
    other.path = host.path
    ben.play("guess", "6543")
    assert host.get("?seat=none").json()["yours"] == other.room["yours"] == []
    assert other.send("end").status_code == 403
    assert "6543" not in other.seen
    host.play("end")
    assert (other.room["result"]["headline"], other.room["result"]["secret"]) == (
        "Ben wins",
        "6543",
    )


def test_the_host_renames_and_removes_and_a_player_leaves(people):
    host, ben, sums, zoe = race(people)
    for kind in ("lock", "rename", "remove"):
        assert ben.reseat(kind, 2, name="Fool").status_code == 403
    assert {host.reseat("rename", 2, name=name).status_code for name in ("ben", "\u3164")} == {422}
    assert (host.reseat("remove", 0).status_code, host.reseat("remove", 9).status_code) == (
        422,
        404,
    )
    assert host.reseat("rename", 2, name="Sam").json()["seats"][2]["name"] == "Sam"
    sums.play("guess", "6543")
    assert host.reseat("remove", 2).json()["ranking"] == []
    assert (sums.room["you"], sums.send("resign", seat=2).status_code, listed(sums)) == (
        None,
        403,
        [],
    )
    # Leaving and coming back is no fresh start.
    ben.play("guess", "1122")
    assert [ben.reseat("remove", 1).json()["yours"] for _ in range(2)] == [[], []]
    assert ben.join(host, "Ben").json()["you"]["result"]["headline"] == "You gave up"
    assert zoe.reseat("remove", 3).json()["phase"] == "over"
    seats = host.play("again")["seats"]
    assert [seat["name"] for seat in seats if seat["breaks"]] == ["Ben"]


def test_every_round_stays_in_reach_and_one_sheet_covers_them_all(people, other, monkeypatch):
    host, ben, sums, zoe = race(people)
    sums.play("guess", "6543")
    ben.play("guess", "1122", "6543")
    zoe.play("resign")
    assert listed(ben) == [("You cracked it! Found in two guesses. You are number 2 of 3.", False)]
    host.reseat("remove", 2)
    between = other.join(host, "007").json()
    assert (between["phase"], between["ranking"], between["you"]["may"]) == ("over", [2, 1], [])
    host.play("again")
    assert listed(host) == [("Start the race when everyone is in.", True)]
    host.reseat("rename", 1, name='Ben "B", Jr')
    host.play("hide", "1234")
    host.play("start")
    assert len(host.get("/results.csv").text.splitlines()) == 4
    later = time.time() + 100
    monkeypatch.setattr(time, "time", lambda: later)
    late = Person(host.client.app)
    late.join(host, "Late")
    for person in (other, late):
        person.play("guess", "1234")
    host.play("end")
    host.play("again")

    first = late.get("?round=1").json()
    assert (first["ranking"], first["you"]["result"]["secret"]) == ([2, 1], "6543")
    assert len(late.get("/review?seat=1&round=1").json()["rows"]) == 2
    assert sums.get("/results.csv?round=1").status_code == 403
    file = host.get("/results.csv").content
    sheet = pyexcel.get_records(file_type="csv", file_content=file, encoding="utf-8-sig")
    columns = ("round", "rank", "name", "result", "guesses", "rows")
    assert [tuple(row[name] for name in columns) for row in sheet] == [
        (1, 1, "'=1+1", "found", 1, "[6543]"),
        (1, 2, 'Ben "B", Jr', "found", 2, "[1122] [6543]"),
        (1, "", "Zoë", "gave up", 0, ""),
        (2, 1, "Late", "found", 1, "[1234]"),
        (2, 2, "'007", "found", 1, "[1234]"),
        (2, "", 'Ben "B", Jr', "unfinished", 0, ""),
        (2, "", "Zoë", "unfinished", 0, ""),
    ]
    assert sheet[3]["seconds"] == 0
    assert sheet[4]["seconds"] >= 100
    assert len(host.get("/results.csv?round=2").text.splitlines()) == 5


def test_finished_games_are_listed_after_those_that_wait_for_you(people):
    ann, ben, *_ = friends(people)
    ben.play("guess", "6543")
    ben.play("again")
    ann.open("challenge")
    ann.play("hide", "1234")
    ann.play("end")
    assert listed(ann) == [
        ("Ben wants a rematch.", True),
        ("The code held out. Nobody found it.", False),
    ]
    assert listed(ben) == [("You cracked it! Found in two guesses. Ann scores two points.", False)]
