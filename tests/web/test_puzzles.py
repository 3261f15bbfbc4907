from datetime import date

import pytest
from fastapi.testclient import TestClient

from keypeg import Board
from keypeg.game.storage.store import Store
from keypeg.puzzles import DIFFICULTIES
from keypeg.puzzles.making import daily_puzzle
from keypeg.rules.editions import edition
from keypeg.web.app import create_app


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(Store(tmp_path)), base_url="http://localhost") as client:
        yield client


def get(client, route="", **parameters):
    return client.get(f"/api/puzzles{route}", params=parameters)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_daily_puzzle_is_the_librarys_and_its_seed_names_it(client, difficulty):
    puzzle = get(client, day="2026-01-31", difficulty=difficulty).json()
    expected = daily_puzzle(date(2026, 1, 31), difficulty)
    assert [clue["guess"] for clue in puzzle["clues"]] == [str(c.guess) for c in expected.clues]
    assert puzzle.keys() == {"board", "difficulty", "seed", "clues", "grades"}
    assert get(client, seed=puzzle["seed"], difficulty=difficulty).json() == puzzle


@pytest.mark.parametrize(
    ("choices", "board"),
    [
        ({"edition": "blanks"}, edition("blanks")),
        ({"edition": "children"}, edition("children")),
        ({"edition": "word"}, edition("word")),
        ({"board": "3x5", "rule": "loose"}, Board(3, 5, rule="loose")),
        ({"board": "3x10", "leading_zero": False}, Board(3, 10, leading_zero=False)),
    ],
    ids=str,
)
def test_the_check_and_the_solution_agree_with_the_rules(client, choices, board):
    named = choices | {"seed": 7}
    clues = get(client, **named).json()["clues"]

    def broken(code):
        scores = (board.rule.shape.fields(board.score(clue["guess"], code)) for clue in clues)
        pairs = enumerate(zip(clues, scores, strict=True), 1)
        return [row for row, (clue, score) in pairs if not score.items() <= clue.items()]

    (answer,) = (code for code in board.codes() if not broken(code))
    solution = get(client, "/solution", **named).json()
    assert solution["answer"] == str(answer)
    assert [grid.index(True) for grid in solution["steps"][-1]["possible"]] == [*answer.colors]
    for code in (answer, board.code(clues[0]["guess"])):
        verdict = get(client, "/check", code=str(code), **named).json()
        assert (verdict["solved"], verdict["rows"]) == (code == answer, broken(code))


def test_the_worksheet_is_a_page_of_the_chosen_style(client):
    sheet = get(client, "/worksheet", seed=1, count=2, style="padlock", board="3x10")
    assert sheet.headers["content-type"].startswith("text/html")
    assert "Open the lock" in sheet.text


@pytest.mark.parametrize(
    ("route", "parameters", "cause"),
    [
        ("", {}, "by a seed or by a day"),
        ("", {"seed": 1, "day": "2026-01-31"}, "give one of them"),
        ("", {"day": "2026-01-31", "board": "5x8"}, "on the classic board"),
        ("", {"day": "2026-02-31"}, "day"),
        ("", {"seed": 1, "board": "8x12"}, "for puzzles"),
        ("", {"seed": 1, "edition": "children", "difficulty": "hard"}, "every puzzle is easy"),
        ("/check", {"seed": 1, "code": "119"}, "not a colour"),
        ("/worksheet", {"seed": 1, "count": 21}, "20"),
    ],
)
def test_refusals_name_the_cause(client, route, parameters, cause):
    response = get(client, route, **parameters)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
