import random
import subprocess
import sys
from dataclasses import replace

import pytest
from plain_trees import EXAMPLE, plain_tree, wandering_tree

from keypeg import Board, Feedback, Tree
from keypeg.strategy.trees.tree import verify
from keypeg.strategy.trees.verify import IncompleteTreeError, game


def damaged(tree):
    """Each tree that lacks one branch of `tree`, with that branch."""
    for feedback, branch in tree.branches.items():
        others = {key: value for key, value in tree.branches.items() if key != feedback}
        yield replace(tree, branches=others), branch
        for rest, lost in damaged(branch):
            yield replace(tree, branches={**others, feedback: rest}), lost


def secrets_of(tree):
    below = [secret for branch in tree.branches.values() for secret in secrets_of(branch)]
    return [tree.guess] * tree.wins + below


def test_the_classroom_method_has_its_published_figures():
    tree = verify(plain_tree(Board(4, 6)))
    assert (tree.total, tree.games_by_length) == (7471, [1, 4, 25, 108, 305, 602, 196, 49, 6])


@pytest.mark.parametrize("board", [Board(3, 3), Board(3, 4, repeats=False)], ids=str)
def test_any_lost_branch_fails_on_its_lowest_secret(board):
    tree = wandering_tree(board, random.Random(2))
    assert verify(tree) == tree
    for broken, lost in damaged(tree):
        with pytest.raises(IncompleteTreeError) as caught:
            verify(broken)
        secret, clues = caught.value.secret, caught.value.clues
        assert secret == min(secrets_of(lost))
        assert game(tree, secret)[: len(clues)] == clues
        assert f"fails on the secret {secret}" in str(caught.value)


def test_what_a_tree_says_of_itself_is_not_believed():
    board = Board(2, 3)
    honest = plain_tree(board)
    unreachable = {Feedback(0, 2, 0): Tree(board.code("12"), True, {})}
    lying = Tree(honest.guess, False, {**honest.branches, **unreachable}, proven=True)
    assert verify(lying) == honest


def test_checking_a_file_loads_no_engine(tmp_path):
    (tmp_path / "tree").write_text(EXAMPLE)
    script = (
        "import sys; from keypeg.cli.app import run; status = run(['verify', 'tree']);"
        "sys.exit(status or 'numpy' in sys.modules or 'keypeg.engine' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
