"""What the notes themselves say of the game: "Board: 5x8", "the digits are all different"."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from keypeg.notation.colors import SPELLINGS
from keypeg.notation.known import Known, Notes
from keypeg.notation.readings import is_title, likely_readings
from keypeg.notation.records import Record
from keypeg.notation.text import LONGEST
from keypeg.notation.vocabulary import DATA, any_of, meanings, unaccented
from keypeg.rules import MAX_COLORS, Board, KeypegError
from keypeg.rules.board import barred_first, with_rule, word_list
from keypeg.rules.scoring import RULES
from keypeg.rules.symbols import default_symbols

_NUMBERS = meanings("numbers")
_SAYS = {
    name: re.compile(pattern.replace("NUMBER", rf"(\d\d?|{any_of(_NUMBERS)})"), re.VERBOSE)
    for name, pattern in DATA["statements"].items()
}


def with_statements(
    records: Sequence[Record], known: Known, notes: Notes
) -> tuple[list[Record], Known]:
    """The other records, and `known` with all that these state and the caller has not fixed."""
    others = []
    for record in records:
        text, changed = unaccented(record.text[:LONGEST]).strip(), None
        if not record.tabled and (not record.aside or re.match(r"\W*[a-z]+:", text)):
            said = {name: found for name, says in _SAYS.items() if (found := says.search(text))}
            symbols = _listed(record, known, said.pop("symbols", None))
            clue = (r for r in likely_readings(text, known) if r.said and not is_title(text))
            if symbols or (said and not any(clue)):
                with suppress(KeypegError):
                    changed = _applied(known, said, symbols)
        if changed is None or changed.board == known.board:
            others.append(record._replace(aside="not a clue") if changed else record)
        else:
            said_as = record.quoted
            notes.add(record.number, f"Line {record.number} gives terms of the game: {said_as}")
        known = changed or known
    return others, known


def _listed(record: Record, known: Known, heading: object) -> tuple[str, ...]:
    """The symbols of "Colours: 1 2 3 4 5 6", which could pass for a code and an answer."""
    listed = re.split("[:=]", record.typed[:LONGEST], maxsplit=1)[-1] if heading else record.text
    items = tuple(re.findall(r"(?!and\b)\b\w+|[^\w\s,;|.()\[\]\ufe0f]", listed[:LONGEST]))
    if len(items) == 1 and items[0].lower() not in SPELLINGS:
        items = tuple(items[0])
    board, digits = known.board, sorted(filter(str.isdecimal, items), key=int)
    if not heading:
        return items if digits and items == board.symbols and board.colors > board.pegs else ()
    in_order = not digits or digits == [item for item in items if item != "_"]
    named = all(len(item) < 3 or item.lower() in SPELLINGS for item in items)
    expected = known.colors_stated and len(items) == board.colors
    return (
        items
        if expected or (in_order and named and len({*items}) == len(items) > board.pegs)
        else ()
    )


def _applied(known: Known, said: dict[str, re.Match[str]], symbols: tuple[str, ...]) -> Known:
    board, fixed = known.board, [*known.fixed]
    if "rule" not in fixed and "rule" in said and said["rule"][1] in RULES:
        board, fixed = with_rule(board, said["rule"][1]), [*fixed, "rule"]
    if word_list(board):
        return replace(known, board=board, fixed=fixed)
    pegs, zero = board.pegs, barred_first(board) is None and "no_zero_first" not in said
    if size := said.get("size"):
        pegs, symbols = pegs if "pegs" in fixed else int(size[1]), default_symbols(int(size[2]))
    elif span := said.get("span"):
        symbols = tuple(map(chr, range(ord(span[1].upper()), ord(span[2].upper()) + 1)))
    elif (count := said.get("count")) and not symbols:
        symbols = default_symbols(min(int(_NUMBERS.get(count[1], count[1])), MAX_COLORS))
    if not zero and "0" not in (symbols or board.symbols):
        symbols = tuple("0123456789"[: len(symbols) or 10])
    stated = bool(symbols) and "colors" not in fixed
    symbols = symbols if stated else board.symbols
    board = Board(
        pegs,
        len(symbols),
        repeats=board.repeats and "without_repeats" not in said,
        symbols=symbols,
        rule=board.rule,
        secrets="distinct" if "distinct" in said else board.secrets,
        leading_zero=zero,
    )
    return replace(known, board=board, fixed=fixed, colors_stated=known.colors_stated or stated)
