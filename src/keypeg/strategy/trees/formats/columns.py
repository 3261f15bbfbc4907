"""The text trees of github.com/alex1770/wordle: a line for each secret, and its game along it.

    salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4
                                    YYBBB3 vying GGGGG4

An answer is a letter for each mark and the number of the guess. What a line shares with the one
above may be left blank. The numbers say where a line goes on from, so the spacing does not matter.
"""

import re

from keypeg.rules import Board, Code, Feedback, IllegalError, KeypegError, MalformedError
from keypeg.rules.english import quoted
from keypeg.rules.feedback import Mark, Marked
from keypeg.strategy.trees.formats import common
from keypeg.strategy.trees.formats.common import TreeFile, Wanted
from keypeg.strategy.trees.nodes import FlatNode, Node, assembled

_MARKS: dict[str, Mark] = {"B": "miss", "Y": "near", "G": "exact"}
_ANSWER = re.compile(r"([BYG]{1,10})([0-9]{1,4})", re.IGNORECASE)
_WORD = re.compile(r'[^\s,;"]+')
WIN = re.compile(r"\bG{1,10}[0-9]{1,4}\b", re.IGNORECASE)  # every line of a tree ends in one


def loads(text: str, wanted: Wanted) -> TreeFile:
    board = wanted.board
    if board is None or not board.rule.shape.by_peg:
        raise IllegalError(
            "a tree in columns does not name its game: give --words FILE and --rule per-peg, "
            "and --guesses FILE if it guesses other words"
        )
    common.check_guesses(max(text.count("\n"), text.count("\r")))
    nodes: list[FlatNode] = []
    game: list[int] = []
    for number, line in enumerate(text.splitlines(), 1):
        words = _WORD.findall(line.partition("#")[0])
        # Lines above the opening, such as a title, are no part of the tree.
        if not (words and nodes) and not any(map(_ANSWER.fullmatch, words)):
            continue
        try:
            _read_line(words, board, nodes, game)
        except KeypegError as error:
            raise type(error)(f"line {number}: {error}") from None
        common.check_guesses(len(nodes))
    if not nodes:
        raise MalformedError("no line holds a game")
    return TreeFile(assembled(nodes, Node), "columns")


def _read_line(words: list[str], board: Board, nodes: list[FlatNode], game: list[int]) -> None:
    """Add a line's guesses to `nodes`. `game` has the places there of the last game's guesses."""
    if not _ANSWER.fullmatch(words[0]):
        opening = _guess(words.pop(0), board)
        if not nodes:
            nodes.append(FlatNode(opening, False, {}))
        if opening != nodes[0].guess:
            raise MalformedError(f"the tree opens with both {nodes[0].guess} and {opening}")
        game[:] = [0]
    for at in range(0, len(words), 2):
        feedback, turn = _answer(words[at], board)
        if not 1 <= turn <= len(game) or (at and turn < len(game)):
            raise MalformedError(f"{words[at]} is out of turn after guess {len(game)}")
        del game[turn:]
        if feedback.wins and words[at + 1 :]:
            raise MalformedError(f"{quoted(words[at + 1])} follows the win")
        if words[at + 1 :]:
            guess = _guess(words[at + 1], board)
            game.append(nodes[game[-1]].branches.setdefault(feedback, len(nodes)))
            if game[-1] == len(nodes):
                nodes.append(FlatNode(guess, False, {}))
            if guess != nodes[game[-1]].guess:
                raise MalformedError(
                    f"{words[at]} leads to both {nodes[game[-1]].guess} and {guess}"
                )
    if not (words and WIN.fullmatch(words[-1])):
        raise MalformedError("a game has to end with its win, all G")


def _guess(word: str, board: Board) -> Code:
    try:
        return board.code(word)
    except IllegalError as error:
        if not board.words:
            raise
        raise IllegalError(f"{error}: --guesses FILE adds words") from None


def _answer(word: str, board: Board) -> tuple[Feedback, int]:
    said = _ANSWER.fullmatch(word)
    if not said or len(said[1]) != board.pegs:
        example = "B" * (board.pegs - 1) + "Y2"
        raise MalformedError(f"expected an answer such as {example}, found {quoted(word)}")
    return Marked(_MARKS[letter] for letter in said[1].upper()), int(said[2])
