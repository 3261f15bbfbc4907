"""Keypeg's own tree format: JSON with a version, the board, and the guesses.

Version 2 carries any rules, and lists the guesses, since no JSON library reads objects that are
nested thousands deep. Version 1, which is only read, nests them and knows only classic Mastermind.
"""

import json
import re
from collections import Counter
from functools import cache, partial
from typing import Any, TypeVar, cast

from keypeg.rules import Board, Code, Feedback, KeypegError, MalformedError, TooLargeError
from keypeg.rules.english import quoted
from keypeg.rules.stored import board_data, board_from_data
from keypeg.strategy.trees.formats import common
from keypeg.strategy.trees.formats.common import TreeFile, Wanted
from keypeg.strategy.trees.nodes import Node, in_order

NAME = "keypeg-tree"
VERSION = 2

T = TypeVar("T")
# A JSON object is parsed as the tuple of its pairs. That takes half the memory of a dict, and
# shows a name that is given twice, where a dict would keep the last value and hide the mistake.
_KINDS = {tuple: "an object", int: "a whole number", list: "a list", str: "text"}
_TWICE = object()
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]')
_LONGEST_GUESS = 2000  # characters


def dumps(tree: Node) -> str:
    board = tree.board
    key, nodes, listed = board.rule.shape.key, [tree], []
    for node in nodes:
        fields: dict[str, object] = {"guess": str(node.guess)}
        if node.branches:
            branches = fields["branches"] = {}
            for answer, branch in in_order(node):
                branches[key(answer)] = len(nodes)
                nodes.append(branch)
        listed.append(fields)
    head = {"format": NAME, "version": VERSION, "board": board_data(board), "proven": tree.proven}
    return json.dumps(head | {"nodes": listed}, separators=(",", ":"), check_circular=False)


def loads(text: str, wanted: Wanted) -> TreeFile:
    # No guess has more than two commas. Hardly half of them have branches, with a third name.
    count = text.count
    common.check_guesses(max((count(",") + count("[")) / 2, count(":") / 2.5, count("{") / 1.5))
    document = _fields(_parsed(text))
    if document.get("format") != NAME:
        raise MalformedError(
            f'this JSON is not a tree, for it lacks "format": "{NAME}" (keypeg tree -o writes one)'
        )
    version = _field(document, "version", int)
    if not 1 <= version <= VERSION:
        raise MalformedError(
            f"the tree has format version {version}, and this Keypeg reads versions 1 to {VERSION}"
        )
    fields = _fields(_field(document, "board", tuple))
    if version == 1:
        fields = {name: fields.get(name) for name in ("pegs", "colors", "repeats", "symbols")}
    written = board_from_data(fields)
    # The caller may want other symbols. Any other difference is a mistake.
    common.check_same_game("the tree", written, wanted.board or wanted.amend(written))
    reader = _JsonReader(written, written.written_in(wanted.symbols or written.symbols))
    if version == 1:
        tree = reader.nested(_field(document, "tree", tuple), text)
    else:
        tree = reader.listed(_field(document, "nodes", list))
    return TreeFile(tree, "json", claims_proof=document.get("proven") is True)


def _parsed(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=tuple)
    except RecursionError:
        raise _too_deep(text) from None
    except json.JSONDecodeError as error:
        # A file cut inside a string or a word is reported at the start of it, with no more to come.
        if re.compile(r'("[^"]*|[\\\w]*\s*)\Z').match(text, error.pos) and "Extra" not in error.msg:
            at, cause = len(text.rstrip()), common.CUT_SHORT
        else:
            at, cause = error.pos, f"this is not valid JSON: {error.msg.removesuffix(' at')}"
        raise MalformedError(f"{common.place(text, at)}: {cause}") from None
    except ValueError:
        raise MalformedError("a number in the file is too long") from None


def _fields(pairs: object) -> dict[str, Any]:
    """The names and values of a parsed object; none if it is something else."""
    if type(pairs) is not tuple:
        return {}
    fields = dict(pairs)
    if len(fields) < len(pairs):
        names = Counter(name for name, _ in pairs)
        fields |= {name: _TWICE for name in names if names[name] > 1}
    return fields


def _too_deep(text: str) -> TooLargeError:
    """The JSON library does not say where, so count the brackets: two to a guess."""
    depth = at = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        at = token.start()
        if depth > 2 * common.MAX_DEPTH + 1:
            break
    return TooLargeError(f"{common.place(text, at)}: {common.TOO_DEEP}")


def _field(fields: dict[str, Any], name: str, kind: type[T]) -> T:
    value = fields.get(name)
    if value is _TWICE:
        raise MalformedError(f'"{name}" is given twice')
    if type(value) is not kind:
        raise MalformedError(f'expected "{name}", as {_KINDS[kind]}')
    return value


class _JsonReader:
    """Reads guesses in the symbols of `written`, and makes a tree on `board`."""

    def __init__(self, written: Board, board: Board) -> None:
        self.board = board
        self.written = board if written == board else written
        self.answer = cache(partial(common.read_answer, pegs=board.pegs, rule=board.rule))

    def nested(self, root: object, text: str) -> Node:
        path: list[str] = []

        def tree(node: object) -> Node:
            if len(path) == common.MAX_DEPTH:
                raise TooLargeError(common.TOO_DEEP)
            if node is _TWICE:
                raise MalformedError("the branch is given twice")
            guess, children = self.node(node)
            branches = {}
            for key, child in children.items():
                feedback = self.answer(key)
                path.append(key)
                branches[feedback] = tree(child)
                path.pop()
            return Node(guess, False, branches)

        try:
            return tree(root)
        except TooLargeError:
            raise _too_deep(text) from None
        except KeypegError as error:
            where = f"after the answers {' '.join(path)}" if path else "the first guess"
            raise type(error)(f"{where}: {error}") from None

    def listed(self, nodes: list[Any]) -> Node:
        """Each entry of `nodes` gives way to its tree, whose branches are filled in later."""
        if not nodes:
            raise MalformedError('"nodes" is empty')
        # For each node that a branch leads to: the branches that it is one of, and its answer.
        claimed: dict[int, tuple[dict[Feedback, Any], Feedback]] = {}
        for number, node in enumerate(nodes):
            branches: dict[Feedback, Any] = {}
            try:
                if number and number not in claimed:
                    raise MalformedError("no branch of an earlier node leads here")
                guess, children = self.node(node)
                for key, child in children.items():
                    feedback = self.answer(key)
                    if child is _TWICE or feedback in branches:
                        raise MalformedError(f"the branch {key} is given twice")
                    later = type(child) is int and number < child < len(nodes)
                    if not later or child in claimed:
                        raise MalformedError(
                            f"the branch {key} needs the number of a later node, "
                            "to which no other branch leads"
                        )
                    branches[feedback], claimed[child] = None, (branches, feedback)
            except KeypegError as error:
                raise type(error)(f"node {number}: {error}") from None
            nodes[number] = Node(guess, False, branches)
            if number:
                above, feedback = claimed.pop(number)
                above[feedback] = nodes[number]
        return cast(Node, nodes[0])

    def node(self, pairs: object) -> tuple[Code, dict[str, Any]]:
        """A node's guess, and its branches as they are written."""
        text: str
        branches = {}
        match pairs:
            case tuple([("guess", str(text))]):  # most nodes
                pass
            case _:
                fields = _fields(pairs)
                text = _field(fields, "guess", str)
                if "branches" in fields:
                    branches = _fields(_field(fields, "branches", tuple))
        if len(text) > _LONGEST_GUESS:
            raise MalformedError(f"{quoted(text)} is too long to be a guess")
        guess = self.written.code(text)
        if self.written is not self.board:
            guess = Code(self.board, guess.colors)
        return guess, branches
