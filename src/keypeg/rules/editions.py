"""Well-known games by name, so that nobody has to spell out their rules."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from keypeg.rules.board import Board
from keypeg.rules.english import quoted
from keypeg.rules.errors import MalformedError
from keypeg.rules.ruleset import Rules

ENGLISH = Path(__file__).with_name("english_words")


class Edition(NamedTuple):
    title: str
    summary: str
    make: Callable[[], Board]


def _english(name: str) -> list[str]:
    return sorted((ENGLISH / name).read_text("utf-8").split())


def _word_game() -> Board:
    return Board.from_words(_english("secrets.txt"), _english("guesses.txt"), rule="per-peg")


EDITIONS = {
    "classic": Edition("Classic", "four pegs in six colours", Board),
    "blanks": Edition(
        "With blanks",
        "classic, and a position may be left empty",
        lambda: Board(4, 7, symbols="123456_"),
    ),
    "super": Edition("Super", "five pegs in eight colours", lambda: Board(5, 8)),
    "children": Edition(
        "Children's",
        "three pegs in six colours, and each peg gets its own mark",
        lambda: Board(3, 6, rule="per-peg"),
    ),
    "bulls-and-cows": Edition(
        "Bulls and Cows", "four different digits", lambda: Board(4, 10, repeats=False)
    ),
    "word": Edition(
        "Word game", "an English word of five letters, each with its own mark", _word_game
    ),
}


def edition(name: str) -> Board:
    """The board of a well-known game: classic, blanks, super, children, bulls-and-cows or word."""
    if str(name).lower() not in EDITIONS:
        raise MalformedError(f"unknown edition {quoted(str(name))}: choose {', '.join(EDITIONS)}")
    return _made(str(name).lower())


@cache
def _made(name: str) -> Board:
    return EDITIONS[name].make()


def edition_name(game: Board | Rules) -> str | None:
    """The edition that has exactly these rules, or that is this board, symbols included."""
    # Making the word game takes a while, so it is done only for a game that has its secrets.
    if game.words and list(game.words.secrets) != _english("secrets.txt"):
        return None
    boards = ((name, edition(name)) for name in EDITIONS if (name == "word") == bool(game.words))
    return next((name for name, board in boards if game in (board, board.rules)), None)
