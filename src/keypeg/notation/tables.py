"""Tables, with or without a header, as records that the grammar of a line can read."""

import csv
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from keypeg.notation.answers import label, noun, spoken
from keypeg.notation.known import LONGEST_CLUE, Notes, Record, another_game
from keypeg.notation.parsing import either, end, kind, parsed
from keypeg.notation.statements import legend_in
from keypeg.notation.vocabulary import DATA, phrases, unaccented

Row = tuple[int, list[str]]
_GUESSES = [*enumerate(DATA["columns"]["guess"])]
_RANKS = {word: rank for rank, listed in reversed(_GUESSES) for word in phrases(listed)}
_ROLES = {word: role for role in ("spare", "game") for word in phrases(DATA["columns"][role])}
_COUNT = re.compile(r"(?:10|\d)?|[-.]|i{1,3}|win|true|false", re.IGNORECASE)
# No header has a number, but for those of "peg 1, peg 2, peg 3".
_FIGURE = re.compile(r"0|\d\d|^(?!(?:.*[^\W\d][ _]?\d){3}).*\d")
_PIECE = re.compile(r"\S+(?: \S+)*")
_NAME = kind("'n'", "'num'", "'#'", "'no'").optional() >> label << (noun | kind("'count'")).many()
_HEADED = (
    either(
        kind("answer")
        >> kind("bracket")
        >> label.sep_by(kind("'/'", "','"), min=2)
        << kind("bracket"),
        (_NAME >> kind("'('") >> label | _NAME | label).times(1) << kind("')'").optional(),
    )
    << end
)


class Heading(NamedTuple):
    """`rank` is how surely it heads the guesses, from 0. `counts` is what its numbers count."""

    text: str
    rank: int | None = None
    counts: tuple[str, ...] = ()
    role: str | None = None  # answer, spare, game, or peg for one of P1, P2, P3 and P4

    @property
    def of_guesses(self) -> bool:
        return self.rank is not None or self.role == "peg"

    @property
    def known(self) -> bool:
        return self[1:] != (None, (), None)


class Column(NamedTuple):
    heading: Heading
    cells: tuple[str, ...]
    at: int

    @property
    def small(self) -> bool:
        return all(map(_COUNT.fullmatch, self.cells))


@lru_cache(maxsize=8192)
def heading(cell: str) -> Heading:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|_(?=\w)|^(?:n|num)_", " ", cell).lower().strip(" :")
    stream, word = spoken(text[:100]), unaccented(text)
    counts = parsed(_HEADED, stream) if word not in ("#", "n", "no") else None
    role = _ROLES.get(word) or ("answer" if stream and "answer" in stream[0] else None)
    if re.fullmatch(r"[^\W\d]+ ?[1-9]", text) and not counts:
        role = "peg"
    rank = _RANKS.get(word.removeprefix("your ").removeprefix("my "))
    return Heading(text, rank, tuple(counts.value) if counts else (), role)


def tabled(records: list[Record], notes: Notes) -> list[Record]:
    """`records`, with the rows of each table written as a guess and its answer."""
    texts = [record.text for record in records[:200] if not record.in_table]
    mark = max("\t;|│,", key=lambda own: sum(own in text for text in texts))
    for at, record in enumerate(records):
        if record.in_table or len(record.text) >= LONGEST_CLUE or _FIGURE.search(record.text):
            continue
        for gap in (mark, "  ", " "):
            headings = [*map(heading, _cells(record.text, gap))]
            header = _is_a_header(headings, strict=gap != mark or record is records[-1])
            header = header and "symbols" not in legend_in(record.text)
            if header and (table := _under(record, headings, records[at + 1 :], gap)) is not None:
                notes.add(record.line, f"Line {record.line} is a header: {record.shown}")
                notes.headed = True
                return records[:at] + table
    return _without_header(records, mark)


def _is_a_header(headings: list[Heading], strict: bool) -> bool:
    """With `strict`, nothing but its words can show that it is one."""
    named, guess = sum(len(own.counts) for own in headings), any(own.of_guesses for own in headings)
    texts = {own.text for own in headings} - {""}
    numbered = [own.role for own in headings if any(map(str.isdigit, own.text))]
    if len(texts) < 2 or (numbered and numbered != ["peg"] * max(3, len(numbered))):
        return False
    if strict:
        return guess and named > 1 and all(own.known for own in headings)
    return guess or len(headings) > named > 1


def _cells(text: str, gap: str, header: str = "") -> list[str]:
    if gap == "  ":
        # Each piece belongs to the column whose heading starts nearest to it.
        starts = [own.start() for own in _PIECE.finditer(header or text)]
        cells, pieces = [""] * len(starts), [*_PIECE.finditer(text)]
        for piece in pieces:
            cells[max(0, sum(start <= piece.start() + 1 for start in starts) - 1)] += piece[0]
        return cells if len(pieces) < len(starts) else [piece[0] for piece in pieces]
    if gap in "|│" and text.strip().startswith(gap):
        text = text.strip()[1:].removesuffix(gap)
    cells = text.split() if gap == " " else next(csv.reader([text], delimiter=gap), [])
    return [re.sub(r"^(\d+)\.0+$", r"\1", cell.strip()) for cell in cells]


def _under(
    header: Record, headings: list[Heading], below: list[Record], gap: str
) -> list[Record] | None:
    """The records below a header, or None if they are not laid out as it is."""
    rows = {
        own: _cells(own.text, gap, header.text) for own in below if own.text.strip(" \t|:+=─┼-")
    }
    table = {
        own: cells for own, cells in rows.items() if not own.comment and _is_a_row(cells, headings)
    }
    if not rows:
        return []
    whole = any(len(cells) >= len(headings) for cells in table.values())
    if not whole:
        return None
    if not (made := table_records(headings, [(own.line, cells) for own, cells in table.items()])):
        return made
    others = [own._replace(order=made[0].order) for own in rows if own not in table]
    return sorted([*made, *others])


def _is_a_row(cells: list[str], headings: list[Heading]) -> bool:
    """Whether it is a row, and not a remark that happens to hold the table's separator."""
    return len(cells) > 1 and (len(cells) == len(headings) or bool(_COUNT.fullmatch(cells[-1])))


def table_records(headings: list[Heading], rows: list[Row]) -> list[Record] | None:
    """A record for each row, or None if no columns hold guesses and answers."""
    rows = [(line, _fitted(cells, headings)) for line, cells in rows if not _is_a_sum(cells)]
    cells = zip(*(cells for _, cells in rows), strict=True)
    columns = [*map(Column, headings, cells, range(len(headings)))]
    guess = _guess_columns(columns) if any(map(_bears_out, columns)) else []
    answer = _answer_columns([own for own in columns if own not in guess])
    if not guess or not answer:
        return None
    _check_one_game(columns, [line for line, _ in rows])
    return _written([line for line, _ in rows], guess, answer)


def _check_one_game(columns: list[Column], lines: list[int]) -> None:
    for games in (own.cells for own in columns if own.heading.role == "game"):
        for line, game in zip(lines, games, strict=True):
            if game not in ("", games[0]):
                raise another_game(line, lines[-1])


def _bears_out(column: Column) -> bool:
    """Whether it shows the first row to be a header, and not a row of words such as "near"."""
    return column.heading.of_guesses or (bool(column.heading.counts) and column.small)


def _is_a_sum(cells: list[str]) -> bool:
    return cells[0].lower() in ("total", "totals", "sum") and not cells[1].strip("0123456789")


def _guess_columns(columns: list[Column]) -> list[Column]:
    if len(pegs := [own for own in columns if own.heading.role == "peg"]) > 1:
        return pegs
    turns = tuple(str(n + 1) for own in columns[:1] for n in range(len(own.cells)))
    named = [own for own in columns if own.heading.rank is not None and any(own.cells)]
    named.sort(key=lambda own: (own.small, own.cells == turns, own.heading.rank))
    guess = (named or [own for own in columns if not own.small and not own.heading.role])[:1]
    if not guess or not guess[0].small:
        return guess
    # One heading may stand over a column for each peg.
    return [*guess, *takewhile(lambda own: not own.heading.text, columns[guess[0].at + 1 :])]


def _answer_columns(columns: list[Column]) -> list[Column]:
    filled = [own for own in columns if any(own.cells)]
    counts = [
        own for own in columns if own.heading.counts and (own.small or own.heading.rank is None)
    ]
    marks = [own for own in filled if own.heading.text == "marks"]
    if marks or len(counts) > 1:
        return marks or counts
    return _with_unknown(counts, filled)


def _with_unknown(counts: list[Column], filled: list[Column]) -> list[Column]:
    """Small numbers under an unknown heading may be counts, which the reader will ask about."""
    if not counts and (told := [own for own in filled if own.heading.role == "answer"]):
        return told[:1]
    strange = [own for own in filled if own.small and own.heading.text and not own.heading.known]
    unnamed = [own for own in filled if not own.heading.role]
    return sorted([*counts, *strange], key=lambda own: own.at) or unnamed[-1:]


def _fitted(cells: list[str], headings: list[Heading]) -> list[str]:
    """A cell for each heading. Cells to spare are pegs of the guess, and missing ones are empty."""
    first = next((at for at, own in enumerate(headings) if own.rank is not None), 0)
    while len(cells) > len(headings) and not cells[-1]:
        cells = cells[:-1]
    stop = first + 1 + max(0, len(cells) - len(headings))
    cells = [*cells[:first], " ".join(cells[first:stop]), *cells[stop:]]
    return cells + [""] * (len(headings) - len(cells))


def _written(lines: Sequence[int], guess: list[Column], answer: list[Column]) -> list[Record]:
    """An empty count is 0. But a row with none waits for its answer, if it is the last or others
    write their zeros."""
    order = tuple(name for own in answer for name in _names(own, alone=len(answer) == 1))
    zeros, records = any("0" in own.cells for own in answer), []
    numeric = len(answer) > 1 or answer[0].small
    for at, line in enumerate(lines):
        code, cells = " ".join(own.cells[at] for own in guess), [own.cells[at] for own in answer]
        if numeric and (any(cells) or not (zeros or at == len(lines) - 1)):
            cells = _as_numbers(cells)
        if code.strip() or any(own.cells[at] for own in answer):
            code = re.sub(r"^[='\"]+|\"$|(?<=^\d)[,. ](?=\d{3}$)", "", code)
            records.append(Record(line, f"{code} : {' '.join(cells)}", in_table=True, order=order))
    return records


def _names(column: Column, alone: bool) -> tuple[str, ...]:
    text, _, counts, role = column.heading
    return counts or ((text,) if text and column.small and not (alone and role == "answer") else ())


def _as_numbers(cells: list[str]) -> list[str]:
    """Counts may be left empty, dashed or tallied."""
    if "win" in cells or not all(map(_COUNT.fullmatch, cells)):
        return cells
    return [own if own.isdecimal() else str(own.lower().count("i")) for own in cells]


def _without_header(records: list[Record], mark: str) -> list[Record]:
    """Only an empty cell needs a table to be understood: the grammar reads any other row."""
    rows = {own: _cells(own.text, mark) for own in records if not own.in_table and not own.comment}
    spare = {own for own, cells in rows.items() if len(cells) > 2 and _is_spare(cells)}
    table = {own: cells for own, cells in rows.items() if own not in spare and _has_counts(cells)}
    made = _headless([(own.line, cells) for own, cells in table.items()])
    others = (own for own in records if own not in spare and not (made and own in table))
    return sorted([*made, *others], key=lambda own: own.line)


def _is_spare(cells: list[str]) -> bool:
    """A sum, or a row of a form that has only its number."""
    numbered = re.fullmatch(r"[01]?\d|20", cells[0])
    return _is_a_sum(cells) or bool(numbered and not any(cells[1:]))


def _has_counts(cells: list[str]) -> bool:
    return any(map(str.isdecimal, cells)) and (len(cells) == 1 or any(map(_COUNT.fullmatch, cells)))


def _headless(rows: list[Row]) -> list[Record]:
    if not any({"", "-"} & {*cells} for _, cells in rows):
        return []
    width = max(len(cells) for _, cells in rows)
    padded = zip(*([*cells, *[""] * (width - len(cells))] for _, cells in rows), strict=True)
    columns = [Column(Heading(""), cells, at) for at, cells in enumerate(padded)]
    if not (counts := _count_columns(columns)):
        return []
    others = [own for own in columns if own not in counts and any(own.cells)]
    guess = [own for own in others if own.at < counts[0].at] or others
    return _written([line for line, _ in rows], guess, counts) if guess else []


def _count_columns(columns: list[Column]) -> list[Column]:
    """The last two small columns. One of them is empty only if it has to be."""
    shape = "".join("e" if not any(own.cells) else "n" if own.small else " " for own in columns)
    runs = [run for run in re.finditer("[en]{2,}", shape) if "n" in run[0]]
    if not runs:
        return []
    run, filled = columns[runs[-1].start() : runs[-1].end()], runs[-1][0].count("n")
    if runs[-1][0] in ("ne", "en", "nnnnne"):
        return run[-2:]
    return [own for own in run if any(own.cells)][-2:] if filled > 1 else []
