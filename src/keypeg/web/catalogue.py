"""What there is to choose from, and word lists that people bring."""

import base64
import binascii
from functools import cache, partial
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from keypeg.game.caps import LIST_WORDS
from keypeg.game.sentences.narration import HINT_NAMES, cannot_lose
from keypeg.game.setup.defaults import board_for, list_id
from keypeg.game.setup.modes import LEVEL_NAMES, MODE_NAMES, MODES, WAYS, Mode
from keypeg.game.storage.retention import is_local
from keypeg.notation.text import decoded
from keypeg.notation.word_files import words_in
from keypeg.rules import Board, MalformedError, TooLargeError
from keypeg.rules.editions import EDITIONS, edition
from keypeg.rules.scoring import RULES
from keypeg.rules.wordlists import WordList, letters_of
from keypeg.web.hosting.rates import creating
from keypeg.web.models.views import BoardView, Request
from keypeg.web.table.guest import TheGuest, longest_for
from keypeg.web.table.models import GameChoices, NewTable, TermsView, terms_view
from keypeg.web.workers.thinking import think

router = APIRouter(prefix="/api", tags=["game"])


class Option(BaseModel):
    """`name` is for requests, and the other two for people."""

    name: str
    title: str
    summary: str


class LevelOption(Option):
    board: str


class RuleOption(Option):
    shape: str


class EditionOption(Option):
    board: BoardView


class Catalogue(BaseModel):
    """`modes` are played against the AI, and `ways` between people."""

    modes: list[Option]
    ways: list[Option]
    levels: list[LevelOption]
    hints: list[Option]
    rules: list[RuleOption]
    editions: list[EditionOption]


class TermsWanted(GameChoices):
    mode: Mode = "you-guess"


class TermsAhead(TermsView):
    """What a game with these choices would be."""

    cannot_lose: bool


class NewWordList(Request):
    """The text of the two files; or with `base64` their bytes, in any usual encoding."""

    words: str
    guesses: str = ""
    length: int | None = None
    base64: bool = False


class WordListView(BaseModel):
    """`words` is the id by which a request names this list, and `notes` say what was left out."""

    words: str
    size: int
    guess_count: int
    length: int
    notes: list[str]


@router.get("/options")
@cache
def get_options() -> Catalogue:
    """The modes, levels, hints, rules and editions, with the names that people see."""
    return Catalogue(
        modes=[Option(name=mode, **MODE_NAMES[mode]._asdict()) for mode in MODES],
        ways=[Option(name=way, **MODE_NAMES[way]._asdict()) for way in WAYS],
        levels=[
            LevelOption(name=level, board=str(board_for(level)), **name._asdict())
            for level, name in LEVEL_NAMES.items()
        ],
        hints=[Option(name=kind, **name._asdict()) for kind, name in HINT_NAMES.items()],
        rules=[
            RuleOption(
                name=name, title=rule.label or name, summary=rule.summary, shape=rule.shape.name
            )
            for name, rule in RULES.items()
        ],
        editions=[
            EditionOption(
                name=name, title=title, summary=summary, board=BoardView.of(edition(name))
            )
            for name, (title, summary, _) in EDITIONS.items()
        ],
    )


@router.get("/terms")
async def get_terms(choices: Annotated[TermsWanted, Query()], guest: TheGuest) -> TermsAhead:
    """The board, the limit and the challenge that these choices make."""
    new = NewTable(way=choices.mode, **choices.model_dump(exclude={"mode"}))
    setup = await run_in_threadpool(new.setup, guest.referee)
    longest = await longest_for(setup)
    terms = await run_in_threadpool(terms_view, setup, longest)
    return TermsAhead(**dict(terms), cannot_lose=cannot_lose(setup, longest))


@router.post("/word-lists", status_code=201)
async def add_word_list(new: NewWordList, guest: TheGuest) -> WordListView:
    """Keep a word list, for a day or for as long as a game uses it."""
    store, player = guest.referee.store, guest.referee.player
    with creating(guest.request, "word list"):
        words, notes = await think(partial(_read, new, None if is_local(player) else LIST_WORDS))
        await run_in_threadpool(store.add_list, words, player)
    sizes = {"size": len(words.secrets), "guess_count": len(words.guesses), "length": words.length}
    return WordListView(words=list_id(words), notes=notes, **sizes)


def _read(new: NewWordList, most: int | None) -> tuple[WordList, list[str]]:
    files = [new.words, *[new.guesses] * bool(new.guesses.strip())]
    lists = [words_in(_text(file, new.base64)) for file in files]
    guesses = [word for read in lists for word in (*read.words, *read.guesses)]
    del guesses[: len(lists[0].words)]
    if most is not None:
        _check_size([lists[0].words, guesses], new.length, most)
    words = WordList(lists[0].words, guesses, new.length)
    Board.on_list(words)  # It refuses words that are too long.
    return words, [note for read in lists for note in read.notes]


def _check_size(lists: list[list[str]], length: int | None, most: int) -> None:
    """Secrets of mixed lengths, with none chosen, are left for `Board.from_words` to refuse."""
    lengths = {length} if length else {len(letters_of(word)) for word in lists[0]}
    words = {letters_of(word) for words in lists for word in words} if len(lengths) == 1 else set()
    size = sum(len(word) in lengths for word in words)
    if size > most:
        raise TooLargeError(f"the list has {size:,} words: this server's limit is {most:,}")


def _text(file: str, encoded: bool) -> str:
    try:
        return decoded(base64.b64decode(file, validate=True)) if encoded else file
    except MalformedError:
        raise
    except (binascii.Error, ValueError):
        raise MalformedError("the word list is not in base64") from None
