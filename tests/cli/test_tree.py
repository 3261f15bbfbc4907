import json
import signal
import subprocess
import sys
import time

import pytest

from keypeg import Board, Tree


def test_json_figures(keypeg):
    assert json.loads(keypeg("tree", "--strategy", "knuth", "--json").out) == {
        "total": 5801,
        "mean": 5801 / 1296,
        "depth": 5,
        "games_by_length": [1, 6, 62, 533, 694],
        "first": "1122",
        "proven": False,
    }


def test_figures_for_a_person_in_their_own_symbols(keypeg):
    out = keypeg("tree", "--strategy", "optimal", "--symbols", "RGBYOP", "--first", "rrgg").out
    assert "First  RRGG\nTotal  5702 guesses, proven optimal\nMean   4.3997\nDepth  6\n" in out
    assert "█" in out or "#" in out


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("tree.json", [], '{"'),
        ("tree.txt", ["--format", "braces"], "{AB:{"),
        ("tree.braces", [], "{AB:{"),
    ],
)
def test_a_written_tree_reads_back(keypeg, tmp_path, name, options, start):
    file = tmp_path / name
    assert (
        keypeg("tree", "--board", "2x3", "--strategy", "optimal", "-o", file, *options).status == 0
    )
    assert file.read_text().startswith(start)
    assert Tree.load(file, Board(2, 3)).total == 21


def test_a_format_with_no_file_is_printed(keypeg):
    assert keypeg("tree", "--format", "dot", "--depth", "2").out.startswith("digraph")


def test_an_impossible_depth(keypeg):
    status, out, err = keypeg("tree", "--strategy", "optimal", "--max-depth", "4")
    assert (status, out) == (1, "")
    assert err == "keypeg: impossible: no strategy finds every code on 4x6 within four guesses\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--strategy best-ever", "unknown strategy"),
        ("--first 1127", "not a colour"),
        ("--board 8x12", "the limit is 1,000,000"),
        ("--board 6x9 --strategy optimal", "the limit is 120,000"),
        ("--threads 0", "--threads"),
        ("--strategy knuth --max-depth 5", "needs the strategy optimal"),
        ("--strategy optimal --width 3", "needs the strategy search"),
        ("--strategy knuth --time 3", "needs the strategy optimal or search"),
        ("--strategy search --width 0", "from 1 to 4096"),
        ("--strategy search --time nan", "positive number"),
        ("--strategy optimal --max-depth 0", "from 1 to 63"),
        ("--strategy optimal --memory lots", "not an amount of memory"),
        ("--strategy optimal --memory 0.1G", "the limit is 102 MB"),
        ("--strategy optimal --checkpoint a -o a", "would replace a"),
        ("--format yaml", "unknown format"),
        ("--format dot --json", "cannot both"),
        ("-o tree.json --depth 2", "only a dot drawing"),
        ("-o no/such/folder", "there is no folder"),
    ],
)
def test_bad_options(keypeg, options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, err = keypeg("tree", *options.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("work", ["6x10 --strategy knuth", "5x8 --strategy optimal"])
def test_ctrl_c_ends_a_long_run_cleanly(tmp_path, work):
    program = (
        "import keypeg.strategy.search.driver; print(flush=True)\n"
        "from keypeg.cli.app import main; main()"
    )
    command = [
        sys.executable,
        "-c",
        program,
        "tree",
        "-o",
        tmp_path / "t",
        "--board",
        *work.split(),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(1.5)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())


def test_a_proof_says_which_strategies_it_is_about(keypeg):
    proof = ("tree", "--board", "3x3", "--strategy", "optimal", "--max-depth", "least")
    assert "among" not in keypeg(*proof).out
    said = keypeg(*proof, "--first", "111", "--consistent-only").out
    assert "among the strategies that open with 111 and guess only possible codes" in said
    assert "No such strategy has a smaller depth" in said
