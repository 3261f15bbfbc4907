"""Whole notes from `as_people_write.toml`, each with its game or its error's cause."""

import random
import re
import tomllib
from pathlib import Path

import pytest

from keypeg import MalformedError, TooLargeError, read_transcript

CASES = tomllib.loads(Path(__file__).with_name("as_people_write.toml").read_text("utf-8"))


def cases(table):
    return [(text, expected) for expected, texts in CASES[table].items() for text in texts]


def summary(game):
    """As "4x6 counts: 1122 10, 1344 01". Colours are numbered as they first appear."""
    board, seen, rows = game.board, {}, []
    for guess, answer in game.clues:
        code = str(guess)
        if " " in code:
            code = "".join(str(seen.setdefault(color, len(seen) + 1)) for color in guess.colors)
        said = "".join(mark[0] for mark in answer.marks or ()) or f"{answer.exact}{answer.near}"
        rows.append(f"{code} {said}")
    return f"{board.pegs}x{board.colors} {board.rule}: {', '.join(rows)}"


@pytest.mark.parametrize(("text", "game"), cases("games"))
def test_a_game_as_windows_saves_it(text, game):
    saved = (text + "\n").replace("\n", "\r\n").encode("utf-8-sig")
    assert summary(read_transcript(saved)) == game


@pytest.mark.parametrize(("wording", "answer"), cases("clues"))
def test_a_clue_of_a_riddle(wording, answer):
    game = read_transcript(f"079: {wording}\n185: two are right but wrongly placed")
    assert summary(game) == f"3x10 counts: 079 {answer}, 185 02"


@pytest.mark.parametrize(("text", "cause"), cases("errors"))
def test_an_error_names_its_cause(text, cause):
    with pytest.raises(MalformedError, match=re.escape(cause)):
        read_transcript(text)


@pytest.mark.parametrize(("text", "note"), cases("notes"))
def test_a_doubt_is_told(text, note):
    assert any(note in own for own in read_transcript(text).notes)


def test_a_long_text_that_is_no_game_is_refused_on_its_first_lines():
    words = ["lorem", "ipsum", "dolor", "sit", "amet", "sed", "do"]
    text = "\n".join(" ".join(random.Random(n).choices(words, k=40)) for n in range(400))
    with pytest.raises(MalformedError, match=r"no clue in the first \d\d lines"):
        read_transcript(text)
    with pytest.raises(TooLargeError):
        read_transcript(f"[{'[],' * 20_000}[]]")


def test_a_long_game_is_never_cut_short():
    assert len(read_transcript(f"1122 1 0 # {'so it goes ' * 20}\n" * 250).clues) == 250
    with pytest.raises(MalformedError, match="line 1 is too long"):
        read_transcript("In 591 one digit is right and in the right place. " * 300)
