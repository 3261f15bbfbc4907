import csv
import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from plain_trees import EXAMPLE, plain_tree

from keypeg import Board


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("golf.txt").write_text(EXAMPLE)


def test_table(keypeg):
    assert keypeg("compare", "knuth", "most-parts").out.splitlines()[2:] == [
        "Strategy    First  Total    Mean  Depth  1   2   3    4    5  6",
        "knuth       1122    5801  4.4761      5  1   6  62  533  694  -",
        "most-parts  1123    5668  4.3735      6  1  12  72  635  569  7",
    ]


def test_csv(keypeg):
    assert keypeg("compare", "knuth,entropy", "--format", "csv").out.splitlines() == [
        "strategy,total,mean,depth,first,proven,games_1,games_2,games_3,games_4,games_5,games_6",
        f"knuth,5801,{5801 / 1296},5,1122,false,1,6,62,533,694,0",
        f"entropy,5722,{5722 / 1296},6,1234,false,1,4,71,612,596,12",
    ]


def test_json_of_a_file_which_sets_the_board(keypeg):
    report = json.loads(keypeg("compare", "first", "golf.txt", "--json").out)
    assert (report["board"], report["repeats"]) == ("2x3", True)
    assert list(report) == ["board", "repeats", "consistent_only", "strategies"]
    assert report["strategies"][0]["total"] == plain_tree(Board(2, 3)).total
    assert report["strategies"][1] == {
        "strategy": "golf.txt",
        "total": 21,
        "mean": 21 / 9,
        "depth": 3,
        "games_by_length": [1, 4, 4],
        "first": "12",
        "proven": False,
    }


def test_only_a_proof_gets_the_star(keypeg):
    out = keypeg("compare", "golf.txt", "optimal").out
    assert [line.split()[0] for line in out.splitlines()[3:5]] == ["golf.txt", "optimal*"]
    assert out.endswith("* proven optimal\n")


def test_the_title_says_when_the_guesses_were_restricted(keypeg):
    out = keypeg("compare", "optimal", "--board", "2x3", "--consistent-only").out
    assert out.startswith("2x3, 9 codes, consistent only.")


def test_options_reach_the_builder(keypeg):
    def total(*arguments):
        return json.loads(keypeg("compare", "--json", *arguments).out)["strategies"][0]["total"]

    assert total("knuth", "--consistent-only") == 5828
    assert (
        total("random", "--seed", 1) == total("random", "--seed", 1) != total("random", "--seed", 2)
    )


def test_terminal_charts_share_one_scale(keypeg):
    out = keypeg("compare", "knuth", "most-parts", "--format", "chart").out
    assert "knuth: total 5801, mean 4.4761, depth 5" in out
    assert f"694  {'█' * 40}\n" in out
    assert f"635  {'█' * 36}▋\n" in out


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.csv", b"strategy,"), ("a.JSON", b"{"), ("a.txt", b"2x3, 9"), ("a.png", b"\x89PNG")],
)
def test_the_name_of_the_output_file_implies_its_format(keypeg, name, start):
    assert keypeg("compare", "golf.txt", "-o", name)[:2] == (0, "")
    assert Path(name).read_bytes().startswith(start)


def test_names_and_symbols_stay_text(keypeg):
    name = "=$x^$<b>"
    Path("golf.txt").rename(name)
    row = next(csv.DictReader(keypeg("compare", name, "--symbols=+@=", "--format=csv").out.split()))
    assert (row["strategy"], row["first"]) == ("'" + name, "'+@")
    assert keypeg("compare", name, "-o", "chart.svg").status == 0
    assert name in [text.text for text in ElementTree.parse("chart.svg").findall(".//{*}text")]
    Path(name).rename("\x1b[2J")
    assert r"'\x1b[2J'  12" in keypeg("compare", "\x1b[2J").out


def test_a_picture_without_matplotlib_says_what_to_install(keypeg, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, _, err = keypeg("compare", "-o", "chart.svg")
    assert status == 2
    assert "pip install matplotlib" in err


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("knut", "'knut' is neither a file nor a strategy"),
        ("--format xml", "choose table, csv, json, chart"),
        ("--format csv --json", "disagree"),
        ("--format csv -o a.png", "takes the format chart, not csv"),
        ("-o nowhere/a.csv", "there is no folder nowhere"),
        ("--board 8x12", "the limit is"),
        ("golf.txt --board 2x4", "golf.txt: the tree fails on the secret 14"),
        ("golf.txt other.json", "'other.json' is for 2x2, not 2x3"),
    ],
)
def test_bad_input_gets_one_line(keypeg, arguments, says):
    plain_tree(Board(2, 2)).save("other.json")
    status, out, err = keypeg("compare", *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err


def test_a_saved_tree_that_breaks_consistent_only_is_pointed_out(keypeg, tmp_path):
    file, consistent = tmp_path / "tree.braces", "{A:{00:{B:{00:C}}}}"
    for text in (consistent, "{A:{00:" + consistent + "}}"):
        file.write_text(text)
        status, _, err = keypeg("compare", str(file), "--consistent-only")
        assert (status, "guesses impossible codes" in err) == (0, text != consistent)
