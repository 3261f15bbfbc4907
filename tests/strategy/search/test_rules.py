"""The search under every rule and set of secrets, beside plain exhaustive search."""

import math
import random
from pathlib import Path

import numpy as np
import oracles
import pytest
from variants import SMALL_GAMES, guesses_of, random_words, secrets_of

from keypeg import Board, ImpossibleError, Terms, build_tree
from keypeg.engine import arrays
from keypeg.engine.search.renaming import canonical_key
from keypeg.engine.search.searcher import ANY_DEPTH, IMPOSSIBLE, Searcher, TranspositionTable
from keypeg.engine.workers import Stop, Stopped

WORDS = Path(__file__).parents[4] / "shared" / "words"


def replayed(tree, score):
    total = 0
    for secret in tree.board.codes():
        node, total = tree, total + 1
        while node.guess != secret:
            given = score(node.guess.colors, secret.colors)
            (node,) = (
                rest for own, rest in node.branches.items() if (own.marks or own[:2]) == given
            )
            total += 1
    return total


@pytest.mark.parametrize("board", SMALL_GAMES, ids=str)
def test_whole_games(board):
    guesses, secrets, rule = guesses_of(board), secrets_of(board), board.rule.name
    for options in ({}, {"consistent_only": True}, {"depth": 3}):
        lowest = oracles.lowest_total(guesses, secrets, rule=rule, **options)
        options = {"max_depth" if name == "depth" else name: v for name, v in options.items()}
        if lowest == math.inf:
            with pytest.raises(ImpossibleError):
                build_tree(board, "optimal", threads=1, **options)
            continue
        tree = build_tree(board, "optimal", threads=1, **options)
        assert (tree.total, tree.proven) == (lowest, True)
        assert replayed(tree, oracles.ANSWERS[rule]) == lowest


@pytest.mark.parametrize("rule", oracles.ANSWERS)
def test_random_sets_at_any_depth_and_budget(rule):
    rng, table = random.Random(rule), TranspositionTable(1 << 16)
    for board in Board(3, 3, rule=rule), random_words(3, rule, 4, "abc", secrets=30, guesses=20):
        guesses, searcher = guesses_of(board), Searcher(board.rules, Terms(), table)
        # With every code played, no symmetry is assumed.
        played = range(len(guesses))
        for _ in range(6):
            ranks = sorted(
                rng.sample(arrays.secret_ranks(board.rules).tolist(), rng.randint(3, 11))
            )
            for depth in (2, 3, 4, math.inf):
                secrets = [guesses[rank] for rank in ranks]
                lowest = oracles.lowest_total(guesses, secrets, depth=depth, rule=rule)
                lowest, within = min(lowest, IMPOSSIBLE), min(depth, ANY_DEPTH)
                for budget in (lowest - 2, lowest, IMPOSSIBLE, lowest + 1):
                    total, _ = searcher.solve(
                        np.array(ranks), played, Stop(), depth=within, budget=budget
                    )
                    assert total == lowest if lowest < budget else budget <= total <= lowest


@pytest.mark.parametrize("rule", oracles.ANSWERS)
def test_renamed_sets_share_their_entry_only_when_their_totals_are_equal(rule):
    """Sets too small for it in a real search are renamed, so that plain search can check them."""
    board, rng = Board(3, 3, rule=rule), random.Random(rule)
    searcher, rows = Searcher(board.rules, Terms(), TranspositionTable(1 << 16)), guesses_of(board)
    searcher._search.table.set(renamed_from=3, looked_up_from=3)
    searcher._search.steps.set(canonical_key=canonical_key(board.pegs))
    for _ in range(6):
        secrets = rng.sample(rows, rng.randint(5, 10))
        for _ in range(3):
            order, names = rng.sample(range(3), 3), rng.sample(range(3), 3)
            image = sorted(tuple(names[row[peg]] for peg in order) for row in secrets)
            ranks = np.array([rows.index(row) for row in image])
            total, _ = searcher.solve(ranks, range(len(rows)), Stop())
            assert total == oracles.lowest_total(rows, image, rule=rule)


def test_counted_work_ends_at_the_same_node_every_time():
    visited = set()
    for _ in range(2):
        searcher = Searcher(Board(4, 8).rules, Terms(), TranspositionTable(1 << 20))
        with pytest.raises(Stopped):
            searcher.solve(np.arange(4096), [], Stop(), seconds=0.02)
        visited.add(searcher.nodes)
    assert len(visited) == 1


@pytest.mark.skipif(not WORDS.is_dir(), reason="the published word lists are not ours to ship")
def test_the_published_optimum_of_salet():
    lists = ((WORDS / name).read_text().split() for name in ("secrets.txt", "guesses.txt"))
    tree = build_tree(Board.from_words(*lists, rule="per-peg"), "optimal", first="salet")
    assert (tree.total, tree.proven) == (7920, True)


def higher_or_lower(guess, secret):
    higher = sum(hidden > color for color, hidden in zip(guess, secret, strict=True))
    return sum(hidden == color for color, hidden in zip(guess, secret, strict=True)), higher


def test_a_rule_of_ones_own_gets_no_symmetry():
    board = Board(2, 4, rule=higher_or_lower)
    rows = secrets_of(board)
    tree = build_tree(board, "optimal")
    assert tree.total == oracles.lowest_total(rows, rows, rule=higher_or_lower)
    assert replayed(tree, higher_or_lower) == tree.total


@pytest.mark.parametrize(
    ("rule", "size", "total"),
    [
        ("per-peg", "3x3", 60),
        ("per-peg", "3x4", 170),
        ("per-peg", "4x3", 193),
        ("loose", "3x3", 70),
        ("loose", "3x4", 202),
        ("exact-only", "2x3", 25),
        ("exact-only", "2x4", 56),
        ("exact-only", "4x2", 52),
        ("total-only", "2x3", 24),
        ("total-only", "2x4", 51),
    ],
)
def test_the_reference_totals(rule, size, total):
    assert build_tree(Board.parse(size, rule=rule), "optimal").total == total
