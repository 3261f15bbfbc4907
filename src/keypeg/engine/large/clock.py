"""The time that one question about a large board may take."""

import math
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

from keypeg.rules import OutOfTimeError

T = TypeVar("T")

# A game's worth of clues is read in milliseconds, and an answer is better than an apology.
_UNTIMED_STEPS = 24


class Clock:
    """Starts when it is made. With no limit it never runs out."""

    def __init__(self, limit: float | None) -> None:
        self._limit = math.inf if limit is None else limit
        self._start = monotonic()

    def past(self, share: float = 1.0) -> bool:
        """Whether this share of the time has gone."""
        return monotonic() - self._start >= share * self._limit

    def check(self) -> None:
        if self.past():
            raise OutOfTimeError(
                f"Time ran out ({self._limit:g} s) before a code that fits was found or ruled out: "
                "allow more time"
            )

    def timed(self, steps: Iterable[T]) -> Iterator[T]:
        """These short steps, with a check on the time before each but the first few."""
        for number, step in enumerate(steps):
            if number >= _UNTIMED_STEPS:
                self.check()
            yield step
