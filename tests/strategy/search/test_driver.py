import json
import math
from functools import partial

import oracles
import pytest
from variants import random_words

from keypeg import Board, IllegalError, ImpossibleError, KeypegError, OutOfTimeError, build_tree
from keypeg.strategy.lab import build
from keypeg.strategy.search import driver
from keypeg.strategy.search.hurried import completed
from keypeg.strategy.trees.plans import plan_of
from keypeg.strategy.trees.tree import verify

# Koyama and Lai 1993, github.com/supermastermind/playonline, Ville 2013, and runs of mmstrat.
PROVEN = [
    (Board(2, 3), {}, 21),
    (Board(2, 6), {}, 132),
    (Board(3, 3), {}, 73),
    (Board(3, 4), {}, 206),
    (Board(3, 6), {}, 854),
    (Board(4, 3), {}, 246),
    (Board(4, 4), {}, 905),
    (Board(4, 5), {}, 2463),
    (Board(5, 3), {}, 816),
    (Board(4, 6, repeats=False), {}, 1446),
    (Board(4, 7, repeats=False), {}, 3639),
    (Board(), {}, 5625),
    (Board(), {"max_depth": 5}, 5626),
    (Board(), {"first": "1122"}, 5702),
    (Board(), {"consistent_only": True}, 5660),
    (Board(4, 7), {}, 11228),
]


@pytest.mark.parametrize(("board", "options", "total"), PROVEN, ids=str)
def test_published_optima(board, options, total):
    tree = build_tree(board, "optimal", **options)
    assert tree.proven
    assert verify(tree).total == total
    assert tree.depth <= options.get("max_depth", math.inf)


@pytest.mark.parametrize("consistent_only", [False, True])
@pytest.mark.parametrize(
    "board",
    [Board(1, 2), Board(1, 6), Board(2, 4), Board(2, 5), Board(3, 3), Board(5, 2)]
    + [Board(pegs, colors, repeats=False) for pegs, colors in [(2, 2), (3, 3), (4, 4), (2, 5)]],
    ids=str,
)
def test_whole_boards_against_exhaustive_search(board, consistent_only):
    codes = [code.colors for code in board.codes()]
    for first in (None, codes[0], codes[-2]):
        for depth in (1, 2, 3, 4, 5, None):
            lowest = oracles.lowest_total(
                codes, codes, first=first, depth=depth or math.inf, consistent_only=consistent_only
            )
            options = {"first": first, "max_depth": depth, "consistent_only": consistent_only}
            if lowest == math.inf:
                with pytest.raises(ImpossibleError):
                    build_tree(board, "optimal", **options)
            else:
                assert verify(build_tree(board, "optimal", **options)).total == lowest


def test_four_guesses_are_too_few_for_4x6():
    with pytest.raises(ImpossibleError, match="4x6 within four guesses"):
        build_tree(Board(), "optimal", max_depth=4)


def test_a_limited_search_that_finds_no_tree_claims_no_proof():
    with pytest.raises(OutOfTimeError, match="one may exist"):
        build_tree(Board(4, 7), "search", width=1, max_depth=5)


@pytest.mark.parametrize(("strategy", "options"), [("optimal", {}), ("search", {"width": 4})])
def test_the_tree_does_not_depend_on_threads_or_memory(strategy, options):
    one = build_tree(Board(), strategy, threads=1, **options)
    assert build_tree(Board(), strategy, threads=5, memory=306 * 2**20, **options) == one


def test_a_wider_search_is_never_worse_and_never_a_proof():
    trees = [build_tree(Board(), "search", width=width) for width in (1, 4, 16)]
    totals = [verify(tree).total for tree in trees]
    assert totals[0] > totals[1] >= totals[2] >= 5625
    assert not any(tree.proven for tree in trees)


def test_the_shortest_time_still_gives_a_valid_tree(monkeypatch):
    monkeypatch.setattr(driver, "_GRACE", math.inf)
    assert verify(build_tree(Board(), "search", time_limit=1e-9)).total < 5801


def test_with_no_time_given_the_first_tree_is_always_finished(monkeypatch):
    monkeypatch.setattr(driver, "_GRACE", 0)
    monkeypatch.setattr(build, "SEARCH_TIME", 1e-9)
    assert build_tree(Board(), "search").nodes > 0


@pytest.mark.parametrize("board", [Board(), random_words(1, "per-peg", 5, secrets=200)], ids=str)
def test_with_no_time_for_a_first_tree_a_cheaper_one_keeps_to_the_options(board, monkeypatch):
    monkeypatch.setattr(driver, "_GRACE", 0)
    hurried = partial(build_tree, board, "optimal", time_limit=1e-9)
    tree, simple = hurried(top=2), build_tree(board, "first")
    assert (tree.nodes, tree.proven, tree.openings) == (0, False, ((tree.guess, tree.total),))
    assert tree.lower_bound < verify(tree).total < simple.total
    assert verify(hurried(first=simple.guess)).guess == simple.guess
    assert all(own.wins for own in hurried(consistent_only=True).branches.values())
    with pytest.raises(OutOfTimeError, match="one may exist"):
        hurried(max_depth=tree.depth - 1)


def test_a_cheaper_tree_keeps_the_groups_that_were_searched():
    best = build_tree(Board(), "best")
    plan = {path: guess for path, guess in plan_of(best).items() if path[:1] != (1,)}
    mixed = verify(completed(Board(), plan))
    changed = [a for a, own in best.branches.items() if own.size > 50 and mixed.branches[a] != own]
    assert [answer[:2] for answer in changed] == [(0, 1)]


def test_the_bounds_close_in_on_the_total():
    seen = []
    build_tree(Board(), "optimal", on_bounds=lambda *bounds: seen.append(bounds))
    bests, lowers = [best or math.inf for best, _ in seen], [lower for _, lower in seen]
    assert bests == sorted(bests, reverse=True)
    assert lowers == sorted(lowers)
    assert lowers[0] < lowers[-1] == bests[-1] == 5625


def test_too_little_memory_is_refused_with_the_amount_needed():
    with pytest.raises(IllegalError, match=r"at least 3\d\d MB"):
        build_tree(Board(), "optimal", memory=100 * 2**20)


@pytest.mark.parametrize(
    "options",
    [{"board": "4x6"}]
    + [{name: "4"} for name in ("memory", "time_limit", "width", "max_depth", "threads", "seed")],
    ids=str,
)
def test_an_argument_of_the_wrong_type_is_named(options):
    with pytest.raises(KeypegError, match="'4"):
        build_tree(**{"board": Board(2, 3), "strategy": "search", **options})


def test_a_proof_that_runs_out_of_time_gives_its_bounds(keypeg, monkeypatch):
    monkeypatch.setattr(driver, "_GRACE", math.inf)
    found = json.loads(keypeg("tree", "--strategy", "optimal", "--time", "1e-9", "--json").out)
    assert found["lower_bound"] < 5625 < found["total"]
    assert not found["proven"]
    assert found["nodes"] > 0
    said = keypeg("tree", "--strategy", "optimal", "--time", "1e-9").out
    assert f"from {found['lower_bound']} to {found['total']}" in said


@pytest.mark.parametrize(("board", "depth", "total"), [(Board(4, 4), 4, 905), (Board(), 5, 5626)])
def test_the_least_depth_and_the_best_total_within_it(board, depth, total, tmp_path):
    for _ in range(2):
        tree = build_tree(board, "optimal", max_depth="least", checkpoint=tmp_path / "run.xz")
        assert (verify(tree).depth, tree.total, tree.proven) == (depth, total, True)
    with pytest.raises(IllegalError, match="its max-depth is least"):
        build_tree(board, "optimal", max_depth=depth, checkpoint=tmp_path / "run.xz")
    with pytest.raises(IllegalError, match="needs the strategy optimal"):
        build_tree(board, "search", max_depth="least")


def test_a_depth_that_is_not_proven_least_is_not_passed_off_as_such(keypeg):
    assert "only this tree's" in keypeg("tree", "--board", "4x4", "--strategy", "optimal").out


def test_a_proof_says_how_much_of_it_is_done():
    seen = []
    build_tree(Board(), "optimal", progress=lambda done, total: seen.append(done / total))
    assert seen
    assert seen == sorted(seen)
    assert all(0 <= share <= 1 for share in seen)
