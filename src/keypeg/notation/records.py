"""Stage 1: from text to records, which are lines, sentences, or rows of a table or of JSON."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keypeg.notation.answers import Said, is_word, read_said
from keypeg.notation.json_rows import json_lines
from keypeg.notation.known import MAX_CLUES, Known, Notes, error_on, too_many
from keypeg.notation.readings import (
    COMMENT,
    LEAD_WORDS,
    holds_a_code,
    is_title,
    lead_of,
    likely_readings,
)
from keypeg.notation.tables import Header, count_in, implied_header, read_header
from keypeg.notation.text import LONGEST, plain, tidied
from keypeg.notation.vocabulary import PUNCTUATION
from keypeg.rules import MalformedError
from keypeg.rules.english import quoted

# A clue may take three lines, and come with a line of chatter.
_MAX_LINES = 4 * MAX_CLUES
# In characters: the longest paragraph, and the part of a long text that is tried first.
_PARAGRAPH = _OPENING = 10_000

_RULE = rf"[{PUNCTUATION}+#\u2500-\u257f]"
# Only rules, empty cells or the number of a row not yet played.
_EMPTY = re.compile(rf"{_RULE}*+(?:\d\d?(?:[.)]|(?: *[,;|\t]){{2}}){_RULE}*+)?")
_LEGEND = re.compile(r"(?:\W*+(?:\w{1,12}|[^\w\s=])\s?=\s?[a-z]++(?: [a-z]{2,}+)*){2,}\W*")
_SPEAKER = re.compile(r"\b([A-Z][a-z]{2,}):(.*)")
_NEXT_CLUE = re.compile(
    rf"(?<=[\s,;])(?:\d\d?\) )?{LEAD_WORDS}{{0,5}}(?:\d\d?[:)] )?\d{{3,}}(?![\d,.]\d)"
)


class Record(NamedTuple):
    """A piece of the notes that may be one clue: its line's number, and its text as typed and made
    plain. A `tabled` one filled the columns of its header, and its text is "code : answer"."""

    number: int
    typed: str
    text: str
    header: Header | None = None
    tabled: bool = False
    # A header or a comment, which is no clue whatever it looks like.
    aside: str = ""

    @property
    def quoted(self) -> str:
        return quoted(" ".join(self.typed.split()))


def opening_of(text: str) -> str:
    """The first lines of a text so long that it is worth trying on them, and otherwise nothing."""
    if len(text) < 5 * _OPENING or json_lines(text):
        return ""
    return "\n".join(text[:_OPENING].splitlines()[:-1])


def records_of(text: str, known: Known, notes: Notes) -> list[Record]:
    data = json_lines(text)
    if not data and (key := re.search(r'"\w+":\s*\[\s*\n\s*[\w"]+,', text)):
        number = len(text[: key.start() + 1].splitlines())
        raise error_on(number, " is JSON, but it has other text around it, or no row with a guess")
    typed = data or [
        (n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip(" \t,;|")
    ]
    if len(typed) > _MAX_LINES:
        raise too_many()
    if data:
        return [
            Record(
                n, row, plain(row[:_PARAGRAPH]), None, " : " in row, "not a clue" * (row[0] == "{")
            )
            for n, row in data
        ]
    lines = [Record(n, line, tidied(line[:_PARAGRAPH], known.board.pegs)) for n, line in typed]
    lines = _without_speakers(lines, known)
    records: list[Record] = []
    for line in _unwrapped(list(_under_headers(lines, known, notes)), known):
        whole = line.tabled or line.aside or len(line.typed) > _PARAGRAPH
        records += [line] if whole else _pieces(line, known)
        if len(records) > _MAX_LINES:
            raise too_many()
    return records


def _without_speakers(lines: Sequence[Record], known: Known) -> list[Record]:
    """In a chat, keep the speakers' names from being read as codes: Bill is not blue, indigo…"""

    def speaker(line: Record) -> re.Match[str] | None:
        said = _SPEAKER.search(line.typed[:LONGEST])
        name = said[1].lower() if said else ""
        return said if name and not (is_word(name) or is_title(name)) else None

    spoken = (plain(said[2]) for line in lines[:10] if (said := speaker(line)))
    if not any(holds_a_code(text, known) and not read_said(text) for text in spoken):
        return list(lines)
    return [
        line._replace(text=line.text.replace(said[1].lower() + ":", "", 1))
        if (said := speaker(line))
        else line
        for line in lines
    ]


def _under_headers(lines: Sequence[Record], known: Known, notes: Notes) -> Iterator[Record]:
    """The lines with the header that each stands under, and a table's rows in the usual order."""
    header = implied_header([line.text[:LONGEST] for line in lines], known.board.pegs)
    headers = [_header(line, lines[at - 1] if at else None, known) for at, line in enumerate(lines)]
    if any(headers):
        header = None
    elif header:
        notes.add(0, "An empty cell is read as 0.")
    rows = []
    for line, found in zip(lines, headers, strict=True):
        header = found or header
        row = header.split(line.text) if header and not found else None
        # With no header, a title in the first cell looks like a guess that got nothing.
        if row and header and not header.text and not re.search(r"\d", "".join(row[1])):
            row = row if row[0].isdecimal() or holds_a_code(row[0], known) else None
        rows.append((header, row))
    # Where zeros are written out, a row with no numbers is still waiting for its answer.
    zeros = any("0" in row[1] for _, row in rows if row)
    for line, found, (header, row) in zip(lines, headers, rows, strict=True):
        # "Bob: -" is an answer, and "24;;" a guess that lost its leading zero.
        filled = (row and re.fullmatch(r"\d\d+", row[0])) or re.search(r"[a-z]: +-", line.typed)
        if found:
            yield line._replace(header=found, aside="a header")
        elif _EMPTY.fullmatch(line.text) and not filled:
            if re.search(r"\d\W?\d\W?\d", line.typed[:LONGEST]):
                yield line._replace(aside="not a clue")  # it may have been taken for a date
        elif _is_comment(line.text, known):
            yield line._replace(aside="not a clue")
        elif row and not (is_title(line.text) and not row[0]):
            code, cells = row
            won = read_said(" ".join(cells)) == Said("win")
            if len(cells) > 1 and not won and (any(cells) or (code and not zeros)):
                cells = [*map(count_in, cells)]
            if code or any(cells):
                text = f"{code} : {' '.join(cells)}"
                yield Record(line.number, line.typed, text, header, not is_title(line.text))
        else:
            yield line._replace(
                header=header if header and (header.text or header.labels) else None
            )


def _is_comment(text: str, known: Known) -> bool:
    """Whether a line is a legend, or starts with # or //, but not with a spreadsheet's #REF!."""
    commented = COMMENT.match(text.lstrip()) and not re.match(r"\s*#(?:n/a|[\w/]+[!?])[,;\t]", text)
    # "#1 1122 1 0" is a row, and "# 1. Row 2 shows…" is not.
    commented = commented or (re.match(r"\s*# .*[a-z] [a-z]", text) and not _answered(text, known))
    return bool(commented or _LEGEND.fullmatch(text[:LONGEST]))


def _header(line: Record, above: Record | None, known: Known) -> Header | None:
    if len(line.text.split(" ")) > 6 and re.search(r"^\s*# +\w+\.? \w|[a-z\d]\.\s*$", line.text):
        return None  # a sentence
    try:
        header = read_header(line.text.lstrip("#") if "  " in line.text else line.text.lstrip("# "))
    except MalformedError as error:
        if holds_a_code(line.text, known):
            return None
        raise error_on(line.number, f": {error}") from None
    if header is None or (not header.code and holds_a_code(line.text, known)):
        return None
    saids = {reading.said for reading in likely_readings(above.text, known)} if above else set()
    under_a_guess = None in saids and not any(s and s.form in ("pair", "counts") for s in saids)
    # Under a guess, "black white" is two key pegs, and "in the wrong place" ends a sentence.
    return None if under_a_guess and read_said(line.text) else header


def _unwrapped(lines: Sequence[Record], known: Known) -> Iterator[Record]:
    """The lines of a paragraph as one record, with their line ends kept."""
    held: Record | None = None
    for line in lines:
        if held and not (held.tabled or held.aside or line.aside) and _runs_on(held, line, known):
            held = held._replace(text=f"{held.text}\n{line.text}")
            continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _runs_on(held: Record, line: Record, known: Known) -> bool:
    last = held.text.rpartition("\n")[2].rstrip()
    if line.number != held.number + held.text.count("\n") + 1 or len(held.text) > _PARAGRAPH:
        return False
    if len(last.split()) < 6 or (not last[-1].isalnum() and last[-1] != ","):
        return False
    if not re.search(r"[a-z]{2}[.!?]\s+\S", f"{held.text[-200:]} {line.text[:200]}"):
        return False
    connective = re.search(r"\b(?:in|of|for|from|try|guess|and|but|is|are|the)$", last)
    return bool(connective) or (
        line.typed.lstrip()[:1].islower() and not _answered(line.text, known)
    )


def _answered(text: str, known: Known) -> bool:
    return any(r.said and r.doubt < 3 for r in likely_readings(text, known))


def _pieces(line: Record, known: Known) -> list[Record]:
    """A line as one record, as several clues in a row, or as the sentences of a paragraph."""
    text = line.text.replace("\n", " ")
    several = re.search(r"[;,|/].*\w.*[;,|/ ].*\w|[.!?]\s+\S|\d{3}\D+\d{3}", text[: 2 * LONGEST])
    if "\n" not in line.text and (not several or _answered(text, known)):
        return [line]
    for separator in (";", ",", r"\|", "/", r"(?<=[\]})]),"):
        parts = [part for part in re.split(separator, text) if part.strip(" ]")]
        if len(parts) > 1 and all(_answered(part, known) for part in parts):
            return [line._replace(text=part) for part in parts]
    cuts = [0]
    for end in [*(gap.end() for gap in re.finditer(r"[.!?;]\s+", text)), len(text)]:
        # "2." and "Clue 3." belong to the sentence that follows them.
        lead = lead_of(text[cuts[-1] : end][:LONGEST])
        if end == len(text) or not lead or len(lead["row"] or "") > 2:
            clues = [found.start() for found in _NEXT_CLUE.finditer(" " + text[cuts[-1] : end])]
            cuts += [cuts[-1] + start - 1 for start in clues[1:]] + [end]
    pieces = [
        Record(line.number + line.text.count("\n", 0, start), piece, piece, line.header)
        for start, end in itertools.pairwise(cuts)
        if not _EMPTY.fullmatch(piece := text[start:end].strip())
    ]
    if len(text) > LONGEST or any(holds_a_code(piece.text, known) for piece in pieces):
        return pieces
    return [line._replace(text=text)]
