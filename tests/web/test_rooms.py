"""Tables, through their routes."""

import asyncio
import csv
import io
import json
import random
import re
from contextlib import closing, suppress
from functools import partial
from unittest.mock import ANY

import pytest
from games import Player, dealing
from people import Person, race

from keypeg import Board, IllegalError
from keypeg.game import caps
from keypeg.game.setup.setup import Setup
from keypeg.game.storage.store import Store
from keypeg.game.table import handover, joining
from keypeg.game.table.standings import points_won, ranking
from keypeg.rules import Terms
from keypeg.rules.editions import EDITIONS, edition
from keypeg.rules.scoring import RULES
from keypeg.web.app import create_app
from keypeg.web.table import live
from keypeg.web.table.encoding import Viewer, table_json
from keypeg.web.table.models import SeatView, TableView


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with closing(Store(tmp_path_factory.mktemp("rooms"))) as store:
        yield store


@pytest.fixture(scope="module")
def app(store):
    return create_app(store)


@pytest.fixture
def people(app):
    return [Person(app) for _ in range(4)]


def test_a_rematch_swaps_the_roles_and_keeps_the_score(people):
    ann, ben, *_ = people
    ann.open("friend", limit=2)
    ann.play("hide", "6543")
    assert [ben.join(ann, name).json()["yours"] for name in ("Ben", "Ben again")] == [[1], [1]]
    ben.play("guess", "1122")
    assert ann.room["seats"][1]["clues"] == [{"guess": "1122", "exact": 0, "near": 0}]
    assert "6543" not in ben.seen
    assert ben.play("guess", "3344")["you"]["secret"] == "6543"
    assert ann.play("again")["round"] == 1
    room = ben.play("again")
    assert ben.send("again", round=1, step=2).json()["round"] == room["round"] == 2
    assert (room["you"]["turn"], [seat["points"] for seat in room["seats"]]) == ("hide", [3, 0])
    assert ben.send("hide", "1111", round=1).status_code == 409
    assert len(ben.get("/review?seat=1&round=1").json()["rows"]) == 2


@pytest.mark.parametrize(
    "terms", [{"edition": name} for name in EDITIONS] + [{"rule": name} for name in RULES], ids=str
)
def test_a_duel_under_every_edition_and_rule(people, terms):
    ann, ben, *_ = people
    codes = edition(terms.get("edition", "classic")).codes()
    first, second = str(next(codes)), str(next(codes))
    ann.open("friend-duel", **terms)
    ben.join(ann, "Ben")
    ann.play("hide", first)
    assert ann.send("guess", second).status_code == 409
    ben.play("hide", second)
    assert ben.play("guess", second, first)["you"]["secret"] is None
    assert ann.play("guess", second)["you"]["result"]["outcome"] == "win"
    assert [seat["points"] for seat in ben.room["seats"]] == [1, 0]


def test_a_duel_says_which_row_is_the_last_once_the_other_has_found_the_code(people):
    ann, ben, *_ = people
    ann.open("friend-duel", hints=True)
    ben.join(ann, "Ben")
    ann.play("hide", "1234")
    ben.play("hide", "6543")
    ben.play("guess", "1111", "2222", "1234")
    statuses = [ann.play("guess", code)["you"]["status"] for code in ("1111", "2222")]
    assert statuses == [
        f"Ben needed three guesses. {s}." for s in ("Guess 2 of 3", "Your last guess")
    ]
    # On the last row the best guess is one that can win.
    best = ann.client.post(f"{ann.path}/hint", json={"kind": "guess"}).json()["guess"]
    assert not {*best} & {*"12"}
    assert ann.room["you"]["last_row"] == 3


@pytest.mark.parametrize(
    ("way", "guesses", "quitter", "points"),
    [
        ("friend", None, 0, [0, 11]),
        ("friend", None, 1, [11, 0]),
        ("friend", ["1111", "2222"], 0, [2, 11]),
        ("friend", ["1111", "2222"], 1, [11, 0]),
        ("friend-duel", None, 0, [0, 1]),
    ],
)
def test_giving_up_concedes_the_round_and_loses_no_point(people, way, guesses, quitter, points):
    ann, ben, *_ = people
    ann.open(way)
    ben.join(ann, "Ben")
    if guesses:
        ann.play("hide", "6543")
        ben.play("guess", *guesses)
    assert [seat["points"] for seat in people[quitter].play("resign")["seats"]] == points


@pytest.mark.parametrize("way", ["you-guess", "race"])
def test_a_room_that_is_asked_for_twice_is_opened_once(store, way):
    ann, ben = (Person(create_app(store, shared=True)) for _ in range(2))
    keys = [
        who.open(way, request_id=id)["key"]
        for who, id in [(ann, "a"), (ann, "a"), (ann, "b"), (ben, "a")]
    ]
    assert keys[0] == keys[1]
    assert len({*keys}) == 3


def test_the_dodger_answers_a_guess_once_and_a_hosted_result_has_a_link(store):
    ann = Person(create_app(store, shared=True))
    ann.open("you-guess", level="dodger")
    for _ in range(2):
        you = ann.send("guess", "1122", step=0).json()["you"]
        assert (you["step"], you["clues"]) == (1, [{"guess": "1122", "exact": 0, "near": 0}])
    assert "already tried" in ann.send("guess", "1122").json()["detail"]
    result = ann.play("resign")["you"]["result"]
    assert result["share"].endswith(f"\nhttp://localhost/#play/{result['game_id']}")
    assert ann.get("/review?seat=0").json()["dodged"]


def test_nobody_moves_for_another_seat_or_takes_a_third(people):
    ann, ben, eve, _ = people
    ann.open("friend")
    ben.join(ann, "Ben")
    assert "both seats" in eve.join(ann, "Eve").json()["detail"]
    ann.play("hide", "6543")
    ben.play("guess", "1122")
    for who, seat in [(ann, 1), (ben, 0), (eve, 0), (eve, 1), (ben, -1), (ben, 2)]:
        assert who.send("resign", seat=seat).status_code == 403
        assert who.get(f"?seat={seat}").status_code == 403
        assert who.get(f"/events?seat={seat}").status_code == 403
    ben.play("guess", "6543")
    assert {eve.get(route).status_code for route in ("/review?seat=1", "/results.csv")} == {403}
    assert eve.client.get(f"/api/games/{eve.room['key']}").status_code == 404
    assert not re.search("6543|1122", eve.seen)


def test_a_game_against_the_ai_is_a_room_with_a_bot(people):
    ann = people[0]
    room = ann.open("duel", game_id=dealing("3632", "duel", "expert").game_id)
    assert [(seat["name"], seat["bot"]) for seat in room["seats"]] == [
        ("", False),
        ("Expert", True),
    ]
    assert (room["level"], room["link"], room["yours"]) == ("expert", None, [0])
    turns = [room, ann.play("hide", "1314"), ann.play("guess", "5555"), ann.play("ai-guess")]
    assert [(room["you"]["turn"], room["you"]["status"]) for room in turns] == [
        ("hide", "Set a code for Expert to find."),
        ("guess", "Guess 1 of 10."),
        ("ai-guess", "Expert is thinking…"),
        ("score", "Score guess 1 of 10."),
    ]
    assert ann.send("ai-guess", step=2).json() == ann.get().json() | {"patience": ANY}
    assert ann.room["seats"][1]["pending"] == "1122"
    assert "you gave 0 exact" in ann.send("score", exact=0, near=0).json()["detail"]
    assert ann.send("score", exact=1, near=1).json()["seats"][1]["pending"] is None
    assert ann.client.get(f"/api/games/{room['key']}").json()["step"] == 4
    assert not re.search("3632|k1-", ann.seen)
    you = ann.play("resign")["you"]
    assert (you["secret"], you["result"]["game_id"][:7]) == ("3632", "k1-4x6-")


def test_nobody_sits_in_the_bots_seat_or_looks_at_anothers_game_against_it(store):
    ann, eve = (Person(create_app(store, shared=True)) for _ in range(2))
    ann.open("duel")
    assert {ann.get(route).status_code for route in ("?seat=1", "/events?seat=1")} == {403}
    assert {ann.send(kind, "1122", seat=1).status_code for kind in ("guess", "resign")} == {403}
    assert ann.join(ann, "Again").json()["yours"] == [0]
    assert eve.join(ann, "Eve").status_code == 404
    for route in ("", "/events", "/review?seat=0", "/results.csv", "/qr.svg"):
        assert eve.get(route).status_code == 404


def test_a_field_or_a_move_of_the_other_kind_of_game_is_refused(people):
    ann, ben, *_ = people
    for body, says in [
        ({"way": "race"}, "give a name"),
        ({"way": "race", "name": "Ann", "daily": True}, "against the AI"),
        ({"way": "duel", "friend_name": "Ben"}, "between people"),
        ({"again": ann.open("friend")["key"]}, "rematch"),
    ]:
        assert says in ann.client.post("/api/rooms", json=body).json()["detail"]
    ben.join(ann, "Ben")
    ann.play("hide", "6543")
    assert {ann.send(kind).status_code for kind in ("ai-guess", "score")} == {409}


def test_a_move_sent_twice_is_played_once(people):
    _, ben, *_ = race(people)
    for _ in range(2):
        assert len(ben.send("guess", "1122", step=0).json()["you"]["clues"]) == 1
    assert ben.send("guess", "1123", step=0).status_code == 409


def test_a_race_shows_key_pegs_alone_until_it_is_over(people):
    host, ben, sums, zoe = race(people)
    sums.play("guess", "1122", "6543")
    ben.play("guess", "3344", "6543")
    for person in people:
        assert person.get("/results.csv").status_code == 409
        assert person.room["seats"][1]["clues"][0] == {"guess": None, "exact": 1, "near": 1}
    assert zoe.get("/review?seat=1").status_code == host.get("/review?seat=1").status_code == 403
    assert not re.search("6543|1122|3344|k1-", host.seen + zoe.seen)
    room = zoe.play("resign")
    assert (room["phase"], room["ranking"], room["you"]["secret"]) == ("over", [2, 1], "6543")
    assert len(host.get("/review?seat=1").json()["rows"]) == 2
    table = list(csv.reader(io.StringIO(host.get("/results.csv").content.decode("utf-8-sig"))))
    assert [line[:4] for line in table[1:]] == [
        ["1", "'=1+1", "found", "2"],
        ["2", "Ben", "found", "2"],
        ["", "Zoë", "gave up", "0"],
    ]
    assert ben.send("again").status_code == 409
    assert [seat["points"] for seat in host.play("again")["seats"]] == [0, 0, 1, 0]


def test_a_host_either_chooses_the_code_or_races(people):
    ann, ben, *_ = people
    ann.open("race")
    assert "nobody has joined" in ann.send("start").json()["detail"]
    assert ann.join(ann, "Ann").json()["yours"] == [0, 1]
    assert "cannot choose" in ann.send("hide", "1234", seat=0).json()["detail"]
    ben.open("race")
    ben.play("hide", "1234")
    assert "cannot race" in ben.join(ben, "Ben").json()["detail"]


def test_a_race_is_found_by_its_code_and_holds_a_hundred(people, store):
    ann, ben, *_ = people
    room = ann.open("race")
    typed = "-".join(room["short_code"].lower())
    assert ben.client.get(f"/api/codes/{typed}").json() == {"key": room["key"]}
    assert ann.get("/qr.svg").headers["content-type"] == "image/svg+xml"
    for number in range(100):
        Player(store, f"browser {number}").join(room["key"], str(number))
    assert "holds 100" in ben.join(ann, "Ben").json()["detail"]


def test_a_challenge_is_played_by_each_in_their_own_time(people):
    ann, ben, eve, _ = people
    ann.open("challenge")
    assert ben.join(ann, "Ben").status_code == 409
    assert "6543" not in ann.play("hide", "6543")["link"]
    ben.join(ann, "Ben")
    assert ben.play("guess", "1122", "6543")["you"]["result"]["outcome"] == "win"
    assert eve.join(ann, "Eve").json()["you"]["turn"] == "guess"
    assert not re.search("6543|1122", eve.seen)
    assert eve.play("resign")["you"]["secret"] == "6543"
    assert ann.room["seats"][1]["clues"][0]["guess"] == "1122"


def test_at_one_device_no_reply_holds_the_code(people):
    ann = people[0]
    ann.open("friend-duel", friend_name="Ben")
    assert [ann.play("hide", code)["you"]["seat"] for code in ("6543", "3456")] == [1, 0]
    assert ann.play("guess", "1122")["you"]["seat"] == 1
    assert ann.send("guess", "2211", seat=0, step=2).status_code == 409
    assert not re.search("6543|3456", ann.seen)
    assert ann.client.get("/api/rooms").json()[0]["status"] == "Guess 1 of 10."


def test_those_who_wait_may_go_on_alone_but_only_after_a_while(people, monkeypatch):
    host, ben, sums, _ = race(people)
    ben.play("guess", "6543")
    assert "five more minutes" in ben.send("end").json()["detail"]
    monkeypatch.setattr(caps, "PATIENCE", 0)
    assert sums.send("end").status_code == 409
    assert [seat["state"] for seat in ben.play("end")["seats"][1:]] == [
        "found",
        *["unfinished"] * 2,
    ]
    host.play("again")
    assert "15 more minutes" in ben.send("start").json()["detail"]
    monkeypatch.setattr(caps, "LOBBY_PATIENCE", 0)
    assert ben.play("start")["phase"] == "playing"


@pytest.mark.parametrize("allowed", [False, True])
def test_hints_are_off_unless_the_host_allows_them(people, allowed):
    host, ben, *_ = race(people, **{"hints": True} if allowed else {})
    ben.play("guess", "1122")
    for route in ("hint", "notes"):
        reply = ben.client.post(f"{ben.path}/{route}", json={"kind": "nudge"})
        assert reply.status_code == (200 if allowed else 422)
    assert host.room["seats"][1]["hinted"] == allowed


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" Ben\n B ", "Ben B"),
        ("\x1b[2J\u202eBen", "[2JBen"),
        ("\u200b", None),
        ("\u3164", None),
        ("\u2800 \uffa0\ufe0f\u0301", None),
        ("🐝", "🐝"),
        ("ANN", None),
        ("Ann\u3164", None),
        ("Ａ\u200dnn", None),
        ("n" * 25, None),
    ],
)
def test_a_name_is_plain_text(people, typed, kept):
    ann, ben, *_ = people
    ann.open("friend")
    reply = ben.join(ann, typed)
    assert reply.json()["seats"][1]["name"] == kept if kept else reply.status_code == 422


def test_the_pieces_of_a_room_make_the_view_that_is_built_afresh(store):
    rng = random.Random(0)
    host, *racers = (Player(store, name) for name in ("host", "a", "b", "c"))
    room = host.open(Setup.new("race", board=Board(1, 4), terms=Terms(2)), ["Host"])
    for racer in racers:
        room = racer.join(room.key, racer.player)
    while room.round < 8:
        seat = rng.choice(room.seats)
        kind = room.due(seat.number) or rng.choice(["again", "guess"])
        player, chance = Player(store, seat.player), rng.random()
        with suppress(IllegalError):
            if seat.gone:
                room = player.join(room.key, seat.name)
            elif chance < 0.2:
                leave = partial(joining.emptied, number=seat.number)
                room = (host if chance < 0.1 else player).reseat(room.key, leave)
            else:
                room = player.move(room.key, seat.number, kind, rng.choice("1234"))
        store._games.clear()
        assert store.load(room.key) == room
        view = TableView.model_validate_json(table_json(room, Viewer(host)))
        won = points_won(room)
        assert view.seats == [SeatView.of(room, s, room.over, won[s.number]) for s in room.seats]
        assert view.ranking == [finder.number for finder in ranking(room)]


def test_a_crowds_events_are_gathered_and_hold_only_what_a_seat_may_see(store, monkeypatch):
    monkeypatch.setattr(live, "PAUSE", 0.01)
    host, *racers = (Player(store, name) for name in ("host", "a", "b", "c"))
    key = host.open(Setup.new("race"), ["Host"]).key
    for racer in racers:
        racer.join(key, racer.player)
    host.move(key, 0, "hide", "6543")
    room = host.move(key, 0, "start")

    async def listen():
        async def reload():
            return host.table(key)

        async def heard():
            text = (await anext(stream)).decode()
            return {
                name: json.loads(data) for name, data in re.findall("event: (.*)\ndata: (.*)", text)
            }

        stream = live.events(room, Viewer(racers[0]), reload)
        assert (await heard())["room"]["you"]["turn"] == "guess"
        for code in ["1122", "3344", "6543"]:
            live.publish(racers[1].move(key, 2, "guess", code))
        events = [await heard(), await heard()]
        assert [len(event["seats"]["seats"][0]["clues"]) for event in events] == [1, 3]
        assert not re.search("1122|3344|6543|you", json.dumps(events))
        live.publish(racers[0].move(key, 1, "guess", "1234"))
        assert (await heard())["you"]["you"]["clues"][0]["guess"] == "1234"
        # A stream stops showing a seat as soon as that has moved.
        token = racers[0].reseat(key, lambda now, _: handover.with_token(now, 1)).seats[1].token
        for player, yours in ((Player(store, "d"), []), (racers[0], [1])):
            player.reseat(key, partial(handover.claimed, token=token))
            moved = player.reseat(key, lambda now, _: handover.with_token(now, 1))
            token = moved.seats[1].token
            live.publish(moved)
            view = (await heard())["room"]
            assert (view["yours"], "1234" in json.dumps(view["you"])) == (yours, bool(yours))
        live.publish(host.move(key, 0, "end"))
        assert (await heard())["room"]["you"]["secret"] == "6543"
        await stream.aclose()

    asyncio.run(listen())
