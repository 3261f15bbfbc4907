"""Opening a tree file under the game's flags, for every command that takes one."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from keypeg.cli.board_options import BoardOptions
from keypeg.rules import KeypegError, MalformedError
from keypeg.rules.spelling import parse_symbols
from keypeg.strategy.names import printable
from keypeg.strategy.trees import formats
from keypeg.strategy.trees.tree import Tree, verify


def contents_of(file: str, most: int = formats.MAX_BYTES) -> bytes:
    """Up to a byte more than `most`, for the reader to refuse. `-` is standard input."""
    with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as opened:
        return opened.read(most + 1)


def read_tree(file: str, contents: bytes, game: BoardOptions) -> formats.TreeFile:
    """What the file says, unchecked.

    `--board`, `--edition` and `--words` each name a whole game. Without them, the file decides
    what the flags leave open.
    """
    whole = {"--board", "--edition", "--words"}.intersection(game.given)
    symbols = None if game.symbols is None else parse_symbols(game.symbols)
    wanted = formats.Wanted(game.chosen() if whole else None, symbols, game.chosen)
    with naming(file):
        return formats.read(contents, wanted)


def checked_tree(file: str, game: BoardOptions) -> Tree:
    """The file's tree, once it has found every secret in a replay."""
    found = read_tree(file, contents_of(file), game)
    with naming(file):
        tree = verify(found.tree)
    if found.inferred:
        logging.getLogger("keypeg").info("%s: inferred the board %s", printable(file), tree.board)
    return tree


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Put the file's name before an error in it."""
    try:
        yield
    except KeypegError as error:
        name = "standard input" if file == "-" else printable(file)
        raise MalformedError(f"{name}: {error}") from None
