import itertools
import pickle
from collections import Counter

import oracles
import pytest
import variants

from keypeg import Board, IllegalError, MalformedError, NoSuchCodeError, Solver, build_tree
from keypeg.strategy.trees.tree import verify

BULLS = Board(4, 10, repeats=False)

# Knuth 1977, serkangur.freeservers.com, github.com/mikemag/Mastermind and mmstrat.
PUBLISHED = [
    (Board(), "first", 7471, "1111", [1, 4, 25, 108, 305, 602, 196, 49, 6]),
    (Board(), "knuth", 5801, "1122", [1, 6, 62, 533, 694]),
    (Board(), "expected-size", 5696, "1123", [1, 10, 54, 645, 583, 3]),
    (Board(), "entropy", 5722, "1234", [1, 4, 71, 612, 596, 12]),
    (Board(), "most-parts", 5668, "1123", [1, 12, 72, 635, 569, 7]),
    (Board(4, 8), "knuth", 21230, "1234", [1, 1, 56, 500, 2169, 1369]),
    (BULLS, "first", 28024, "0123", [1, 13, 108, 596, 1668, 1768, 752, 129, 5]),
    (BULLS, "knuth", 27139, "0123", [1, 3, 44, 515, 2124, 2151, 202]),
    (BULLS, "expected-size", 26551, "0123", [1, 4, 59, 574, 2430, 1885, 87]),
    (BULLS, "most-parts", 26751, "0123", [1, 11, 80, 556, 2277, 1929, 183, 3]),
]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(("board", "rule", "total", "first", "games"), PUBLISHED, ids=str)
def test_published_trees(board, rule, total, first, games, threads):
    tree = build_tree(board, rule, threads=threads)
    assert (tree.total, str(tree.guess), tree.games_by_length) == (total, first, games)
    assert not tree.proven


@pytest.mark.parametrize(
    ("rule", "first", "threads", "figures"),
    [
        ("knuth", None, 2, (183966, 7, "11234")),
        ("knuth", "11223", 1, (183775, 7, "11223")),
        ("most-parts", "11223", 5, (181834, 8, "11223")),
    ],
)
def test_published_trees_of_5x8(rule, first, threads, figures):
    tree = build_tree(Board(5, 8), rule, first=first, threads=threads)
    assert (tree.total, tree.depth, str(tree.guess)) == figures


def played(solver, secret):
    guesses = []
    while secret not in guesses:
        guess = solver.guess()
        guesses.append(str(guess))
        solver = solver.after(guess, *solver.board.score(guess, secret)[:2])
    return guesses


def test_knuths_own_game():
    assert played(Solver(Board(), "knuth"), "3632") == ["1122", "1344", "3526", "1462", "3632"]


@pytest.mark.parametrize("consistent_only", [False, True])
@pytest.mark.parametrize("rule", oracles.RULES)
@pytest.mark.parametrize("board", [Board(3, 4), Board(3, 5, repeats=False), Board(6, 2)], ids=str)
def test_tree_and_solver_play_what_a_plain_rule_plays(board, rule, consistent_only):
    codes = [code.colors for code in board.codes()]

    def check(tree, solver, secrets):
        expected = oracles.one_step(rule, secrets if consistent_only else codes, secrets)
        assert tree.guess.colors == solver.guess().colors == expected
        assert solver.remaining == len(secrets)
        for (exact, near, _), branch in tree.branches.items():
            group = oracles.groups(expected, secrets)[exact, near]
            check(branch, solver.after(tree.guess, exact, near), group)

    tree = verify(build_tree(board, rule, consistent_only=consistent_only))
    check(tree, Solver(board, rule, consistent_only=consistent_only), codes)


def test_a_function_of_group_sizes_is_a_strategy():
    assert build_tree(Board(), max).games_by_length == [1, 6, 62, 533, 694]
    assert played(Solver(Board(), max), "3632") == ["1122", "1344", "3526", "1462", "3632"]


def test_a_perverse_function_still_finishes_and_a_senseless_one_is_refused():
    assert verify(build_tree(Board(3, 3), len)).size == 27
    with pytest.raises(IllegalError, match="must return a number"):
        build_tree(Board(3, 3), lambda sizes: None)


def test_a_seed_repeats_random_play():
    games = [played(Solver(Board(), "random", seed=seed), "3632") for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
    trees = [build_tree(Board(), "random", seed=seed) for seed in (1, 1, 2)]
    assert verify(trees[0]) == trees[1] != trees[2]


def test_a_solver_never_changes_and_says_when_no_code_fits():
    solver = Solver(Board(), "knuth")
    later = solver.after("1122", exact=1, near=0)
    assert (solver.remaining, later.remaining) == (1296, 256)
    with pytest.raises(NoSuchCodeError):
        later.after("1122", 2, 0).guess()
    with pytest.raises(MalformedError, match="unknown strategy"):
        Solver(Board(), "knut")


def test_only_a_time_limit_on_a_large_board_makes_a_rule_sample():
    def sampled(board, time_limit):
        return Solver(board, "knuth", time_limit=time_limit).after("1" * board.pegs, 4, 0).sampled

    assert sampled(Board(6, 8), 0.01)
    assert not sampled(Board(6, 8), 60)
    assert not sampled(Board(6, 8), None)
    assert not sampled(Board(5, 8), 1e-9)


def test_a_trees_quick_figures_are_those_of_its_branches():
    tree = build_tree(Board(), "knuth")
    copied = pickle.loads(pickle.dumps(tree))
    assert type(copied.branches) is dict
    assert copied == tree
    assert copied.games_by_length == tree.games_by_length


@pytest.mark.parametrize("rule", oracles.RULES)
def test_skipping_blocks_of_guesses_changes_no_choice(rule):
    """A rule given as a function weighs every guess in full. 4x7 has five blocks."""
    assert build_tree(Board(4, 7), rule) == build_tree(Board(4, 7), oracles.RULES[rule])


@pytest.mark.parametrize("board", variants.SMALL_GAMES, ids=str)
def test_under_every_rule_a_tree_plays_what_a_plain_rule_plays(board):
    answer, guesses = oracles.ANSWERS[board.rule.name], variants.guesses_of(board)

    def check(tree, rule, secrets, consistent_only):
        def order(guess):
            sizes = Counter(answer(guess, secret) for secret in secrets).values()
            return oracles.RULES[rule](list(sizes)), guess not in secrets, guess

        guess = min(secrets if consistent_only else guesses, key=order)
        assert tree.guess.colors == guess
        for given, branch in tree.branches.items():
            group = [own for own in secrets if answer(guess, own) == (given.marks or given[:2])]
            check(branch, rule, group, consistent_only)

    for rule, consistent_only in itertools.product(oracles.RULES, [False, True]):
        tree = verify(build_tree(board, rule, consistent_only=consistent_only))
        check(tree, rule, variants.secrets_of(board), consistent_only)
    assert build_tree(board, max) == build_tree(board, "knuth")


def test_a_whole_tree_for_15000_guesses():
    board = variants.random_words(1, "per-peg", 5, "abcdefgh", secrets=300, guesses=14_700)
    assert verify(build_tree(board, "entropy")).size == 300
