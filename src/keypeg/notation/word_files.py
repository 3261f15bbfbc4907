"""Word lists as people save them: lists, dictionaries, tables, JSON and arrays in a script."""

import csv
import json
import logging
import re
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from keypeg.notation.text import decoded
from keypeg.rules import KeypegError, MalformedError, TooLargeError
from keypeg.rules.english import counted, quoted
from keypeg.rules.messages import Message, joined, message_of, option
from keypeg.rules.wordlists import is_word, letters_of

MAX_BYTES = 32 * 2**20
MAX_LINES, MAX_CELLS = 1_000_000, 2_000_000

# What the column of words may be called. The first group is the name that outranks the others.
_HEADINGS = re.compile(
    r"(word)s?|word ?list|(solution|answer|secret|lemma|term|code|guess)(?:s|es)?", re.IGNORECASE
)
# What the name of a list may hold, if it is the possible secrets or the further guesses.
_SECRETS = re.compile(
    "(?<!non)(?<!non.)(?:answer|solution|secret|target|(?<!un)common|daily)", re.I
)
_GUESSES = re.compile(
    "guess|allow|valid|accept|other|extra|dict|legal|rare|uncommon|non|(?:\\b|_)all", re.I
)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u00ad\x1a]|\0+\\Z")
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//)(?![,;\t]).*")
_NUMBER = re.compile(r"[(\[]?[-+]?\.?\d[\d.,:/\s'’-]*(?:[eE][-+]?\d+)?[%)\]]?")
_SCRIPT = re.compile(
    r"""(?:\A\s*|[=:(]\s*|default\s+)[\[({](?:\s|(?:#|//)[^\n]*\n|/\*[^*]*\*/)*+"""
    r"""[{\w :]{0,20}['"`]|['"`]\s*\.split\("""
)
# In a script: a comment; a name that is given a value; a string; a bracket.
_PIECES = re.compile(
    r"""(?:\#|//)[^\n]*|/\*.*?(?:\*/|\Z)|\.split\([^)\n]*\)|\b(?:import|from|require)\b[^\n]*
    | (?P<name>\b\w++)(?:\s*:\s*[\w<>\[\]., ]{1,40}?\s*=|['"]?\s*[=:])
    | '''(?P<a>.*?)''' | \"""(?P<b>.*?)\""" | `(?P<c>[^`]*)` | (?!['"]\w+['"]\s*:\s*[\[({])
      (?:'(?P<d>(?:[^'\\\n]|\\.)*+)' | "(?P<e>(?:[^"\\\n]|\\.)*+)") | (?P<bracket>[][(){}])""",
    re.VERBOSE | re.DOTALL,
)
_WRAPPING = "\"'‘’“”[]"
_NAME_THE_COLUMN = "write one word on each line, or head the column of words with 'word'"

Rows = list[list[str]]


class Reading(NamedTuple):
    words: list[str]
    notes: list[str]  # whatever was left out
    guesses: list[str]  # the further guesses, if the file has a list of them too


def read_words(path: Path, chosen: str | None = None) -> Reading:
    """The words in a file. What is left out is told in the log."""
    name = str(path) if str(path).isprintable() else ascii(str(path))
    with path.open("rb") as file:
        # A pipe or a device has no size to ask for, and may never end.
        contents = file.read(MAX_BYTES + 1)
    try:
        if len(contents) > MAX_BYTES:
            raise TooLargeError(f"the file is too large: the limit is {MAX_BYTES >> 20} MB")
        reading = words_in(decoded(contents), chosen)
    except KeypegError as error:
        raise type(error)(Message(f"{name}: ", message_of(error))) from None
    for note in reading.notes:
        logging.getLogger("keypeg").warning("%s: %s", name, note)
    return reading


def words_in(text: str, chosen: str | None = None) -> Reading:
    """`chosen` names the list of secrets, in a file that has several lists."""
    lines = max(text.count("\n"), text.count("\r")) + sum(
        map(text.count, "\v\f\x1c\x1d\x1e\x85\u2028\u2029")
    )
    if lines > MAX_LINES or sum(map(text.count, ",;\t|[{")) + text.count(" ") // 2 > MAX_CELLS:
        limit = f"{MAX_LINES:,} lines and {MAX_CELLS:,} cells"
        raise TooLargeError(f"the list is too long: the limit is {limit}")
    text = _INVISIBLE.sub("", text)
    if re.search("[\0-\x08]", text):
        raise MalformedError("this is binary data: save the words as plain text or CSV")
    notes: list[str] = []
    lists = _in_json(text) or _in_script(text) or {"": _entries(_rows(text), notes)}
    secrets, guesses = _by_name(lists, chosen, notes)
    return Reading(_words(secrets, notes), notes, _words(guesses, notes) if guesses else [])


def _by_name(lists: dict[str, list[str]], chosen: str | None, notes: list[str]) -> Rows:
    """The secrets and the further guesses. Beside either, a plain "words" is the other."""
    if chosen is not None and chosen not in lists:
        raise MalformedError(f"there is no list named {quoted(chosen)} in it")
    if len(lists) == 1:
        return [*lists.values(), []]
    secrets = [chosen] if chosen else [name for name in lists if _SECRETS.search(name)]
    guesses = [name for name in lists if _GUESSES.search(name) and name not in secrets]
    plain = [name for name in lists if name not in (*secrets, *guesses)]
    if (
        len(plain) == 1
        and "word" in plain[0].lower()
        and bool(secrets) != bool(guesses)
        and not chosen
    ):
        (guesses if secrets else secrets).append(plain.pop())
    if len(secrets) != 1 or (plain and not chosen):
        choices = joined((option(list=name) for name in [*lists][:5]), ", ", " or ")
        raise MalformedError(Message("there are several lists: name the secrets with ", choices))
    further = f", and {joined(map(quoted, guesses), ', ', ' and ')} for further guesses"
    notes.append(f"took {quoted(secrets[0])} for the secrets" + further * bool(guesses))
    return [lists[secrets[0]], [word for name in guesses for word in lists[name]]]


def _words(entries: list[str], notes: list[str]) -> list[str]:
    # Numbers among words are counts or page numbers. A list of numbers alone is a list of codes.
    codes = 2 * sum(map(str.isalpha, entries)) < len(entries)
    fit = [
        own.isalpha() or (is_word(own) and (codes or (own.isalnum() and not own.isdigit())))
        for own in entries
    ]
    words = [own for own, good in zip(entries, fit, strict=True) if good]
    others = [own for own, good in zip(entries, fit, strict=True) if not good]
    if not words:
        raise MalformedError(
            f"there are no words, only entries such as {quoted(others[0])}: {_NAME_THE_COLUMN}"
            if others
            else "there are no words in it"
        )
    if others:
        count = counted(len(others), "entry that is no word", "entries that are no words")
        notes.append(f"left out {count}, such as {quoted(others[0])}")
    # A dictionary gives capitals to its names alone. A list that is mostly in capitals has none.
    names = [word for word in words if not word.islower() and word != word.lower()]
    if names and 2 * len(names) <= len(words) and len(words) > 3:
        notes.append(
            f"left out {counted(len(names), 'name')} with capitals, such as {quoted(names[0])}"
        )
        return [word for word in words if word == word.lower()]
    return words


def _in_json(text: str) -> dict[str, list[str]] | None:
    """Each list under its name, or None if the text is not JSON."""
    if not re.match(r"\s*[\[{]", text):
        return None
    try:
        return _lists(json.loads(text, parse_int=str), "")
    except MalformedError:
        raise
    except (ValueError, RecursionError) as error:
        if not text.rstrip().rstrip(";").endswith(("]", "}")):
            raise MalformedError(f"this is not valid JSON: {error}") from None
    return None


def _lists(document: Any, name: str) -> dict[str, list[str]]:
    if isinstance(document, list):
        return {name: [*map(_json_word, document)]}
    inner = {key: own for key, own in document.items() if isinstance(own, list | dict) and own}
    # An object may also give each word a meaning, a count or a list of its own.
    keyed = len(inner) > 30 and not all(map(str.isdigit, inner))
    lists = [
        (key, own)
        for key, own in inner.items()
        if isinstance(own, list) or any(isinstance(x, list) for x in own.values())
    ]
    if keyed or not lists:
        return {name: [*document]}
    found = {
        k: words
        for key, own in lists
        for k, words in _lists(own, f"{name}.{key}".lstrip(".")).items()
    }
    # Lists under their lengths, or under their first letters, are parts of one.
    parts = all(key.isdigit() or len(key) == 1 for key in found)
    if parts and all(
        key in (str(len(word)), word[:1].lower()) for key, own in found.items() for word in own[:9]
    ):
        return {name: [word for own in found.values() for word in own]}
    return found


def _json_word(item: Any) -> str:
    if isinstance(item, dict) and (column := _column(list(item))) is not None:
        item = list(item.values())[column]
    elif isinstance(item, list) and len(item) == 2 and _NUMBER.fullmatch(str(item[1])):
        item = item[0]
    if not isinstance(item, str):
        raise MalformedError(f'expected a word, or an object with a "word": {quoted(str(item))}')
    return item.strip()


def _in_script(text: str) -> dict[str, list[str]] | None:
    """The arrays of strings in JavaScript, TypeScript or Python, each under its name."""
    if not _SCRIPT.search(text):
        return None
    lists: dict[str, list[str]] = {}
    name, given, opened = "", None, ""
    for piece in _PIECES.finditer(text):
        if piece.lastgroup == "name":
            name, given = name if "[" in opened else piece["name"], piece["name"]
        elif piece.lastgroup == "bracket":
            opened = opened + piece[0] if piece[0] in "[({" else opened[:-1]
            given = None
        elif piece.lastgroup:
            string, split = piece[piece.lastgroup], text.startswith(".split(", piece.end())
            if split or (opened and (given is None or _HEADINGS.fullmatch(given))):
                lists.setdefault(name, []).extend(
                    re.findall(r"[^\s,]+", string) if split else [string]
                )
            given = None
        if len(opened) > 100:
            raise MalformedError("its brackets are nested too deeply")
    return lists or None


def _rows(text: str) -> Rows:
    """The cells of each line that has any, without comments and quotation marks."""
    lines = text.splitlines()
    if all(map(is_word, lines)):
        return [[line] for line in lines]  # the usual list, for which the rest would only take time
    if "#" in text or "//" in text:
        lines = [_COMMENT.sub("", line) for line in lines]
    lines = [line for line in lines if line.strip() and not re.match(r"sep=.$", line)]
    if lines and lines[0].strip().isdigit() and any(re.search("[^\\W\\d]/", own) for own in lines):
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
