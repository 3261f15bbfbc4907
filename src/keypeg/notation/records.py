"""From text to records: lines, sentences, and the rows of tables or JSON."""

import re
from collections.abc import Iterator

from keypeg.notation.json_rows import json_at
from keypeg.notation.known import MAX_CLUES, Known, Notes, Record, ignore, question, too_many
from keypeg.notation.tables import tabled
from keypeg.notation.text import plain, tidied
from keypeg.notation.vocabulary import kinds_in
from keypeg.rules.english import quoted

_LONGEST_PARAGRAPH = 10_000

_COMMENT = re.compile(
    r"^\s*(?://|# \d+\.(?= [^\W\d])|#+(?!\s*\d+\W+\S|[A-Z0/!?]*[,;\t|]|#|\s*=)(?=\s*\S))"
)
_REMARK = re.compile(r"\s(?:#|//)\s*(?=[^\W\d]{2})")
_STRUCK = re.compile(
    r"(?<![^\s(|])~~(?=\w|[☀-🫿])[^~]+~~|<(s|del|strike)>.*?</\1>|(?:.[\u0335\u0336])+"
)
_SENTENCE_END = re.compile(
    r"(?:\S*[^\s.;!?]\s+){2}\S+(?:[;!?]\s+(?=\S)|\.\s+(?=[^\sa-z]|\w+ \w+ \w+ \w))"
    r"|[a-z]\s(?=(?:Can|What|How) )|\S{2} ?\d \d;\s+(?=\d{3})"
)
# In a riddle without full stops, a clue ends where the next guess begins.
_NEXT_GUESS = re.compile(r"\b\d{3,10}\W+(?:\w+\W+){3,}?(?<=\s)(?=\d{3,10}\W+(?:[^\W\d]+\W+){2}\w)")


def records_of(text: str, known: Known, notes: Notes) -> list[Record]:
    lines, skipped = plain(text).splitlines(), known.ignored()
    records: list[Record] = []
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        if not line.strip():
            continue
        if any(at in span for span in skipped):
            notes.add(at, f"Line {at} is skipped, as asked: {quoted(line.strip())}")
        elif document := json_at(lines, at - 1):
            records += document[0]
            at += document[1] - 1
        else:
            records += _cleared(at, line, notes)
        if len(records) > 5 * MAX_CLUES:
            raise too_many()
    return [*_in_sentences(tabled(records, notes))]


def _cleared(number: int, line: str, notes: Notes) -> list[Record]:
    """The line without its ornaments, its comment and what is struck out."""
    if len(line) > _LONGEST_PARAGRAPH:
        raise question(number, f" is too long: the limit is {_LONGEST_PARAGRAPH:,} characters")
    for struck in _STRUCK.finditer(line):
        notes.add(number, f"What is struck out on line {number} is ignored: {quoted(struck[0])}")
    line = tidied(_STRUCK.sub("", line))
    if comment := _COMMENT.match(line):
        return [Record(number, line[comment.end() :], comment=True)]
    line, *remark = _REMARK.split(line, 1) if "|" not in line and "\t" not in line else [line]
    for said in remark:
        if kinds_in(said) & {"doubt", "repeat"}:
            raise question(number, f": its comment {quoted(said)} puts it in doubt", ignore(number))
        notes.add(number, f"The comment on line {number} is ignored: {quoted(said)}")
    return [Record(number, line)] * bool(re.search(r"[^\s,;|]", line))


def _in_sentences(records: list[Record]) -> Iterator[Record]:
    """Prose is cut at the ends of its sentences, and not where its lines were wrapped."""
    prose = [own.text for own in records if re.search(r"[a-z]{2}[.!?] +[A-Z0-9]", own.text)]
    width = max((len(own.text) for own in records), default=0) if prose else 0
    paragraph: list[Record] = []
    for record in records:
        if paragraph and not _is_wrapped(paragraph[-1], record, width):
            yield from _sentences(paragraph)
            paragraph = []
        paragraph.append(record)
    yield from _sentences(paragraph) if paragraph else ()


def _is_wrapped(line: Record, after: Record, width: int) -> bool:
    """Whether a line stops in mid-sentence because the next word had no room on it."""
    first = [*after.text.split(), ""][0]
    full = len(line.text) + 1 + len(first) > width > 30 and after.line == line.line + 1
    numbered = len(first) < 4 and first.rstrip(".)").isdecimal() and not first.isdecimal()
    unfinished = re.search(r"\b(?:[a-zA-Z]+,?|\d{3,})$", line.text) and line.text.count(" ") > 4
    return bool(full and unfinished) and not (numbered or line.comment or line.in_table)


def _sentences(lines: list[Record]) -> Iterator[Record]:
    text, start = "\n".join(line.text for line in lines), 0
    cuts = {end.end() for end in _SENTENCE_END.finditer(text)} if not lines[0].in_table else set()
    for stop in [*sorted(cuts), len(text)]:
        for end in [*(own.end() for own in _NEXT_GUESS.finditer(text, start, stop)), stop]:
            line = lines[text.count("\n", 0, start)]
            yield line._replace(text=text[start:end].replace("\n", " "))
            start = end
