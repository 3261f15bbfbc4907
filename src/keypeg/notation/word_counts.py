"""The column of counts in a word list, for a game in which some words are likelier than others."""

import json
import re
from collections.abc import Sequence
from typing import Any

from keypeg.rules import MalformedError
from keypeg.rules.english import quoted

_COUNTS = re.compile(r"count|freq|weight|occur|prob|chance|share|uses|^n$", re.IGNORECASE)
_NO_COUNTS = re.compile(r"rank|zipf|log|length|letters|year|^(?:id|no\.?|#|index)$", re.IGNORECASE)
_NUMBER = re.compile(r"[(\[]?\+?([.,]?\d[\d.,\s'’]*(?:[eE][-+]?\d+)?) ?[%)\]]?")
_IN_THOUSANDS = re.compile(r"\d+|[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")


def counts_of(words: Sequence[str], rows: list[list[str]]) -> dict[str, float]:
    """The number beside each of `words` in the rows of a table, whose headings may come first."""
    listed, headings = set(words), list[str]()
    found: list[tuple[str, dict[int, str]]] = []
    for row in rows:
        word = next((cell for cell in row if cell in listed), None)
        if word is not None and (found or any(map(_NUMBER.fullmatch, row))):
            found.append((word, dict(enumerate(row))))
        elif not found:
            headings = row
    if not found:
        raise MalformedError("there is no column of counts: write a number beside each word")
    column = _column([cells for _, cells in found], dict(enumerate(headings)))
    cells = [(word, _NUMBER.fullmatch(own.get(column, ""))) for word, own in found]
    numbers = [(word, re.sub(r"[\s'’]", "", cell[1])) for word, cell in cells if cell]
    # 1.234 is a whole number only if no number of the column shows a fraction.
    whole = all(_IN_THOUSANDS.fullmatch(text) for _, text in numbers)
    counts: dict[str, float] = {}
    for word, text in numbers:
        counts[word] = counts.get(word, 0) + _number(word, text, whole)
    for word in (word for word in words if word not in counts):
        raise MalformedError(f"{quoted(word)} has no count: write a number from 0 beside it")
    return counts


def json_rows(text: str) -> list[list[str]] | None:
    """A table from an object of counts, a list of pairs or a list of objects; None if not JSON."""
    try:
        document: Any = json.loads(text)
    except (ValueError, RecursionError):
        return None
    while isinstance(document, dict) and len(document) == 1:
        [document] = document.values()
    items = document.items() if isinstance(document, dict) else document
    items = [*items] if isinstance(document, dict | list) else []
    if items and all(isinstance(own, dict) for own in items):
        items = [[*items[0]], *([own.get(key, "") for key in items[0]] for own in items)]
    return [[str(cell).strip() for cell in own] for own in items if isinstance(own, list | tuple)]


def _column(rows: list[dict[int, str]], headings: dict[int, str]) -> int:
    """The one that is headed as counts, or else the only one whose numbers are no ranks."""

    def counts_rows(at: int) -> bool:
        cells = [row.get(at, "").rstrip(".)") for row in rows]
        return len(rows) > 2 and cells in ([*map(str, range(n, n + len(rows)))] for n in (0, 1))

    numeric = [
        at
        for at in range(max(map(len, rows[:100])))
        if any(_NUMBER.fullmatch(row.get(at, "")) for row in rows[:100])
        and not _NO_COUNTS.search(headings.get(at, ""))
    ]
    named = [at for at in numeric if _COUNTS.search(headings.get(at, ""))]
    columns = named or [at for at in numeric if not counts_rows(at)]
    if not columns or (len(columns) > 1 and not named):
        raise MalformedError("cannot tell which numbers are the counts: head their column 'count'")
    return columns[0]


def _number(word: str, text: str, whole: bool) -> float:
    """Unless it is `whole`, its last point or comma starts the fraction."""
    try:
        return float(re.sub("[.,]" if whole else "[.,](?=.*[.,])", "", text).replace(",", "."))
    except ValueError:
        raise MalformedError(f"the count of {quoted(word)}, {quoted(text)}, is no number") from None
