"""`keypeg verify` on checkpoints: honest ones, and those that were tampered with."""

import copy
import hashlib
import json
import lzma
import math
import tempfile
from functools import cache
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from variants import random_words

from keypeg import Board, build_tree
from keypeg.checker import recheck, solver
from keypeg.checker.game import Game, Position

SAVED = Path(__file__).parents[1] / "saved"
WORDS = "bill dill fill gill hill kill bald fold gold hold half bask husk disk fish dusk"
# In hard mode, whichever way out is played first forbids the other.
TRAP, WAYS_OUT = "bill dill fill gill hill kill mill pill", "bdfi ghkl"


@cache
def _searched(board, **options):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "proof.json")
        build_tree(board, "optimal", checkpoint=file, threads=1, **options)
        return json.loads(file.read_text())


def searched(board="4x5", **options):
    return copy.deepcopy(_searched(Board.parse(board), **options))


def sealed(stored):
    """The file's text, with its checksum made right again."""
    rest = {key: value for key, value in stored.items() if key != "checksum"}
    checksum = hashlib.sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()
    return json.dumps(rest | {"checksum": checksum})


@pytest.fixture
def verify(keypeg):
    def call(stored, *flags):
        status, out, err = keypeg("verify", "-", "--json", *flags, stdin=sealed(stored))
        return status, json.loads(out) if out else err

    return call


def largest(stored, opening=7):
    """The costliest group of an opening. On 4x5, 7 is 1123, the best, and 6 is 1122."""
    own = [group for group in stored["groups"] if group["opening"] == opening]
    return max(own, key=lambda group: group["total"])


def bounds(group):
    return dict(group["results"])[0]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("--board 4x4", ""),
        ("--board 4x4", "--first 1122"),
        ("--board 4x4", "--consistent-only"),
        ("--board 4x4", "--max-depth 4"),
        ("--board 3x4", "--top 2"),
        ("--words words.txt --rule per-peg", "--top 4"),
        ("--board 3x4", "--max-depth least"),
        ("--board 3x4 --symbols RGBY", "--first GGB --max-depth least"),
        ("--board 3x5 --no-repeats", ""),
        ("--board 3x3 --secrets distinct", ""),
        ("--board 3x3 --secrets distinct", "--first 111"),
        ("--board 3x4 --no-leading-zero", ""),
        ("--board 3x4 --rule per-peg", ""),
        ("--board 3x4 --rule loose", ""),
        ("--board 2x4 --rule exact-only", ""),
        ("--board 2x4 --rule total-only", ""),
        ("--board 1x2", ""),
        ("--words words.txt --rule per-peg", ""),
        ("--words words.txt --rule per-peg", "--first half --consistent-only"),
        ("--words words.txt --no-repeats", "--max-depth least"),
    ],
)
def test_a_finished_search_is_proven_end_to_end(keypeg, tmp_path, monkeypatch, game, options):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text(WORDS)
    search = f"tree {game} {options} --strategy optimal --threads 1 --checkpoint p.json.xz --json"
    tree = json.loads(keypeg(*search.split()).out)
    words = ["--words", "words.txt"] * ("--words" in game)
    status, out, err = keypeg("verify", "p.json.xz", *words, "--recheck", 600, "--json")
    assert status == 0, out + err
    report = json.loads(out)
    assert (report["valid"], report["proven"], report["total"]) == (True, True, tree["total"])
    assert (report["trusted"], report["rechecked"]) == (0, report["bounds"])
    assert "--top" not in options or report["openings"] == tree["openings"]


def test_that_no_strategy_exists_is_a_proof_too(keypeg, tmp_path):
    file = tmp_path / "p.json"
    search = "tree --board 3x5 --strategy optimal --max-depth 4 --checkpoint"
    assert keypeg(*search.split(), file).status == 1
    status, out, _ = keypeg("verify", file, "--recheck", 600)
    assert status == 0
    assert out.startswith("Valid:\nno strategy finds every secret on 3x5, within four guesses.")
    assert "Taken on trust: nothing." in out


def test_what_is_taken_on_trust_is_said(keypeg, verify):
    status, report = verify(searched())
    assert (status, report["total"], report["first"], report["proven"]) == (0, 2463, "1123", False)
    assert report["trusted"] == report["bounds"] == sum(b["bounds"] for b in report["by_size"]) > 0
    out = keypeg("verify", "-", stdin=sealed(searched()).encode("utf-16")).out
    assert out.startswith("Valid, if the bounds taken on trust are true:\nthe lowest total on 4x5")
    assert f"Taken on trust: {report['trusted']} of the lower bounds" in out


def test_a_saved_word_game_needs_its_own_list(keypeg, tmp_path):
    def verified(seed):
        board = random_words(seed, "per-peg", length=6, letters="abc", secrets=300, guesses=50)
        (tmp_path / "w").write_text("\n".join(board.words.secrets))
        (tmp_path / "g").write_text("\n".join(board.words.guesses))
        lists = ["--words", tmp_path / "w", "--guesses", tmp_path / "g"]
        return keypeg("verify", SAVED / "checkpoint-v2.json.xz", *lists, "--recheck", 600)

    assert "opening with aaaabb is" in verified(2).out
    for status, _, err in (verified(3), keypeg("verify", SAVED / "checkpoint-v2.json.xz")):
        assert status == 2
        assert "give the --words" in err


@pytest.mark.parametrize("version", [1, 2])
def test_earlier_versions(verify, version):
    stored = searched() | {"version": version}
    for name in ("runs", "hard", "top"):
        del stored[name]
    for group in stored["groups"]:
        for _, found in group["results"]:
            found[:] = [[-1 if guess == "any" else guess, total] for guess, total in found]
        if version == 1:
            group["plan"] = {bytes(run).hex(): guess for run, guess in group["plan"]}
    assert verify(stored) == verify(searched())


def test_an_unfinished_search_is_no_proof_unless_floors_do_the_rest(keypeg):
    status, out, _ = keypeg("verify", SAVED / "checkpoint-v1.json")
    assert status == 1
    assert "unfinished" in out
    assert "4x5 is 2463" in keypeg("verify", SAVED / "checkpoint-v3.json").out


def test_each_class_of_second_guesses_needs_a_bound_which_any_member_may_carry(verify):
    board, stored = Board(), searched("4x6")
    pair = bounds(largest(stored, 8))[5]
    row = [*board.codes()][pair[0]].colors
    assert verify(stored)[1]["total"] == 5625
    # The first two places of the opening 1123 are alike, and so are the colours 4 and 6.
    alike = [{3: 5, 5: 3}.get(color, color) for color in (row[1], row[0], *row[2:])]
    pair[0] = [*board.codes()].index(board.code(alike))
    assert verify(stored)[1]["total"] == 5625
    bounds(largest(stored, 8)).remove(pair)
    assert "a bound is missing" in verify(stored)[1]["reason"]


def without_opening(stored):
    stored["groups"] = [group for group in stored["groups"] if group["opening"] != 6]


def with_a_lower_bound(stored):
    min(bounds(largest(stored)), key=lambda pair: pair[1])[1] -= 1


def with_a_bound_above_its_tree(stored):
    for pair in bounds(largest(stored)):
        pair[1] += 1


def with_a_worse_tree(stored):
    largest(stored)["plan"] = [pair for pair in largest(stored)["plan"] if not pair[0]]


@pytest.mark.parametrize(
    ("tamper", "status", "says"),
    [
        (lambda s: largest(s).update(total=largest(s)["total"] - 1), 1, "the tree costs"),
        (with_a_worse_tree, 1, "the tree costs"),
        (with_a_lower_bound, 1, "1123 costs 2462 or more"),
        (with_a_bound_above_its_tree, 1, "a bound is above"),
        (lambda s: bounds(largest(s)).pop(), 1, "a bound is missing"),
        (lambda s: s["groups"].remove(largest(s)), 1, "a bound is missing"),
        (without_opening, 1, "the opening 1122"),
        (lambda s: s.update(groups=[]), 1, "unfinished"),
        (lambda s: largest(s).update(answer=16), 1, "never gets"),
        (lambda s: s.update(strategy="search"), 1, "limited search"),
        (lambda s: s.update(first="1122"), 1, "records another"),
        (lambda s: s.update(board="4x6"), 1, ""),
        (lambda s: s.update(board="4x5, loose"), 1, ""),
        (lambda s: s.update({"consistent-only": True}), 1, "against the clues"),
        (lambda s: s.update({"max-depth": 4, "depth": 4}), 1, "more guesses than the limit"),
        (lambda s: s.update(top=3), 1, "a bound is missing"),
        (lambda s: s.update(depth=5), 2, "disagree"),
        (lambda s: s.update(hard=True), 2, "hard mode needs"),
        (lambda s: s.update(version=4), 2, "version 4"),
        (lambda s: s.update(weights=[]), 2, "'weights'"),
        (lambda s: s.update(board="9x9"), 2, "too large"),
        (lambda s: s.update(board=None), 2, "not a game"),
        (lambda s: s.update(first="9"), 2, "forced opening"),
        (lambda s: s.update(groups=3), 2, "laid out"),
        (lambda s: s["groups"].append(largest(s)), 2, "twice"),
        (lambda s: largest(s).update(opening=625), 2, "a code is '625'"),
        (lambda s: bounds(largest(s)).append([3, 1.5]), 2, "a bound is '1.5'"),
    ],
)
def test_tampering_is_found_out(verify, tamper, status, says):
    tamper(stored := searched())
    found, report = verify(stored)
    assert found == status
    assert says in (report["reason"] if status == 1 else report)
    assert status == 2 or report["valid"] is False


@pytest.mark.parametrize(
    ("options", "claim"),
    [({"first": "1122"}, {"first": None}), ({"consistent_only": True}, {"consistent-only": False})],
)
def test_a_narrower_proof_does_not_pass_for_a_wider_one(verify, options, claim):
    assert verify(searched(**options) | claim, "--recheck", 600)[1]["valid"] is False


def test_false_bounds_that_add_up_are_found_by_the_recheck_alone(verify):
    stored = searched(first="1122") | {"first": None}
    for group in searched()["groups"]:
        if group["opening"] != 6:
            forged = [[0, [["any", group["total"] + 30]]]]
            stored["groups"].append(group | {"total": 2**30, "plan": [], "results": forged})
    status, report = verify(stored)
    assert (status, report["first"], report["proven"]) == (0, "1122", False)
    status, report = verify(stored, "--recheck", 600)
    assert status == 1
    assert "a bound is false" in report["reason"]


def test_a_false_claim_to_the_least_depth_is_found_by_the_recheck(verify):
    stored = searched("3x4", max_depth=5) | {"max-depth": "least"}
    assert "with one guess fewer" in verify(stored, "--recheck", 600)[1]["reason"]


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda text: text.replace(b'"nodes": ', b'"nodes": 1'), "checksum"),
        (lambda text: text[:-40], "cut short"),
        (lambda text: lzma.compress(text)[:-200], "cut short"),
        (lambda text: lzma.compress(b"[]"), "not a checkpoint"),
    ],
)
def test_a_damaged_file_gets_one_line(keypeg, damage, says):
    status, out, err = keypeg("verify", "-", stdin=damage(sealed(searched()).encode()))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err


@pytest.mark.parametrize("flags", ["--board 4x6", "--rule loose", "--hard", "--seed 1"])
def test_flags_that_do_not_fit_are_refused(verify, flags):
    assert verify(searched(), *flags.split())[0] == 2


def test_the_recheck_keeps_its_time_and_its_seed_and_passes_over_a_hard_bound(verify, monkeypatch):
    def sample(seed):
        ticks = count()
        clock = SimpleNamespace(process_time=lambda: next(ticks) / 50)
        monkeypatch.setattr(solver, "time", clock)
        monkeypatch.setattr(recheck, "time", clock)
        return verify(searched(), "--recheck", 3, "--seed", seed)[1]

    report = sample(1)
    assert 3 <= report["seconds"] <= 3.1
    assert 0 < report["rechecked"] < sum(band["tried"] for band in report["by_size"])
    assert (report["proven"], report["trusted"]) == (False, report["bounds"] - report["rechecked"])
    assert sample(1) == report != sample(2) | {"seed": 1}


def test_ctrl_c_reports_what_was_rechecked(verify, monkeypatch):
    calls = count()

    def confirm(*_):
        if next(calls) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(recheck.Recheck, "_confirm", confirm)
    status, report = verify(searched(), "--recheck", 600)
    assert (status, report["rechecked"], report["proven"]) == (130, 3, False)


def written_out(allowed, top):
    """A word game's checkpoint, made from the plain solver's totals, and the ranked openings."""
    board = Board.from_words(TRAP.split(), WAYS_OUT.split(), rule="per-peg")
    game = Game(board.rules, allowed)
    plain, start = solver.Solver(game), Position(game.secrets, math.inf)

    def ranked(position):
        guesses = game.every[game.allowed(position)].tolist()
        return sorted((plain.after(position, guess, 999), guess) for guess in guesses)

    def plan(position, guess, run=()):
        yield run, guess
        for answer, own in game.split(position, guess).items():
            yield from plan(own, ranked(own)[0][1], (*run, answer))

    openings = ranked(start)
    solved = [[guess, total, [*plan(start, guess)]] for total, guess in openings[: top or 1]]
    group = {"opening": None, "answer": None, "total": solved[0][1], "plan": solved[0][2]}
    group |= {"results": [[0, [[guess, total] for total, guess in openings]]], "solved": solved}
    fields = {"board": str(board), "word list": board.words.digest[:16], "groups": [group]}
    return searched("3x4") | fields | {"hard": allowed == "hard", "top": top}, openings


@pytest.fixture
def lists(tmp_path):
    (tmp_path / "w").write_text(TRAP)
    (tmp_path / "g").write_text(WAYS_OUT)
    return "--words", tmp_path / "w", "--guesses", tmp_path / "g", "--recheck", 600


def test_hard_mode_and_free_play_do_not_pass_for_each_other(verify, lists):
    (hard, _), (free, _) = written_out("hard", None), written_out("any", None)
    report = verify(hard, "--hard", *lists)[1]
    assert report["proven"]
    assert report["total"] > verify(free, *lists)[1]["total"]
    assert "against the clues" in verify(free | {"hard": True}, *lists)[1]["reason"]
    assert "a bound is false" in verify(hard | {"hard": False}, *lists)[1]["reason"]


def test_each_ranked_opening_needs_its_tree_and_none_may_be_passed_over(verify, lists):
    stored, openings = written_out("any", 4)
    report = verify(stored, *lists)[1]
    assert report["proven"]
    assert [own["total"] for own in report["openings"]] == [total for total, _ in openings[:4]]
    del stored["groups"][0]["solved"][1]
    assert verify(stored, *lists)[0] == verify(stored | {"top": 3}, *lists)[0] == 1
