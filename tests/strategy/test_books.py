import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from keypeg import Board, Solver, Terms, build_tree, edition
from keypeg.engine import arrays
from keypeg.strategy import books
from keypeg.strategy.search.checkpoint import Checkpoint
from keypeg.strategy.search.problem import Problem
from keypeg.strategy.search.proof import open_groups
from keypeg.strategy.search.state import State
from keypeg.strategy.trees.plans import follow
from keypeg.strategy.trees.tree import verify

ROOT = Path(__file__).parents[2]
BOOKS = [
    (Board(), None, 5625, 6),
    (Board(), 5, 5626, 5),
    (Board(4, 7), None, 11228, 6),
    (Board(4, 8), None, 20471, 7),
    (Board(4, 10, repeats=False), None, 26274, 7),
    (Board(4, 9), None, 34666, 7),
    (Board(4, 10), None, 55632, 8),
    (Board(5, 5), None, 13496, 6),
    (Board(5, 6), None, 36721, 7),
    (Board(6, 4), None, 17281, 6),
    (edition("children"), None, 693, 4),
    (edition("word"), None, 7462, 5),
    (Board(5, 7), None, 85645, 7),
    (Board(5, 8), None, 178292, 7),
]


@pytest.mark.parametrize(("board", "max_depth", "total", "depth"), BOOKS, ids=str)
def test_a_book_finds_every_secret_in_the_total_that_it_states(board, max_depth, total, depth):
    book, tree = (
        books.find_book(board.rules, Terms(max_depth)),
        build_tree(board, max_depth=max_depth),
    )
    assert tree.proven
    replayed = verify(tree)
    assert replayed.size == board.size
    assert (replayed.total, replayed.depth) == (book.total, book.depth) == (total, depth)


@pytest.mark.parametrize("board", {board: 0 for board, *_ in BOOKS}, ids=str)
def test_the_default_solver_plays_the_book(board):
    whole = build_tree(board)
    for secret in random.Random(1).sample(list(board.codes()), 20):
        solver, tree = Solver(board), whole
        while (guess := solver.guess()) != secret:
            assert guess == tree.guess
            feedback = board.score(guess, secret)
            solver, tree = solver.answered(guess, feedback), tree.branches[feedback]
        assert tree.guess == secret


@pytest.mark.parametrize("max_depth", [None, 5])
def test_the_recorded_command_makes_the_book_again(keypeg, max_depth):
    made = keypeg(
        *books.find_book(Board().rules, Terms(max_depth)).command.split()[1:], "--format", "json"
    )
    assert json.loads(made.out) == json.loads(build_tree(Board(), max_depth=max_depth).dumps())


def test_the_books_stay_under_a_megabyte():
    sizes = [file.stat().st_size for file in books.FOLDER.glob("*.json.xz")]
    assert len(sizes) == len(BOOKS)
    assert sum(sizes) < 1_000_000


def test_off_the_book_best_searches():
    solver = Solver(Board(), time_limit=60).after("1122", 1, 0)
    assert solver.value(solver.guess()).total == 898


def test_options_that_no_book_fits_get_a_search_that_claims_no_proof():
    tree = build_tree(Board(), first="1122", time_limit=0.01)
    assert (str(verify(tree).guess), tree.proven) == ("1122", False)


def test_the_record_of_the_5x8_proof_is_complete_and_holds_the_book():
    problem = Problem(Board(5, 8).rules, proof=True)
    state, manual = State(problem), (ROOT / "docs" / "proofs.md").read_text("utf-8")
    Checkpoint(ROOT / "proofs" / "5x8.json.xz", problem).restore(state)
    assert not list(open_groups(state))
    assert state.lower == state.best.total == 178292
    assert follow(Board(5, 8), state.best.plan()) == replace(build_tree(Board(5, 8)), proven=False)
    for opening in state.openings:
        guess = arrays.unrank(Board(5, 8), opening.guess)
        assert f"| {guess} | {opening.lower} | {opening.total} |" in manual
