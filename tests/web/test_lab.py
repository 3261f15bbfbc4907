from collections import Counter

import pytest
from fastapi.testclient import TestClient

from keypeg import Board
from keypeg.game.storage.store import Store
from keypeg.rules.editions import EDITIONS, edition
from keypeg.rules.scoring import RULES
from keypeg.web.app import create_app


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(Store(tmp_path)), base_url="http://localhost") as client:
        yield client


def position(client, **parameters):
    return client.get("/api/lab/tree", params=parameters).json()


def test_the_menu_has_the_book_or_a_proof_on_every_board(client):
    menu = {entry["id"]: entry for entry in client.get("/api/lab/boards").json()}
    assert menu["4x6"]["strategies"][-2:] == ["most-parts", "best"]
    assert menu["4x10-no-repeats"]["board"]["repeats"] is False
    assert all(entry["strategies"][-1] in ("best", "optimal") for entry in menu.values())


def test_knuths_game(client):
    paths = ["", "10", "10.01", "10.01.12", "10.01.12.11"]
    steps = [position(client, board="4x6", strategy="knuth", path=path) for path in paths]
    assert [step["guess"] for step in steps] == ["1122", "1344", "3526", "1462", "3632"]
    assert [step["remaining"] for step in steps] == [1296, 256, 44, 7, 1]
    assert (steps[0]["total"], steps[0]["games_by_length"]) == (5801, [1, 6, 62, 533, 694])
    assert steps[0]["codes"] == []
    assert steps[-1]["groups"] == [{"exact": 4, "near": 0, "size": 1, "guess": None}]


def test_every_position_of_a_tree_agrees_with_the_rules(client):
    board = Board(3, 4)

    def check(answers, candidates):
        here = position(client, board="3x4", strategy="entropy", path=".".join(answers))
        scores = {code: board.score(here["guess"], code)[:2] for code in candidates}
        groups = {(group["exact"], group["near"]): group["size"] for group in here["groups"]}
        assert groups == Counter(scores.values())
        assert here["codes"] == (candidates if len(candidates) <= 24 else [])
        assert [f"{clue['exact']}{clue['near']}" for clue in here["clues"]] == answers
        for exact, near in groups.keys() - {(3, 0)}:
            left = [code for code in candidates if scores[code] == (exact, near)]
            check([*answers, f"{exact}{near}"], left)

    check([], [str(code) for code in board.codes()])


@pytest.mark.parametrize(
    ("parameters", "says"),
    [
        ({"board": "6x9"}, "the Lab has the boards 2x3"),
        ({"board": "5x8", "strategy": "optimal"}, "unknown strategy 'optimal'"),
        ({"path": "13"}, "no code that remains answers 13 to 1122"),
        ({"board": "5x8", "rule": "per-peg"}, "too many for a whole tree"),
        ({"rule": "kind"}, "unknown rule"),
        ({"path": "40"}, "winning answer"),
        ({"path": "<b>"}, "'<b>' is not an answer"),
        ({"path": "00." * 40}, "at most 100 characters"),
    ],
)
def test_bad_requests(client, parameters, says):
    response = client.get("/api/lab/tree", params=parameters)
    assert response.status_code == 422
    assert says in response.json()["detail"]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("secrets", ["any", "distinct"])
def test_every_position_agrees_with_the_rules(client, rule, secrets):
    board, terms = Board(2, 3, rule=rule, secrets=secrets), {"rule": rule, "secrets": secrets}
    strategy = client.get("/api/lab/boards/2x3", params=terms).json()["strategies"][-1]
    assert strategy == "optimal"

    def check(keys, possible):
        here = position(client, board="2x3", strategy=strategy, path=".".join(keys), **terms)
        scores = {code: board.score(here["guess"], code) for code in possible}
        assert (here["codes"], len(here["clues"])) == (possible, len(keys))
        assert len(here["groups"]) == len(set(scores.values()))
        for answer, size in Counter(scores.values()).items():
            fields = board.rule.shape.fields(answer) | {"size": size}
            assert any(fields.items() <= group.items() for group in here["groups"])
            if not answer.wins:
                left = [code for code in possible if scores[code] == answer]
                check([*keys, board.rule.shape.key(answer)], left)

    check([], [str(code) for code in board.codes()])


@pytest.mark.parametrize("name", EDITIONS)
def test_every_edition_is_on_offer(client, name):
    entry = client.get(f"/api/lab/boards/{name}").json()
    assert entry["board"]["symbols"] == [*edition(name).symbols]
    assert "knuth" in entry["strategies"]


def test_words_blanks_and_a_barred_zero(client):
    words = position(client, board="word", strategy="first", path="MMMMM")
    first = edition("word").code(words["clues"][0]["guess"])
    unlike = [code for code in edition("word").codes() if not {*code.colors} & {*first.colors}]
    assert (words["remaining"], words["guess"]) == (len(unlike), str(unlike[0]))
    assert position(client, board="blanks", strategy="first", path="00.00.00.00.00.00")[
        "codes"
    ] == ["____"]
    cows = position(client, board="bulls-and-cows", strategy="first", leading_zero=False)
    assert (cows["remaining"], cows["guess"]) == (9 * 9 * 8 * 7, "1023")


def test_the_atlas_agrees_with_the_labs_own_proofs(client):
    rows = {row["lab_board"]: row for row in client.get("/api/lab/atlas").json()}
    for board, strategy in [("2x3", "optimal"), ("4x6", "best")]:
        total = position(client, board=board, strategy=strategy)["total"]
        assert rows[board]["total_low"] == rows[board]["total_high"] == total
