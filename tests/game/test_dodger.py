import random
from collections import Counter
from contextlib import closing

import pytest
from games import CLASSIC, Player
from variants import SMALL_GAMES

from keypeg import Board, Game, IllegalError, edition
from keypeg.game import coaching
from keypeg.game.bots.dodger import dodge
from keypeg.game.setup.setup import Setup
from keypeg.game.storage.store import Store
from keypeg.game.table.seats import AI, YOU


@pytest.mark.parametrize("board", [*SMALL_GAMES, CLASSIC, edition("word")], ids=str)
def test_each_answer_is_true_and_leaves_the_most(board):
    rng, left = random.Random(0), [*board.codes()]
    game = Game(board, level="dodger", limit=30, seed=1)
    while not game.outcome:
        guess = rng.choice(left)
        groups = Counter(board.score(guess, code) for code in left)
        answer = game.guess(guess)
        assert groups[answer] == max(groups.values())
        assert answer.wins == (len(left) == 1)
        left = [code for code in left if board.score(guess, code) == answer]
    assert game.secret in left
    assert Game(board, level="dodger", limit=30, seed=1, moves=game.moves).clues == game.clues


def test_a_duel_with_it_is_saved_and_its_review_has_no_luck(referee):
    setup = Setup.new("duel", "dodger")
    game = referee.hide(referee.open(setup), 0, "6543")
    for step, guess in ((1, "1122"), (4, "3344")):
        game = referee.guess(referee.guess(game, step, guess), step, guess)
        game = referee.score(referee.let_ai_guess(game, step + 1), step + 2)
    game = referee.resign(game, 7)
    with closing(Store(referee.store.path.parent)) as store:
        assert Player(store).table(game.key) == game
    review = coaching.review(game, YOU)()
    assert (review.rows[0].after, {row.luck for row in review.rows}) == (256, {0})
    assert "no luck" in review.text
    assert not coaching.review(game, AI)().dodged


def test_on_a_board_too_large_to_list_it_weighs_a_sample():
    board = Board(8, 12)
    guess = board.code("AABBCCDD")
    code, sampled = dodge(guess, [], guess, 0)
    assert sampled
    assert board.score(guess, code)[:2] in [(0, 2), (1, 1), (0, 3), (1, 2)]


def test_it_takes_no_secret():
    with pytest.raises(IllegalError, match="settles on no code"):
        Game(level="dodger", secret="1234")


def test_it_is_played_in_the_terminal(keypeg, tmp_path):
    options = ("--level", "dodger", "--edition", "word", "--data-dir", tmp_path)
    said = keypeg("play", *options, stdin="crane\n/resign\nreview\n").out
    for words in ("never settles on a word", "Round 2 of 10", "could have been", "dodged"):
        assert words in said
