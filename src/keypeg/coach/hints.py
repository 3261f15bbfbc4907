"""The last step of a hint: the best guess, with its reason."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from keypeg.coach import reasons, wording
from keypeg.coach.position import (
    ClueLike,
    as_clues,
    barred_by_terms,
    contradicted,
    fitting,
)
from keypeg.engine.candidates import Candidates
from keypeg.rules import Board, Code, Terms
from keypeg.rules.messages import Message, joined
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy.analyser import Analyser, Choice, Strategy, pool

HINT_WORK = 0.35
_SAMPLE = 4000


@dataclass(frozen=True)
class Suggestion:
    """The guess to play, and in `text` why.

    `possible` says whether it can be the secret, and `contradicts` which rows show that it cannot.
    `sampled` says that it was chosen by weighing a sample. `worst` is the most codes that it can
    leave, if they were all counted.
    """

    guess: Code
    text: Message
    possible: bool
    sampled: bool
    worst: int | None
    contradicts: tuple[int, ...]

    def __str__(self) -> str:
        return self.text


def hinted(analyser: Analyser, candidates: Candidates) -> Choice:
    """The guess that a hint gives. A review asks too, so that the two never disagree."""
    return analyser.choose(candidates, np.random.default_rng(0))


def suggest(
    board: Board,
    clues: Iterable[ClueLike],
    *,
    strategy: Strategy = "best",
    terms: Terms = FREE_PLAY,
    consistent_only: bool = False,
    hard: bool = False,
    guesses_left: int | None = None,
    names: Sequence[str] | None = None,
    time_limit: float | None = None,
) -> Suggestion:
    """The last step of a hint: the guess that `strategy` makes, and why.

    `consistent_only`, `hard` and `guesses_left`, which counts this guess, amend the `terms`.
    `names` are what to call the colours. Raises `NoSuchCodeError` if no code fits.
    """
    rows, palette = as_clues(board, clues), wording.Palette(board, names)
    terms = terms.amended(None, consistent_only, hard).with_left(guesses_left, len(rows))
    left, noun = terms.left(len(rows)), board.spelling.noun
    analyser = Analyser(board, strategy, terms, time_limit, HINT_WORK)
    candidates = fitting(board, rows, time_limit)
    guess, sampled = hinted(analyser, candidates)
    secrets, whole = pool(candidates, _SAMPLE)
    clashes, barred = contradicted(rows, guess), barred_by_terms(guess)
    parts: list[str | None]
    if whole and len(secrets) == 1 and not (clashes or barred):
        parts = [reasons.only(guess)]
    elif not (clashes or barred):
        parts = [
            Message(guess, f" could be the {noun}", reasons.chance(guess, candidates), "."),
            None if left == 1 else reasons.promise(guess, secrets, whole),
        ]
    else:
        why = Message("see ", wording.some_rows(clashes)) if clashes else barred or ""
        parts = [
            Message(guess, f" cannot be the {noun} (", why, "):"),
            "it is played for what its answer tells you.",
            reasons.against_the_likeliest(analyser, guess, candidates)
            if board.rules.weighted
            else reasons.advantage(guess, secrets, whole)
            or reasons.foresight(analyser, guess, candidates)
            or "Of the guesses that were weighed, none did better." * isinstance(strategy, str),
            reasons.blanks(guess, candidates, palette),
        ]
    parts.append(reasons.rarity(candidates))
    if left and candidates.count > 1:
        parts.append(reasons.prospects(analyser, guess, candidates, left))
    if sampled:
        parts.append("On a board this large, it was chosen by sampling.")
    worst = reasons.worst_case(guess, secrets) if whole else None
    text = joined(filter(None, parts))
    return Suggestion(guess, text, not (clashes or barred), sampled, worst, clashes)
