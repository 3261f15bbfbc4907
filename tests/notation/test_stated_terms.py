"""Whole notes from `stated_terms.toml`, through the options of the command line."""

import shlex
import tomllib
from pathlib import Path

import pytest

from keypeg import MalformedError
from keypeg.cli.assistant.transcripts import known_from, read
from keypeg.cli.board_options import BoardOptions

FILE = tomllib.loads(Path(__file__).with_name("stated_terms.toml").read_text("utf-8"))
CASES = [{"text": text, "game": game} for game, texts in FILE["notes"].items() for text in texts]


def outcome(case, folder):
    """The game as the file of cases writes it, and its number of secrets."""
    flags = shlex.split(case.get("args", ""))
    given = {flag[2:]: value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
    given |= {"length": int(given["length"])} if "length" in given else {}
    for name in case.keys() & {"text", "words"}:
        (folder / name).write_text(case[name], "utf-8")
    options = BoardOptions(words=folder / "words" if "words" in case else None, **given)
    game = read((folder / "text").read_bytes(), known_from(options, None, False, False))
    board, seen, rows = game.board, {}, []
    for guess, answer in game.clues:
        code = str(guess)
        if " " in code:
            code = "".join(str(seen.setdefault(color, len(seen) + 1)) for color in guess.colors)
        said = "".join(mark[0] for mark in answer.marks) or f"{answer.exact}{answer.near}"
        rows.append(f"{code} {said}")
    return f"{f'words {board.rule}' if board.words else board}: {', '.join(rows)}", board.size


@pytest.mark.parametrize("case", CASES + FILE["with_options"])
def test_notes_give_their_game_or_a_question(case, tmp_path):
    if case["game"] == "question":
        with pytest.raises(MalformedError, match=r"line \d|several lists"):
            outcome(case, tmp_path)
    else:
        game, size = outcome(case, tmp_path)
        assert (game, size) == (case["game"], case.get("size", size))
