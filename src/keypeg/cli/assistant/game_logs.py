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

from keypeg.cli.assistant import log_fields, transcripts
from keypeg.cli.assistant.log_fields import GAME, ID, SECRET, SURE_SECRET, TURN, as_text, field
from keypeg.coach.position import played_row
from keypeg.notation.json_rows import is_one_clue
from keypeg.notation.known import MAX_BYTES, MAX_CLUES, Known, ignore, question, too_many
from keypeg.notation.text import decoded
from keypeg.notation.transcript import Transcript
from keypeg.rules import Board, Clue, KeypegError, MalformedError, TooLargeError
from keypeg.rules.editions import edition, undealt
from keypeg.rules.english import quoted

_LINES_TRIED = 50
_NO_GAME = re.compile(rb"\s*($|#|//|```)")


class Log(NamedTuple):
    """One game as it was written, or why it cannot be had. `line` is None for a whole file."""

    file: str
    line: int | None
    text: bytes | Exception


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
        tried = [*map(_json, itertools.islice(filter(bytes.strip, [*lines, rest]), _LINES_TRIED))]
        more = _lines_after(file, rest) if len(start) > MAX_BYTES else [rest]
        numbered = enumerate(itertools.chain(lines, more), 1)
        logs = (Log(file, number, line) for number, line in numbered if not _NO_GAME.match(line))
        if len({_game_of(own) for own in tried} - {None}) > 1:
            yield from _by_game(logs)
        else:
            yield from logs if _has_games(tried, scored) else [Log(file, None, start)]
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


def _has_games(tried: list[Any], scored: bool) -> bool:
    """JSON Lines may also be the rows of one game. If `scored`, a list is a game's guesses."""
    values = [*filter(None, tried)]
    rows = (own for own in values if not _is_whole(own, scored))
    return len(values) >= max(2, len(tried) / 2) and not any(map(is_one_clue, rows))


def _is_whole(game: Any, scored: bool) -> bool:
    has_secret = scored or field(game, SECRET) is not None
    return bool(log_fields.written(game) or (has_secret and log_fields.unanswered(game)))


def _game_of(line: Any) -> object:
    """The game that a line names, if the line is only one of its moves."""
    is_move = log_fields.is_move(line) and not _is_whole(line, scored=False)
    return field(line, GAME, str, int) if is_move else None


def _by_game(moves: Iterable[Log]) -> Iterator[Log]:
    """Games that ran at the same time may have their moves mixed."""
    games: dict[object, list[Log]] = {}
    for log in moves:
        if (name := _game_of(_json(log.text))) is None:
            yield log._replace(text=MalformedError("it is not a guess with the id of its game"))
        else:
            games.setdefault(name, []).append(log)
    for name, logs in games.items():
        rows = [_json(log.text) for log in logs]
        game = {"id": name, "secret": field(rows[0], SURE_SECRET), "rows": rows}
        turns = [own for row in rows if (own := field(row, TURN, int)) is not None]
        whole = turns in ([*range(len(turns))], [*range(1, len(turns) + 1)])
        gap = MalformedError(f"a move of game {name} is missing, repeated or out of order")
        yield logs[0]._replace(text=json.dumps(game).encode() if whole else gap)


def _json(text: bytes | Exception) -> Any:
    """The object, list or string that `text` is, if it is one."""
    with suppress(ValueError, RecursionError):
        if isinstance(text, bytes) and re.match(rb'(\xef\xbb\xbf)?\s*[\[{"]', text):
            return json.loads(text.rstrip().removesuffix(b","), parse_float=_number)


def _number(text: str) -> float:
    """A data frame writes 3 as 3.0."""
    return int(text[:-2]) if text.endswith(".0") else float(text)


def id_of(log: Log) -> Any:
    return field(_json(log.text), ID, str, int, float)


def read(text: bytes | Exception, known: Known, secret: str | None = None) -> Transcript:
    """A game with at least one clue. With its `secret`, the guesses alone are enough."""
    if isinstance(text, Exception):
        raise text
    if len(text) > MAX_BYTES:
        raise TooLargeError("the transcript is too large: the limit is 1 MB")
    found = _json(text)
    # Guessing the encoding takes as long as a review, and JSON has shown its own.
    source = text.decode(json.detect_encoding(text), "replace") if found else decoded(text)
    named, guesses = secret or field(found, SECRET), log_fields.unanswered(found)
    if (written := log_fields.written(found)) or (named and guesses):
        known = replace(known, options=known.options.over(log_fields.options_in(found)))
    source = found if isinstance(found, str) else written or source
    if named and guesses:
        notes = _scored(guesses, as_text(named), known, "guess")
    elif secret and (written or not isinstance(found, dict | list)):
        notes = _scored(source.splitlines(), secret, known, "line")
    else:
        notes = transcripts.read(source, known)
        if sure := secret or field(found, SURE_SECRET):
            _check_answers(notes, as_text(sure))
    if not notes.clues:
        raise MalformedError("the transcript has no guess to review")
    for clue, later, line in zip(notes.clues, notes.clues[1:], notes.lines[1:], strict=False):
        if clue.feedback.wins:
            raise question(line, f": {quoted(str(later.guess))} comes after the win", ignore(line))
    return notes


def _check_answers(notes: Transcript, secret: str) -> None:
    """A log whose answers are not its secret's was scored wrongly, or has been misread."""
    board = notes.board
    if not (notes.clues and _is_row(board, secret)):
        if notes.clues and secret.replace(" ", "").isdigit():
            raise _not_on(board, secret)
        return  # it may be withheld, or have a colour that no guess has named
    for row, clue in enumerate(notes.clues, 1):
        if not clue.fits(board.row(secret)):
            given = f"{board.rule.shape.words(clue.feedback)} for {clue.guess}"
            raise MalformedError(f"guess {row}: the secret {quoted(secret)} does not give {given}")


def _not_on(board: Board, secret: str) -> MalformedError:
    return MalformedError(f"the secret {quoted(secret)} is not on {board}: name the board")


def _scored(lines: list[str], secret: str, known: Known, unit: str) -> Transcript:
    """A line has one guess or several, perhaps after the number of its row."""
    options, ignored, told = known.options, known.ignored(), tuple[str, ...]()
    chosen = options.edition or options.pegs or options.symbols or options.words
    english = len(secret) == 5 and secret.isalpha() and not (chosen or options.word_list)
    board = undealt(options.over(edition("word") if english else None).board())
    from_zero = re.fullmatch("[0-5 ]*", digits := secret + "".join(lines)) and "0" in digits
    if unit == "guess" and not board.words and (from_zero or not _is_row(board, secret)):
        # The reader can tell a board from its codes, whatever their answers are.
        with suppress(KeypegError):
            shown = transcripts.read("".join(f"{own} : 0 0\n" for own in [secret, *lines]), known)
            board, told = (board, told) if shown.board.words else (shown.board, shown.notes)
    if not _is_row(board, secret):
        raise _not_on(board, secret)
    hidden, clues, numbers = board.secret(secret), list[Clue](), []
    for number, line in enumerate(lines, 1):
        line = re.sub(r"^\s*\d{1,2}[.):]\s|#.*", "", line).strip(' \t,;"')
        whole = _is_row(board, line) or (unit == "guess" and len(lines) > 1)
        pieces = [line] if whole else re.findall(r'[^\s,;"]+', line)
        for piece in () if any(number in span for span in ignored) else pieces:
            if not _is_row(board, piece):
                why = f": {quoted(piece)} is not a guess on {board}"
                if unit == "guess":
                    raise MalformedError(f"guess {number}{why}")
                why += ", and with a secret no answer is wanted"
                raise question(number, why, ignore(number))
            if len(clues) == MAX_CLUES:
                raise too_many()
            guess = played_row(board, piece)
            clues.append(Clue(guess, board.rule.score(guess.colors, hidden.colors)))
            numbers.append(number)
    return Transcript(board, tuple(clues), tuple(numbers), told)


def _is_row(board: Board, text: str) -> bool:
    with suppress(KeypegError):
        return bool(board.row(text))
    return False
