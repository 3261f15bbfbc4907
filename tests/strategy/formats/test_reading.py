"""Any file gives a tree or a clear error."""

import io
import json
import re
import textwrap
from contextlib import nullcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_trees import EXAMPLE, plain_tree

from keypeg import Board, KeypegError, TooLargeError, Tree
from keypeg.cli.board_options import BoardOptions
from keypeg.strategy.trees import formats
from keypeg.strategy.trees.formats import Wanted
from keypeg.strategy.trees.tree import verify
from keypeg.strategy.trees.verify import IncompleteTreeError


def read(contents, **wanted):
    contents = contents.encode() if isinstance(contents, str) else contents
    return formats.read(contents, Wanted(**wanted))


def refusal(contents, **wanted):
    with pytest.raises(KeypegError) as caught:
        read(contents, **wanted)
    return str(caught.value)


TREE = verify(read(EXAMPLE).tree)
# Version 1, which Keypeg reads and no longer writes.
JSON = (
    '{"format":"keypeg-tree","version":1,"board":{"pegs":2,"colors":3,"repeats":true,"symbols":'
    '["1","2","3"]},"proven":false,"tree":{"guess":"12","branches":{"10":{"guess":"13","branche'
    's":{"10":{"guess":"11"},"01":{"guess":"32"},"00":{"guess":"22"}}},"02":{"guess":"21"},"01"'
    ':{"guess":"23","branches":{"01":{"guess":"31"}}},"00":{"guess":"33"}}}}'
)
INDENTED = json.dumps(json.loads(JSON), indent=2)
NAMED = plain_tree(Board(2, 2, symbols="rosé,🔵")).dumps("json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", [textwrap.fill(EXAMPLE, 5), INDENTED], ids=["braces", "json"])
def test_encodings_and_line_ends_do_not_matter(text, line_end, encoding):
    assert verify(read(f"\n{text}\n".replace("\n", line_end).encode(encoding)).tree) == TREE


@pytest.mark.parametrize("space", [" ", "\t", "\u00a0", "\u3000", "\u200b", "\n \n"])
def test_braces_may_have_space_anywhere_and_either_case(space):
    assert verify(read(space.join(EXAMPLE.lower())).tree) == TREE


@pytest.mark.parametrize("text", [EXAMPLE, JSON, NAMED], ids=["braces", "json", "escapes"])
def test_every_truncation_is_reported_at_its_end(text):
    for end in range(1, len(text)):
        for line_end in ["", "\r\n"]:
            message = refusal(text[:end] + line_end)
            column = len(text[:end].rstrip()) + 1
            assert message.startswith(f"line 1, column {column}: the file ends before"), text[:end]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "line 1, column 1: the file is empty"),
        ("hello", "column 1: expected a tree, which starts with '{', found 'hello'"),
        ("{12:{10:11}}", "column 2: expected a guess in letters, found '12:{10:11}}'"),
        ("{AB:{}}", "column 6: expected an answer in digits"),
        ("{AB:{10:AA;00:BB}}", "column 11: expected ',' or '}'"),
        ("{AB:\r\n {10:AA,\r\n  10:BB}}", "line 3, column 3: the answer 10 to AB is given twice"),
        ("{AB:\r {10:AA,\r  20:AB}}", "line 3, column 3: the winning answer 20 is implied"),
        ("{AB:{\n21:AA}}", "line 2, column 1: '21' is not an answer with two pegs"),
        ("{AB:{1:AA}}", "column 6: '1' is not an answer"),
        ("{AB:{10:  AAA}}", "column 11: 'AAA' is not a code on 2x2"),
        ("{AB:{10:\x1b[2J}}", r"found '\x1b[2J}}'"),
        ("{ABCDEFGHIJK:{00:A}}", "the limit is 10 pegs"),
        (EXAMPLE + "\n" + EXAMPLE, "line 2, column 1: expected the end of the file"),
        (b"{AB:\n{10:\xff\xff}}", "line 2, column 5: this is not text"),
        (TREE.dumps("dot"), "only a drawing"),
        ('{"total": 21}', "not a tree"),
        ("[]", "not a tree"),
        (JSON.replace('"version":1', '"version":3'), "format version 3"),
        (JSON.replace('"version":1', '"version":' + "9" * 5000), "number in the file is too long"),
        (JSON.replace('"pegs":2', '"pegs":true'), 'expected "pegs", as a whole number'),
        (JSON.replace('["1",', "[1,"), 'expected "symbols"'),
        (JSON.replace('"32"', '"37"'), "after the answers 10 01: '7' in '37' is not a colour"),
        (JSON.replace('"12"', '"123"'), "the first guess: '123' has three pegs"),
        (JSON.replace('{"guess":"33"}', "33"), 'after the answers 00: expected "guess"'),
        (JSON.replace('"02"', '"01"'), "after the answers 01: the branch is given twice"),
        (JSON.replace('"32"', '"32","guess":"32"'), '10 01: "guess" is given twice'),
        (JSON.replace('"repeats":true', '"repeats":false'), "10 10: 11 repeats a colour"),
        (INDENTED.replace('"version":', '"version"'), "line 3, column 13: this is not valid JSON"),
        (JSON.replace('"32"', f'"{"3" * 3000}"'), "is too long to be a guess"),
        (JSON.replace('["1",', f'["{"1" * 101}",'), "a symbol may have 100 characters"),
        (JSON + "x", "Extra data"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_fault_is_named_with_its_place(text, says):
    assert says in refusal(text)


@pytest.mark.parametrize("levels", [100, 200_000])
def test_an_over_deep_tree_is_refused_where_it_passes_the_limit(levels):
    braces = "{AB:{10:" * levels + "AA" + "}}" * levels
    assert refusal(braces) == "line 1, column 801: the tree is too deep: the limit is 100 guesses"
    head, step = JSON[: JSON.index('{"guess"')], '{"guess":"12","branches":{"10":'
    nested = head + step * levels + '{"guess":"11"}' + "}}" * levels + "}"
    column = len(head) + 100 * len(step) + 1
    assert refusal(nested).startswith(f"line 1, column {column}: the tree is too deep")


def test_a_tree_at_the_depth_limit_is_read_checked_and_written():
    deepest = "{A:{00:" * 99 + "B" + "}}" * 99
    tree = verify(read(deepest).tree)
    assert tree.depth == 100
    assert verify(read(tree.dumps("json")).tree).dumps("braces") == deepest


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE,
        TREE.dumps("json"),
        "{AB:{10:" + "A" * 200,
        '{"a":[' + "1," * 20,
        '{"a":' * 25,
        "[" * 20,
    ],
    ids=range(6),
)
def test_a_file_that_holds_too_much_is_refused_before_it_is_parsed(monkeypatch, text):
    monkeypatch.setattr(formats.common, "MAX_GUESSES", 7)
    assert refusal(text) == "the file holds too much: the limit is 7 guesses"


@pytest.mark.parametrize("format", ["json", "braces"])
def test_a_tree_well_within_the_limit_on_guesses_is_read(monkeypatch, format):
    tree = plain_tree(Board(4, 6))
    monkeypatch.setattr(formats.common, "MAX_GUESSES", 1296 * 11 // 10)
    assert verify(read(tree.dumps(format)).tree) == tree


def test_text_that_takes_four_bytes_a_character_has_a_lower_limit(monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 4 * 2**20)
    assert read(EXAMPLE + " " * 2**20).format == "braces"
    assert "the limit is 1 MB, unless it is all ASCII" in refusal(EXAMPLE + " " * 2**20 + "🔵")


def test_an_oversized_file_is_refused_without_being_read_to_its_end(monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 2**20)
    file = io.BytesIO(EXAMPLE.encode() + b" " * 2**21)
    monkeypatch.setattr(
        "keypeg.strategy.trees.tree.open", lambda *_: nullcontext(file), raising=False
    )
    with pytest.raises(TooLargeError, match=r"byte 1,048,577: .* the limit is 1 MB"):
        Tree.load("endless")
    assert file.tell() == 2**20 + 1


@pytest.mark.parametrize(
    ("text", "wanted", "says"),
    [
        (EXAMPLE, {"board": Board(2, 2)}, "column 10: 'AC' is not a code on 2x2, colours A to B"),
        (EXAMPLE, {"board": Board(3, 3)}, "column 2: 'AB' is not a code on 3x3"),
        (
            EXAMPLE,
            {"amend": BoardOptions(no_repeats=True).chosen},
            "'AA' is not a code on 2x3 without repeats",
        ),
        (JSON, {"board": Board(4, 6)}, "the tree is for 2x3, not 4x6"),
        (
            JSON,
            {"amend": BoardOptions(no_repeats=True).chosen},
            "the tree is for 2x3, not 2x3 without repeats",
        ),
        (JSON, {"symbols": ("a", "b")}, "three colours, but the list has two symbols"),
    ],
    ids=range(6),
)
def test_another_board_is_refused(text, wanted, says):
    assert says in refusal(text, **wanted)


@pytest.mark.parametrize(
    ("text", "wanted", "board", "secret"),
    [
        (EXAMPLE.replace(",00:CC", ""), {}, "2x3", "33"),
        (EXAMPLE, {"amend": BoardOptions(symbols="RGBY").chosen}, "2x4", "RY"),
        ("{AB:{10:AC}}", {}, "2x3", "11"),
        ("{AB:{02:BA}}", {"board": Board(2, 2)}, "2x2", "11"),
        ("{ZZZZZZZZZZ:{00:AAAAAAAAAA}}", {}, "10x26", "AAAAAAAAAB"),
    ],
    ids=range(5),
)
def test_an_incomplete_tree_does_not_shrink_its_board(text, wanted, board, secret):
    with pytest.raises(IncompleteTreeError) as caught:
        verify(read(text, **wanted).tree)
    assert (str(caught.value.secret.board), str(caught.value.secret)) == (board, secret)


def result_or_clear_error(contents):
    try:
        tree = verify(read(contents).tree)
    except KeypegError as error:
        return str(error).isprintable() and 0 < len(str(error)) < 250
    return tree.size == tree.board.size


PIECES = [*'{}[]:,"\\ \n\0', "AB", "ZZ", "00", "10", "20", "null", "true", "-1", "1e999", "\\ud800"]


@settings(max_examples=400)
@given(st.sampled_from([EXAMPLE, JSON, NAMED]), st.data())
def test_fuzzed_trees(text, data):
    tokens = re.findall(r"\w+|.", text)
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(tokens)))
        tokens[at : at + data.draw(st.integers(0, 4))] = [
            data.draw(st.sampled_from(PIECES + tokens) | st.text(max_size=2))
        ]
    assert result_or_clear_error("".join(tokens))


@given(st.binary(max_size=40))
def test_fuzzed_bytes(contents):
    assert result_or_clear_error(contents)
