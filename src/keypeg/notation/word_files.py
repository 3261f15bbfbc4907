"""Word lists as people save them: plain lists, dictionaries, tables and JSON."""

import csv
import json
import logging
import re
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from keypeg.rules import KeypegError, MalformedError, TooLargeError
from keypeg.rules.decoding import decoded
from keypeg.rules.english import counted, quoted
from keypeg.rules.wordlists import is_word, letters_of

MAX_BYTES = 32 * 2**20

# What the column of words may be called. The first group is the name that outranks the others.
_HEADINGS = re.compile(
    r"(word)s?|word ?list|(solution|answer|secret|lemma|term|code|guess)(?:s|es)?", re.IGNORECASE
)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u00ad\x1a]|\0+\\Z")
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//)(?![,;\t]).*")
_NUMBER = re.compile(r"[(\[]?[-+]?\.?\d[\d.,:/\s'’-]*(?:[eE][-+]?\d+)?[%)\]]?")
_WRAPPING = "\"'‘’“”[]"
_NAME_THE_COLUMN = "write one word on each line, or head the column of words with 'word'"

Rows = list[list[str]]


class Reading(NamedTuple):
    words: list[str]
    notes: list[str]  # whatever was left out


def read_words(path: Path) -> list[str]:
    """The words in a file. What is left out is told in the log."""
    name = str(path) if str(path).isprintable() else ascii(str(path))
    with path.open("rb") as file:
        # A pipe or a device has no size to ask for, and may never end.
        contents = file.read(MAX_BYTES + 1)
    try:
        if len(contents) > MAX_BYTES:
            raise TooLargeError(f"the file is too large: the limit is {MAX_BYTES >> 20} MB")
        words, notes = words_in(decoded(contents))
    except KeypegError as error:
        raise type(error)(f"{name}: {error}") from None
    for note in notes:
        logging.getLogger("keypeg").warning("%s: %s", name, note)
    return words


def words_in(text: str) -> Reading:
    text = _INVISIBLE.sub("", text)
    if re.search("[\0-\x08]", text):
        raise MalformedError("this is binary data: save the words as plain text or CSV")
    notes: list[str] = []
    entries = _json_entries(text)
    if entries is None:
        entries = _entries(_rows(text), notes)
    # Numbers among words are counts or page numbers. A list of numbers alone is a list of codes.
    codes = 2 * sum(map(str.isdigit, entries)) > len(entries)
    words, others = [], []
    for entry in entries:
        if is_word(entry) and (codes or not entry.isdigit()):
            words.append(entry)
        else:
            others.append(entry)
    if not words:
        raise MalformedError(
            f"there are no words, only entries such as {quoted(others[0])}: {_NAME_THE_COLUMN}"
            if others
            else "there are no words in it"
        )
    if others:
        count = counted(len(others), "entry that is no word", "entries that are no words")
        notes.append(f"left out {count}, such as {quoted(others[0])}")
    return Reading(words, notes)


def _json_entries(text: str) -> list[str] | None:
    """None if the text is not JSON: a list from a program's source is read as plain text."""
    if not re.match(r"\s*[\[{]", text):
        return None
    try:
        return _listed(json.loads(text, parse_int=str))
    except MalformedError:
        raise
    except (ValueError, RecursionError) as error:
        if "{" in text or not text.rstrip().rstrip(";").endswith("]"):
            raise MalformedError(f"this is not valid JSON: {error}") from None
    return None


def _listed(document: Any) -> list[str]:
    if isinstance(document, list):
        return [_json_word(item) for item in document]
    lists = [key for key, value in document.items() if isinstance(value, list)]
    if len(lists) == 1:
        return _listed(document[lists[0]])
    if any(_HEADINGS.fullmatch(key) for key in lists) and len(lists) < 10:
        raise MalformedError(
            f"there are several lists, {' and '.join(map(quoted, lists[:2]))}: "
            "save the secrets and the further guesses in a file each"
        )
    return list(document)


def _json_word(item: Any) -> str:
    if isinstance(item, dict) and (column := _column(list(item))) is not None:
        item = list(item.values())[column]
    elif isinstance(item, list) and len(item) == 2 and _NUMBER.fullmatch(str(item[1])):
        item = item[0]
    if not isinstance(item, str):
        raise MalformedError(f'expected a word, or an object with a "word": {quoted(str(item))}')
    return item.strip()


def _rows(text: str) -> Rows:
    """The cells of each line that has any, without comments and quotation marks."""
    lines = text.splitlines()
    if all(map(str.isalnum, lines)):
        return [[line] for line in lines]  # the usual list, for which the rest would only take time
    if "#" in text or "//" in text:
        lines = [_COMMENT.sub("", line) for line in lines]
    lines = [line for line in lines if line.strip() and not re.match(r"sep=.$", line)]
    if lines and lines[0].strip().isdigit() and any("/" in line for line in lines):
        # A Hunspell dictionary: the number of words, and then each word with its flags.
        return [[re.split("[/\t]", line)[0].strip()] for line in lines[1:]]
    # A comma comes last, since it may be part of a number.
    shares = {mark: sum(mark in line for line in lines[:200]) for mark in "\t;|,"}
    mark = max(shares, key=shares.__getitem__)
    if 2 * shares[mark] < len(lines[:200]) or not shares[mark]:
        rows = [re.sub(r"^\s*[-*•]\s|[,;]", " ", line).split() for line in lines]
    else:
        try:
            rows = list(csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True))
        except csv.Error:
            rows = [line.split(mark) for line in lines]
    rows = [[cell.strip().removesuffix(";").strip(_WRAPPING) for cell in row] for row in rows]
    return [row for row in rows if any(row)]


def _entries(rows: Rows, notes: list[str]) -> list[str]:
    """The cells that stand for words. A table that does not show which they are is refused."""
    filled = [[cell for cell in row if cell] for row in rows]
    if 2 * sum(len(row) > 1 for row in filled) <= len(filled):
        return _one_a_line(filled, notes)
    if len(rows) > 2 and _is_total(filled[-1]):
        notes.append(f"took the last line, {quoted(filled[-1][0])}, for a sum")
        rows, filled = rows[:-1], filled[:-1]
    cells = [cell for row in filled for cell in row]
    if _alike(cells) and not (len(rows) > 1 and _is_heading(filled[0][0])):
        return cells
    # Headings are the first line that is as wide as the table, and hold no number.
    usual = Counter(map(len, filled)).most_common(1)[0][0]
    top = next(place for place, row in enumerate(filled) if len(row) >= usual)
    column = None if any(map(_NUMBER.fullmatch, rows[top])) else _column(rows[top])
    if column is not None and top + 1 < len(rows):
        words = [cell for row in rows[top + 1 :] for cell in row[column : column + 1] if cell]
        if _alike([rows[top][column], *words[:1]]):
            notes.append(f"took {quoted(rows[top][column])} for a heading, and read its column")
        return words
    texts = [[cell for cell in row if not _NUMBER.fullmatch(cell)] for row in filled]
    start = next((place for place, row in enumerate(texts) if row != filled[place]), len(rows))
    if start < min(len(rows), 10) and all(len(row) == 1 for row in texts[start:]):
        # Each word has its count or its rank, and what stands above them is a heading.
        if start:
            notes.append(f"took {quoted(' '.join(filled[start - 1]))} for a heading")
        return [row[0] for row in texts[start:]]
    if len(rows) == 1:
        return cells
    line = next((row for row in filled if not _alike([*row, cells[0]])), filled[0])
    raise MalformedError(
        f"cannot tell which of {quoted(', '.join(line))} are the words: {_NAME_THE_COLUMN}"
    )


def _one_a_line(rows: Rows, notes: list[str]) -> list[str]:
    """A line of several cells is a title or a phrase, unless all of them look like the rest."""
    singles = [row[0] for row in rows if len(row) == 1]
    if len(singles) > 1 and _is_heading(singles[0], singles[1:]):
        notes.append(f"took {quoted(singles[0])} for a heading")
        rows.remove([singles.pop(0)])
    if len(singles) < len(rows) and _alike(singles):
        rows = [
            part
            for row in rows
            for part in ([[cell] for cell in row] if _alike([*row, singles[0]]) else [row])
        ]
    return [" ".join(row) for row in rows]


def _is_heading(cell: str, words: list[str] | None = None) -> bool:
    """The cell "words" always is, and one such as "guess" only if it stands out from `words`."""
    match = _HEADINGS.fullmatch(cell)
    if not match or match[1] or not words:
        return bool(match and match[1])
    odd_length = _alike(words) and not _alike([cell, words[0]])
    return odd_length or (cell.istitle() and not any(map(str.istitle, words)))


def _is_total(row: list[str]) -> bool:
    return row[0].lower() in ("total", "sum") and any(map(_NUMBER.fullmatch, row))


def _column(headings: list[str]) -> int | None:
    """Where the words stand under these headings, if one of them says."""
    matches = [_HEADINGS.fullmatch(heading) for heading in headings]
    named = [(not match[1], place) for place, match in enumerate(matches) if match]
    return min(named)[1] if named else None


def _alike(cells: list[str]) -> bool:
    """Whether they have one length, and are all numbers or all not."""
    return len({(len(letters_of(cell)), bool(_NUMBER.fullmatch(cell))) for cell in cells}) == 1
