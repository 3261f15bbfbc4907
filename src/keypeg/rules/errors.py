"""The errors that Keypeg raises on purpose. Each message is one line that names the cause."""

import math
import operator
from collections.abc import Collection
from numbers import Real

from keypeg.rules.english import quoted


class KeypegError(Exception):
    """The base of every error below."""


class MalformedError(KeypegError, ValueError):
    """Text or a file that cannot be read."""


class IllegalError(KeypegError, ValueError):
    """Something that can be read, but that the rules or the options forbid."""


class TooLargeError(KeypegError, ValueError):
    """A board or an input beyond a limit. The message gives the limit."""


class NoSuchCodeError(KeypegError):
    """No code fits every clue, and that is proven."""

    def __init__(self, message: str = "No such code exists: an answer must be mistaken") -> None:
        super().__init__(message)


class ImpossibleError(KeypegError):
    """No strategy meets the depth that was asked for, and that is proven."""


class OutOfTimeError(KeypegError):
    """Time ran out before there was an answer either way."""


def whole_number(value: int, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise MalformedError(f"{name} must be a whole number, not {value!r}") from None


def check_name(what: str, name: object, known: Collection[str]) -> None:
    if name not in known:
        raise MalformedError(f"unknown {what} {quoted(str(name))}: choose {', '.join(known)}")


def check_range(name: str, value: int | None, limit: int) -> None:
    if value is not None and not 1 <= whole_number(value, name) <= limit:
        raise IllegalError(f"{name} must be from 1 to {limit}, not {value}")


def check_time(seconds: float | None) -> None:
    if seconds is not None and not (isinstance(seconds, Real) and 0 < float(seconds) < math.inf):
        raise IllegalError(f"the time limit must be a positive number of seconds, not {seconds!r}")
