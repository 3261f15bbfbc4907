import random
from itertools import pairwise
from statistics import mean

import pytest
from counted_time import count_time
from games import CLASSIC, ai_game
from variants import SMALL_GAMES

from keypeg import Board, Clue, Solver
from keypeg.game.bots import levels
from keypeg.game.bots.depths import KNUTH_DEPTHS
from keypeg.game.bots.levels import Recall, longest_game, next_guess
from keypeg.game.setup.defaults import usual_limit
from keypeg.game.setup.modes import LEVELS
from keypeg.strategy.lab.build import build_tree

PRESETS = [Board(4, 6), Board(4, 8), Board(5, 8)]


def secrets(board, count):
    rng = random.Random(0)
    return ["".join(rng.choices(board.symbols, k=board.pegs)) for _ in range(count)]


def test_expert_plays_knuths_own_game():
    guesses = [str(clue.guess) for clue in ai_game("expert", CLASSIC, "3632")]
    assert guesses == ["1122", "1344", "3526", "1462", "3632"]


def test_expert_weighs_every_guess_on_5x8():
    board = Board(5, 8)
    solver = Solver(board, "knuth")
    for guess, (exact, near, _) in ai_game("expert", board, "17385"):
        assert guess == solver.guess()
        assert not next_guess("expert", board, solver.clues, 0).sampled
        solver = solver.after(guess, exact, near)


@pytest.mark.parametrize("board", [*PRESETS, *map(Board.of, [*KNUTH_DEPTHS][::13])], ids=str)
def test_the_known_depths_are_those_of_the_trees(board):
    assert longest_game("expert", board) == build_tree(board, "knuth").depth


@pytest.mark.parametrize("board", PRESETS, ids=str)
def test_master_never_passes_the_ais_limit(board):
    tree = build_tree(board, "best")
    assert longest_game("master", board) == tree.depth <= usual_limit("ai-guesses", board)
    for secret in secrets(board, 20):
        *misses, last = ai_game("master", board, secret)
        node = tree
        for guess, feedback in misses:
            assert guess == node.guess
            node = node.branches[feedback]
        assert last.guess == node.guess


@pytest.mark.parametrize("level", ["expert", "master"])
@pytest.mark.parametrize("board", [Board(1, 2), Board(3, 4), Board(3, 4, rule="per-peg")], ids=str)
def test_the_longest_game_on_a_custom_board_is_the_true_one(level, board):
    lengths = [len(ai_game(level, board, code)) for code in board.codes()]
    assert longest_game(level, board) == max(lengths)


# The dodger guesses as Master does.
@pytest.mark.parametrize("level", LEVELS[:-1])
def test_every_level_finds_a_code_under_every_rule(level):
    for seed, board in enumerate(SMALL_GAMES):
        secret = random.Random(seed).choice(list(board.codes()))
        clues = ai_game(level, board, secret, seed)
        assert len(set(clues)) == len(clues) <= board.size


def test_the_steps_between_the_levels_are_distinct():
    means = [
        mean(len(ai_game(level, CLASSIC, code, n)) for n, code in enumerate(secrets(CLASSIC, 200)))
        for level in LEVELS[:4]
    ]
    assert all(weaker - stronger > 0.8 for weaker, stronger in pairwise(means))
    assert means[0] > 9


@pytest.mark.parametrize("level", LEVELS[:3])
def test_a_forgetful_level_repeats_no_guess_and_replays_by_its_seed(level):
    board = Board(2, 3)
    for seed, secret in enumerate(secrets(board, 40)):
        clues = ai_game(level, board, secret, seed)
        assert len(set(clues)) == len(clues) <= longest_game(level, board)
        assert clues == ai_game(level, board, secret, seed)


def test_with_a_perfect_memory_every_guess_fits_every_clue(monkeypatch):
    monkeypatch.setitem(levels.MEMORIES, "amateur", Recall(recall=1, slip=0))
    for seed, secret in enumerate(secrets(CLASSIC, 20)):
        clues = ai_game("amateur", CLASSIC, secret, seed)
        for row, (guess, _) in enumerate(clues):
            assert all(CLASSIC.score(old, guess) == given for old, given in clues[:row])


@pytest.mark.parametrize(
    ("level", "low", "high"),
    [("beginner", 0.15, 0.3), ("amateur", 0.35, 0.5), ("intermediate", 0.6, 0.85)],
)
def test_how_often_a_level_heeds_a_clue(level, low, high):
    # Few codes fit this clue, so a guess that fits it was hardly ever luck.
    clue = CLASSIC.clue("1234", 0, 4)
    guesses = (next_guess(level, CLASSIC, [clue], seed).guess for seed in range(500))
    assert low < mean(CLASSIC.score(clue.guess, guess) == clue.feedback for guess in guesses) < high


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_a_board_too_large_to_list(level, monkeypatch):
    count_time(monkeypatch)
    monkeypatch.setattr(levels, "THINKING_TIME", 0.5)
    board = Board(8, 12)
    guess = board.code("AABBCCDD")
    clues = [Clue(guess, board.score(guess, "ALKJBBCA"))]
    move = next_guess(level, board, clues, 0)
    assert board.code(move.guess) != guess
    assert move.sampled == (level not in levels.MEMORIES)
    assert longest_game(level, board) in (None, board.size)
