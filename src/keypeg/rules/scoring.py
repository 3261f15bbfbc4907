"""The rules by which a guess is answered. Each is a small class that overrides a few hooks."""

import operator
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Self, TypeVar

from keypeg.rules import shapes
from keypeg.rules.english import quoted
from keypeg.rules.errors import IllegalError, MalformedError
from keypeg.rules.feedback import MARKS, Feedback, Mark, Marked
from keypeg.rules.messages import Message
from keypeg.rules.shapes import AnswerLike
from keypeg.rules.spelling import Spelling

Row = Sequence[int]


class Rule:
    """How a guess is answered. `str` gives its name.

    A new rule is a `NamedRule` under `@register`, with a `name`, a `summary`, a `shape` and a
    `score`. Whatever else it says of itself only makes Keypeg quicker or more exact in its words.

    The search relies on the two symmetry flags, and a flag that is wrongly true makes a proof
    wrong. `colors_alike` says that each colour earns its share of the answer on its own, by the
    same rule as every other, and earns nothing unless it is in both rows. `positions_alike` says
    that reordering both rows in the same way leaves the answer as it was.
    """

    name: str
    label = ""  # what a menu calls it, if the name is jargon
    summary: str  # what an answer is, to follow "an answer says"
    shape: shapes.Shape = shapes.TWO_COUNTS
    colors_alike = False
    positions_alike = False
    # Whether each peg of the secret matches at most one of the guess: the exact one if there is
    # one, and otherwise the leftmost. It is how people expect any shape of answer to be given.
    credits_once = False

    def score(self, guess: Row, secret: Row) -> Feedback:
        raise NotImplementedError

    def allows(self, guess: Row, feedback: Feedback, colors: int, repeats: bool) -> bool:
        """False only if no secret can give this answer. `repeats` is about the secret."""
        return True

    def answer(self, given: AnswerLike, pegs: int) -> Feedback:
        """`given`, checked for its shape. It may still be an answer that no secret gives."""
        try:
            return self.shape.checked(given, pegs)
        except (MalformedError, IllegalError) as error:
            raise type(error)(f"under {self}, {error}") from None

    def note(self, unit: str, noun: str) -> str:
        """The sentence that a player needs besides the meaning of the shape, if any.

        It calls a symbol a `unit`, such as "letter", and the secret the `noun`.
        """
        return "" if self.credits_once else f"Under {self}, an answer says {self.summary}."

    def explanation(self, spelling: Spelling) -> Message:
        """What an answer means, for a player."""
        note = self.note(spelling.unit, spelling.noun)
        return Message(self.shape.explanation(spelling), note and f" {note}")

    def shares(self, guess: Row, secret: Row) -> dict[int, Feedback]:
        """What each colour of `guess` earns on its own. Empty unless `colors_alike`."""

        def alone(row: Row, color: int, other: int) -> Row:
            return [color if peg == color else other for peg in row]

        return {
            color: self.score(alone(guess, color, -1), alone(secret, color, -2))
            for color in (guess if self.colors_alike else ())
        }

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return repr(self.name)


class NamedRule(Rule, str):
    """A registered rule is also the text of its name, so it equals that, and goes into JSON."""

    def __new__(cls, *_: object) -> Self:
        return super().__new__(cls, cls.name)


RULES: dict[str, NamedRule] = {}
R = TypeVar("R", bound=NamedRule)


def register(rule: type[R]) -> type[R]:
    """Offer the rule by its name in every command, request and stored game."""
    RULES[rule.name] = rule()
    return rule


@register
class Counts(NamedRule):
    name = "counts"
    label = "Exact and near counts"
    summary = "how many pegs are exact and how many are near"
    colors_alike = positions_alike = credits_once = True

    def score(self, guess: Row, secret: Row) -> Feedback:
        exact, matches = _exact(guess, secret), _matches(guess, secret)
        return Feedback(exact, matches - exact, len(guess) - matches)

    def allows(self, guess: Row, feedback: Feedback, colors: int, repeats: bool) -> bool:
        return feedback in _counts_for(guess, colors, repeats)


@register
class PerPeg(NamedRule):
    name = "per-peg"
    label = "A mark for each position"
    summary = "a mark for each peg: exact, near or miss"
    shape = shapes.PEG_MARKS
    colors_alike = credits_once = True

    def score(self, guess: Row, secret: Row) -> Feedback:
        unmatched = [hidden for color, hidden in zip(guess, secret, strict=True) if color != hidden]
        marks: list[Mark] = []
        for color, hidden in zip(guess, secret, strict=True):
            if color != hidden and color in unmatched:
                unmatched.remove(color)
                marks.append("near")
            else:
                marks.append("exact" if color == hidden else "miss")
        return Marked(marks)

    def allows(self, guess: Row, feedback: Feedback, colors: int, repeats: bool) -> bool:
        open_positions = len(guess) - feedback.exact
        for color in set(guess):
            own = [mark for peg, mark in zip(guess, feedback.marks, strict=True) if peg == color]
            loose = [mark for mark in own if mark != "exact"]
            near = loose.count("near")
            if "miss" in loose[:near] or near > open_positions - len(loose):
                return False
            if not repeats and near + own.count("exact") > 1:
                return False
        return True


@register
class ExactOnly(NamedRule):
    name = "exact-only"
    label = "Only the exact count"
    summary = "only how many pegs are exact"
    shape = shapes.EXACT_COUNT
    colors_alike = positions_alike = credits_once = True

    def score(self, guess: Row, secret: Row) -> Feedback:
        exact = _exact(guess, secret)
        return Feedback(exact, 0, len(guess) - exact)

    def allows(self, guess: Row, feedback: Feedback, colors: int, repeats: bool) -> bool:
        return any(own.exact == feedback.exact for own in _counts_for(guess, colors, repeats))


@register
class TotalOnly(NamedRule):
    name = "total-only"
    label = "Only the count in common"
    summary = "only how many pegs the guess and the code have in common, wherever they stand"
    shape = shapes.TOTAL_COUNT
    colors_alike = positions_alike = credits_once = True

    def score(self, guess: Row, secret: Row) -> Feedback:
        return _total_of(COUNTS.score(guess, secret))

    def allows(self, guess: Row, feedback: Feedback, colors: int, repeats: bool) -> bool:
        return feedback in map(_total_of, _counts_for(guess, colors, repeats))


@register
class Loose(NamedRule):
    name = "loose"
    label = "Every copy counts"
    summary = "how many pegs are exact, and as near every other peg whose colour is in the code"
    colors_alike = positions_alike = True

    def note(self, unit: str, noun: str) -> str:
        return f"Every copy of a {unit} that is in the {noun} counts."

    def score(self, guess: Row, secret: Row) -> Feedback:
        exact, present = _exact(guess, secret), sum(color in secret for color in guess)
        return Feedback(exact, present - exact, len(guess) - present)

    def allows(self, guess: Row, feedback: Feedback, colors: int, repeats: bool) -> bool:
        # All the copies of a colour are credited or none is.
        sums = {0}
        for copies in Counter(guess).values():
            sums |= {total + copies for total in sums}
        return feedback.exact + feedback.near in sums


@dataclass(frozen=True, repr=False)
class FunctionRule(Rule):
    """A user's function of two rows of colour numbers. It returns (exact, near), or the marks."""

    function: Callable[[Row, Row], Any]
    shape: shapes.Shape = shapes.TWO_COUNTS
    summary = "what that function returns"

    @property
    def name(self) -> str:  # type: ignore[override]
        return getattr(self.function, "__name__", "a rule of your own")

    def score(self, guess: Row, secret: Row) -> Feedback:
        pegs, same = len(guess), tuple(guess) == tuple(secret)
        if same:
            return self.shape.win(pegs)
        given = self.function(tuple(guess), tuple(secret))
        try:
            feedback = _function_answers(self.shape, pegs).get(_items(given))
        except TypeError:  # a list within the answer
            feedback = None
        if feedback is None or feedback.wins:
            raise IllegalError(
                f"the rule {self.name} answers {given!r} to the guess {tuple(guess)} and the "
                f"secret {tuple(secret)}: it must always give two counts that add up to at most "
                f"{pegs}, or always {pegs} marks, and only the secret itself may be all exact"
            )
        return feedback


COUNTS = RULES["counts"]

RuleLike = str | Rule | Callable[[Row, Row], Any]


def as_rule(rule: RuleLike, pegs: int) -> Rule:
    """The rule that a name or a function stands for."""
    if isinstance(rule, Rule):
        return rule
    if callable(rule):
        # One call shows whether the function counts or marks.
        tried = _items(rule((0,) * pegs, (0,) * (pegs - 1) + (1,)))
        marks = tried and tried[0] in MARKS
        return FunctionRule(rule, shapes.PEG_MARKS if marks else shapes.TWO_COUNTS)
    if not isinstance(rule, str) or rule.lower() not in RULES:
        raise MalformedError(f"unknown rule {quoted(str(rule))}: choose {', '.join(RULES)}")
    return RULES[rule.lower()]


def _exact(guess: Row, secret: Row) -> int:
    return int(sum(map(operator.eq, guess, secret)))


def _matches(guess: Row, secret: Row) -> int:
    unmatched = list(secret)
    for color in guess:
        if color in unmatched:
            unmatched.remove(color)
    return len(secret) - len(unmatched)


def _total_of(counts: Feedback) -> Feedback:
    return counts if counts.wins else Feedback(0, counts.exact + counts.near, counts.miss)


def _items(answer: Any) -> tuple[Any, ...]:
    if isinstance(answer, Feedback):
        return answer.marks or answer[:2]
    answer = answer.tolist() if hasattr(answer, "tolist") else answer  # from NumPy
    return tuple(answer) if isinstance(answer, tuple | list) else ()


@cache
def _function_answers(shape: shapes.Shape, pegs: int) -> dict[tuple[Any, ...], Feedback]:
    return {_items(answer): answer for answer in shape.answers(pegs)}


def _counts_for(guess: Row, colors: int, repeats: bool) -> frozenset[Feedback]:
    """Every pair of counts that some secret gives to `guess`, found without listing the secrets."""
    return _possible_counts(tuple(sorted(Counter(guess).values())), colors, repeats)


@lru_cache(maxsize=1024)
def _possible_counts(copies: tuple[int, ...], colors: int, repeats: bool) -> frozenset[Feedback]:
    pegs = sum(copies)
    most = pegs if repeats else 1
    unplayed_pegs = (colors - len(copies)) * most
    answers = set()
    for exact in range(pegs + 1):
        loose = pegs - exact
        # Colour by colour: (exact pegs, other pegs of the secret, near pegs) so far. The loose
        # pegs can all avoid a match unless one colour claims more than the loose holes.
        states = {(0, 0, 0)}
        for played in copies:
            states = {
                (hits + hit, others + other, near + min(played - hit, other))
                for hits, others, near in states
                for hit in range(min(played, exact - hits) + 1)
                for other in range(min(most - hit, loose - others, loose - played + hit) + 1)
            }
        answers |= {
            Feedback(exact, near, loose - near)
            for hits, others, near in states
            if hits == exact and loose - others <= unplayed_pegs
        }
    return frozenset(answers)
