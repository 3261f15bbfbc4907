import json

import pytest

from keypeg import Board, IllegalError, MalformedError
from keypeg.game.library import Game


def test_a_game_with_a_chosen_secret():
    game = Game(secret="3632", limit=3, strict=True)
    assert (game.guess("1122"), game.secret, game.outcome) == ((1, 0, 3), None, None)
    for refused in ("1122", "1111"):
        with pytest.raises(IllegalError, match="row 1"):
            game.guess(refused)
    assert game.guess("3632").wins
    assert (game.outcome, game.turn, str(game.secret)) == ("win", None, "3632")
    assert game.message.startswith("You cracked it! Found in two guesses.")
    assert len(game.review().rows) == 2


def test_a_duel_goes_on_from_its_seed_and_moves():
    game = Game(mode="duel", level="beginner")
    game.hide("6543")
    game.guess("1122")
    assert game.turn == "ai-guess"
    guess, answer = game.ai_guess()
    assert answer == game.board.score(guess, "6543")
    moves = json.loads(json.dumps(game.moves))
    later = Game(mode="duel", level="beginner", seed=game.seed, moves=moves)
    assert (later.clues, later.ai_clues, later.turn) == (game.clues, game.ai_clues, game.turn)


def test_a_rule_of_ones_own():
    def ends(guess, secret):
        return int(guess[0] == secret[0]), 0

    game = Game(Board(2, 3, rule=ends), mode="ai-guesses", level="expert", limit=9)
    game.hide("32")
    while game.turn:
        game.ai_guess()
    assert (game.outcome, str(game.ai_clues[-1].guess)) == ("loss", "32")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"mode": "race"}, "unknown mode"),
        ({"level": "beginner", "secret": "1122"}, "repeats"),
        ({"mode": "ai-guesses", "secret": "1122"}, "hide"),
        ({"seed": "x"}, "whole number"),
        ({"moves": ["1122"]}, "not a move"),
        ({"moves": [3]}, "3 is not a move"),
        ({"moves": None}, "not a list of moves"),
        ({"board": "4x6"}, "not a Board"),
    ],
)
def test_bad_arguments_are_named(arguments, says):
    with pytest.raises((IllegalError, MalformedError), match=says):
        Game(**arguments)


@pytest.mark.parametrize("numbers", [[1, 1, 2, 2], (0, 0, 1, 1), 1122])
def test_a_code_in_numbers_is_refused_since_they_could_count_from_0_or_1(numbers):
    for game, move in ((Game(), Game.guess), (Game(mode="duel"), Game.hide)):
        with pytest.raises(MalformedError, match="as text, such as '1111'"):
            move(game, numbers)
        assert game.moves == []
    with pytest.raises(MalformedError, match="as text"):
        Game(secret=numbers)
