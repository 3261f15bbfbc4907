"""The game's routes, and its hints, notes and review."""

import json
import re
from base64 import b64encode
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from games import dealing

from keypeg import Board
from keypeg.game.storage.store import Store
from keypeg.notation.colors import COLOR_NAMES
from keypeg.rules.editions import EDITIONS
from keypeg.rules.scoring import RULES
from keypeg.web import catalogue
from keypeg.web.app import create_app
from keypeg.web.pages import STATIC

KNUTH = ["1122", "1344", "3526", "1462", "3632"]
GAME_ID = dealing("3632").game_id


@pytest.fixture
def client(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield TestClient(create_app(store), base_url="http://localhost")


def start(client, **choices):
    response = client.post("/api/games", json=choices)
    assert response.status_code == 201, response.text
    return response.json()


def send(client, game, **move):
    move = {"step": game["step"], "kind": game["turn"]} | move
    return client.post(f"/api/games/{game['key']}/moves", json=move)


def guess(client, game, *codes):
    for code in codes:
        game = send(client, game, code=code).raise_for_status().json()
    return game


def test_a_newcomers_game(client):
    game = start(client)
    assert (game["mode"], game["level"], game["limit"]) == ("you-guess", "amateur", 10)
    assert game["board"] == {"pegs": 4, "colors": 6, "repeats": True, "symbols": [*"123456"]}


def test_the_secret_is_in_no_response_until_the_game_is_over(client):
    setup = dealing("3632", "duel")
    seen = []
    client.event_hooks = {"response": [lambda response: seen.append(response.read().decode())]}
    game = guess(client, start(client, mode="duel", game_id=setup.game_id), "6543", "1122")
    game = send(client, send(client, game).json()).json()
    path = f"/api/games/{game['key']}"
    client.post(f"{path}/hint", json={"kind": "nudge"})
    for address in (path, f"{path}/review", "/api/games", "/api/statistics"):
        client.get(address)
    text = re.sub(game["key"], "", "".join(seen))
    assert not re.search(f"3632|{setup.game_id[-10:]}|seed|secret", text)
    result = send(client, game, kind="resign").json()["result"]
    assert (result["secret"], result["game_id"]) == ("3632", setup.game_id)


def test_a_move_sent_twice_is_played_once_and_a_stale_one_is_refused(client):
    game = start(client, game_id=GAME_ID)
    first, second = (send(client, game, code="1122").json() for _ in range(2))
    assert first == second
    assert first["your_clues"] == [{"guess": "1122", "exact": 1, "near": 0}]
    assert send(client, game, code="1123").status_code == 409


def test_a_wrong_score_is_explained_in_colours(client):
    game = guess(client, start(client, mode="ai-guesses", level="expert", board="4x6"), "3632")
    game = send(client, game).json()
    assert game["ai_guess"] == "1122"
    assert "green in position 4" in send(client, game, exact=0, near=1).json()["detail"]
    assert "both exact and near" in send(client, game, exact=1).json()["detail"]
    assert send(client, game, exact=1, near=0).json()["turn"] == "ai-guess"


@pytest.mark.parametrize("name", EDITIONS)
def test_every_edition_on_offer_can_be_played_shared_and_played_again(client, name):
    (offer,) = (one for one in client.get("/api/options").json()["editions"] if one["name"] == name)
    game = start(client, edition=name, level="expert")
    assert (game["edition"], game["board"]) == (name, offer["board"])
    result = send(client, game, kind="resign").json()["result"]
    replayed = guess(client, start(client, game_id=result["game_id"]), result["secret"])
    assert (replayed["edition"], replayed["result"]["outcome"]) == (name, "win")
    assert start(client, again=game["key"])["title"] == game["title"]


def test_a_word_list_of_ones_own_gives_marks_and_explains_a_repeated_letter(client):
    files = {"words": "Those\r\nx\r\n", "guesses": "geese\r\nÉcole"}
    files = {name: b64encode(text.encode("utf-16")).decode() for name, text in files.items()}
    sent = client.post("/api/word-lists", json=files | {"base64": True, "length": 5}).json()
    assert (sent["size"], sent["guess_count"]) == (1, 3)
    game = guess(client, start(client, words=sent["words"], rule="per-peg"), "geese", "école")
    assert game["your_clues"][0]["marks"] == ["miss", "miss", "miss", "exact", "exact"]
    assert game["remarks"][0]["row"] == 1
    assert "not in the word list" in send(client, game, code="crane").json()["detail"]
    assert client.post("/api/games", json={"words": "0" * 16}).status_code == 404


@pytest.mark.parametrize("rule", RULES)
def test_the_ai_is_scored_in_the_fields_of_the_rule(client, rule):
    game = start(client, mode="ai-guesses", board="3x4", rule=rule)
    game = send(client, guess(client, game, "433")).json()
    truth = RULES[rule].shape.fields(Board(3, 4, rule=rule).score(game["ai_guess"], "433"))
    assert send(client, game, **truth).json()["ai_clues"] == [{"guess": game["ai_guess"], **truth}]


def test_only_a_visitors_word_list_is_capped(client, monkeypatch):
    monkeypatch.setattr(catalogue, "LIST_WORDS", 2)
    shared = TestClient(
        create_app(client.app.state.store, shared=True), base_url="http://localhost"
    )
    files = {"words": "one\ntwo", "guesses": "six\nseven"}
    assert "has 3 words" in shared.post("/api/word-lists", json=files).json()["detail"]
    assert client.post("/api/word-lists", json=files).status_code == 201


def test_home_can_list_every_game_under_way(client):
    first, _, last = start(client), send(client, start(client), kind="resign"), start(client)
    listed = client.get("/api/games?unfinished=true").json()
    assert [game["key"] for game in listed] == [last["key"], first["key"]]


def test_the_terms_come_before_the_game(client):
    terms = client.get("/api/terms", params={"mode": "ai-guesses", "level": "expert"}).json()
    assert (terms["board"]["pegs"], terms["limit"], terms["cannot_lose"]) == (5, 8, True)
    assert client.get("/api/games").json() == []


def test_the_daily_code_comes_back(client):
    game = start(client, daily=True)
    assert game["day"]
    assert start(client, daily=True) == game


def test_the_list_and_the_statistics(client):
    guess(client, start(client, game_id=GAME_ID), "1122", "3632")
    send(client, start(client, level="expert"), kind="resign")
    assert [game["outcome"] for game in client.get("/api/games").json()] == ["loss", "win"]
    assert client.get("/api/games?offset=1&count=1").json()[0]["length"] == 2
    assert client.get("/api/statistics").json()["games"] == 2
    figures = client.get("/api/statistics?mode=you-guess&level=amateur&board=4x6").json()
    assert (figures["wins"], figures["streak"], figures["games_by_length"]) == (1, 1, [0, 1])


def test_hints_and_notes(client):
    game = guess(client, start(client, game_id=GAME_ID), *KNUTH[:4])
    path = f"/api/games/{game['key']}"

    def hint(kind, **more):
        return client.post(f"{path}/hint", json={"kind": kind, **more}).json()

    assert hint("nudge", draft=[0, 0, None, None])["rows"] == [1, 2, 3]
    assert any(name in hint("deduction")["text"].lower() for name in COLOR_NAMES)
    assert hint("guess")["guess"] == "3632"
    possible = client.post(f"{path}/notes").json()["possible"]
    assert [[color for color in range(6) if hole[color]] for hole in possible] == [
        [2],
        [5],
        [2],
        [1],
    ]
    assert client.get(path).json()["hinted"]


@pytest.mark.parametrize("rows", [[], ["1144"]])
def test_deduced_notes_count_as_a_hint_after_the_first_row(client, rows):
    path = f"/api/games/{guess(client, start(client, game_id=GAME_ID), *rows)['key']}"
    client.post(f"{path}/notes").raise_for_status()
    assert client.get(path).json()["hinted"] == bool(rows)


def test_the_review_of_knuths_game(client):
    game = guess(client, start(client, game_id=GAME_ID), *KNUTH)
    review = client.get(f"/api/games/{game['key']}/review").json()
    assert [row["guess"] for row in review["rows"]] == KNUTH
    lost = [77 / 1296, 5 / 256, 3 / 44, 0, 0]
    assert [row["lost"] for row in review["rows"]] == pytest.approx(lost)
    assert review["weakest"] == 3
    assert client.get(f"/api/games/{game['key']}/review?side=ai").status_code == 422


def test_a_game_on_a_board_too_large_to_list_says_that_the_ai_samples(client):
    game = start(client, mode="duel", level="master", board="8x12")
    game = send(client, guess(client, game, "ALKJBBCA", "AABBCCDD")).json()
    assert (len(game["ai_guess"]), game["sampled"]) == (8, True)


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"mode": "solo"}, "mode"),
        ({"board": "4x"}, "4x"),
        ({"board": "10x26"}, "100,000,000,000"),
        ({"board": "7x6", "repeats": False}, "repeat"),
        ({"limit": 10**30}, "from 1 to 30"),
        ({"game_id": ""}, "give a game id"),
        ({"game_id": "k" * 5000}, "not a game id"),
        ({"edition": "chess"}, "unknown edition"),
        ({"edition": "word", "board": "4x6"}, "word list settles"),
        ({"rule": "loose", "board": "8x12"}, "any rule but counts"),
        ({"game_id": "<b>"}, "not a game id"),
        ({"game_id": "\ud800"}, "game"),
        ({"game_id": GAME_ID, "daily": True}, "either"),
        ({"daily": True, "mode": "duel"}, "daily code"),
        ({"seed": 1}, "seed"),
        ([], "body"),
    ],
)
def test_a_bad_new_game_gets_one_line(client, body, says):
    headers = {"content-type": "application/json"}
    response = client.post("/api/games", content=json.dumps(body), headers=headers)
    assert response.status_code == 422
    assert says in response.json()["detail"]
    assert client.get("/api/games").json() == []


@pytest.mark.parametrize(
    "move", [{"code": ""}, {"code": "1127"}, {"code": "1" * 3000}, {"step": -1}, {"kind": "win"}]
)
def test_a_bad_move_costs_no_turn(client, move):
    game = start(client)
    assert send(client, game, **move).status_code == 422
    assert client.get(f"/api/games/{game['key']}").json() == game


def test_an_unknown_game(client):
    response = client.get("/api/games/nothing")
    assert response.status_code == 404
    assert response.json() == {
        "detail": "there is no such game: it may have expired, or moved to another browser"
    }


def test_every_game_route_is_typed(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert "/api/games/{key}/moves" in paths
    for path, methods in paths.items():
        for route in methods.values():
            if "game" in route.get("tags", ()):
                for response in route["responses"].values():
                    assert "#/components/schemas/" in json.dumps(response), path


def test_the_page_paints_the_colours_that_the_server_names():
    script = (STATIC / "js" / "pegs.js").read_text(encoding="utf-8")
    assert re.findall(r'(\w+): "#[0-9a-f]{6}"', script) == list(COLOR_NAMES)
