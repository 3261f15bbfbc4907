"""Word lists as people save them: lists, dictionaries, tables, JSON and arrays in a script."""

import csv
import json
import logging
import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, filterfalse
from pathlib import Path
from typing import Any, NamedTuple

from keypeg.notation.text import decoded
from keypeg.notation.word_counts import counts_of, json_rows
from keypeg.rules import KeypegError, MalformedError, TooLargeError
from keypeg.rules.english import counted, quoted
from keypeg.rules.messages import Message, joined, message_of, option
from keypeg.rules.wordlists import is_word, letters_of

MAX_BYTES = 32 * 2**20
MAX_CELLS = 1_200_000  # lines, and the separators within them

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
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u00ad\x1a]|\0+\\Z|```[a-z]*")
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
_SEPARATORS = ",;\t|[{\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_BETWEEN = re.compile(r"^\s*[-*•]\s|[,;]")
_WRAPPING = "\"'‘’“”[]"
_NAME_THE_COLUMN = "write one word on each line, or head the column of words with 'word'"

Rows = list[list[str]]


class Reading(NamedTuple):
    words: list[str]
    notes: list[str]  # whatever was left out
    guesses: list[str]  # the further guesses, if the file has a list of them too
    weights: dict[str, float] | None = None


def read_words(path: Path, chosen: str | None = None, weighted: bool = False) -> Reading:
    """The words in a file. What is left out is told in the log."""
    name = str(path) if str(path).isprintable() else ascii(str(path))
    with path.open("rb") as file:
        # A pipe or a device has no size to ask for, and may never end.
        contents = file.read(MAX_BYTES + 1)
    try:
        if len(contents) > MAX_BYTES:
            raise TooLargeError(f"the file is too large: the limit is {MAX_BYTES >> 20} MB")
        reading = words_in(decoded(contents), chosen, weighted)
    except KeypegError as error:
        raise type(error)(Message(f"{name}: ", message_of(error))) from None
    for note in reading.notes:
        logging.getLogger("keypeg").warning("%s: %s", name, note)
    return reading


def words_in(text: str, chosen: str | None = None, weighted: bool = False) -> Reading:
    """`chosen` names the secrets, in a file of several lists. `weighted` reads their counts too."""
    lines = max(map(text.count, "\n\r"))
    if lines + sum(map(text.count, _SEPARATORS)) + text.count(" ") // 2 > MAX_CELLS:
        raise TooLargeError(f"the list is too long: the limit is {MAX_CELLS:,} lines or cells")
    text = _INVISIBLE.sub("", text)
    if re.search("[\0-\x08]", text):
        raise MalformedError("this is binary data: save the words as plain text or CSV")
    notes: list[str] = []
    lists = _in_json(text) or _in_script(text) or {"": _entries(_rows(text), notes)}
    secrets, guesses = _by_name(lists, chosen, notes)
    words = _words(secrets, notes)
    weights = counts_of(words, json_rows(text) or _rows(text)) if weighted else None
    return Reading(words, notes, _words(guesses, notes) if guesses else [], weights)


def _by_name(lists: dict[str, list[str]], chosen: str | None, notes: list[str]) -> Rows:
    """The secrets and the further guesses."""
    if chosen is not None and chosen not in lists:
        raise MalformedError(f"there is no list named {quoted(chosen)} in it")
    if len(lists) == 1:
        return [*lists.values(), []]
    roles = _roles([*lists]) if chosen is None else {chosen: "secrets"}
    secrets = [name for name in roles if roles[name] == "secrets"]
    guesses = [name for name in lists if roles.get(name, _role(name)) == "guesses"]
    if len(secrets) != 1 or None in roles.values():
        choices = joined((option(list=name) for name in [*lists][:5]), ", ", " or ")
        raise MalformedError(Message("there are several lists: name the secrets with ", choices))
    further = f", and {joined(map(quoted, guesses), ', ', ' and ')} for further guesses"
    notes.append(f"took {quoted(secrets[0])} for the secrets" + further * bool(guesses))
    return [lists[secrets[0]], [word for name in guesses for word in lists[name]]]


def _role(name: str) -> str | None:
    return "secrets" if _SECRETS.search(name) else "guesses" if _GUESSES.search(name) else None


def _roles(names: list[str]) -> dict[str, str | None]:
    """Beside a list of either kind, a plain "words" is the other."""
    roles = {name: _role(name) for name in names}
    plain = [name for name in names if not roles[name]]
    missing = {"secrets", "guesses"} - {*roles.values()}
    if len(plain) == len(missing) == 1 and "word" in plain[0].lower():
        roles[plain[0]] = missing.pop()
    return roles


def _words(entries: list[str], notes: list[str]) -> list[str]:
    # Numbers among words are counts or page numbers. A list of numbers alone is a list of codes.
    codes = 2 * sum(map(str.isalpha, entries)) < len(entries)
    odd = [own for own in entries if not own.isalpha()]
    others = [own for own in odd if not is_word(own) or not (codes or any(map(str.isalpha, own)))]
    words = [*filterfalse({*others}.__contains__, entries)]
    if not words:
        such = f", only entries such as {quoted(others[0])}: {_NAME_THE_COLUMN}" if others else ""
        raise MalformedError(f"there are no words{such or ' in it'}")
    if others:
        count = counted(len(others), "entry that is no word", "entries that are no words")
        notes.append(f"left out {count}, such as {quoted(others[0])}")
    return _without_names(words, notes)


def _without_names(words: list[str], notes: list[str]) -> list[str]:
    """A dictionary gives capitals to its names alone. A list mostly in capitals has no names, nor
    has one whose only capital is the first, which a phone adds by itself."""
    names = [word for word in words if word != word.lower()]
    if names in ([], words[:1]) or 2 * len(names) > len(words) or len(words) < 4:
        return words
    count = counted(len(names), "name")
    notes.append(f"left out {count} with capitals, such as {quoted(names[0])}")
    return [word for word in words if word == word.lower()]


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
    inner = {key: own for key, own in document.items() if _holds_a_list(own)}
    # An object may also give each word a meaning, a count or a list of its own.
    if not inner or (len(inner) > 30 and not all(map(str.isdigit, inner))):
        return {name: [*document]}
    found: dict[str, list[str]] = {}
    for key, own in inner.items():
        found |= _lists(own, f"{name}.{key}".lstrip("."))
    # Lists under their lengths, or under their first letters, are parts of one.
    sample = ((key, word) for key, own in found.items() for word in own[:9])
    if all(key in (str(len(word)), word[:1].lower()) for key, word in sample):
        return {name: [word for own in found.values() for word in own]}
    return found


def _holds_a_list(value: Any) -> bool:
    within = value.values() if isinstance(value, dict) else [value]
    return any(isinstance(own, list) and own for own in within)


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
                words = re.findall(r"[^\s,]+", string) if split else [string]
                lists.setdefault(name, []).extend(words)
            given = None
        if len(opened) > 100:
            raise MalformedError("its brackets are nested too deeply")
    return lists or None


def _rows(text: str) -> Rows:
    """The cells of each line that has any, without comments and quotation marks."""
    lines = text.splitlines()
    if "#" in text or "//" in text:
        lines = [_COMMENT.sub("", line) for line in lines]
    lines = [line for line in lines if line.strip() and not line.startswith("sep=")]
    if lines and lines[0].strip().isdigit() and re.search(r"[^\W\d]/", text):
        # A Hunspell dictionary: the number of words, and then each word with its flags.
        return [[line.partition("/")[0].partition("\t")[0].strip()] for line in lines[1:]]
    rows = (
        [cell.strip().removesuffix(";").strip(_WRAPPING) for cell in row] for row in _cells(lines)
    )
    return [*filter(any, rows)]


def _cells(lines: list[str]) -> Iterable[list[str]]:
    # A comma comes last, since it may be part of a number.
    shares = {mark: sum(mark in line for line in lines[:200]) for mark in "\t;|,"}
    mark = max(shares, key=shares.__getitem__)
    if 2 * shares[mark] < len(lines[:200]) or not shares[mark]:
        return (_BETWEEN.sub(" ", line).split() for line in lines)
    try:
        return [*csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)]
    except csv.Error:
        return (line.split(mark) for line in lines)


def _entries(rows: Rows, notes: list[str]) -> list[str]:
    """The cells that stand for words. A table that does not show which they are is refused."""
    filled = [row if all(row) else [*filter(None, row)] for row in rows]
    if 2 * sum(len(row) > 1 for row in filled) <= len(filled):
        return _one_a_line(filled, notes)
    if len(rows) > 2 and _is_total(filled[-1]):
        notes.append(f"took the last line, {quoted(filled[-1][0])}, for a sum")
        rows, filled = rows[:-1], filled[:-1]
    cells = [*chain.from_iterable(filled)]
    if _alike(cells) and not (len(rows) > 1 and _is_heading(cells[0])):
        return cells
    if words := _headed(rows, filled, notes) or _beside_numbers(filled, notes):
        return words
    if len(rows) == 1:
        return cells
    line = next((row for row in filled if not _alike([*row, cells[0]])), filled[0])
    raise MalformedError(
        f"cannot tell which of {quoted(', '.join(line))} are the words: {_NAME_THE_COLUMN}"
    )


def _headed(rows: Rows, filled: Rows, notes: list[str]) -> list[str]:
    """Headings are the first line that is as wide as the table, and hold no number."""
    usual = Counter(map(len, filled)).most_common(1)[0][0]
    top = next(place for place, row in enumerate(filled) if len(row) >= usual)
    if any(map(_NUMBER.fullmatch, rows[top])) or (column := _column(rows[top])) is None:
        return []
    words = [cell for row in rows[top + 1 :] for cell in row[column : column + 1] if cell]
    if words and _alike([rows[top][column], words[0]]):
        notes.append(f"took {quoted(rows[top][column])} for a heading, and read its column")
    return words


def _beside_numbers(rows: Rows, notes: list[str]) -> list[str]:
    """Each word has its count or its rank, and what stands above them is a heading."""
    numbered = (at for at, row in enumerate(rows[:10]) if any(map(_NUMBER.fullmatch, row)))
    start, words = next(numbered, len(rows)), []
    for row in rows[start:]:
        if len(texts := [*filterfalse(_NUMBER.fullmatch, row)]) != 1:
            return []
        words += texts
    if start and words:
        notes.append(f"took {quoted(' '.join(rows[start - 1]))} for a heading")
    return words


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
    forms = ((len(letters_of(cell)), bool(_NUMBER.fullmatch(cell))) for cell in cells)
    first = next(forms, None)
    return first is not None and all(own == first for own in forms)
