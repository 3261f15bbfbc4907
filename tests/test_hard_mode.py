"""Wordle's hard mode, from its definition to the commands."""

import json
import random

import numpy as np
import oracles
import pytest
from fastapi.testclient import TestClient
from variants import guesses_of, secrets_of, small_games

from keypeg import (
    Board,
    Clue,
    Code,
    Game,
    IllegalError,
    KeypegError,
    OwnStrategy,
    Solver,
    build_tree,
    edition,
)
from keypeg.engine.allowed import keeps_to_hard_mode
from keypeg.engine.candidates import Listed
from keypeg.game.storage.store import Store
from keypeg.rules import Terms
from keypeg.strategy.onestep.sampling import sampled_guess
from keypeg.web.app import create_app

HARD = Terms(allowed="hard")
CHILDREN = edition("children")


def test_one_guess_and_many_are_judged_as_the_oracle_judges_them():
    board, rng = Board(4, 3, rule="per-peg"), random.Random(0)
    codes = list(board.codes())
    rows = np.array([code.colors for code in codes], np.uint8)
    for earlier, secret in (rng.sample(codes, 2) for _ in range(100)):
        clues = [Clue(earlier, board.score(earlier, secret))]
        allowed = [oracles.hard_mode_allows(c.colors, earlier.colors, secret.colors) for c in codes]
        assert [not HARD.forbidding(code, clues) for code in codes] == allowed
        assert keeps_to_hard_mode(rows, clues).tolist() == allowed


@pytest.mark.parametrize("board", [*small_games("per-peg"), Board(3, 4, rule="per-peg")], ids=str)
def test_a_one_step_rule_plays_the_best_guess_that_is_allowed(board):
    guesses, secrets = guesses_of(board), secrets_of(board)

    def worst(guess, left):
        answers = [oracles.per_peg(guess, code) for code in left]
        return max(map(answers.count, answers)), guess not in left, guess

    for secret, played in [*oracles.games_of(build_tree(board, "knuth", hard=True))][::7]:
        left, allowed = secrets, guesses
        for guess in played:
            assert guess == min(allowed, key=lambda own, left=left: worst(own, left))
            left = [c for c in left if oracles.per_peg(guess, c) == oracles.per_peg(guess, secret)]
            allowed = [own for own in allowed if oracles.hard_mode_allows(own, guess, secret)]


@pytest.mark.parametrize("strategy", ["best", "entropy"])
def test_a_solver_keeps_to_it_where_free_play_would_not(strategy):
    def played(hard):
        solver, guesses = Solver(CHILDREN, strategy, hard=hard).answered("123", "EEM"), [(0, 1, 2)]
        return [*guesses, solver.guess().colors]

    secret = CHILDREN.code("124").colors
    assert (
        oracles.keeps_to_hard_mode(secret, played(True)),
        oracles.keeps_to_hard_mode(secret, played(False)),
    ) == (True, False)


def test_a_sampled_guess_keeps_to_it():
    board = Board(4, 12, rule="per-peg")
    position = Listed.of(board, [board.answered("ABCD", "EENM")])
    guess = sampled_guess(position, "best", terms=HARD, rng=np.random.default_rng(0))
    assert oracles.hard_mode_allows(guess.colors, (0, 1, 2, 3), position.codes(1)[0].colors)


def test_a_strategy_of_ones_own_is_offered_the_allowed_guesses_and_held_to_them():
    def last_useful(position):
        tried = {clue.guess for clue in position.clues}
        return next(code for code in reversed(position.guesses) if code not in tried)

    board = Board(2, 3, rule="per-peg")
    tree = build_tree(board, OwnStrategy(guess=last_useful), hard=True)
    assert all(oracles.keeps_to_hard_mode(*game) for game in oracles.games_of(tree))
    stubborn = OwnStrategy(guess=lambda position: Code(board, (len(position.clues) % 3,) * 2))
    with pytest.raises(KeypegError, match=r"22 has to use what row 1 revealed, after 11 \(miss, e"):
        build_tree(board, stubborn, hard=True)


@pytest.mark.parametrize("command", ["tree", "solve", "simulate", "compare", "play"])
def test_it_needs_marks(keypeg, command, tmp_path):
    result = keypeg(command, "--hard", *["--data-dir", tmp_path] * (command == "play"))
    assert (result.status, "add --rule per-peg" in result.err) == (2, True)


def test_the_commands_take_it(keypeg):
    game = ["--edition", "children", "--hard"]
    hint = json.loads(keypeg("hint", "-", *game, "--json", stdin="123 🟩🟩⬛\n").out)
    assert hint["guess"].startswith("12")
    assert "hard mode" in keypeg("simulate", *game, "--games", 2).out
    assert json.loads(keypeg("compare", "knuth", *game, "--json").out)["hard"] is True
    assert keypeg("review", "-", *game, stdin="123 🟩🟩⬛\n124 🟩🟩🟩\n").status == 0
    broken = keypeg("review", "-", *game, stdin="123 🟩🟩⬛\n456 🟨⬛⬛\n")
    assert (broken.status, "row 2 breaks hard mode" in broken.err) == (2, True)


@pytest.mark.parametrize(
    ("guess", "says"),
    [
        ("453", "row 1 shows colour 1 in position 1, so it has to stay there"),
        ("145", "row 1 shows colour 1 twice, so a guess has to use it as often"),
    ],
)
def test_a_refusal_names_the_peg_and_the_row(guess, says):
    game = Game(CHILDREN, secret="121", hard=True)
    game.guess("113")
    with pytest.raises(IllegalError, match=says):
        game.guess(guess)
    assert game.guess("114").marks == ("exact", "near", "miss")


def test_a_game_keeps_it_in_the_store_in_its_id_and_when_played_again(tmp_path):
    client = TestClient(create_app(Store(tmp_path)), base_url="http://localhost")
    game = client.post("/api/games", json={"edition": "children", "hard": True}).json()
    assert (game["hard"], game["strict"]) == (True, False)
    assert client.get("/api/games").json()[0]["title"].endswith("hard mode")
    resign = {"step": 0, "kind": "resign"}
    game_id = client.post(f"/api/games/{game['key']}/moves", json=resign).json()["result"][
        "game_id"
    ]
    for body in ({"game_id": game_id}, {"again": game["key"]}):
        assert client.post("/api/games", json=body).json()["hard"]
