"""Where `keypeg review` finds its games: files, folders, and JSON Lines with a game on each."""

import itertools
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from keypeg.cli.assistant import transcripts
from keypeg.coach.position import played_row
from keypeg.notation.json_rows import is_one_clue
from keypeg.notation.known import MAX_BYTES, MAX_CLUES, Known, ignore, question, too_many
from keypeg.notation.text import decoded
from keypeg.notation.transcript import Transcript
from keypeg.rules import Board, Clue, KeypegError, MalformedError, TooLargeError
from keypeg.rules.editions import edition, undealt
from keypeg.rules.english import quoted
from keypeg.rules.options import GameOptions

# The fields of a JSON object that hold a game as text, and its secret.
_TEXTS, _SECRETS = (
    ("transcript", "notes", "text", "log"),
    ("secret", "answer", "solution", "target"),
)
_LINES_TRIED = 50
_NO_GAME = re.compile(rb"\s*($|#|//|```)")


class Log(NamedTuple):
    """One game as it was written, or why it cannot be had. `line` is None for a whole file."""

    file: str
    line: int | None
    text: bytes | OSError


def files_in(paths: Sequence[str]) -> list[str]:
    """A folder stands for the files in it and below it, but for hidden ones: game2, then game10."""

    files: list[str] = []
    for path in paths:
        if path == "-" or not Path(path).is_dir():
            files.append(path)
            continue
        inside = (file for file in Path(path).rglob("*") if file.is_file())
        shown = (own for own in inside if "/." not in f"/{own.relative_to(path).as_posix()}")
        files += sorted(map(str, shown), key=partial(re.sub, r"\d+", lambda n: n[0].zfill(20)))
    return [*dict.fromkeys(files)]


def logs_in(file: str, scored: bool) -> Iterator[Log]:
    """The file's one game, or the game on each of its lines, or in each place of its array."""
    try:
        start = transcripts.contents(file)
        # In UTF-16 a line does not end at a byte, so such a file has to be short.
        wide = start.startswith((b"\xff\xfe", b"\xfe\xff")) and len(start) <= MAX_BYTES
        text = decoded(start).encode() if wide else start
        *lines, rest = text.split(b"\n" if b"\n" in text else b"\r")
        if isinstance(listed := _json(text), list) and len(listed) > 1:
            *lines, rest = (json.dumps(game).encode() for game in listed)
        if not _has_games([*lines, rest], scored):
            yield Log(file, None, start)
            return
        more = _lines_after(file, rest) if len(start) > MAX_BYTES else [rest]
        for number, line in enumerate(itertools.chain(lines, more), 1):
            if not _NO_GAME.match(line):
                yield Log(file, number, line)
    except OSError as error:
        yield Log(file, None, error)


def _lines_after(file: str, begun: bytes) -> Iterator[bytes]:
    """The lines after `transcripts.contents`. One that is too long is cut just past the limit."""
    with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as stream:
        if file != "-":
            stream.seek(MAX_BYTES + 1)
        while line := begun + (part := stream.readline(MAX_BYTES + 1)):
            while part and not part.endswith(b"\n"):
                part = stream.readline(MAX_BYTES)
            yield line
            begun = b""


def _has_games(lines: list[bytes], scored: bool) -> bool:
    """JSON Lines may also be the rows of one game. If `scored`, a list is a game's guesses."""
    tried = [*map(_json, itertools.islice(filter(bytes.strip, lines), _LINES_TRIED))]
    values = [*filter(None, tried)]
    rows = (own for own in values if not (_written(own) or (scored and _are_guesses(own))))
    return len(values) >= max(2, len(tried) / 2) and not any(map(is_one_clue, rows))


def _written(game: Any) -> str | None:
    """The text of the game, in an object that has it in no other form."""
    if not isinstance(game, dict) or "guess" in game or _holders(game):
        return None
    return _field(game, _TEXTS)


def _holders(game: dict[str, Any]) -> list[str]:
    return [name for name, value in game.items() if isinstance(value, list)]


def _json(text: bytes) -> Any:
    """The object, list or string that `text` is, if it is one."""
    with suppress(ValueError, RecursionError):
        return json.loads(text) if re.match(rb'(\xef\xbb\xbf)?\s*[\[{"]', text) else None


def id_of(log: Log) -> object:
    found = _json(log.text.strip().rstrip(b",")) if isinstance(log.text, bytes) else None
    named = found.get("id") if isinstance(found, dict) else None
    return named if isinstance(named, str | int | float) else None


def read(text: bytes | OSError, known: Known, secret: str | None = None) -> Transcript:
    """A game with at least one clue. With its `secret`, the guesses alone are enough."""
    if isinstance(text, OSError):
        raise text
    if len(text) > MAX_BYTES:
        raise TooLargeError("the transcript is too large: the limit is 1 MB")
    found = _json(text)
    # Guessing the encoding takes as long as a review, and JSON has shown its own.
    source = text.decode(json.detect_encoding(text), "replace") if found else decoded(text)
    alone = isinstance(found, dict) and _holders(found) == ["guesses"]
    if written := _written(found):
        known, found = _told(known, found), written
    elif alone and _are_guesses(found["guesses"]) and (secret := secret or _field(found, _SECRETS)):
        known, found = _told(known, found), found["guesses"]
    source = found if isinstance(found, str) else source
    if secret:
        lines = map(str, found) if _are_guesses(found) else source.splitlines()
        notes = _scored(lines, secret, known)
    else:
        notes = transcripts.read(source, known)
    if not notes.clues:
        raise MalformedError("the transcript has no guess to review")
    return notes


def _field(game: dict[str, Any], names: Sequence[str]) -> str | None:
    return next((str(game[name]) for name in names if type(game.get(name)) in (str, int)), None)


def _are_guesses(value: Any) -> bool:
    return isinstance(value, list) and all(re.fullmatch(r"\w+", str(own)) for own in value)


def _told(known: Known, game: dict[str, Any]) -> Known:
    """With what an object's other fields say, which the reader will not see."""
    said = {name: game[name] for name in ("pegs", "colors", "repeats") if name in game}
    own = GameOptions(edition=_field(game, ["edition"]), rule=_field(game, ["rule"]), **said)
    return replace(known, options=known.options.over(own.sized(_field(game, ["board"]))))


def _scored(lines: Iterable[str], secret: str, known: Known) -> Transcript:
    """A line has one guess or several, perhaps after the number of its row."""
    options, ignored = known.options, known.ignored()
    chosen = options.edition or options.pegs or options.symbols or options.words
    english = len(secret) == 5 and secret.isalpha() and not (chosen or options.word_list)
    board = undealt(options.over(edition("word") if english else None).board())
    if not _is_row(board, secret):
        raise MalformedError(f"the secret {quoted(secret)} is not on {board}: name the board")
    hidden, clues, numbers = board.secret(secret), list[Clue](), []
    for number, line in enumerate(lines, 1):
        line = re.sub(r"^\s*\d{1,2}[.):]\s|#.*", "", line).strip(' \t,;"')
        pieces = [line] if _is_row(board, line) else re.findall(r'[^\s,;"]+', line)
        for piece in () if any(number in span for span in ignored) else pieces:
            if not _is_row(board, piece):
                why = f": {quoted(piece)} is not a guess on {board}, and with a secret no answer"
                raise question(number, f"{why} is wanted", ignore(number))
            if clues and clues[-1].feedback.wins:
                raise question(number, f": {quoted(piece)} comes after the win", ignore(number))
            if len(clues) == MAX_CLUES:
                raise too_many()
            guess = played_row(board, piece)
            clues.append(Clue(guess, board.rule.score(guess.colors, hidden.colors)))
            numbers.append(number)
    return Transcript(board, tuple(clues), tuple(numbers), ())


def _is_row(board: Board, text: str) -> bool:
    with suppress(KeypegError):
        return bool(board.row(text))
    return False
