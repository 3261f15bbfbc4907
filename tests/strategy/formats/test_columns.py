"""Text trees in columns, and trees under hard mode."""

import json

import pytest

WORDS = "bill fill hill half fish"
TREE = """\
bill BGGG1 half GBGB2 hill GGGG3
                BBGY2 fill GGGG3
     BBGB1 half GGGG2
     BGBB1 fish GGGG2
     GGGG1
"""
HARD = TREE.replace("half GBGB2 hill GGGG3", "hill GGGG2").replace("BBGY2", "BGGG2")


@pytest.fixture
def verify(keypeg, tmp_path):
    (tmp_path / "words").write_text(WORDS)
    game = ["--words", tmp_path / "words", "--rule", "per-peg"]
    return lambda text, *flags: keypeg("verify", "-", *game, *flags, stdin=text)


@pytest.mark.parametrize(
    "saved",
    [
        str,
        str.upper,
        str.lower,
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda text: "\n".join("\t".join(line.split()) for line in text.splitlines()),
        lambda text: "My tree, of 11 guesses\n\n" + text + "# the end\n",
        lambda text: text.replace(" " * 16, "bill BGGG1 half ").replace(" " * 5, "bill "),
    ],
)
def test_a_tree_however_it_is_saved(verify, saved):
    report = json.loads(verify(saved(TREE), "--json").out)
    assert (report["valid"], report["total"], report["games_by_length"]) == (True, 11, [1, 2, 2])


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("BBGY2", "BBGY5", "line 2: BBGY5 is out of turn"),
        ("fill GGGG3", "fill GGGG2", "line 2: GGGG2 is out of turn"),
        ("fill GGGG3", "fill", "line 2: a game has to end with its win"),
        ("BBGY2", "GBGB2", "line 2: GBGB2 leads to both hill and fill"),
        ("BGGG1", "BGXG1", "line 1: expected an answer"),
        ("bill BGGG1", "BGGG1", "line 1: BGGG1 is out of turn"),
        ("fill GGGG3", "fill GGGG3 yes", "line 2: 'yes' follows the win"),
        ("BBGB1", "BBG1", "line 3: expected an answer"),
        ("fish", "dish", "line 4: dish is not in the word list: --guesses"),
        ("     GGGG1", "hill GGGG1", "line 5: the tree opens with both"),
    ],
)
def test_a_fault_names_its_line(verify, old, new, says):
    status, _, err = verify(TREE.replace(old, new))
    assert status == 2
    assert says in err


def test_a_missing_line_fails_on_its_secret(verify):
    status, out, _ = verify(TREE.replace("     BGBB1 fish GGGG2\n", ""))
    assert status == 1
    assert "fails on the secret fish" in out


def test_the_game_has_to_be_named_and_a_tree_has_no_bounds(keypeg, verify):
    assert "give --words FILE and --rule per-peg" in keypeg("verify", "-", stdin=TREE).err
    assert "--recheck is for a checkpoint" in verify(TREE, "--recheck", 1).err


def test_hard_mode(verify):
    assert "per-peg, hard mode." in verify(HARD, "--hard").out
    status, out, _ = verify(TREE, "--hard", "--json")
    assert (status, json.loads(out)["secret"], json.loads(out)["forbidden"]) == (1, "fill", "half")
    assert "The next guess, half, leaves out" in verify(TREE, "--hard").out
