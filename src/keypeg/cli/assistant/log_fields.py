"""What the fields of a logged game mean, under the names that people give them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from keypeg.notation.tables import heading
from keypeg.rules.options import GameOptions

# Each is tried in turn against a field's name, in lower case and with only its letters.
GAME = ("(game|episode|match|puzzle)(id|no|number|index|idx)?",)
ID = ("id", *GAME)
TURN = ("(turn|move|step|attempt)(no|number|index|idx)?",)
SURE_SECRET = ("(secret|hidden|true|target)(code|word)|secret|target|groundtruth",)
# These may also be what the player ended with, or the status of a request.
SECRET = (*SURE_SECRET, "(solution|answer|correct)(code|word|answer)|solution", "answer|code|word")
_TEXT = ("transcript", "notes", "text", "log")
_GUESSES = (
    "(all|model|player)?guesses|guess(list|history)",
    "attempts|moves|turns|rounds|rows|steps|history",
)
_GUESS = ("guess(ed)?(code|word)?",)
_COLORS = "colou?rs|symbols|palette"
_SIZES = {"pegs": "(n|num)?(pegs|positions)|codelength", "colors": "(n|num)?colou?rs"}


def field(game: Any, names: tuple[str, ...], *kinds: type) -> Any:
    """The first value of such a name and kind, in an object or else in one directly within it."""
    wanted = kinds or (str, int, list)
    found = [(_plain(key), own) for key, own in _items(game) if type(own) in wanted]
    return next((own for name in names for key, own in found if re.fullmatch(name, key)), None)


def _items(game: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(game, dict):
        for part in (game, *(own for own in game.values() if isinstance(own, dict))):
            yield from part.items()


@lru_cache(maxsize=1024)
def _plain(key: str) -> str:
    return re.sub(r"[\W_]", "", key.lower())


def as_text(code: Any) -> str:
    return " ".join(map(str, code)) if isinstance(code, list) else str(code)


def is_move(line: Any) -> bool:
    return isinstance(line, dict) and any(re.fullmatch(_GUESS[0], _plain(key)) for key in line)


def written(game: Any) -> str | None:
    """The text of the game, or of its chat, in an object that has it in no other form."""
    if is_move(game) or field(game, _GUESSES, list):
        return None
    if chat := field(game, ("messages|conversation",), list):
        said = (own for own in chat if field(own, ("role",)) != "system")
        return "\n".join(field(own, ("content",), str) or "" for own in said)
    has_rows = any(isinstance(own, list) and not _is_flat(own) for _, own in _items(game))
    return None if has_rows else field(game, _TEXT, str)


def unanswered(game: Any) -> list[str] | None:
    """The guesses of an object or a list that has no answers to them."""
    rows = game if isinstance(game, list) else field(game, _GUESSES, list, str)
    if not isinstance(rows, list):
        return rows and [rows]
    columns = [key for key, own in _items(game) if isinstance(own, list) and len(own) == len(rows)]
    columns = [key for key in columns if not (re.fullmatch(_COLORS, _plain(key)) and _colors(game))]
    names = {*columns, *(key for row in rows for key, _ in _items(row))}
    others = (heading(key) for key in names if not re.fullmatch("|".join(SECRET), _plain(key)))
    if any(own.counts or own.role == "answer" for own in others):
        return None
    guesses = [field(row, _GUESS) if isinstance(row, dict) else row for row in rows]
    if not any(guesses) or any(map(_has_answer, guesses)):
        return None
    return [*map(as_text, guesses)]


def _is_flat(value: list[Any]) -> bool:
    return not any(isinstance(own, list | dict) for own in value)


def _has_answer(row: Any) -> bool:
    """Unlike the pegs of a guess, the parts of ["1122", 1, 0] are not all alike."""
    if not isinstance(row, list):
        return bool(re.fullmatch(r"(\d{3,}|[A-Z]{4,})(\W+\w+)+", str(row)))
    numbers = any(re.search(r"\d{3}", str(own)) for own in row)
    return numbers or len(row) < 3 or not _is_flat(row) or len({*map(type, row)}) > 1


def options_in(game: Any) -> GameOptions:
    said = {name: field(game, (names,), int) for name, names in _SIZES.items()}
    said |= {name: field(game, (name,), str) for name in ("edition", "rule")}
    said["repeats"] = field(game, ("(allow)?(repeats|duplicates)(allowed)?",), bool)
    return GameOptions(symbols=_colors(game), **said).sized(field(game, ("board",), str))


def _colors(game: Any) -> list[str] | None:
    """A list of that name may instead have marks, of which the secret is not made."""
    colors = [*map(str, field(game, (_COLORS,), list) or ())]
    secret = as_text(field(game, SECRET) or "")
    return (
        colors if colors and {*(secret.split() if " " in secret else secret)} <= {*colors} else None
    )
