"""What game this is: boards, codes, rules and answers, on the standard library alone."""

from keypeg.rules.board import Board, Clue, Code
from keypeg.rules.errors import (
    IllegalError,
    ImpossibleError,
    KeypegError,
    MalformedError,
    NoSuchCodeError,
    OutOfTimeError,
    TooLargeError,
)
from keypeg.rules.feedback import Feedback
from keypeg.rules.ruleset import MAX_COLORS, MAX_PEGS, Rules
from keypeg.rules.spelling import Spelling
from keypeg.rules.terms import Terms

__all__ = [
    "MAX_COLORS",
    "MAX_PEGS",
    "Board",
    "Clue",
    "Code",
    "Feedback",
    "IllegalError",
    "ImpossibleError",
    "KeypegError",
    "MalformedError",
    "NoSuchCodeError",
    "OutOfTimeError",
    "Rules",
    "Spelling",
    "Terms",
    "TooLargeError",
]
