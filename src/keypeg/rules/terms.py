"""The terms of play: what a codebreaker is held to, in a game of any rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from keypeg.rules.board import Clue, Code
from keypeg.rules.english import quoted
from keypeg.rules.errors import IllegalError, MalformedError, whole_number

Allowed = Literal["any", "consistent"]
ALLOWED: tuple[Allowed, ...] = get_args(Allowed)


@dataclass(frozen=True, slots=True)
class Terms:
    """`limit` is the most guesses that the whole game may take, if there is a limit.

    `allowed` is "any" for every legal guess, or "consistent" for those that fit all the clues.
    """

    limit: int | None = None
    allowed: Allowed = "any"

    def __post_init__(self) -> None:
        if self.allowed not in ALLOWED:
            choices = " or ".join(ALLOWED)
            raise MalformedError(
                f"the guesses allowed are {choices}, not {quoted(str(self.allowed))}"
            )
        object.__setattr__(self, "limit", checked_guesses("the guess limit", self.limit))

    def amended(self, limit: int | None = None, consistent_only: bool = False) -> "Terms":
        """With what a keyword argument or a flag says of them, where it says anything."""
        allowed = "consistent" if consistent_only else self.allowed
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

    def forbidding(self, guess: Code, clues: Iterable[Clue]) -> tuple[int, ...]:
        """The rows, counted from 1, that forbid `guess`: none if it may be played."""
        if not self.restricted:
            return ()
        return tuple(row for row, clue in enumerate(clues, 1) if not clue.fits(guess))


def checked_guesses(name: str, guesses: int | None) -> int | None:
    if guesses is not None and (guesses := whole_number(guesses, name)) < 1:
        raise IllegalError(f"{name} must be at least 1, not {guesses}")
    return guesses


FREE_PLAY = Terms()
