"""JSON and JSON Lines, as the rows of a table."""

import json
import re
from typing import Any

from keypeg.notation.colors import SPELLINGS
from keypeg.notation.known import MAX_CLUES, error_on, too_many
from keypeg.notation.tables import ANSWER_COLUMN, CODE_COLUMNS, SPARE_COLUMN, heading_label
from keypeg.notation.text import LONGEST, plain
from keypeg.rules.english import quoted

_STRING_OR_OPENING = re.compile(r'"(?:[^"\\]|\\.)*+"|([\[{])')
_DEEPEST = 12


def json_lines(text: str) -> list[tuple[int, str]]:
    """Each row as (line number, "code : answer"), after any line that states the game's terms.

    An object that stands among the rows and is none is given as it is. The list is empty unless
    all of `text` is JSON that holds rows.
    """
    text = re.sub(r"(?m)^[ \t]*(?:```|//|# ).*", "", text.replace("\r\n", "\n").replace("\r", "\n"))
    if text.lstrip()[:1] not in ("[", "{"):
        return []
    if '"' not in text:
        text = text.translate(str.maketrans("'()", '"[]'))  # as Python prints its data
    decoder, at, found = json.JSONDecoder(), 0, []
    line, counted, decoded, within = 1, 0, 0, list[int]()
    # By the end of what holds them: where there are rows, and the objects that are not rows.
    holders, others = set[int](), list[tuple[int, int, str]]()
    while (opening := _STRING_OR_OPENING.search(text, at)) and len(within) < _DEEPEST:
        start = opening.start()
        within = [end for end in within if end > start]
        if not within and (text[at:start].strip(" \t\r\n,]}") or not opening[1]):
            return []
        at = opening.end()
        if not opening[1]:
            continue
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # Rows that keep to a line each may still be read as lines, unless one is cut short.
            if re.search(r'":\s*[\[{]\s*\n|":[^]}]{0,99}\Z', text):
                raise error_on(error.lineno, f": the JSON is broken: {error.msg.lower()}") from None
            return []
        except (ValueError, RecursionError):
            return []
        line, counted = line + text.count("\n", counted, start), start
        rows = _of_list(value) if isinstance(value, list) else _of_object(value, line)
        found += [(line, f"{_flat(code)} : {_flat(_zeros(answer))}") for code, answer in rows]
        holder = within[-1] if within else 0
        if rows:
            holders.add(holder)
            at = end
        else:
            # Rows that it merely holds are found on the way down.
            found += [(line, terms) for terms in _terms(value)]
            if isinstance(value, dict) and not _terms(value) and end - start < LONGEST:
                others.append((holder, line, "".join(text[start:end].split())))
            within.append(end)
        if (decoded := decoded + 1) > 10 * MAX_CLUES:
            raise too_many()
    rest = text[max([at, *within]) :]
    found += [(line, other) for holder, line, other in others if holder in holders]
    return found if holders and not rest.strip() else []


def _zeros(answer: Any) -> Any:
    """Beside another count, null is 0. With none, the guess has no answer yet."""
    if isinstance(answer, dict) and all(count is None for count in answer.values()):
        return None
    pair = isinstance(answer, list) and len(answer) == 2 and int in map(type, answer)
    return [count or 0 for count in answer] if pair else answer


def _terms(value: Any) -> list[str]:
    """The fields that `keypeg hint --json` and `keypeg puzzle --json` give the game in."""
    if not isinstance(value, dict) or not isinstance(value.get("board"), str):
        return []
    terms = [_flat(value["board"]), *["without repeats"] * (value.get("repeats") is False)]
    symbols = [f"Colours: {_flat(value['symbols'])}"] if value.get("symbols") else []
    return [f"Board: {' '.join(terms)}, {_flat(value.get('rule'))}", *symbols]


def _of_list(value: list[Any]) -> list[tuple[Any, Any]]:
    """["1122", 1, 0] is a row, and [[1, 1, 2, 2], [1, 0]]; a list of rows or of codes is not."""
    if not 1 < len(value) < 4 or not _is_code(value[0]) or _are_codes(value):
        return []
    return [(value[0], value[1:])]


def _of_object(value: dict[str, Any], line: int) -> list[tuple[Any, Any]]:
    if value and all(re.fullmatch(r"\d{3,}|[A-Z]{3,}", key) for key in value):
        return [*value.items()]
    fields = {_heading(key): item for key, item in value.items()}
    if any(isinstance(own, list) and own and isinstance(own[0], dict) for own in fields.values()):
        return []  # a whole game, whose "code" is its secret
    codes = [key for key, item in fields.items() if _is_code(item) or _are_codes(item)]
    code = next((key for name in CODE_COLUMNS for key in codes if name.fullmatch(key)), None)
    answer = _answer({key: item for key, item in fields.items() if key != code})
    counts = answer if isinstance(answer, dict) else {}
    if code is None and len(counts) > 1 and "remaining" not in fields:
        code = next((key for key in codes if key not in counts), "")
    if code is None or (answer == {} and (code != "guess" or "remaining" in fields)):
        return []
    for key in fields.keys() - {code, *counts} if len(counts) == 1 else ():
        if type(fields[key]) is int and not SPARE_COLUMN.search(key):
            raise error_on(line, f": {quoted(key)} may be a count: call the two exact and near")
    guess, columns = fields.get(code), counts or {"": answer}
    if not _are_codes(guess):
        return [(guess, answer)]
    # Parallel lists: {"guesses": [...], "black": [...], "white": [...]}.
    if not all(isinstance(own, list) and len(own) == len(fields[code]) for own in columns.values()):
        raise error_on(line, ": the guesses and their answers are lists of different lengths")
    rows = [dict(zip(columns, own, strict=True)) for own in zip(*columns.values(), strict=True)]
    return [(own, row.get("", row)) for own, row in zip(fields[code], rows, strict=True)]


def _answer(fields: dict[str, Any]) -> Any:
    """Of a row's other fields, its marks, its counts, or whatever is called its answer."""
    counts = {
        key: item
        for key, item in fields.items()
        if heading_label(key) and not isinstance(item, bool | dict) and item != []
    }
    if len(counts) > 2:
        counts.pop("total", None)
    named = [item for key, item in fields.items() if ANSWER_COLUMN.match(key)]
    return fields.get("marks") or (named[0] if named and len(counts) < 2 else counts)


def _is_code(value: Any) -> bool:
    if isinstance(value, list):
        return bool(value) and all(isinstance(peg, int | float | str | None) for peg in value)
    return isinstance(value, str) or (isinstance(value, int | float) and value > 10)


def _are_codes(value: Any) -> bool:
    """Whether these are several codes, and not the pegs of one or a code with its answer."""
    if not isinstance(value, list) or not value or not all(map(_is_code, value)):
        return False
    if all(isinstance(item, list) for item in value):
        return len({*map(len, value)}) == 1
    written = [plain(_flat(item)) for item in value]
    alike = len({(len(text), text[:1].isdecimal()) for text in written}) == 1
    return alike and len(written[0]) > 2 and written[0] not in SPELLINGS


def _heading(key: str) -> str:
    return plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", key[:100])).replace("_", " ")


def _flat(value: Any, depth: int = 0) -> str:
    if isinstance(value, dict) and depth < 3:
        counts = _answer({_heading(key): item for key, item in value.items()})
        if not isinstance(counts, dict):
            return _flat(counts, depth + 1)
        return ", ".join(f"{_flat(n, 3) or 0} {heading_label(key)}" for key, n in counts.items())
    if isinstance(value, list) and depth < 3:
        return " ".join("_" if item in (None, "") else _flat(item, depth + 1) for item in value)
    return "" if value is None else " ".join(re.sub(r"\.0$", "", str(value)).split())
