"""Tree files: `json` and `braces` are read and written, `columns` is read, and `dot` drawn."""

import json
import re

from keypeg.rules import Board, IllegalError, MalformedError, TooLargeError
from keypeg.rules.errors import check_name, whole_number
from keypeg.rules.stored import board_data
from keypeg.strategy.trees.formats import braces, columns, dot, native
from keypeg.strategy.trees.formats.common import TreeFile, Wanted, place
from keypeg.strategy.trees.nodes import Node, collector_paused

__all__ = ["FORMATS", "TreeFile", "Wanted", "check_format", "dumps", "read"]

FORMATS = ("json", "braces", "dot")
MAX_BYTES = 128 * 2**20


def check_format(format: str, depth: int | None = None, board: Board | None = None) -> None:
    """Refuse what `dumps` would, before any work is spent on the tree."""
    check_name("format", format, FORMATS)
    if depth is not None and format != "dot":
        raise IllegalError(f"only a dot drawing can stop at a depth: {format} holds a whole tree")
    if depth is not None and whole_number(depth, "the depth of a drawing") < 1:
        raise IllegalError(f"the depth of a drawing must be at least 1, not {depth}")
    if board and format == "braces":
        braces.check_board(board)
    if board and format == "json":
        board_data(board)


@collector_paused()
def dumps(tree: Node, format: str, depth: int | None = None) -> str:
    check_format(format, depth, tree.board)
    if format == "dot":
        return dot.dumps(tree, depth)
    return braces.dumps(tree) if format == "braces" else native.dumps(tree)


@collector_paused()
def read(contents: bytes, wanted: Wanted) -> TreeFile:
    """Any format, told apart by its contents. A byte over `MAX_BYTES` is enough to refuse them."""
    if len(contents) > MAX_BYTES:
        raise TooLargeError(
            f"byte {MAX_BYTES + 1:,}: the file is too large: the limit is {MAX_BYTES >> 20} MB"
        )
    text = _decoded(contents)
    del contents
    # One emoji makes Python keep four bytes for every character.
    if len(text) > MAX_BYTES // 4 and not text.isascii():
        raise TooLargeError(
            f"the file is too large: the limit is {MAX_BYTES >> 22} MB, unless it is all ASCII"
        )
    if not text or text.isspace():
        raise MalformedError("line 1, column 1: the file is empty")
    if re.match(r"\s*digraph\b", text):
        raise MalformedError("a dot file is only a drawing: save the tree as json or braces")
    if re.match(r'\s*(\[|\{\s*")', text):
        return native.loads(text, wanted)
    if not re.match(r"\s*\{", text) and columns.WIN.search(text):
        return columns.loads(text, wanted)
    return braces.loads(text, wanted)


def _decoded(contents: bytes) -> str:
    encoding = json.detect_encoding(contents)
    try:
        return contents.decode(encoding)
    except UnicodeDecodeError as error:
        before = contents[: error.start].decode(encoding, "ignore")
        raise MalformedError(
            f"{place(before, len(before))}: this is not text in UTF-8 or UTF-16"
        ) from None
