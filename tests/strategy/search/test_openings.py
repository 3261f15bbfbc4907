"""`top`: the best few openings."""

import copy
import json
import math

import oracles
import pytest
from variants import random_words

from keypeg import Board, IllegalError, ImpossibleError, build_tree
from keypeg.engine import arrays
from keypeg.strategy.search import crews
from keypeg.strategy.search.problem import Problem
from keypeg.strategy.search.state import State
from keypeg.strategy.trees.tree import verify

WORDS = random_words(1, "per-peg")
MORE_WORDS = random_words(1, "per-peg", length=5, secrets=200, guesses=50)


def shape(colors):
    return tuple(sorted(map(colors.count, set(colors))))


def pattern(colors):
    return tuple(map(colors.index, colors))


def ranking(board, kind=tuple, max_depth=None, **terms):
    """By exhaustive search, the lowest opening of each `kind` with its total, best first."""
    secrets = [code.colors for code in board.codes()]
    guesses = [code.colors for code in arrays.as_codes(board, arrays.guess_rows(board.rules))]
    firsts = reversed(secrets if terms.get("consistent_only") else guesses)
    terms |= {"depth": max_depth or math.inf, "rule": board.rule.name}
    totals = [
        (oracles.lowest_total(guesses, secrets, first=first, **terms), first)
        for first in {kind(first): first for first in firsts}.values()
    ]
    return [(first, total) for total, first in sorted(totals) if total < math.inf]


@pytest.mark.parametrize("terms", [{}, {"max_depth": 3}, {"consistent_only": True}], ids=str)
@pytest.mark.parametrize(
    ("board", "kind"),
    [
        (Board(3, 3), shape),
        (Board(4, 2), shape),
        (WORDS, tuple),
        (random_words(2, "counts"), tuple),
        (Board.from_words(["ab", "ba"], ["aa", "cc"]), tuple),
    ],
    ids=["3x3", "4x2", "per-peg words", "counted words", "two words"],
)
def test_against_exhaustive_search(board, kind, terms):
    expected = ranking(board, kind, **terms)
    for top in (1, 2, 5, 100):
        if not expected:
            with pytest.raises(ImpossibleError):
                build_tree(board, "optimal", top=top, **terms)
            continue
        tree = build_tree(board, "optimal", top=top, **terms)
        assert [(guess.colors, total) for guess, total in tree.openings] == expected[:top]
        assert (tree.guess, verify(tree).total, tree.proven) == (*tree.openings[0], True)
        assert copy.deepcopy(tree).openings == tree.openings


@pytest.mark.parametrize(
    ("board", "kind"),
    [(Board(3, 3, rule="per-peg"), pattern), (WORDS, tuple)],
    ids=["3x3", "words"],
)
def test_hard_mode_against_exhaustive_search(board, kind):
    tree = build_tree(board, "optimal", top=4, hard=True)
    found = [(guess.colors, total) for guess, total in tree.openings]
    assert found == ranking(board, kind, hard=True)[:4]


def test_each_kind_of_opening_is_listed_once_on_many_pegs():
    assert len(State(Problem(Board(8, 2).rules, proof=True, top=99)).openings) == 5


@pytest.mark.parametrize(
    ("board", "hard"), [(Board(3, 5), False), (MORE_WORDS, False), (MORE_WORDS, True)], ids=str
)
def test_a_run_may_be_stopped_after_every_job(board, hard, tmp_path, monkeypatch):
    def stop(best, lower):
        raise KeyboardInterrupt

    whole = build_tree(board, "optimal", top=3, hard=hard)
    options = {"checkpoint": tmp_path / "c", "top": 3, "hard": hard}
    monkeypatch.setattr(crews, "_LOCAL_BATCH", 0)
    for _ in range(5):
        with pytest.raises(KeyboardInterrupt):
            build_tree(board, "optimal", on_bounds=stop, threads=1, **options)
    for _ in range(2):
        resumed = build_tree(board, "optimal", **options)
        assert (resumed, resumed.openings) == (whole, whole.openings)
    with pytest.raises(IllegalError, match="its top is 3, and this one's is not set"):
        build_tree(board, "optimal", **options | {"top": None})


def test_the_command_lists_them(keypeg):
    command = ["tree", "--strategy", "optimal", "--top", "3"]
    found = json.loads(keypeg(*command, "--json").out)["openings"]
    totals = {"1123": 5625, "1234": 5673, "1122": 5702}
    assert found == [{"guess": guess, "total": total} for guess, total in totals.items()]
    assert "The best openings:\n  112  73\n" in keypeg(*command, "--board", "3x3").out
    assert "openings so far" in keypeg(*command, "--time", "1e-9").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"top": 0}, "from 1 to"),
        ({"top": 2, "first": "1122"}, "fixed first guess"),
        ({"top": 2, "strategy": "search"}, "needs the strategy optimal"),
    ],
)
def test_options_that_do_not_fit(options, cause):
    with pytest.raises(IllegalError, match=cause):
        build_tree(Board(), **{"strategy": "optimal", **options})
