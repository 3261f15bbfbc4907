"""JSON, JSON Lines and Python's literals, as the records of a table."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from keypeg.notation.colors import SPELLINGS
from keypeg.notation.known import MAX_CLUES, Record, question, too_many
from keypeg.notation.tables import heading, table_records
from keypeg.notation.vocabulary import kinds_in

_START = re.compile(r"\s*(?:\{(?![\w ,]*\})|\[\s*(?:[\[{]|$|[\"'].*\]\s*,?\s*$))")
_TERMS = {"color", "thing", "place", "length", "repeat", "distinct", "rule", "blank"}
_TITLES = {"board", "game", "title", "edition", "legend", "rule"}

Rows = list[Any]


def json_at(lines: list[str], at: int) -> tuple[list[Record], int] | None:
    """The records of a document that starts on this line, and its number of lines."""
    if not _START.match(lines[at]):
        return None
    found = _loaded(lines[at].strip().rstrip(",;")) or _loaded("\n".join(lines[at:]).strip())
    if not found and re.match(r"\s*\[+[^\[\]{]*\]+\s*[^\s,\]]", lines[at]):
        return None
    if not found:
        raise question(at + 1, ": the JSON is broken: see that its brackets and quotes close")
    document, text = found
    try:
        rows, *others = [*_games(document)] or [[]]
        if others:
            raise question(at + 1, f": the JSON holds {len(others) + 1} games: give one at a time")
        if len(rows) > MAX_CLUES:
            raise too_many()
        return [*_stated(document, at + 1), *_table(rows, text, at + 1)], text.count("\n") + 1
    except RecursionError:
        raise question(at + 1, ": the JSON is nested too deeply") from None


def is_one_clue(value: Any) -> bool:
    """Whether a line of JSON Lines is a row of a game, and not a whole game."""
    if isinstance(value, dict):
        rows = _rows_of(value)
        return rows == [value] or len(rows) == len(value) == 1
    return _is_one_row(value) if isinstance(value, list) else "\n" not in value


def _loaded(text: str) -> tuple[Any, str] | None:
    """The value that `text` starts with, and its own text."""
    with suppress(ValueError, RecursionError):
        value, end = json.JSONDecoder().raw_decode(text)
        return (value, text[:end]) if not text[end:].partition("\n")[0].strip(" ,;") else None
    with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return json.loads(json.dumps(ast.literal_eval(text))), text
    return None


def _games(value: Any) -> Iterator[Rows]:
    """The rows of each game within `value`."""
    if isinstance(value, dict) and (rows := _rows_of(value)):
        yield rows
    elif isinstance(value, dict):
        inner = [own for key, own in value.items() if not kinds_in(key[:100]) & _TERMS]
        yield from [*filter(_lists_rows, value.values())] or chain(*map(_games, inner))
    elif isinstance(value, list) and value:
        nested = [*filter(_holds_games, value)]
        if _lists_rows(value) or not nested:
            yield [value] if _is_one_row(value) else value
        else:
            yield from chain(*map(_games, nested))


def _rows_of(value: dict[str, Any]) -> Rows:
    """An object may be one row, or hold a list for each column, or have the guesses as its keys."""
    if any(map(_lists_rows, value.values())):
        return []
    lists = {key: own for key, own in value.items() if isinstance(own, list)}
    for key, guesses in lists.items():
        if key.endswith("s") and heading(key).of_guesses and not any(map(_is_a_peg, guesses)):
            same = {key: own for key, own in lists.items() if len(own) == len(guesses)}
            rows = zip(*same.values(), strict=True) if len(same) > 1 else ()
            return [dict(zip(same, own, strict=True)) for own in rows]
    if _is_row(value):
        return [value]
    keyed = all(re.fullmatch(r"\d{3,}|[A-Z]{3,}", key) for key in value)
    return [*map(list, value.items())] if keyed else []


def _lists_rows(value: Any) -> bool:
    return isinstance(value, list) and any(map(_is_row, value))


def _is_row(value: Any) -> bool:
    if not isinstance(value, dict) or any(map(_lists_rows, value.values())):
        return False
    keys = [*map(heading, _flat(value))]
    told = [own for own in keys if own.counts or own.role == "answer"]
    return any(own.of_guesses and own != other for own in keys for other in told)


def _is_a_peg(value: Any) -> bool:
    return not isinstance(value, list | dict) and (
        value is None or len(str(value)) < 3 or value in SPELLINGS
    )


def _is_one_row(value: Rows) -> bool:
    """Whether a list is a guess and its answer, and not several such rows."""
    first, last = value[0], value[-1]
    if isinstance(first, list):
        return all(map(_is_a_peg, first)) and (not isinstance(last, list) or len(last) < len(first))
    return not isinstance(first, dict) and len(str(first).split()) == 1


def _holds_games(value: Any) -> bool:
    if not isinstance(value, list):
        return isinstance(value, dict)
    return bool(value) and all(
        isinstance(own, dict) or (isinstance(own, list) and not all(map(_is_a_peg, own)))
        for own in value
    )


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    inner = {k: v for own in row.values() if isinstance(own, dict) for k, v in own.items()}
    return {key: own for key, own in (row | inner).items() if not isinstance(own, dict)}


def _cell(value: Any, empty: str = "") -> str:
    if isinstance(value, list):
        numbers = any(type(own) is int for own in value) and len(value) < 3
        return " ".join(_cell(own, "0" if numbers else "_") for own in value) or "none"
    return empty if value is None else " ".join(str(value).removesuffix(".0").split())


def _table(rows: Rows, text: str, line: int) -> list[Record]:
    objects = [_flat(row) for row in rows if isinstance(row, dict)]
    named = (key for row in objects for key, own in row.items() if type(own) is not bool)
    keys = [*dict.fromkeys(named)][:50]
    cells = [[_count(row, key) for key in keys] for row in objects]
    numbered = [*zip(_lines(keys[:1], text, line, len(objects)), cells, strict=True)]
    made = table_records([*map(heading, keys)], numbered) if keys[1:] else []
    if made is None or len(made) < len(objects):
        raise question(line, ': a row of the JSON has no key that Keypeg knows, such as "guess"')
    lists = (row for row in rows if not isinstance(row, dict))
    return made + [Record(line, _listed(row), in_table=True) for row in lists]


def _lines(first: list[str], text: str, line: int, rows: int) -> list[int]:
    """The parser keeps no positions, so a row's line is where its `first` key is written."""
    key = re.escape(json.dumps("".join(first))) + r"\s*:"
    starts = [own.start() for own in re.finditer(key, text)][-rows:]
    return (
        [line + text.count("\n", 0, at) for at in starts] if len(starts) == rows else [line] * rows
    )


def _listed(row: Any) -> str:
    first, *others = [_cell(own, "0") for own in (row if isinstance(row, list) and row else [row])]
    return " ".join([first, *[":"] * (0 < len(others) < 3), *others])


def _count(row: dict[str, Any], key: str) -> str:
    """A count that is left out is 0, and so is `null` beside another count."""
    others = any(type(row[own]) in (int, float) and heading(own).counts for own in row)
    return _cell(row.get(key), "0" if others and heading(key).counts else "")


def _stated(document: Any, line: int) -> Iterator[Record]:
    """The terms that stand beside the rows, such as "colors": 8, as lines that state them."""
    beside = _flat(document) if isinstance(document, dict) and not _is_row(document) else {}
    for key, value in beside.items():
        name = heading(key).text
        simple = not isinstance(value, list) or all(isinstance(own, str | int) for own in value)
        if simple and (kinds_in(name[:100]) & _TERMS or name in _TITLES):
            yield Record(line, f"{name}: {_cell(value)}"[:1000], comment=True)
