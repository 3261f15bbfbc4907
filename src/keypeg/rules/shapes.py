"""What an answer consists of: two counts, one of two single numbers, or a mark for each peg.

A shape lists, numbers, checks, writes and explains its own answers. Other code asks it for one of
these, or for what it tells, and never for which shape it is.
"""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, cast

from keypeg.rules.english import counted, quoted, spelled
from keypeg.rules.errors import IllegalError, MalformedError, whole_number
from keypeg.rules.feedback import MARKS, Feedback, Mark, Marked
from keypeg.rules.messages import Message, joined, term
from keypeg.rules.spelling import Spelling

# A `Feedback`; (exact, near); one number; marks by name; the fields of JSON; or as text, marks by
# initial ("ENMME") or numbers with a dash between them ("1-2").
AnswerLike = Feedback | int | str | Sequence[int] | Sequence[str] | Mapping[str, Any]

_NUMBERS = re.compile("[0-9]{1,3}(-[0-9]{1,3})?")
_INITIALS = {mark[0]: mark for mark in MARKS}


class Shape:
    """The defaults are those of an answer in numbers, of which `told` picks the ones given."""

    name: str  # in JSON
    numbers: int  # how many numbers an answer is
    by_peg = False  # whether it says which peg earned what
    tells_exact = True  # if not, no answer but the win tells a code from its anagrams
    tells_near = True  # whether near pegs are told apart from both exact ones and misses
    bits: float  # roughly what careful play learns from one answer
    headings: tuple[str, ...]  # of the `cells`
    form: str  # how `checked` takes it as text
    key_legend: str  # how to read a `key`
    _fields: tuple[str, ...]  # those that JSON has to give

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def answers(self, pegs: int) -> tuple[Feedback, ...]:
        """Every answer, in order of `answer_number`. The win is last."""
        return _answers(self, pegs)

    def win(self, pegs: int) -> Feedback:
        return Feedback(pegs, 0, 0)

    def win_number(self, pegs: int) -> int:
        """The highest `answer_number`."""
        return pegs * (pegs + 1)

    def numbered(self, number: int, pegs: int) -> Feedback:
        """The answer that has this `answer_number`."""
        exact, near = divmod(number, pegs + 1)
        return Feedback(exact, near, pegs - exact - near)

    def told(self, feedback: Feedback) -> tuple[int, ...]:
        """The numbers that the answer gives."""
        return feedback[: self.numbers]

    def checked(self, given: AnswerLike, pegs: int) -> Feedback:
        """`given` in this shape. Counts that add up to too much leave a negative `miss`."""
        items: tuple[Any, ...]
        if isinstance(given, Feedback):
            items = (given.marks if self.by_peg else ()) or given[:2]
        elif isinstance(given, Mapping):
            items = self._in_fields(given, pegs)
        elif isinstance(given, str) and _NUMBERS.fullmatch(given):
            items = tuple(map(int, given.split("-")))
        else:
            items = tuple(given) if isinstance(given, Iterable) else (given,)
        return self._made_of(items, pegs)

    def words(self, feedback: Feedback, between: str = ", ") -> Message:
        """All that it tells, and no more: "1 exact, 2 near", "3 in common", "miss, near"."""
        named = zip(self.told(feedback), ("exact", "near"), strict=False)
        return joined(
            (Message(f"{count} ", term(cast(Mark, name))) for count, name in named), between
        )

    def in_a_sentence(self, feedback: Feedback) -> str:
        """As `words`, for the subject of a sentence."""
        return self.words(feedback)

    def fields(self, feedback: Feedback) -> dict[str, Any]:
        """For JSON: always `exact` and `near`, and `marks` or `total` in those shapes."""
        return {"exact": feedback.exact, "near": feedback.near}

    def key(self, feedback: Feedback) -> str:
        """The answer in a tree: "12", "3" or "ENM". With ten pegs, ten near is "010"."""
        return "".join(map(str, self.told(feedback)))

    def keys(self, pegs: int) -> Mapping[str, Feedback]:
        """The answer that each `key` stands for."""
        return _keys(self, pegs)

    def typed(self, feedback: Feedback) -> str:
        """What a person types for it at a prompt."""
        return (" " * (sum(feedback) >= 10)).join(map(str, self.told(feedback)))

    def cells(self, feedback: Feedback) -> tuple[str, ...]:
        """Its columns in a table, under the `headings`."""
        return tuple(map(str, self.told(feedback)))

    def drawn(self, feedback: Feedback) -> str:
        """In emoji, for a result to share."""
        return "⚫" * feedback.exact + "⚪" * feedback.near + "➖" * feedback.miss

    def explanation(self, spelling: Spelling) -> Message:
        """What an answer means, as whole sentences."""
        raise NotImplementedError

    def request(self, spelling: Spelling) -> str:
        """What a person has to type, to follow "answer with"."""
        raise NotImplementedError

    def _listed(self, pegs: int) -> Iterable[Feedback]:
        for exact in range(pegs + 1):
            for near in range(pegs - exact + 1):
                if not self._misfit(exact, near, pegs):
                    yield Feedback(exact, near, pegs - exact - near)

    def _in_fields(self, fields: Mapping[str, Any], pegs: int) -> tuple[Any, ...]:
        """Two counts that win are taken in every shape, since they are what `fields` writes."""
        if (fields.get("exact"), fields.get("near")) == (pegs, 0) and not fields.get("marks"):
            return pegs, 0
        if any(fields.get(name) is None for name in self._fields):
            both = "both " * (len(self._fields) > 1)
            raise MalformedError(f"a score needs {both}{' and '.join(self._fields)}")
        return tuple(fields[name] for name in self._fields)

    def _made_of(self, items: tuple[Any, ...], pegs: int) -> Feedback:
        if len(items) == self.numbers == 1:
            items = (*items, 0) if self.tells_exact else (0, *items)
        if len(items) != 2:
            wanted = counted(self.numbers, "number")
            raise MalformedError(f"an answer is {wanted}, not {quoted(' '.join(map(str, items)))}")
        exact, near = map(whole_number, cast(tuple[int, int], items), ("exact", "near"))
        if min(exact, near) < 0:
            raise IllegalError("an answer cannot be negative")
        if misfit := self._misfit(exact, near, pegs):
            raise IllegalError(f"an answer is one number, so {misfit}")
        return Feedback(exact, near, pegs - exact - near)

    def _misfit(self, exact: int, near: int, pegs: int) -> str:
        """Why these counts tell more than the shape can, if they do."""
        return ""


class TwoCounts(Shape):
    name, numbers, bits = "counts", 2, 2.0
    headings, _fields = ("Exact", "Near"), ("exact", "near")
    form, key_legend = "EXACT-NEAR", "the exact digit, then the near digit"

    def in_a_sentence(self, feedback: Feedback) -> str:
        return f"{spelled(feedback.exact)} exact and {spelled(feedback.near)} near"

    def explanation(self, spelling: Spelling) -> Message:
        exact, near = _meanings(spelling)
        return Message("An answer is two counts: ", exact, ", and ", near, ".")

    def request(self, spelling: Spelling) -> str:
        return "two numbers: {}, then {}".format(*_glosses(spelling))


class ExactCount(Shape):
    name, numbers, bits = "exact", 1, 1.2
    tells_near = False
    headings, _fields = ("Exact",), ("exact",)
    form, key_legend = "NUMBER", "the number that are exact"

    def explanation(self, spelling: Spelling) -> Message:
        return Message("An answer is one count: ", _meanings(spelling)[0], ".")

    def request(self, spelling: Spelling) -> str:
        return f"one number: how many are {_glosses(spelling)[0]}"

    def _in_fields(self, fields: Mapping[str, Any], pegs: int) -> tuple[Any, ...]:
        return super()._in_fields(fields, pegs)[0], fields.get("near") or 0

    def _misfit(self, exact: int, near: int, pegs: int) -> str:
        return "near must be 0" * bool(near)


class TotalCount(Shape):
    """Every match is held as near. A full total is an anagram, and the win is (pegs, 0)."""

    name, numbers, bits = "total", 1, 1.2
    tells_exact = tells_near = False
    headings, _fields = ("In common",), ("total",)
    form, key_legend = "NUMBER", "the number in common"

    def told(self, feedback: Feedback) -> tuple[int, ...]:
        return (feedback.exact + feedback.near,)

    def words(self, feedback: Feedback, between: str = ", ") -> Message:
        return Message("the code itself" if feedback.wins else f"{feedback.near} in common")

    def fields(self, feedback: Feedback) -> dict[str, Any]:
        return {**super().fields(feedback), "total": feedback.exact + feedback.near}

    def typed(self, feedback: Feedback) -> str:
        return "win" if feedback.wins else str(feedback.near)

    def cells(self, feedback: Feedback) -> tuple[str, ...]:
        return (self.typed(feedback),)

    def explanation(self, spelling: Spelling) -> Message:
        return Message(
            f"An answer is one count: how many {spelling.unit}s the guess and the {spelling.noun} "
            f"have in common, wherever they stand. Only the {spelling.noun} itself wins."
        )

    def request(self, spelling: Spelling) -> str:
        return (
            f"one number: how many {spelling.unit}s it has in common with your {spelling.noun}, "
            "in any place"
        )

    def _misfit(self, exact: int, near: int, pegs: int) -> str:
        return "only a win has exact pegs" * (exact > 0 and (exact, near) != (pegs, 0))


class PegMarks(Shape):
    name, numbers, bits = "marks", 0, 2.8
    by_peg = True
    headings, _fields = ("Marks",), ("marks",)
    form = "MARKS, with e, n or m for each position"
    key_legend = "a letter for each position: E for exact, N for near and M for miss"

    def win(self, pegs: int) -> Feedback:
        return Marked(["exact"] * pegs)

    def win_number(self, pegs: int) -> int:
        return int(3**pegs - 1)

    def numbered(self, number: int, pegs: int) -> Feedback:
        return self.answers(pegs)[number]

    def words(self, feedback: Feedback, between: str = ", ") -> Message:
        return joined(map(term, feedback.marks), ", ")

    def fields(self, feedback: Feedback) -> dict[str, Any]:
        return {**super().fields(feedback), "marks": list(feedback.marks)}

    def key(self, feedback: Feedback) -> str:
        return self.typed(feedback).upper()

    def typed(self, feedback: Feedback) -> str:
        return "".join(mark[0] for mark in feedback.marks)

    def cells(self, feedback: Feedback) -> tuple[str, ...]:
        return (" ".join(mark.ljust(5) for mark in feedback.marks),)

    def drawn(self, feedback: Feedback) -> str:
        return "".join("⬜🟨🟩"[MARKS.index(mark)] for mark in feedback.marks)

    def explanation(self, spelling: Spelling) -> Message:
        exact, near = _meanings(spelling)
        gone = f" means that the {spelling.noun} has no more of that {spelling.unit}."
        return Message(
            "Each position gets a mark: ", exact, ", ", near, ", and ", term("miss"), gone
        )

    def request(self, spelling: Spelling) -> str:
        return "a letter for each position: e for {}, n for {} or m for miss".format(
            *_glosses(spelling)
        )

    def _listed(self, pegs: int) -> Iterable[Feedback]:
        return map(Marked, itertools.product(MARKS, repeat=pegs))

    def _in_fields(self, fields: Mapping[str, Any], pegs: int) -> tuple[Any, ...]:
        items = super()._in_fields(fields, pegs)
        return tuple(items[0]) if len(items) == 1 and isinstance(items[0], Iterable) else items

    def _made_of(self, items: tuple[Any, ...], pegs: int) -> Feedback:
        if items == (pegs, 0):
            return self.win(pegs)
        names = [_INITIALS.get(str(item).lower(), str(item).lower()) for item in items]
        for name in names:
            if name not in MARKS:
                raise MalformedError(f"each peg is marked exact, near or miss, not {quoted(name)}")
        if len(names) != pegs:
            raise MalformedError(
                f"the answer has {counted(len(names), 'mark')}, for {counted(pegs, 'peg')}"
            )
        return Marked(cast(list[Mark], names))


TWO_COUNTS, EXACT_COUNT, TOTAL_COUNT = TwoCounts(), ExactCount(), TotalCount()
PEG_MARKS = PegMarks()


@cache
def _answers(shape: Shape, pegs: int) -> tuple[Feedback, ...]:
    return tuple(shape._listed(pegs))


@cache
def _keys(shape: Shape, pegs: int) -> dict[str, Feedback]:
    # The win goes first, so that an anagram, which has the same total, takes over its key.
    return {shape.key(feedback): feedback for feedback in reversed(shape.answers(pegs))}


def _meanings(spelling: Spelling) -> tuple[Message, Message]:
    right = f" means the right {spelling.unit} in "
    exact = Message(term("exact"), right, "the right position")
    return exact, Message(term("near"), right, "another position")


def _glosses(spelling: Spelling) -> tuple[str, str]:
    right = f"right {spelling.unit}"
    return f"exact ({right}, right place)", f"near ({right}, wrong place)"
