"""Strategies that users write, as functions and as files."""

import dataclasses
import functools
import itertools
import math
import pickle
import random
from fractions import Fraction

import oracles
import pytest
import variants
from plain_trees import plain_tree

from keypeg import Board, IllegalError, MalformedError, Solver, build_tree, compare, simulate
from keypeg.strategy.own.position import listed_codes
from keypeg.strategy.own.strategy import OwnStrategy

SMALL = Board(3, 4)


def lowest(position):
    return position.candidates[0]


@pytest.fixture
def load(tmp_path):
    def load(source, **limits):
        (tmp_path / "ann.py").write_text(source)
        return OwnStrategy.load(tmp_path / "ann.py", **limits)

    return load


def test_the_lowest_candidate_gets_its_own_total_and_not_knuths():
    assert build_tree(Board(), OwnStrategy(guess=lowest)).total == 7471
    assert build_tree(Board(), OwnStrategy(score=max)).total == 5801


def test_one_kind_of_function_is_not_taken_for_the_other():
    for function in (lowest, lambda candidates: candidates[0]):
        with pytest.raises(IllegalError, match=r"given group sizes.*OwnStrategy\(guess="):
            build_tree(SMALL, function)
    for functions in ({}, {"guess": lowest, "score": max}, {"guess": "knuth"}):
        with pytest.raises(MalformedError, match="one function"):
            OwnStrategy(**functions)


def test_the_library_never_runs_a_text_as_a_file(load, tmp_path):
    load("def score(sizes): return max(sizes)")
    for use in (Solver, build_tree, compare, simulate):
        with pytest.raises(MalformedError, match="unknown strategy"):
            use(SMALL, str(tmp_path / "ann.py"))


@pytest.mark.parametrize("board", variants.SMALL_GAMES, ids=str)
def test_a_position_is_true_under_every_rule(board):
    def last(position):
        fitting = [c for c in board.codes() if all(clue.fits(c) for clue in position.clues)]
        assert (position.board, position.candidates) == (board, fitting)
        assert [guess.colors for guess in position.guesses] == guesses
        return position.candidates[-1]

    guesses = variants.guesses_of(board)
    assert build_tree(board, OwnStrategy(guess=last)) == plain_tree(board, lambda left: left[-1])
    tabled, codes = listed_codes(board)
    for guess in codes:
        for secret in tabled.codes():
            given = tabled.score(guess, secret)
            expected = oracles.ANSWERS[board.rule.name](guess.colors, secret.colors)
            assert (given.marks or given[:2]) == expected
    assert pickle.loads(pickle.dumps(tabled)) == board
    assert type(dataclasses.replace(tabled, rule="loose")) is Board


@pytest.mark.parametrize(
    ("guess", "cause"),
    [
        (lambda position: {0, 1}, "returned a set, not one code"),
        (lambda position: position.candidates[:1], "returned a list of codes"),
    ],
)
def test_a_collection_is_not_taken_for_a_code(guess, cause):
    with pytest.raises(IllegalError, match=cause):
        build_tree(Board(2, 2), OwnStrategy(guess=guess))


def test_a_warning_is_not_reported_as_a_print(tmp_path, caplog):
    file = tmp_path / "old.py"
    file.write_text("import warnings\nwarnings.warn('old')\nguess = lambda p: p.candidates[0]")
    assert build_tree(Board(2, 2), OwnStrategy.load(file)).total == 8
    assert "prints" not in caplog.text


@pytest.mark.parametrize("spell", [str, lambda code: list(code.colors), lambda code: [*str(code)]])
def test_a_guess_may_be_text_or_colour_numbers(spell):
    strategy = OwnStrategy(guess=lambda position: spell(lowest(position)))
    assert build_tree(SMALL, strategy) == plain_tree(SMALL)


def test_it_works_wherever_a_name_does(load):
    from_file = load("def guess(position): return position.candidates[0]")
    for strategy in (OwnStrategy(guess=lowest), from_file):
        assert str(Solver(SMALL, strategy).after("111", 0, 0).guess()) == "222"
        games = [simulate(SMALL, own, games=20, seed=1) for own in (strategy, "first")]
        assert games[0].games_by_length == games[1].games_by_length
        trees = compare(SMALL, [strategy, "first"], first="123")
        assert trees[strategy.__name__] == trees["first"]
        assert str(trees["first"].guess) == "123"


def test_a_seed_repeats_its_chance_and_leaves_the_programs_own_alone():
    strategy = OwnStrategy(guess=lambda position: random.choice(position.candidates))
    before = random.getstate()
    trees = [build_tree(SMALL, strategy, seed=seed) for seed in (1, 1, 2)]
    assert trees[0] == trees[1] != trees[2]
    assert random.getstate() == before


def test_a_files_scores_arrive_unrounded(load):
    def score(sizes):
        return 10**5000 + max(sizes), Fraction(-len(sizes), 3), float("inf")

    from_file = load(
        "from fractions import Fraction\n"
        "def score(sizes): return 10**5000 + max(sizes), Fraction(-len(sizes), 3), float('inf')"
    )
    assert from_file((3, 1)) == list(score((3, 1)))
    assert build_tree(SMALL, from_file) == build_tree(SMALL, score)


def test_a_file_plays_a_word_game(load):
    board = variants.random_words(1, "per-peg")
    strategy = load("def guess(position): return str(position.candidates[0]).upper()")
    assert build_tree(board, strategy) == plain_tree(board)


@pytest.mark.parametrize(
    ("guess", "options", "says"),
    [
        (lambda _: None, {}, "returned nothing, on the first guess"),
        (lambda _: "15", {}, "the guess '15' is illegal"),
        (lambda _: "111", {}, r"for ever: .* 111, ruled nothing out, after 111 \(0 exact"),
        (lambda _: "111", {"consistent_only": True}, "111 cannot be the secret"),
    ],
)
def test_a_wrong_guess_is_reported_with_its_position(guess, options, says):
    with pytest.raises(IllegalError, match=says):
        build_tree(SMALL, OwnStrategy(guess=guess), **options)


def test_a_simulated_game_without_an_end_is_stopped():
    with pytest.raises(IllegalError, match="for ever"):
        simulate(SMALL, OwnStrategy(guess=lambda _: "111"), seed=1)


def test_a_file_that_failed_says_so_when_asked_again(load):
    strategy = load("def guess(position):\n    return 1 / 0")
    with pytest.raises(IllegalError, match=r"ann\.py, line 2: ZeroDivisionError"):
        build_tree(SMALL, strategy)
    with pytest.raises(IllegalError, match="no longer running"):
        build_tree(SMALL, strategy)


# Each keeps its turn in another place. The last is one that Keypeg cannot look into.
TURNS = {
    "turn = 0": "global turn; turn = turn + 1 if p.clues else 0",
    "seen = []": "p.clues or seen.clear(); seen.append(1); turn = len(seen) - 1",
    "class Game:\n turn = 0": "turn = Game.turn = Game.turn + 1 if p.clues else 0",
    "class Game: pass\ng = Game()": "turn = g.turn = g.turn + 1 if p.clues else 0",
    "def count(on, n=[0]):\n n[0] = n[0] + 1 if on else 0\n return n[0]": "turn = count(p.clues)",
    "import numpy; n = numpy.zeros(1)": "turn = n[0] = n[0] + 1 if p.clues else 0",
    "turns = (n for n in [])": "global turns; turns = turns if p.clues else (n for n in range(99))"
    "; turn = next(turns)",
    "import math": "turn = math.turn = math.turn + 1 if p.clues else 0",
}


@pytest.mark.parametrize(("start", "counting"), TURNS.items())
def test_a_count_of_turns_is_true_wherever_it_is_kept(start, counting, monkeypatch):
    monkeypatch.setattr(math, "turn", 0, raising=False)
    # Only rare games have a fifth turn, so replaying a few would not be enough.
    rare, file = 1 if "math" in start else 4, {"__name__": "ann"}
    exec(f"{start}\ndef guess(p):\n {counting}\n return p.candidates[-int(turn == {rare})]", file)
    strategy = OwnStrategy(guess=file["guess"])
    plain = OwnStrategy(guess=lambda p: p.candidates[-(len(p.clues) == rare)])
    assert build_tree(SMALL, strategy, seed=1) == build_tree(SMALL, plain)
    assert (strategy.stateless, plain.stateless) == ("math" in start, True)


def test_a_guess_is_remembered_if_the_function_keeps_no_notes(capsys):
    table, cached = [[1, 2], [3]], functools.cache(lambda code: code)

    def guess(position):
        print(len(position.clues))
        return cached(position.candidates[table[0][0] - 1])

    assert build_tree(Board(), OwnStrategy(guess=guess)).total == 7471
    assert capsys.readouterr().out.split().count("0") < 40


def test_only_chance_may_vary_within_a_tree(caplog):
    own, games = random.Random(1), itertools.count()
    assert build_tree(SMALL, OwnStrategy(guess=lambda p: own.choice(p.candidates))).total > 200
    assert "this is one of its trees" in caplog.text
    with pytest.raises(IllegalError, match="has no one tree, since it played both"):
        build_tree(
            SMALL, OwnStrategy(guess=lambda p: p.candidates[next(games) % len(p.candidates)])
        )
