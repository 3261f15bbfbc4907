"""The terms of play: what a codebreaker is held to, in a game of any rules."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from keypeg.rules.board import Clue, Code
from keypeg.rules.english import quoted
from keypeg.rules.errors import IllegalError, MalformedError, whole_number
from keypeg.rules.messages import Message, option
from keypeg.rules.ruleset import Rules

Allowed = Literal["any", "consistent", "hard"]
# The store keeps each by its place here.
ALLOWED: tuple[Allowed, ...] = get_args(Allowed)


@dataclass(frozen=True, slots=True)
class Terms:
    """`limit` is the most guesses that the whole game may take, if there is a limit.

    `allowed` is "any" for every legal guess, "consistent" for those that fit all the clues, or
    "hard" for those that use all that the clues have `Revealed`, as in Wordle's hard mode.
    """

    limit: int | None = None
    allowed: Allowed = "any"

    def __post_init__(self) -> None:
        if self.allowed not in ALLOWED:
            choices = ", ".join(ALLOWED)
            raise MalformedError(
                f"the guesses allowed are one of {choices}, not {quoted(str(self.allowed))}"
            )
        object.__setattr__(self, "limit", checked_guesses("the guess limit", self.limit))

    def amended(
        self, limit: int | None = None, consistent_only: bool = False, hard: bool = False
    ) -> "Terms":
        """With what a keyword argument or a flag says of them, where it says anything."""
        # A guess that fits every clue keeps to hard mode too.
        fits = consistent_only or self.consistent_only
        allowed = "consistent" if fits else "hard" if hard else self.allowed
        return Terms(self.limit if limit is None else limit, allowed)

    def with_left(self, guesses_left: int | None, played: int) -> "Terms":
        """With the limit that leaves so many guesses after `played` rows, if a number is given."""
        left = checked_guesses("the guesses left", guesses_left)
        return self.amended(left and played + left)

    def unlimited(self) -> "Terms":
        return replace(self, limit=None)

    def left(self, played: int) -> int | None:
        """The guesses left after `played` rows, the next one included. None with no limit."""
        return None if self.limit is None else max(self.limit - played, 0)

    @property
    def restricted(self) -> bool:
        """Whether clues can forbid a guess, so that a plan made for free play may not be legal."""
        return self.allowed != "any"

    @property
    def consistent_only(self) -> bool:
        """Whether a solver has to choose among the codes that are still possible."""
        return self.allowed == "consistent"

    @property
    def hard(self) -> bool:
        return self.allowed == "hard"

    def check(self, rules: Rules) -> None:
        """Refuse terms that mean nothing under these rules."""
        if self.hard and not (rules.rule.shape.by_peg and rules.rule.credits_once):
            raise IllegalError(
                Message("hard mode needs a mark for each peg: add ", option(rule="per-peg"))
            )

    def forbidding(self, guess: Code, clues: Iterable[Clue]) -> tuple[int, ...]:
        """The rows, counted from 1, that forbid `guess`: none if it may be played."""
        rows = enumerate(clues if self.restricted else (), 1)
        if self.hard:
            return tuple(row for row, clue in rows if Revealed.by(clue).unused_in(guess))
        return tuple(row for row, clue in rows if not clue.fits(guess))


class Revealed(NamedTuple):
    """The colour `placed` in each position that a clue marks exact, and the `copies` of each colour
    that it marks exact or near. Hard mode asks no more: a near peg may stay where it was, and a
    miss may be played again."""

    placed: dict[int, int]
    copies: Counter[int]

    @staticmethod
    def by(clue: Clue) -> "Revealed":
        pegs = [*zip(clue.guess.colors, clue.feedback.marks, strict=True)]
        placed = {at: color for at, (color, mark) in enumerate(pegs) if mark == "exact"}
        return Revealed(placed, Counter(color for color, mark in pegs if mark != "miss"))

    def unused_in(self, guess: Code) -> tuple[int, int | None] | None:
        """A colour that `guess` fails to use, with the position that it has left, if it has."""
        for position, color in self.placed.items():
            if guess.colors[position] != color:
                return color, position
        return next(((color, None) for color in self.copies - Counter(guess.colors)), None)


def checked_guesses(name: str, guesses: int | None) -> int | None:
    if guesses is not None and (guesses := whole_number(guesses, name)) < 1:
        raise IllegalError(f"{name} must be at least 1, not {guesses}")
    return guesses


FREE_PLAY = Terms()
