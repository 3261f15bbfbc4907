"""A new rule is one class, and nothing else has to know its name."""

import re
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from new_rule import CountLow

from keypeg import Board, MalformedError
from keypeg.game.setup.setup import Setup
from keypeg.game.storage.store import Store
from keypeg.rules import Terms
from keypeg.rules.scoring import RULES, register
from keypeg.web.app import create_app


@pytest.fixture
def setup():
    register(CountLow)
    yield Setup("you-guess", "amateur", Board(3, 5, rule="count-low"), Terms(9), seed=1)
    RULES.pop("count-low", None)


def test_it_is_played_saved_reloaded_and_hinted_in_the_terminal(setup, keypeg, tmp_path):
    def play(*options, typed):
        result = keypeg("play", "--data-dir", tmp_path, *options, stdin="\n".join([*typed, ""]))
        assert result.status == 0, result.err
        return result.out

    new = play("--board", "3x5", "--rule", "count-low", typed=["resign"])
    assert CountLow.summary in new
    assert "-3x5-.count-low.-" in new

    answer = setup.board.score("111", setup.secret)
    assert answer.miss == 0, "under counts, 111 would have misses"
    row = f"{answer.exact} exact, {answer.near} near"
    assert row in play("--game-id", setup.game_id, typed=["111", "quit"])
    resumed = play("--resume", typed=["hint", "hint", "hint", str(setup.secret), "review"])
    assert row in resumed
    fitting = [code for code in setup.board.codes() if setup.board.score("111", code) == answer]
    assert f"{len(fitting)} codes remain" in resumed
    assert "Hint 3 of 3" in resumed
    assert re.search(r"--game-id (\S+)", resumed)[1] == setup.game_id


def test_the_server_plays_and_coaches_under_it(setup, tmp_path):
    def asked(path, **body):
        # A new store each time, so that the game is read from the file.
        with closing(Store(tmp_path)) as store:
            app.state.store = store
            return client.post(path, json=body).json()

    app = create_app(None)
    client = TestClient(app, base_url="http://localhost")
    game = asked("/api/games", game_id=setup.game_id)
    path = f"/api/games/{game['key']}"
    assert game["board"]["rule"] == "count-low"
    while not game["result"]:
        guess = asked(f"{path}/hint", kind="guess")["guess"]
        game = asked(f"{path}/moves", step=game["step"], kind="guess", code=guess)
    assert (game["result"]["outcome"], game["result"]["game_id"]) == ("win", setup.game_id)

    game = asked("/api/games", mode="ai-guesses", level="master", board="3x5", rule="count-low")
    moves = f"/api/games/{game['key']}/moves"
    asked(moves, step=0, kind="hide", code="555")
    guess = asked(moves, step=1, kind="ai-guess")["ai_guess"]
    assert CountLow.summary in asked(moves, step=2, kind="score", exact=0, near=0)["detail"]
    exact, near, _ = setup.board.score(guess, "555")
    assert asked(moves, step=2, kind="score", exact=exact, near=near)["step"] == 3


def test_its_game_id_is_never_taken_for_another_rules(setup):
    game_id = setup.game_id
    assert Setup.from_game_id(game_id) == setup
    del RULES["count-low"]
    with pytest.raises(MalformedError, match="unknown rule 'count-low'"):
        Setup.from_game_id(game_id)
