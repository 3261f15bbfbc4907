"""An answer knows its own shape, so that a rule is added in one place."""

import json
import pickle

import oracles
import pytest

from keypeg import (
    Board,
    Clue,
    KeypegError,
    Tree,
    build_tree,
    deduce,
    diagnose,
    make_puzzles,
    review_game,
    suggest,
)
from keypeg.puzzles.sheets import worksheet
from keypeg.rules import shapes
from keypeg.rules.feedback import Feedback, Marked, answer_number
from keypeg.rules.scoring import RULES, NamedRule, register
from keypeg.rules.stored import board_data, board_from_data


@pytest.mark.parametrize("rule", RULES.values())
def test_every_answer_comes_back_from_each_way_of_writing_it(rule):
    shape, answers = rule.shape, rule.shape.answers(3)
    assert pickle.loads(pickle.dumps(shape)) == shape
    assert (answers[-1], answer_number(answers[-1])) == (shape.win(3), shape.win_number(3))
    assert sorted(answers, key=answer_number) == list(answers)
    for answer in answers:
        assert shape.numbered(answer_number(answer), 3) == answer
        assert rule.answer(json.loads(json.dumps(shape.fields(answer))), 3) == answer
        assert answer.wins or shape.keys(3)[shape.key(answer)] == answer
        assert len(shape.cells(answer)) == len(shape.headings)
    for written in (shape.words, shape.typed):
        assert len(set(map(written, answers))) == len(answers)


@pytest.mark.parametrize(
    ("rule", "given", "answer"),
    [
        ("counts", "1-2", Feedback(1, 2, 0)),
        ("counts", {"exact": 1, "near": 0, "total": None}, Feedback(1, 0, 2)),
        ("exact-only", "2", Feedback(2, 0, 1)),
        ("exact-only", {"exact": 2, "near": None}, Feedback(2, 0, 1)),
        ("total-only", "3", Feedback(0, 3, 0)),
        ("total-only", "3-0", Feedback(3, 0, 0)),
        ("total-only", {"total": 2}, Feedback(0, 2, 1)),
        ("per-peg", "eNm", Marked(["exact", "near", "miss"])),
        ("per-peg", {"exact": 3, "near": 0}, Marked(["exact"] * 3)),
    ],
)
def test_an_answer_as_text_or_fields(rule, given, answer):
    assert RULES[rule].answer(given, 3) == answer


@pytest.mark.parametrize(
    ("rule", "given", "cause"),
    [
        ("counts", "12", "under counts, an answer is two numbers"),
        ("counts", "em", "exact must be a whole number"),
        ("counts", {"exact": 1}, "needs both exact and near"),
        ("exact-only", {"exact": 1, "near": 1}, "near must be 0"),
        ("total-only", {"exact": 1, "near": 1}, "needs total"),
        ("per-peg", {"exact": 1, "near": 0}, "needs marks"),
        ("per-peg", "1-0", "marked exact, near or miss"),
    ],
)
def test_an_answer_of_another_shape_is_refused(rule, given, cause):
    with pytest.raises(KeypegError, match=cause):
        RULES[rule].answer(given, 3)


@pytest.mark.parametrize("rule", oracles.ANSWERS)
def test_the_shares_of_the_colours_add_up_to_the_answer(rule):
    guess, secret = (0, 0, 1, 2, 0), (0, 1, 0, 3, 3)
    shares, whole = RULES[rule].shares(guess, secret).values(), RULES[rule].score(guess, secret)
    assert [sum(share[count] for share in shares) for count in (0, 1)] == list(whole[:2])


class CountsLow(NamedRule):
    name = "counts-low"
    summary = "how many pegs are exact, and as near how many are too low"

    def score(self, guess, secret):
        pairs = list(zip(guess, secret, strict=True))
        exact, low = sum(g == s for g, s in pairs), sum(g < s for g, s in pairs)
        return Feedback(exact, low, len(pairs) - exact - low)


class MarksLow(NamedRule):
    name = "marks-low"
    summary = "of each peg whether it is exact, too low (near) or too high (a miss)"
    shape = shapes.PEG_MARKS

    def score(self, guess, secret):
        pairs = zip(guess, secret, strict=True)
        return Marked("exact" if g == s else "near" if g < s else "miss" for g, s in pairs)


@pytest.fixture(params=[CountsLow, MarksLow])
def added(request):
    yield Board(2, 5, rule=register(request.param).name)
    del RULES[request.param.name]


def test_a_new_rule_is_searched_saved_and_read_again(added, tmp_path, keypeg):
    assert board_from_data(board_data(added)) == pickle.loads(pickle.dumps(added)) == added
    tree = build_tree(added, "optimal", checkpoint=tmp_path / "proof.json")
    assert tree.proven
    assert tree.total <= build_tree(added, "knuth").total
    tree.save(tmp_path / "tree.json")
    assert Tree.load(tmp_path / "tree.json").total == tree.total
    assert added.rule.summary in " ".join(keypeg("solve", "--rule", added.rule).out.split())


def test_a_new_rule_is_coached_and_makes_puzzles(added):
    clues, secret = [], added.code("52")
    while not (clues and clues[-1].feedback.wins):
        assert all(fact.rows for fact in deduce(added, clues))
        guess = suggest(added, clues).guess
        clues.append(Clue(guess, added.score(guess, secret)))
    assert review_game(added, clues).lost == 0
    assert diagnose(added, [*clues, ("11", added.rule.shape.win(2))]).repairs
    (puzzle,) = make_puzzles(added, seed=1)
    fitting = [code for code in added.codes() if all(clue.fits(code) for clue in puzzle.clues)]
    assert fitting == [puzzle.answer]
    assert added.rule.summary in worksheet([puzzle])
    assert added.rule.summary in added.rule.explanation(added.spelling)
