"""Stage 2: every way to read one record as a clue, on a board of any size."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from keypeg.notation.alphabets import Alphabet, Run, alphabets_for, breaks
from keypeg.notation.answers import Said, is_word, kinds, numbered_marks, read_said, tokens
from keypeg.notation.known import Known
from keypeg.notation.text import LONGEST
from keypeg.notation.vocabulary import PUNCTUATION, line_words, unaccented

_MOST_WORDS = 64
_ROW, _GAP = line_words("row"), f"[{PUNCTUATION}]*+"
LEAD_WORDS = rf"(?:(?:{line_words('lead')}|{_ROW})\b{_GAP})"
_NAME = r"[^\W\d][^:\d]{0,30}(?: \d)?|[^\W\d]{3}\w{1,30}"
_LEAD = re.compile(
    rf"[{PUNCTUATION}+]*+(?:(?P<speaker>{_NAME}):{_GAP})??"
    rf"(?:(?P<word>{_ROW}|[grt])?[{PUNCTUATION}#]*+(?P<row>\d{{1,4}})(?!\d)"
    rf"(?P<mark>st|nd|rd|th|[.):\]])?{_GAP})?(?P<words>{LEAD_WORDS}*)"
)
NUMBERED = re.compile(
    rf"[{PUNCTUATION}]*?(?:(?:{_ROW}|#)[\s#.]*\d+|\d+(?:\.\s|(?<!\(\d)(?<!\(\d\d)\)))"
)
COMMENT = re.compile(r"(?:^|\s)(?:#(?!(?:\s\d\d?|\d+)[.:)\s])|//)")
_TITLE = re.compile(rf"[{PUNCTUATION}#]*(?:{line_words('title')}\b|sep=|\d+ \w+ remains?\b)")


class Reading(NamedTuple):
    """`answer` is the text that gave `said`. `row` is a bare leading number, taken for the row's
    number. `doubt` is 0 for the most usual layout, and 3 or more for one that is far-fetched."""

    code: Run
    said: Said | None
    answer: str = ""
    code_first: bool = True
    row: int | None = None
    remark: str = ""
    doubt: float = 0.0


@lru_cache(maxsize=8192)
def readings(line: str, alphabet: Alphabet, numbered: bool = False) -> tuple[Reading, ...]:
    """With `numbered`, a mark for each peg may be in digits even beside a code of digits."""
    found = []
    short = len(line) <= LONGEST and len(re.findall(r"\w+|[^\x00-\x7f]", line)) <= _MOST_WORDS
    for code in alphabet.codes(line) if short else ():
        at_an_end = lead_of(line[: code.start]) or not re.match(r"[^\w#/]*\w", line[code.end :])
        if not (at_an_end or code.pegs[0].isdecimal()) or _is_something_else(line, code, alphabet):
            continue
        pegs, uneven = len(code.pegs), float(len(set(code.gaps) - {""}) > 1)
        for reading in _around(line, code, numbered or not code.pegs[0].isdecimal()):
            said = reading.said
            if said and said.pegs not in (None, pegs):
                continue
            unlikely = 5.0 if said is None else 3.0 * (key_pegs(said) > pegs)
            unlikely += 0.5 * bool(said and said.form == "digit" and code.spaced)
            found.append(reading._replace(doubt=reading.doubt + uneven + unlikely))
    return tuple(found)


def key_pegs(said: Said) -> int:
    if said.form == "digits":
        return sum(divmod(said.numbers[0], 10))
    return len(said.labels) if said.form == "marks" else 0 if said.labels else sum(said.numbers)


def _around(line: str, code: Run, numbered: bool) -> Iterator[Reading]:
    before, after = line[: code.start], line[code.end :].removeprefix("?")
    if lead := lead_of(before):
        row, doubt = _bare_row(lead), 0.25 * bool(lead["row"]) + 0.01 * bool(lead["words"])
        marks = numbered_marks(after) if numbered else None
        if marks and marks.pegs == len(code.pegs):
            yield Reading(code, marks, after, True, row, "", doubt + 0.01)
        if answer := _answer_and_remark(after):
            yield Reading(code, answer[0], after, True, row, answer[1], doubt + bool(answer[1]))
        elif is_blank(after) and not is_title(before):
            yield Reading(code, None, "", True, row, "", doubt)
    if is_blank(after) or COMMENT.match(after):
        for lead, answer_text, said in answers_in(re.sub(rf"\b{LEAD_WORDS}+$", "", before)):
            doubt = 0.125 + 0.25 * bool(lead["row"])
            yield Reading(code, said, answer_text, False, _bare_row(lead), "", doubt)
    elif not lead and len(code.pegs) > 2 and code.pegs[0].isdecimal() and not code.spaced:
        # In a sentence the code may stand anywhere: "two digits of 185 are right".
        inert = re.fullmatch(r"[^\d.!?]*", before) and not re.search("[9LRWNP]", _shape(before))
        opening = NUMBERED.match(before)
        whole = after if inert else before[opening.end() if opening else 0 :] + after
        within = re.search(r"\b(?:in|of|from|de|dans|en|von)\W+$", before)
        if (inert or within) and re.search("[RWP]", _shape(after)) and (prose := read_said(whole)):
            yield Reading(code, prose, whole, True, None, "", 1.0)


def _shape(text: str) -> str:
    return kinds(tokens(text))


def _is_something_else(line: str, code: Run, alphabet: Alphabet) -> bool:
    """Whether a run starts with the row's number, or is words: "cows" is also four initials."""
    number = re.match(r"\s*\d\d?(?:\.\s|\))", line)
    if number and code.start < number.end() <= code.end:
        return True
    if alphabet.name == "words" and not alphabet.own and re.match(r"\W*\d{3}", line):
        return True  # the code is the number, and this is a remark
    comment, words = COMMENT.search(line), line[code.start : code.end].split()
    if comment and comment.end() <= code.start:
        return True
    if len(words) == len(code.pegs) or not all(word.isalpha() and is_word(word) for word in words):
        return False
    if not line[: code.start].strip() and not re.search("[9LRWNPM]", _shape(" ".join(words))):
        return False  # LA and THERE add nothing to an answer, so at the start they are codes
    if alphabet.name == "words" and re.search(r"[a-z] \w+ \w|\d{3}", line[: code.start]):
        return True  # a word that far into a line is part of a sentence
    forms = {said.form for *_, said in answers_in(line)}
    if alphabet.name != "words":
        return not alphabet.own or bool(forms)
    # Only a word list has guesses such as "white 2".
    return "counts" in forms and not (alphabet.own and code.start < 2 and words != ["likeness"])


@lru_cache(maxsize=4096)
def answers_in(text: str) -> list[tuple[re.Match[str], str, Said]]:
    """Each way to read `text` as an answer, after a row number or a speaker's name if any."""
    numbered, found = NUMBERED.match(text), []
    for at in range(numbered.end() if numbered else 0, min(len(text), 60)):
        starts = at == 0 or (breaks(text, at) and not text[at].isspace())
        if starts and (lead := lead_of(text[:at])) and (said := read_said(text[at:])):
            found.append((lead, text[at:], said))
    return found


@lru_cache(maxsize=4096)
def lead_of(text: str) -> re.Match[str] | None:
    """`text` as what may start a line: a bullet, a speaker, a row number, "guess"."""
    lead = _LEAD.fullmatch(unaccented(text))
    named = lead and lead["speaker"] and re.findall(r"\w{3,}", lead["speaker"])
    if named and any(_shape(word) in ("L", "R", "W", "P") for word in named):
        return None  # "black: 1" is not a remark by someone called Black
    return lead


def _bare_row(lead: re.Match[str]) -> int | None:
    return int(lead["row"]) if lead["row"] and not (lead["word"] or lead["mark"]) else None


def is_blank(text: str) -> bool:
    return bool(re.fullmatch(rf"[{PUNCTUATION}?]*", text))


def is_title(text: str) -> bool:
    return bool(_TITLE.match(unaccented(text)))


def _answer_and_remark(text: str) -> tuple[Said, str] | None:
    """An answer, and what follows it. A remark is let pass only if it cannot change the answer."""
    comment = COMMENT.search(text)
    said = read_said(text[: comment.start()] if comment else text)
    if said or comment:
        return (said, "") if said else None
    # A remark holds no digit, so it starts after the last one.
    starts = re.compile(r"(?<=[\s,;|(])[^\s,;|](?=\D*$)(?<!\d)").finditer(text[:120])
    for word in reversed(list(starts)):
        said, remark = read_said(text[: word.start()]), text[word.start() :]
        if said is None:
            continue
        if read_said(remark) == Said("win"):
            return said, ""
        closed = said.form in ("pair", "digits", "win") or len(set(said.labels)) > 1
        closed |= text[: word.start()].rstrip().endswith("(")
        words = re.findall(r"\d|[^\W\d]{2,}|[^\w\s]", remark)
        inert = not any(
            re.fullmatch("[9L]+|[RWP]", _shape(word)) for word in words if word != "good"
        )
        return (said, remark.strip(" ()")) if closed and inert and len(remark) > 2 else None
    return None


def likely_readings(text: str, known: Known) -> Iterator[Reading]:
    """The readings that are worth a thought before the board is settled."""
    for alphabet in alphabets_for(known, text):
        for reading in readings(text, alphabet, known.board.rule.shape == "marks"):
            if _is_likely(text, reading, alphabet, known):
                yield reading


def holds_a_code(text: str, known: Known) -> bool:
    return next(likely_readings(text, known), None) is not None


def _is_likely(text: str, reading: Reading, alphabet: Alphabet, known: Known) -> bool:
    code, usual = reading.code, len(reading.code.pegs) == known.board.pegs
    if not usual and ("pegs" in known.fixed or code.grouped or len(code.pegs) < 3):
        return False
    if alphabet.name != "words":
        return True
    # Any word could be a code of letters.
    word = text[code.start : code.end]
    answered = len(word) > 3 and re.search(r"[\d☀-🫿]", reading.answer)
    return bool(alphabet.own or answered) and not is_word(word) and not lead_of(word)
