"""`hint`, `solve` and `simulate` on a word that Keypeg did not deal."""

import json
import re

import pytest

from keypeg import Board, Solver

WORDS = "batch catch hatch light might right sight bound found hound drake"


@pytest.fixture
def hint(keypeg):
    def call(text, *options):
        status, out, err = keypeg("hint", "-", "--json", *options, stdin=text)
        return json.loads(out) | {"status": status} if out else err

    return call


@pytest.fixture
def own_list(tmp_path):
    (tmp_path / "list").write_text("\n".join(WORDS.split()))
    return ["--words", tmp_path / "list", "--rule", "per-peg"]


def test_a_word_that_is_never_dealt_is_found(hint):
    found = hint("CRATE ⬛⬛⬛🟨🟨\nSLEET ⬛⬛⬛🟩🟩\nDUVET ⬛🟨⬛🟩🟩")
    assert (found["guess"], found["codes"][0]) == ("unmet", "unmet")
    assert found["chances"] == sorted(found["chances"], reverse=True)
    assert sum(found["chances"]) == pytest.approx(1)
    assert "dutch" in hint("butch .gggg")["codes"]
    assert "the only word that I know" in hint("ditch g.ggg\nbumpy .g...")["text"]


def test_an_unknown_word_is_not_blamed_on_the_scoring(hint):
    nothing = hint("queue gg...\nqualm gg...\nquick gg...\nquoth gg...")
    assert nothing["status"] == 1
    assert "a word that I do not know" in nothing["text"]
    assert hint("crane .....\nzzyzx ggggg")["codes"] == ["zzyzx"]


def test_the_sixth_guess_can_win(hint):
    rows = "drove .....\nsulky .....\nwatch .gggg\nfuzzy .....\njiffy ....."
    assert hint(rows)["guess"] == "match"
    assert hint(rows, "--guesses-left", 3)["guess"] not in hint(rows)["codes"]


def test_the_best_guesses_are_those_of_a_full_search(hint):
    solver = Solver(Board()).after("1122", 1, 0).after("1344", 0, 1).after("3526", 1, 2)
    found = hint("1122 1 0\n1344 0 1\n3526 1 2", "--top", 4, "--draft", "1111")
    totals = sorted(solver.value(code).total for code in [*Board().codes()][::7])
    assert found["top"][0]["guess"] == found["guess"]
    for own, bar in zip([*found["top"], found["draft"]], [*totals[:4], 99], strict=True):
        assert own["proven"]
        assert round(own["expected"] * 7) == solver.value(own["guess"]).total <= bar


def test_the_best_words_come_in_order_and_are_estimates(hint):
    top = hint("slate ..y.y", "--top", 4)["top"]
    assert [own["expected"] for own in top] == sorted(own["expected"] for own in top)
    assert (len(top), any(own["proven"] for own in top)) == (4, False)


def test_weights_come_from_a_list_only_when_asked_for(hint, tmp_path):
    (tmp_path / "counts").write_text("word,count\nbatch,1\ncatch,1\nhatch,8")
    options = "--words", tmp_path / "counts", "--rule", "per-peg"
    assert hint("", *options)["chances"] == [1 / 3] * 3
    found = hint("", *options, "--weighted")
    assert (found["guess"], found["chances"]) == ("hatch", [0.8, 0.1, 0.1])
    assert "--weighted goes with --words" in hint("", "--weighted")


@pytest.mark.parametrize(
    "text",
    [
        "DRAKE ⬛🟨⬛⬛⬛ ⬛⬛🟨⬛⬛ 🟨⬛⬛⬛⬛\n"
        "RIGHT 🟩🟩🟩🟩🟩 ⬛⬛⬛🟨🟨 ⬛⬛⬛⬛⬛\nFOUND ⬛⬛⬛⬛⬛ ⬛🟩🟩🟩🟩",
        "Tridle #12\ndrake bybbb bbybb ybbbb\nright ggggg bbbyy bbbbb\nfound bbbbb bbbbb bgggg",
        "1. DRAKE: .y... | ..y.. | y....\n2. RIGHT: ggggg | ...yy | .....\n3. FOUND: ..... | .gggg",
        "drake 01000 00100 10000\nright 22222 00011 00000\nfound 22222 00000 02222",
        "DRAKE\n⬛🟨⬛⬛⬛ ⬛⬛🟨⬛⬛ 🟨⬛⬛⬛⬛\n"
        "RIGHT\n🟩🟩🟩🟩🟩 ⬛⬛⬛🟨🟨 ⬛⬛⬛⬛⬛\nFOUND\n⬛⬛⬛⬛⬛ ⬛🟩🟩🟩🟩",
    ],
)
def test_several_boards(hint, own_list, text):
    found = hint(text, *own_list)
    boards = [(own["remaining"], own["codes"], own["solved"]) for own in found["boards"]]
    assert boards == [
        (1, ["right"], True),
        (3, ["batch", "catch", "hatch"], False),
        (1, ["bound"], False),
    ]
    assert found["guess"] == "bound"


def test_boards_that_cannot_be_told_apart_are_a_question(hint, keypeg, own_list):
    two = "DRAKE ⬛🟨⬛⬛⬛ ⬛⬛🟨⬛⬛\n"
    assert "line 2 has the marks of one board" in hint(two + "FOUND ⬛⬛⬛⬛⬛", *own_list)
    assert "line 2" in hint(two + "FOUND ⬛⬛⬛⬛⬛ ⬛⬛⬛⬛", *own_list)
    assert "several boards" in keypeg("review", "-", *own_list, stdin=two).err


def test_solve_leaves_out_a_rejected_word_and_keeps_to_its_limit(keypeg, own_list):
    out = keypeg("solve", *own_list, "--limit", 1, stdin="reject\nreject catch\n0\n").out
    assert re.findall(r"Guess 1: (\w+)", out) == ["batch", "bound", "bound"]
    assert "That was the last guess" in out


def test_simulate_plays_each_answer_and_names_the_losses(keypeg, own_list, tmp_path):
    (tmp_path / "answers").write_text("BATCH\nSIGHT\nMIGHT\nQUEEN")
    arguments = "simulate", *own_list, "--answers", tmp_path / "answers", "--limit", 1
    found = json.loads(keypeg(*arguments, "--json").out)
    assert (found["games"], sum(found["games_by_length"]), found["lost"]) == (4, 3, 3)
    assert found["lost_secrets"] == ["queen", "sight", "might"]
    assert "3 not won within 1, of which 1 not in the list" in keypeg(*arguments).out
