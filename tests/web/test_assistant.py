import random

import pytest
from fastapi.testclient import TestClient

from keypeg import Board
from keypeg.game.storage.store import Store
from keypeg.notation.colors import COLOR_NAMES
from keypeg.rules.scoring import RULES
from keypeg.web.app import create_app

BOARD = "/api/assistant/4x6/red,green,blue,yellow,white,black"
KNUTH = "1122-1-0,1344-0-1,3526-1-2"


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(Store(tmp_path)), base_url="http://localhost") as client:
        yield client


def test_a_position(client):
    assert client.get(f"{BOARD}/-").json()["remaining"] == 1296
    position = client.get(f"{BOARD}/{KNUTH}").json()
    assert (position["remaining"], position["codes"][0], position["repairs"]) == (7, "3632", [])
    large = f"/api/assistant/8x12/{','.join(COLOR_NAMES[:12])}/AAAAAAAA-3-0"
    assert client.get(large).json()["remaining"] == 56 * 11**5
    cows = f"/api/assistant/4x10-no-repeats/{','.join(COLOR_NAMES[:10])}/4089-0-0"
    assert client.get(cows).json()["remaining"] == 360


def test_hints_speak_of_the_boards_colours(client):
    best = client.post(f"{BOARD}/{KNUTH}/hint", json={"kind": "guess"}).json()
    assert best["guess"] == "1462"
    assert best["text"].startswith("red yellow black green cannot be the code")
    grid = client.post(f"{BOARD}/5566-0-0/notes").json()
    assert grid == {"possible": [[True] * 4 + [False] * 2] * 4, "complete": True}
    review = client.get(f"{BOARD}/{KNUTH}/review").json()
    assert (review["weakest"], review["rows"][2]["lost"]) == (3, 3 / 44)


def test_repairs_and_rereadings(client):
    position = client.get(f"{BOARD}/1122-1-1,1344-0-1,3526-1-3,1462-1-2").json()
    (way,) = position["rereadings"]
    assert (position["remaining"], position["codes"]) == (0, [])
    assert [clue["near"] for clue in way["clues"]] == [0, 1, 2, 1]
    repairs = client.get(f"{BOARD}/1122-1-1,1122-4-0").json()["repairs"]
    assert repairs[1] == {"row": 2, "exact": 1, "near": 1, "remaining": 208, "estimated": False}
    (finding,) = client.get(f"{BOARD}/1122-3-1").json()["findings"]
    assert "three exact and one near cannot happen" in finding


@pytest.mark.parametrize(
    ("text", "guess", "last_colors"),
    [
        ("1256 1 0", "1256", ["white", "black"]),
        ("ABEF 1 0", "1256", ["white", "black"]),
        ("black white red red 1 0", "6511", ["white", "black"]),
        ("KWRG 1 0", "6512", ["white", "black"]),
        ("🟣🔴⚪🟢 1 0", "6152", ["white", "purple"]),
    ],
)
def test_a_pasted_game_takes_the_pages_colours(client, text, guess, last_colors):
    game = client.post(BOARD, json={"text": text}).json()
    assert game["clues"] == [{"guess": guess, "exact": 1, "near": 0}]
    assert game["colors"][4:] == last_colors


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        (BOARD, {"text": "1122 2B"}, '{"b_means": "exact"}'),
        (BOARD, {"text": "1127 1 0"}, "not a colour"),
        (f"{BOARD}/1127-1-0", None, "not a colour"),
        (f"{BOARD}/1122", None, "is not a row"),
        (f"{BOARD}/1122-1", None, "write GUESS-EXACT-NEAR"),
        (f"{BOARD}/1122-1-0?rule=per-peg", None, "write GUESS-MARKS"),
        (f"{BOARD}/{','.join(['1122-1-0'] * 1001)}", None, "the limit is 1,000 rows"),
        (f"{BOARD}/-/review", None, "no guess to review"),
        (f"{BOARD}/1122-3-1/hint", {"kind": "guess"}, "No such code exists"),
        (f"{BOARD}/-/hint", {"kind": "nudge", "draft": [9]}, "does not fit"),
        ("/api/assistant/4x2/red,tartan/-", None, "'tartan' is not one of"),
        ("/api/assistant/4x3/red,blue/-", None, "three colours"),
        (f"/api/assistant/10x26/{','.join(COLOR_NAMES)}/-", None, "limit"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_refusals_name_the_cause(client, path, body, cause):
    response = client.post(path, json=body) if body else client.get(path)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def row_text(board, guess, secret):
    answer = board.score(guess, secret)
    marks = "".join(mark[0] for mark in answer.marks)
    return f"{guess}-{marks}" if marks else f"{guess}-{answer.exact}-{answer.near}"


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("address", "query", "game"),
    [
        ("3x4/red,blue,white,blank", {}, Board(3, 4, symbols="123_")),
        ("3x5/-", {"secrets": "distinct"}, Board(3, 5, secrets="distinct")),
        ("3x4/0,1,2,3", {"leading_zero": False}, Board(3, 4, symbols="0123", leading_zero=False)),
        ("2x4/-", {"symbols": "ABCD"}, Board(2, 4, symbols="ABCD")),
    ],
)
def test_every_route_under_every_rule_and_secret_set(client, rule, address, query, game):
    board, query = game.with_rule(rule), query | {"rule": rule}
    *guesses, secret = random.Random(rule).sample(list(board.codes()), 3)
    path = f"/api/assistant/{address}/{','.join(row_text(board, g, secret) for g in guesses)}"
    fitting = [
        code
        for code in board.codes()
        if all(board.score(guess, code) == board.score(guess, secret) for guess in guesses)
    ]
    assert client.get(path, params=query).json()["codes"] == [*map(str, fitting)][:50]
    last = client.post(f"{path}/hint", params=query, json={"kind": "guess", "guesses_left": 1})
    assert board.code(last.json()["guess"]) in fitting
    assert client.post(f"{path}/notes", params=query).json()["possible"] == [
        [any(code.colors[at] == color for code in fitting) for color in range(board.colors)]
        for at in range(board.pegs)
    ]
    review = client.get(f"{path}/review", params=query).json()
    assert [row["guess"] for row in review["rows"]] == [*map(str, guesses)]
    assert review["rows"][-1]["after"] == len(fitting)


def test_answers_as_one_number_and_a_blank_by_its_number(client):
    def remaining(path):
        return client.get(f"/api/assistant/{path}").json()["remaining"]

    assert remaining("4x6/-/1122-0?rule=exact-only") == 5**4
    assert remaining("4x6/-/1234-4?rule=total-only") == 23
    blanks = "4x7/red,green,blue,yellow,white,black,blank"
    assert remaining(f"{blanks}/7777-3-0") == remaining(f"{blanks}/____-3-0") == 24


def test_a_choice_of_strategy(client):
    def guess(strategy):
        return client.post(f"{BOARD}/-/hint", json={"kind": "guess", "strategy": strategy}).json()

    assert [guess(name)["guess"] for name in ("first", "knuth", "entropy")] == [
        "1111",
        "1122",
        "1234",
    ]
    assert "unknown strategy 'ann.py'" in guess("ann.py")["detail"]


def test_the_english_words_and_a_guess_that_they_lack(client):
    position = client.get("/api/assistant/word/-/geese-mmmee,whose-meeee,zzzzc-mmmmm").json()
    assert position["codes"] == ["those"]


def test_any_word_may_be_the_answer_unless_it_is_rejected(client):
    rows = "/api/assistant/word/-/crate-mmmnn,sleet-mmmee,duvet-mnmee"
    position = client.get(rows).json()
    assert (position["codes"][0], position["chances"][0] > 0.9) == ("unmet", True)
    hint = client.post(f"{rows}/hint?without=unmet", json={"kind": "guess"}).json()
    assert hint["guess"] != "unmet"
    assert client.get("/api/assistant/word/-/zzyzx-eeeee").json()["codes"] == ["zzyzx"]
    both = client.get(f"{rows};crate-mmmmm/boards").json()
    assert [own["remaining"] for own in both["boards"]][:1] == [position["remaining"]]
    assert len(both["guess"]) == 5


def test_guesses_are_ranked_and_a_riddle_is_reasoned_out(client):
    ranking = client.post(f"{BOARD}/{KNUTH}/ranking", json={"top": 2, "own": "1111"}).json()
    assert [own["expected"] for own in ranking["top"]] == [2, 2]
    assert (ranking["own"]["guess"], ranking["own"]["expected"]) == ("1111", 3)
    lock = "/api/assistant/3x10/0123456789/682-1-0,614-0-1,206-0-2,738-0-0,780-0-1"
    assert client.get(f"{lock}/reasoning").json()["steps"][-1]["text"].endswith("is 042.")
    assert client.get(f"{BOARD}/{KNUTH}/reasoning").json() == {"steps": []}


def test_a_word_list_of_ones_own(client):
    listed = client.post("/api/word-lists", json={"words": "Ñandú\nárbol\nperro\ncerro"}).json()
    query = {"words": listed["words"], "rule": "exact-only"}
    assert client.get("/api/assistant/word/-/perro-4", params=query).json()["codes"] == ["cerro"]
    board = client.get("/api/assistant/board", params=query | {"secrets": "distinct"}).json()
    assert (board["words"], board["shape"], "ñ" in board["symbols"]) == (
        listed["words"],
        "exact",
        True,
    )
    assert client.get("/api/assistant/word/-/-", params={"words": "0" * 16}).status_code == 404


def test_marks_are_repaired_and_another_rule_is_named(client):
    position = client.get("/api/assistant/children/-/123-eem,124-mme").json()
    assert {"row": 2, "marks": ["exact"] * 3, "remaining": 1}.items() <= next(
        repair for repair in position["repairs"] if repair["exact"] == 3
    ).items()
    (other,) = client.get(f"{BOARD}/1111-1-3").json()["other_rules"]
    assert (other["rule"], other["clues"]) == ("loose", [{"guess": "1111", "exact": 1, "near": 3}])


def test_pasted_initials_are_matched_to_the_boards_own_colours(client):
    colors = ["red", "blue", "green", "yellow", "orange", "pink", "white", "grey"]
    address, text = f"/api/assistant/4x8/{','.join(colors)}", "GGYY 0 0\nWPRB 3 0"
    parts = client.post(address, json={"text": text}).json()["parts"]
    options = [part["value"] for part in parts if part["kind"] == "option"]
    assert options == [{"means": "G=green"}, {"means": "G=grey"}]
    game = client.post(address, json={"text": text, "means": {"G": "grey"}}).json()
    assert (game["colors"], [clue["guess"] for clue in game["clues"]]) == (colors, ["8844", "7612"])


@pytest.mark.parametrize(
    ("text", "fields", "board", "guess"),
    [
        ("11278 1 0", {}, {"pegs": 5, "colors": 8}, "11278"),
        ("0011 1 0", {}, {"symbols": [*"012345"]}, "0011"),
        ("1122 1 0", {"board": "4x9", "rule": "loose"}, {"colors": 9, "rule": "loose"}, "1122"),
        ("1234 1 0", {"no_repeats": True}, {"repeats": False}, "1234"),
        ("1234 1 0", {"edition": "bulls-and-cows"}, {"colors": 10, "repeats": False}, "1234"),
        ("XXYZ 1 0", {"symbols": "XYZ"}, {"symbols": [*"XYZ"]}, "XXYZ"),
        ("red _ _ blue 1 0", {}, {"symbols": [*"123456_"]}, "1__3"),
        ("1122 ⬛🟩🟨⬛", {}, {"rule": "per-peg"}, "1122"),
        ("Crane ⬛🟩🟨⬛⬛", {}, {"rule": "per-peg", "colors": 26}, "crane"),
    ],
)
def test_pasting_can_work_out_the_game(client, text, fields, board, guess):
    game = client.post(BOARD, json={"text": text, "work_out": True} | fields).json()
    assert board.items() <= game["board"].items()
    assert game["clues"][0]["guess"] == guess
    assert not any("--" in note for note in game["notes"])
