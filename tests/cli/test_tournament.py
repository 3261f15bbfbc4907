"""`keypeg compare` with Python files."""

import csv
import json
import re
import statistics
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from plain_trees import plain_tree

from keypeg import Board, OwnStrategy, build_tree
from keypeg.strategy.lab.results import combined, record_of_tree
from keypeg.strategy.lab.tournament import Tournament
from keypeg.strategy.trees.verify import game

LOWEST = "def guess(position):\n    return position.candidates[0]\n"


@pytest.fixture
def ranked(keypeg, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()

    def ranked(*arguments, **files):
        for name, source in files.items():
            Path("class", f"{name}.py").write_text(source)
        out = keypeg("compare", "class", "--json", *arguments).out
        return {row["strategy"]: row for row in json.loads(out)["strategies"]}

    return ranked


def test_a_class_is_ranked_with_distances_and_worst_secrets(ranked):
    rows = ranked("knuth", "best", ann=LOWEST, _shared="")
    assert [(name, row["rank"], row["distance"]) for name, row in rows.items()] == [
        ("best", 1, 0),
        ("knuth", 2, 5801 - 5625),
        ("ann.py", 3, 7471 - 5625),
    ]
    tree = plain_tree(Board())
    worst = max(Board().codes(), key=lambda secret: len(game(tree, secret)))
    assert (rows["ann.py"]["worst_secret"], rows["ann.py"]["chance"]) == (str(worst), False)


def test_each_failure_is_named_and_spoils_no_other(ranked):
    failures = {
        "crash": ("def guess(p):\n    return p.candidates[9]", "line 2: IndexError"),
        "typo": ("\ndef guess(p)", "line 2: SyntaxError"),
        "empty": ("", "neither guess(position) nor score(sizes)"),
        "mixed": ("def score(candidates): return candidates[0]", "define guess(position)"),
        "asks": ("input()", "line 1: EOFError"),
        "leaves": ("import os\ndef guess(p): os._exit(3)", "status 3, on the first guess"),
        "illegal": ("def guess(p): return '14'", "the guess '14' is illegal"),
        "endless": ("def guess(p): return '11'", "for ever"),
        "escape": ("raise ValueError('\\x1b[2J')", "line 1: ValueError:  [2J"),
    }
    noisy = "import os\nprint('hello')\nos.write(1, b'{}\\n')\n" + LOWEST
    noisy = noisy.replace("    return", "    hasattr(os, 'fork') and os.fork()\n    return")
    sources = {name: source for name, (source, _) in failures.items()}
    rows = ranked("--board", "2x3", noisy=noisy, **sources)
    assert rows["noisy.py"]["total"] == plain_tree(Board(2, 3)).total
    assert rows["noisy.py"]["note"].startswith("noisy.py, line 2: prints 'hello'")
    for name, (_, says) in failures.items():
        assert rows[f"{name}.py"]["error"].startswith(f"{name}.py")
        assert says in rows[f"{name}.py"]["error"]
    assert re.search(r"The secret was \d\d$", rows["crash.py"]["error"])


@pytest.mark.parametrize(
    ("limit", "body", "says"),
    [
        (
            "--move-time 0.3",
            "any(False for _ in iter(int, 1))",
            "line 1: still running after 0.3 s, the limit for one",
        ),
        ("--time 0.3", "time.sleep(0.1)", "after 0.3 s, the limit for all its moves"),
        pytest.param(
            "--memory 400M",
            "bytearray(2**29)",
            "line 1: needs more than 400 MB",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="the line needs Linux"),
        ),
    ],
)
def test_limits(ranked, limit, body, says):
    # All on one line, so that the line is the same wherever a busy machine holds it up.
    source = f"import time; guess = lambda p: ({body}, p.candidates[0])[1]"
    assert says in ranked("--board", "2x3", *limit.split(), ann=source)["ann.py"]["error"]


def test_chance_gets_seeded_rounds_and_an_error_bar(ranked):
    source = "import random\ndef guess(p): return random.choice(p.candidates)"
    flags = ["random", "--board", "3x3", "--rounds", 3, "--seed", 1]
    by_numpy = "import numpy\ndef guess(p): return numpy.random.choice(p.candidates)"
    rows = ranked(*flags, ann=source, bob=source, cat=by_numpy)
    assert (rows["cat.py"]["chance"], rows["cat.py"]["note"]) == (True, None)
    assert {**rows["ann.py"], "strategy": "bob.py"} == rows["bob.py"]
    assert (rows["ann.py"]["chance"], rows["ann.py"]["games"]) == (True, 3 * 27)
    assert rows["ann.py"]["standard_error"] > 0 < rows["random"]["standard_error"]


def test_the_error_bar_is_that_of_the_rounds_means():
    picks = [lambda left: left[0], lambda left: left[-1], lambda left: left[len(left) // 2]]
    trees = [plain_tree(Board(3, 4), pick) for pick in picks]
    record, means = combined([record_of_tree(t, True) for t in trees]), [t.mean for t in trees]
    assert record.mean == pytest.approx(statistics.mean(means))
    assert record.standard_error == pytest.approx(statistics.stdev(means) / 3**0.5)


def test_a_strategy_that_counts_its_turns_is_played_game_by_game(ranked):
    source = (
        "def guess(position):\n"
        "    global turn\n"
        "    turn = turn + 1 if position.clues else 0\n"
        "    return ['112', '334'][turn] if turn < 2 else position.candidates[0]\n"
    )

    def plain(position):
        turn = len(position.clues)
        return ["112", "334"][turn] if turn < 2 else position.candidates[0]

    ann = ranked("--board", "3x4", ann=source)["ann.py"]
    tree = build_tree(Board(3, 4), OwnStrategy(guess=plain))
    assert (ann["games_by_length"], ann["chance"]) == (tree.games_by_length, False)
    assert "one by one" in ann["note"]


def test_every_format_shows_the_ranking_and_keeps_names_as_text(keypeg, ranked, monkeypatch):
    played, play = [], Tournament.play

    def play_once(*arguments):
        played.append(played[0] if played else play(*arguments))
        return played[0]

    monkeypatch.setattr(Tournament, "play", play_once)
    Path("class/=a_|&%.py").write_text(LOWEST)
    Path("class/bad.py").write_text("")

    def shown(name):
        flags = ["--board", "2x3", "--first", "12", "-o", name]
        status, _, err = keypeg("compare", "class", "optimal", *flags)
        assert (status, err[:14]) == (0, "Failed: bad.py")
        return Path(name).read_text()

    assert r"| =a\_\|\&%.py " in shown("a.md")
    assert r"& =a\_\textbar{}\&\%.py " in shown("a.tex")
    rows = list(csv.DictReader(shown("a.csv").splitlines()))
    assert [(row["strategy"], row["first"], bool(row["error"])) for row in rows] == [
        ("optimal", "12", False),
        ("'=a_|&%.py", "12", False),
        ("bad.py", "", True),
    ]
    texts = [text.text for text in ElementTree.fromstring(shown("a.svg")).findall(".//{*}text")]
    assert "=a_|&%.py" in texts


def test_a_distance_is_from_the_optimum_only_if_that_is_proven(keypeg, monkeypatch):
    out = keypeg("compare", "first", "--rank", "--board", "3x3", "--rule", "per-peg").out
    assert "Distance is from the optimum, 60." in out
    monkeypatch.setattr("keypeg.strategy.size_limits.searchable", lambda rules: False)
    out = keypeg("compare", "first", "--rank", "--board", "3x3", "--rule", "per-peg").out
    assert "Distance is from the best total known here" in out


def test_no_result_at_all_is_status_1(keypeg, ranked):
    assert "has no Python files" in keypeg("compare", "class").err
    Path("ann.py").write_text("")
    status, out, _ = keypeg("compare", "ann.py")
    assert (status, "Failed: ann.py" in out) == (1, True)


def test_simulate_takes_a_file(keypeg, ranked):
    Path("ann.py").write_text(LOWEST)
    flags = ["--games", 20, "--seed", 1, "--json", "--rule", "per-peg", "--strategy"]
    own, first = (json.loads(keypeg("simulate", *flags, name).out) for name in ("ann.py", "first"))
    assert (own["games_by_length"], own["rule"]) == (first["games_by_length"], "per-peg")
