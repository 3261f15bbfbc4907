"""A tree file carries the rules of its game."""

import json
import pickle
import random
from dataclasses import replace
from pathlib import Path

import pytest
from plain_trees import EXAMPLE, plain_tree, wandering_tree
from variants import SMALL_GAMES, random_words

from keypeg import Board, KeypegError, Tree, build_tree

SAVED = Path(__file__).parents[2] / "saved"
MARKED = plain_tree(Board(2, 3, rule="per-peg"))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tree"


@pytest.mark.parametrize("board", SMALL_GAMES, ids=str)
def test_a_tree_reads_back_with_its_game(board, file):
    tree = wandering_tree(board, random.Random(1))
    tree.save(file)
    assert Tree.load(file) == Tree.load(file, board) == tree
    assert json.loads(file.read_text())["version"] == 2
    assert tree.dumps("dot").count(",filled") == board.size


def test_a_tree_of_version_1_is_written_again_in_version_2(file):
    tree = Tree.load(SAVED / "tree-v1.json")
    tree.save(file)
    assert (json.loads(file.read_text())["version"], Tree.load(file)) == (2, tree)


def test_the_saved_tree_of_version_2_still_opens():
    tree = Tree.load(SAVED / "tree-v2.json")
    assert (str(tree.board), tree.board.guess_count) == ("6 words of five letters, per-peg", 7)
    assert (str(tree.guess), tree.games_by_length) == ("salet", [0, 4, 1, 1])


def test_anagrams_make_a_tree_deeper_than_python_recurses(file):
    board = Board(7, 7, repeats=False, rule="total-only")
    words = [str(code) for code, _ in zip(board.codes(), range(1100), strict=False)]
    tree = Tree(Board.from_words(words, rule="total-only").code(words[-1]), True, {})
    for word in reversed(words[:-1]):
        tree = Tree(tree.board.code(word), True, {board.score(word, words[-1]): tree})
    assert pickle.loads(pickle.dumps(tree)) == tree
    assert tree.dumps("dot").count(" -> ") == 1099
    assert len(json.loads(tree.dumps())["nodes"]) == 1100


def test_a_tree_too_deep_to_nest_is_built_saved_and_checked(file):
    tree = build_tree(Board(5, 5, repeats=False, rule="total-only"), "knuth")
    tree.save(file)
    assert Tree.load(file).games_by_length == [1] * 120


@pytest.mark.parametrize(
    ("rule", "key", "legend"),
    [("per-peg", "EM", "E for exact"), ("exact-only", "1", "exact"), ("total-only", "2", "common")],
)
def test_an_answer_is_written_as_the_rule_gives_it(rule, key, legend):
    tree = plain_tree(Board(2, 3, rule=rule))
    assert f'"{key}":' in tree.dumps()
    assert f'[label="{key}"]' in tree.dumps("dot")
    assert legend in tree.dumps("dot")


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('"EM":1', '"EM":0', "node 0: the branch EM needs the number of a later node"),
        ('"EM":1', '"EM":2', "to which no other branch leads"),
        ('"EM":1', '"EM":99', "a later node"),
        ('"EM":1,', "", "node 1: no branch of an earlier node leads here"),
        ('"EM":1', '"10":1', "'10' is not an answer with two pegs: write a letter"),
        ('"EM":1', '"EE":1', "the winning answer EE is implied"),
        ('"EM":1', '"EM":1,"em":2', "given twice"),
        ('"11"', '"14"', "node 0: '4' in '14' is not a colour"),
        ("per-peg", "wordle", "unknown rule"),
        ('"nodes":[', '"nodes":[],"x":[', "is empty"),
    ],
)
def test_a_fault_is_named_with_its_node(file, old, new, says):
    file.write_text(MARKED.dumps().replace(old, new, 1))
    with pytest.raises(KeypegError, match=says):
        Tree.load(file)


def test_another_game_is_refused(file):
    MARKED.save(file)
    with pytest.raises(KeypegError, match=r"is for 2x3, per-peg, not 2x3$"):
        Tree.load(file, Board(2, 3))
    plain_tree(random_words(1, "loose")).save(file)
    with pytest.raises(KeypegError, match="is for another word list"):
        Tree.load(file, random_words(2, "loose"))


def test_braces_cannot_say_its_rules_and_so_is_refused(file):
    with pytest.raises(KeypegError, match="cannot hold 2x3, per-peg: use json"):
        MARKED.dumps("braces")
    file.write_text(EXAMPLE)
    with pytest.raises(KeypegError, match="cannot hold 2x3, loose"):
        Tree.load(file, Board(2, 3, rule="loose"))


def test_what_a_search_left_on_the_root_is_pickled_but_not_compared():
    searched = replace(MARKED, proven=True, lower_bound=17, nodes=5)
    copied = pickle.loads(pickle.dumps(searched))
    assert (copied.proven, copied.lower_bound, copied.nodes) == (True, 17, 5)
    assert copied == replace(MARKED, proven=True)
