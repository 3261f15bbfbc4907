"""Every way to read one record: as a clue, as a guess alone, or as an answer alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from keypeg.notation.answers import Said, answers_in, codes_left, ending, lead_in, spoken
from keypeg.notation.guesses import Guess
from keypeg.notation.known import Record
from keypeg.notation.parsing import parsed
from keypeg.notation.statements import statement_in
from keypeg.notation.vocabulary import Token, kinds_in

QUIET, LOUD = 1, 2
# A dash, a question mark or a full stop after a guess may lead up to the answer, or be a mark.
_LINK = re.compile(r"[\s:)\]\"'`]*-+(?:\s|$)|-(?!>)|[)\]]?(?:\?|\.+)(?:\s|$)")
_LEADING_DASH = re.compile(r"(?<=[^\s).-])\s*-\s+$")
_BULLET = re.compile(r"(?!\s*[-*](?:.*[:=\t]|[-*]))[\s\[(|>\"'*•-]*")
_ROW_NUMBER = re.compile(r"[^\W\d]\W*\d|#|^\W*\d+[.):](?!\s*\d)")
_HEADINGS = {"row", "title", "thing", "color", "answer", "name"}
_CHAT = {"unknown", "lead", "verb", "row", "ordinal", "hedge"}
_OF_THE_GAME = {"digits", "place", "hedge", "repeat", "total", "wrong"}


class Reading(NamedTuple):
    """`remark` is 0, QUIET for words that are not the game's, or LOUD for some that are."""

    record: Record
    guess: Guess
    said: Said | None = None
    answer: str = ""
    remark: int = 0
    number: int | None = None  # of the row
    style: str = "plain"  # or "answer first", or "numbered" by a number that nothing sets apart
    linked: bool = False  # whether a `_LINK` was passed over
    echo: tuple[Record, ...] = ()  # the other records that went into it

    @property
    def full(self) -> bool:
        """Whether the answer has a mark for every peg, on one board or on several."""
        return self.boards == 1 or (self.boards > 1 and self.guess.word.isalpha())

    @property
    def boards(self) -> int:
        """The number of whole sets of marks, or 0 if the answer is not made of those."""
        marks, pegs = len(self.said.signs) if self.said else 0, len(self.guess.pegs)
        return marks // pegs if pegs and not marks % pegs and (pegs > 3 or marks == pegs) else 0


def readings(record: Record, guess: Guess, defined: frozenset[str]) -> Iterator[Reading]:
    start = Reading(record, guess)
    before, after = record.text[: guess.start], record.text[guess.end :]
    found = [*_answer_first(start, before, after, defined)]
    if lead := lead_in(before):
        start = start._replace(number=lead[0], style="numbered" if lead[1] else "plain")
        found += _guess_first(start, after, defined)
    elif guess.numeral and len(guess.pegs) > 2 and before[-2:-1].isalpha():
        # "Two of the digits in 185 are correct."
        found += [own for own in _answered(start, before + after, defined, True) if not own.remark]
    return (own for own in found if not (guess.wordy and _is_just_a_word(own)))


def answer_alone(
    record: Record, like: Guess, defined: frozenset[str], led: bool = True
) -> Reading | None:
    """The record as the answer to a guess `like` this one, which is on another line."""
    found = _answered(Reading(record, like), record.text, defined, led)
    return found[0]._replace(guess=Guess(0, 0, ())) if found else None


def _guess_first(start: Reading, after: str, defined: frozenset[str]) -> Iterator[Reading]:
    yield from _answered(start, after, defined)
    if link := _LINK.match(after):
        start, after = start._replace(linked=True), after[link.end() :]
        yield from _answered(start, after, defined)
    remark = _remark(spoken(after), None)
    set_off = link or after.lstrip().startswith(tuple("(:,["))
    # "Guess:" asks for a word, and "___" leaves room for one.
    if (start.guess.wordy and after.strip() == ":") or not start.guess.word.strip("_"):
        return
    if remark == 0 or (remark and set_off and start.guess.word.isalpha()):
        yield start._replace(remark=remark)


def _answer_first(
    start: Reading, before: str, after: str, defined: frozenset[str]
) -> Iterator[Reading]:
    if _BULLET.fullmatch(before):
        return
    number = re.match(r"\s*(\d+)[.)]\s", before)
    start = start._replace(number=int(number[1]) if number else None, style="answer first")
    for own in _answered(start, _LEADING_DASH.sub("", before), defined, led=True):
        numbered = own.said and own.said.digits and _ROW_NUMBER.search(before)
        if own.remark or numbered or _remark(spoken(after), Said(marks=("",) * 4)) is None:
            continue
        if (remark := _remark(spoken(after), own.said)) is not None:
            yield own._replace(remark=remark)


def _is_just_a_word(own: Reading) -> bool:
    """Whether a guess in small letters is rather part of a sentence, or the Round of Round 2/6."""
    if own.said is None or own.full:
        return False
    kinds = kinds_in(own.guess.word)
    known, first = "unknown" not in kinds, spoken(own.answer.lstrip(" #:"))[0]
    if own.style != "plain":
        return known or own.said.prose
    if "number" in first or "digits" in first:
        return bool(kinds & _HEADINGS)
    uncounted = bool(own.said.numbers) and not any(map(str.isdecimal, own.answer))
    return own.answer.lstrip()[0].isalpha() and (known or own.said.prose or uncounted)


def _answered(
    start: Reading, text: str, defined: frozenset[str], led: bool = False
) -> list[Reading]:
    """With the longest answer that suits the guess and leaves at most a remark, if there is one."""
    for found, rest in answers_in(text, defined, led):
        said = _in_marks(found, start.guess, defined)
        remark = _remark(rest, said) if _suits(said, start, text, led) else None
        end = parsed(ending, rest)
        said = said._replace(won=said.won or bool(end and end.value))
        own = start._replace(said=said, answer=text, remark=remark or 0)
        if remark is not None and (remark < LOUD or own.full):
            return [own]
    return []


def _in_marks(said: Said, guess: Guess, defined: frozenset[str]) -> Said:
    """Digits are marks if a legend defines them, or if they are the 2, 1 and 0 beside a word."""
    pegs, figures = len(guess.pegs), said.digits or "".join(map(str, said.bare))
    usual = {*"012"} if said.digits and not guess.word.isdecimal() else set()
    if figures and pegs > 2 and not len(figures) % pegs and {*figures} <= defined | usual:
        return Said(marks=(*figures,))
    # A dash or a full stop after a mark for every peg is punctuation.
    return Said(marks=said.signs[:pegs]) if said.signs[pegs:] in (("-",), (".",)) else said


def _suits(said: Said, start: Reading, text: str, led: bool) -> bool:
    pegs, numeric = len(start.guess.pegs), start.guess.word.isdecimal()
    spread = start.guess.spaced and numeric  # the numbers that follow might be more pegs
    if len(said.bare) > 2:
        return len(start.record.order) > 2 or (sum(said.bare) == pegs and not spread)
    if len(said.digits) == 1:
        return not (spread and text.strip(" ,;").isdecimal())
    if {*said.signs} == {"_"}:
        return len(said.signs) == pegs and not (led and numeric)
    return len(said.digits) < 3 and (said.signs not in ((".",), ("?",)) or text[0] == " ")


def _remark(rest: list[Token], said: Said | None) -> int | None:
    """What kind of remark follows an answer, or a guess alone. None if it may be part of either."""
    end = parsed(ending, rest)
    if not (words := end.rest if end else rest):
        return 0
    tiles = said is None or len(said.signs) > 3
    if said and (left := parsed(codes_left, words)):
        return QUIET if left.value or tiles else None
    if said and not tiles and not _is_over(said, rest[0]):
        return None
    loudness = _loudness(words)
    return None if loudness == LOUD and not tiles else loudness


def _is_over(said: Said, following: Token) -> bool:
    """A word that runs on from a count, or from marks in words, may be a mistyped part of them."""
    ends = {"-": not said.digits, ",": not said.numbers}
    return len(said.bare) > 1 or ends.get(following.text, "bracket" in following)


def _loudness(words: list[Token]) -> int | None:
    kinds = {kind for token in words for kind in token.kinds}
    marks = [own for own in words if "mark" in own and own.text not in ("-", ".", "?", "a")]
    signs = sum(not own.text.isalpha() for own in marks)
    if kinds & {"doubt", "several"} or signs > 2 or not kinds & _CHAT:
        return None
    terms = statement_in(" ".join(own.text for own in words)).terms
    if terms.keys() & {"secrets", "colors", "symbols", "title"}:
        return None
    return LOUD if marks or kinds & _OF_THE_GAME else QUIET
