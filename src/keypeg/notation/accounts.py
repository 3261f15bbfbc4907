"""The records that are no clues: each states terms, is plainly chat, or is asked about."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from keypeg.notation.answers import lead_in
from keypeg.notation.colors import SPELLINGS
from keypeg.notation.guesses import Alphabet, Guess, is_squares
from keypeg.notation.known import (
    LONGEST_CLUE,
    Known,
    Notes,
    Record,
    another_game,
    ignore,
    no_answer,
    question,
)
from keypeg.notation.lines import Reading
from keypeg.notation.rows import Found, Layout
from keypeg.notation.statements import Statement, statement_in
from keypeg.notation.vocabulary import kinds_in, tokens
from keypeg.rules import MAX_PEGS, MalformedError
from keypeg.rules.english import counted, quoted, spelled
from keypeg.rules.messages import option

SECRETS = (option(secrets="distinct"), option(secrets="any"))


class Stated(dict[str, Any]):
    """The terms that the notes state, and in `lines` where each of them stands."""

    def __init__(self, records: Sequence[Record], known: Known) -> None:
        """Two lines that disagree are a question, unless an option rules on it."""
        self.lines: dict[str, int] = {}
        ruled = vars(known.options) | dict.fromkeys(("order 1", "order 2"), known.swapped or None)
        for record in records:
            for key, value in statement_in(record.text).terms.items():
                if ruled.get(key) is None:
                    self._add(record, key, value)

    def _add(self, record: Record, key: str, value: Any) -> None:
        first, earlier = self.lines.setdefault(key, record.line), self.setdefault(key, value)
        # Two titles may name one game, and "B = black" may stand beside "B = right place".
        firm = {own in ("exact", "near", "miss") for own in (earlier, value)}
        if earlier != value and {earlier, value} != {"bulls", "balls"} and len(firm) == 1:
            choices = SECRETS if key == "secrets" else (ignore(first), ignore(record.line))
            raise question(record.line, f" contradicts line {first}: {record.shown}", *choices)
        if key.startswith("mark ") and value in ("exact", "near", "miss"):
            self[key] = value


class Audit(NamedTuple):
    """What a record that went into no row is held against."""

    layout: Layout
    found: Found
    alphabet: Alphabet
    known: Known

    def account_for(self, records: Sequence[Record], notes: Notes) -> None:
        """Raise the question of the first record that is not understood, or else note them all."""
        lines = [row.record.line for row in self.layout.rows]
        for record in records:
            said = self._statement(record, lines)
            within = lines and lines[0] < record.line < lines[-1]
            if within and said.terms.keys() & {"title", "next_game"}:
                raise another_game(record.line, lines[-1])
            if "several" in said.terms and lines and not self.layout.several:
                advice = "give each guess with the marks of every board, or one board's rows alone"
                raise question(record.line, f" is of a game on several boards: {advice}")
            self._check(record, said)
            part = "Part of line" if record.line in lines else "Line"
            stating = said.terms.keys() - {"aside", "next_game"}
            what = "states the terms" if stating else "is not a clue"
            if said.terms or not record.comment:
                notes.add(record.line, f"{part} {record.line} {what}: {record.shown}")

    def _statement(self, record: Record, lines: list[int]) -> Statement:
        """Words for a place are in doubt on the line of a clue, and so is a colour of the game."""
        said = statement_in(record.text)
        said = said if said.terms else statement_in(self._without_played(record))
        suspect = {"place", "present"} if record.line in lines else set()
        suspect |= {"hue"} if self.layout.alphabet == "colour names" and not said.terms else set()
        return said._replace(doubt=said.doubt or record.text) if said.left & suspect else said

    def _without_played(self, record: Record) -> str:
        """A guess that has its row may also be spoken of."""
        played = {row.guess.spelled for row in self.layout.rows if not row.guess.word.isalpha()}
        spans = (own for own in self.alphabet.guesses(record.text) if own.spelled in played)
        own = next(spans, None)
        return f"{record.text[: own.start]} it {record.text[own.end :]}" if own else record.text

    def _check(self, record: Record, said: Statement) -> None:
        doubt = said.doubt or self._figure(record, said)
        if record.comment:
            doubt = doubt if said.left & {"doubt", "repeat"} else None
        elif doubt or record.in_table or not said.terms:
            doubted = bool(doubt) or record.in_table
            if fault := self._as_a_clue(record, doubted) or self._unanswered(record, doubted):
                raise fault
        given = self.known.options
        choices = SECRETS if "repeat" in said.left else ()
        if doubt and not (choices and (given.secrets or given.repeats is False)):
            stating = bool(said.terms) and not said.left & {"hue"}
            why = ("" if stating else _why(record.text)) or f" at {quoted(doubt)}"
            unclear = f": {record.shown} is not understood{why}"
            raise question(record.line, unclear, *choices, ignore(record.line))

    def _figure(self, record: Record, said: Statement) -> str | None:
        """A number that may be a guess. Within a line, a year is none."""
        first = record.text.lstrip(" -*([<")
        for figure in (own for own in said.figures if len(own) > 2):
            year = len(figure) == 4 and figure.startswith(("19", "20"))
            alike = self.layout.alphabet == "digits" and abs(len(figure) - self.layout.pegs) < 2
            if (alike and not year) or first.startswith(figure):
                return figure
        return None

    def _as_a_clue(self, record: Record, doubted: bool) -> MalformedError | None:
        """What is wrong with a record that has the look of a clue."""
        line = record.line
        if doubted and len(record.text) > LONGEST_CLUE:
            return question(line, f" is too long: the limit is {LONGEST_CLUE} characters")
        if misfit := self._misfit(record, doubted):
            return misfit
        if any(own.record == record and _says_something(own) for own in self.layout.loose):
            return question(line, " has an answer but no guess", ignore(line))
        if is_squares(record.text):
            return question(line, " has squares but no guess: write its word beside them")
        return None

    def _unanswered(self, record: Record, doubted: bool) -> MalformedError | None:
        """A guess of the right kind, but not followed by an answer."""
        line = record.line
        for guess in self.alphabet.guesses(record.text):
            rest = record.text[guess.end :].strip(" :>").removeprefix("- ")
            if lead_in(record.text[: guess.start]) and self._is_a_guess(guess, rest, doubted):
                unclear = f": {quoted(rest)} is not an answer{_why(rest)}"
                return question(line, unclear, ignore(line)) if rest else no_answer(line)
        unclear = f" is a row of the table, but {record.shown} is not a clue"
        return question(line, unclear, ignore(line)) if record.in_table else None

    def _is_a_guess(self, guess: Guess, rest: str, doubted: bool) -> bool:
        """A word may be any word, unless what follows it sets it apart or is as long as marks."""
        if len(guess.pegs) != self.layout.pegs or not guess.word.strip("_"):
            return False
        if not guess.word.isalpha():
            return True
        cased = any(row.guess.word.islower() for row in self.layout.rows) and guess.word.islower()
        marks = cased and " " not in rest and abs(len(rest) - len(guess.pegs)) < 2
        set_apart = rest >= "☀" or guess.word.isupper() > rest.isupper()
        return bool(rest) and (doubted or marks or set_apart)

    def _misfit(self, record: Record, doubted: bool) -> MalformedError | None:
        """A whole clue, but in another alphabet or of another length than the rows."""
        layout = self.layout
        misfits = [
            ((pegs < 3, name != layout.alphabet, *_oddities(own)), name, pegs)
            for (name, pegs), options in self.found.items()
            for own in options.get(record, ())
            if (name, pegs) != layout[:2] and _is_a_clue(own, doubted)
        ]
        if not misfits:
            return None
        _, name, pegs = min(misfits)
        where = f"where line {layout.rows[0].record.line} has" if layout.rows else ""
        if name != layout.alphabet and where:
            return question(
                record.line, f" has {name}, {where} {layout.alphabet}", ignore(record.line)
            )
        if layout.pegs in (self.known.options.pegs, self.known.usual.pegs) or not where:
            where = "the board has"
        return question(record.line, _other_length(name, pegs, where, layout.pegs))


def _oddities(own: Reading) -> tuple[bool, bool]:
    return own.style != "plain", len(own.answer) < 3


def _other_length(name: str, pegs: int, where: str, expected: int) -> str:
    if pegs > MAX_PEGS:
        return f" has {pegs} {name}: the limit is {MAX_PEGS}"
    size = counted(pegs, "letter" if name == "letters" else "peg")
    one_short = name == "digits" and pegs + 1 == expected
    zero = "; a spreadsheet may have dropped a leading zero" * one_short
    return f" has {size}, {where} {spelled(expected)}{zero}"


def _is_a_clue(own: Reading, doubted: bool) -> bool:
    if not own.said or own.remark or own.guess.word.istitle():
        return own.record.in_table and not own.remark
    if doubted and not own.guess.word.isalpha() and own.style == "plain":
        return True
    return _says_something(own) and (own.full or not (own.said.digits or own.said.prose))


def _says_something(own: Reading) -> bool:
    """A rule of dashes, a "Good!", a "That was close" and a "???" are no answers."""
    kinds, signs = kinds_in(own.record.text), {*own.record.text} - {" "}
    ruled = len(signs) == 1 and signs < {*"-_.*~+#="}
    talk = kinds & {"lead", "code"} and not kinds & {"digits", "link"}
    aside = own.said and own.said.signs and (own.said.prose or {*own.said.signs} == {"?"})
    return bool(kinds & {"digits", "mark", "marks", "place"}) and not (ruled or talk or aside)


def _why(text: str) -> str:
    words = [own.text for own in tokens(text) if "unknown" in own or "hedge" in own]
    if not words or len(words) > 2:
        return ""
    if tokens(text)[0].text in SPELLINGS and kinds_in(text) & {"digits", "marks"}:
        return f", since {quoted(words[0])} is not a colour"
    return f", since the word {quoted(words[0])} is unknown"
