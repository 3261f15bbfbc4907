"""The exchange notation of Code Golf question 31926.

tree = guess | "{" guess ":{" answer ":" tree ("," answer ":" tree)* "}}"
"""

import math
import re
import string
from typing import NoReturn

from keypeg.rules import (
    Board,
    Code,
    Feedback,
    IllegalError,
    KeypegError,
    MalformedError,
    TooLargeError,
)
from keypeg.rules.english import quoted
from keypeg.rules.shapes import TWO_COUNTS
from keypeg.strategy.trees.formats import common
from keypeg.strategy.trees.formats.common import TreeFile, Wanted
from keypeg.strategy.trees.nodes import Node, in_order

_TO_LETTERS = bytes.maketrans(bytes(range(26)), string.ascii_uppercase.encode())
_TO_COLORS = bytes.maketrans(string.ascii_letters.encode(), bytes(range(26)) * 2)
# White space goes before anything is read, since a wrapped line can break even inside a guess.
_SPACES = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b"
_NO_SPACE = dict.fromkeys(map(ord, _SPACES))
_LONGEST_NODE = len("010:{ABCDEFGHIJ:{}},")
_GUESS = re.compile(r"[A-Za-z]{1,40}")
_ANSWER = re.compile(r"[0-9]{1,40}")


def letters(code: Code) -> str:
    return bytes(code.colors).translate(_TO_LETTERS).decode()


def check_board(board: Board) -> None:
    if not board.rules.is_classic:
        raise IllegalError(
            f"the braces format is for classic Mastermind, and cannot hold {board}: use json"
        )


def dumps(tree: Node, depth: int = 1) -> str:
    if depth > common.MAX_DEPTH:
        raise TooLargeError(f"{common.TOO_DEEP} in the braces format: use json")
    if not tree.branches:
        return letters(tree.guess)
    branches = ",".join(
        f"{TWO_COUNTS.key(feedback)}:{dumps(branch, depth + 1)}"
        for feedback, branch in in_order(tree)
    )
    return "{" + letters(tree.guess) + ":{" + branches + "}}"


def loads(text: str, wanted: Wanted) -> TreeFile:
    packed = text.translate(_NO_SPACE)
    common.check_guesses(
        max(packed.count(",") + packed.count("{") / 2, len(packed) / _LONGEST_NODE)
    )
    reader = _BracesReader(packed)
    try:
        tree = reader.whole(wanted)
    except KeypegError as error:
        before = re.match(f"(?:[{_SPACES}]*+.){{0,{reader.at}}}+[{_SPACES}]*+", text.rstrip())
        index = before.end() if before else 0
        raise type(error)(f"{common.place(text, index)}: {error}") from None
    return TreeFile(tree, "braces", inferred=wanted.board is None)


class _BracesReader:
    """Recursive descent over text without spaces. On an error, `at` is where the fault begins."""

    board: Board

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def whole(self, wanted: Wanted) -> Node:
        # The grammar lets one bare guess be a tree, but then any word would infer a board.
        if not self.skip("{") and wanted.board is None:
            self.fail("a tree, which starts with '{'")
        pegs = len(self.peek(_GUESS, "a guess in letters"))
        board = wanted.board or wanted.amend(_inferred(self.text, pegs))
        check_board(board)
        self.board = board.written_in(wanted.symbols or board.symbols)
        self.at = 0
        tree = self.tree(1)
        if self.at < len(self.text):
            self.fail("the end of the file")
        return tree

    def tree(self, depth: int) -> Node:
        if depth > common.MAX_DEPTH:
            raise TooLargeError(common.TOO_DEEP)
        if not self.skip("{"):
            return Node(self.guess(), False, {})
        guess = self.guess()
        self.expect(":")
        self.expect("{")
        branches: dict[Feedback, Node] = {}
        while not branches or self.skip(","):
            key = self.peek(_ANSWER, "an answer in digits")
            feedback = common.read_answer(key, self.board.pegs)
            if feedback in branches:
                raise MalformedError(f"the answer {key} to {letters(guess)} is given twice")
            self.at += len(key)
            self.expect(":")
            branches[feedback] = self.tree(depth + 1)
        if not self.skip("}"):
            self.fail("',' or '}'")
        self.expect("}")
        return Node(guess, False, branches)

    def guess(self) -> Code:
        word, board = self.peek(_GUESS, "a guess in letters"), self.board
        colors = tuple(word.encode().translate(_TO_COLORS))
        repeated = not board.repeats and len(set(colors)) < len(colors)
        if len(colors) != board.pegs or max(colors) >= board.colors or repeated:
            last = string.ascii_uppercase[board.colors - 1]
            raise MalformedError(f"{quoted(word)} is not a code on {board}, colours A to {last}")
        self.at += len(word)
        return Code(board, colors)

    def peek(self, pattern: re.Pattern[str], expected: str) -> str:
        match = pattern.match(self.text, self.at) or self.fail(expected)
        if self.at and match.end() == len(self.text):
            self.at = match.end()
            self.fail(expected)
        return match[0]

    def skip(self, mark: str) -> bool:
        found = self.text.startswith(mark, self.at)
        self.at += found
        return found

    def expect(self, mark: str) -> None:
        if not self.skip(mark):
            self.fail(repr(mark))

    def fail(self, expected: str) -> NoReturn:
        found = self.text[self.at : self.at + 13]
        raise MalformedError(
            f"expected {expected}, found {quoted(found, 12)}" if found else common.CUT_SHORT
        )


def _inferred(text: str, pegs: int) -> Board:
    """The board that the guesses suggest. A whole tree names every code."""
    upper = text.upper()
    used = [count for count, letter in enumerate(string.ascii_uppercase, 1) if letter in upper]
    colors = max(2, *used)
    # A fragment is no evidence of a rule against repeats: ask for most of that board's codes.
    repeats = (
        not 1 < pegs <= colors
        or re.search(rf"([A-Z])[A-Z]{{0,{pegs}}}\1", upper) is not None
        or 2 * upper.count(":") <= math.perm(colors, pegs)
    )
    return Board(pegs, colors, repeats=repeats)
