"""Keypeg's own tree format: JSON with a version, the board, and the guesses.

Version 1 nests the guesses and knows only classic Mastermind. It is written whenever it can hold
the tree, so that older releases read the file. Version 2 carries any rules, and lists the guesses,
since no JSON library reads objects that are nested thousands deep.
"""

import json
import re
from typing import Any, Generic, TypeVar

from keypeg.rules import Board, Code, KeypegError, MalformedError, TooLargeError
from keypeg.rules.stored import board_data, board_from_data
from keypeg.strategy.trees.formats import common
from keypeg.strategy.trees.formats.common import TreeFile, Wanted
from keypeg.strategy.trees.nodes import FlatNode, N, Node, assembled, flattened, in_order

NAME = "keypeg-tree"
VERSION = 2

T = TypeVar("T")
_KINDS = {
    bool: "true or false",
    dict: "an object",
    int: "a whole number",
    list: "a list",
    str: "text",
}
_TWICE = object()
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]{}]')


def dumps(tree: Node) -> str:
    board = tree.guess.board
    nests = board.rules.is_classic and tree.depth <= common.MAX_DEPTH
    document = {
        "format": NAME,
        "version": 1 if nests else VERSION,
        "board": board_data(board),
        "proven": tree.proven,
        **({"tree": _nested(tree)} if nests else {"nodes": list(map(_listed, flattened(tree)))}),
    }
    return json.dumps(document, separators=(",", ":"), check_circular=False)


def _nested(tree: Node) -> dict[str, object]:
    if not tree.branches:
        return {"guess": str(tree.guess)}
    branches = {
        tree.guess.board.rule.shape.key(answer): _nested(rest) for answer, rest in in_order(tree)
    }
    return {"guess": str(tree.guess), "branches": branches}


def _listed(node: FlatNode) -> dict[str, object]:
    rule = node.guess.board.rule
    branches = {rule.shape.key(answer): child for answer, child in node.branches.items()}
    return {"guess": str(node.guess), **({"branches": branches} if branches else {})}


def loads(text: str, wanted: Wanted, kind: type[N]) -> TreeFile[N]:
    document = _parsed(text)
    if not isinstance(document, dict) or document.get("format") != NAME:
        raise MalformedError(
            f'this JSON is not a tree, for it lacks "format": "{NAME}" (keypeg tree -o writes one)'
        )
    version = _field(document, "version", int)
    if not 1 <= version <= VERSION:
        raise MalformedError(
            f"the tree has format version {version}, and this Keypeg reads versions 1 to {VERSION}"
        )
    fields = _field(document, "board", dict)
    written = board_from_data(
        {name: fields.get(name) for name in ("pegs", "colors", "repeats", "symbols")}
        if version == 1
        else fields
    )
    reader = _JsonReader(written, _agreed(written, wanted), kind)
    if version == 1:
        tree = reader.nested(_field(document, "tree", dict), text)
    else:
        tree = reader.listed(_field(document, "nodes", list))
    return TreeFile(tree, "json", claims_proof=document.get("proven") is True)


def _parsed(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_marking_duplicates)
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


def _marking_duplicates(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON would keep the last of two branches for one answer, and hide the mistake."""
    fields: dict[str, object] = {}
    for key, value in pairs:
        fields[key] = _TWICE if key in fields else value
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


def _field(fields: object, name: str, kind: type[T]) -> T:
    value = fields.get(name) if isinstance(fields, dict) else None
    if fields is _TWICE or value is _TWICE:
        raise MalformedError(
            "the branch is given twice" if value is None else f'"{name}" is given twice'
        )
    if type(value) is not kind:
        raise MalformedError(f'expected "{name}", as {_KINDS[kind]}')
    return value


def _agreed(written: Board, wanted: Wanted) -> Board:
    """The file's board in the caller's symbols. Any other difference is a mistake."""
    common.check_same_game("the tree", written, wanted.board or wanted.amend(written))
    return written.written_in(wanted.symbols or written.symbols)


class _JsonReader(Generic[N]):
    """Reads guesses in the symbols of `written`, and makes a tree on `board`."""

    def __init__(self, written: Board, board: Board, kind: type[N]) -> None:
        self.written, self.board, self.kind = written, board, kind
        self.colors = {symbol: color for color, symbol in enumerate(written.symbols)}
        self.classic = board.rules.is_classic

    def nested(self, root: dict[str, Any], text: str) -> N:
        path: list[str] = []

        def tree(node: Any) -> N:
            if len(path) == common.MAX_DEPTH:
                raise TooLargeError(common.TOO_DEEP)
            guess, branches = self.guess(node), {}
            for key, child in _branches(node).items():
                feedback = common.read_answer(key, self.board.pegs)
                path.append(key)
                branches[feedback] = tree(child)
                path.pop()
            return self.kind(guess, False, branches)

        try:
            return tree(root)
        except TooLargeError:
            raise _too_deep(text) from None
        except KeypegError as error:
            where = f"after the answers {' '.join(path)}" if path else "the first guess"
            raise type(error)(f"{where}: {error}") from None

    def listed(self, nodes: list[Any]) -> N:
        if not nodes:
            raise MalformedError('"nodes" is empty')
        flat, unclaimed = [], set(range(1, len(nodes)))
        for number, node in enumerate(nodes):
            try:
                if number in unclaimed:
                    raise MalformedError("no branch of an earlier node leads here")
                guess, branches = self.guess(node), {}
                for key, child in _branches(node).items():
                    feedback = common.read_answer(key, self.board.pegs, self.board.rule)
                    if child is _TWICE or feedback in branches:
                        raise MalformedError(f"the branch {key} is given twice")
                    if type(child) is not int or child not in unclaimed:
                        raise MalformedError(
                            f"the branch {key} needs the number of a later node, "
                            "to which no other branch leads"
                        )
                    unclaimed.remove(child)
                    branches[feedback] = child
            except KeypegError as error:
                raise type(error)(f"node {number}: {error}") from None
            flat.append(FlatNode(guess, False, branches))
        return assembled(flat, self.kind)

    def guess(self, node: object) -> Code:
        text = _field(node, "guess", str)
        # Keypeg's own spelling is read symbol by symbol, which is quick and never ambiguous.
        symbols = [text] if text in self.colors else text.split(" ") if " " in text else text
        colors = tuple(self.colors.get(symbol, -1) for symbol in symbols)
        repeated = not self.board.repeats and len(set(colors)) < len(colors)
        if len(colors) != self.board.pegs or -1 in colors or repeated:
            colors = self.written.code(text).colors
        return Code(self.board, colors) if self.classic else self.board.code(colors)


def _branches(node: dict[str, Any]) -> dict[str, Any]:
    return _field(node, "branches", dict) if "branches" in node else {}
