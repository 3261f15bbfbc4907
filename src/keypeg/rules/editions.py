"""Well-known games by name, so that nobody has to spell out their rules."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from keypeg.rules.board import Board
from keypeg.rules.english import quoted
from keypeg.rules.errors import MalformedError
from keypeg.rules.ruleset import Rules
from keypeg.rules.wordlists import WordList, list_from_texts

ENGLISH = Path(__file__).with_name("english_words")
WORD_LIMIT = 6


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
    """The edition that has exactly these rules, or that is this board, symbols included.

    The word game is "word" whether it is dealt or `undealt`.
    """
    if not game.words:
        boards = ((name, edition(name)) for name in EDITIONS if name != "word")
        return next((name for name, board in boards if game in (board, board.rules)), None)
    if not _may_be_english(game):
        return None
    board = Board.on_list(vocabulary(), rule="per-peg") if game.words.weights else edition("word")
    return "word" if game in (board, board.rules) else None


@cache
def vocabulary() -> WordList:
    """Every English word of five letters that Keypeg knows, by how likely it is to be picked."""
    _credits, _, words = (ENGLISH / "vocabulary.txt").read_text("utf-8").partition("\n\n")
    return list_from_texts(words, "", 5)


@lru_cache(maxsize=8)
def undealt(board: Board) -> Board:
    """The game when Keypeg did not deal the secret: the English one then has the whole vocabulary.

    Any other board comes back as it is, and so does a list of a user's own secrets.
    """
    words, dealt = board.words, _dealt_words_of(board)
    if not words or not dealt or words.weights or words.secrets != dealt.secrets:
        return board
    further = set(words.guesses).difference(dealt.guesses)
    return board.with_words(vocabulary().amended(None, further) if further else vocabulary())


def word_limit(board: Board, played: int = 0, boards: int = 1) -> int | None:
    """The six guesses of the word game, unless the `played` rows show that there are more.

    Each further board that is played at once adds one, as in Dordle and Quordle.
    """
    english = board.rule.shape.by_peg and _dealt_words_of(board)
    limit = WORD_LIMIT + boards - 1
    return limit if english and played < limit else None


def _may_be_english(game: Board | Rules) -> bool:
    """Reading the lists takes a while, so it is done only for a game that is as large."""
    return game.words is not None and game.pegs == 5 and game.guess_count > 5000


@lru_cache(maxsize=8)
def _dealt_words_of(board: Board) -> WordList | None:
    """The word game's list under this board's terms, if the board lets all of it be guessed."""
    if not (board.words and _may_be_english(board) and (listed := edition("word").words)):
        return None
    dealt = board.with_words(listed).words
    return dealt if dealt and set(board.words.guesses).issuperset(dealt.guesses) else None
