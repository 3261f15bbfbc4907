"""The best few guesses of a position, and how a guess of one's own stands beside them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from keypeg.coach import small_boards
from keypeg.coach.hints import HINT_WORK, hinted
from keypeg.coach.position import ClueLike, as_clues, contradicted, fitting, is_guess
from keypeg.engine.candidates import Candidates
from keypeg.rules import Board, Code, ImpossibleError, OutOfTimeError, Terms
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy.analyser import Analyser

# Guesses that are valued besides twice the number asked for: more where each takes no time.
_SPARE, _SPARE_IF_FEW, _FEW = 4, 60, 60


class RankedGuess(NamedTuple):
    """`expected` is the mean number of guesses still to come, this one included.

    `risk` is the chance of losing to the limit where that is known, and None if it is only known
    that there is one. `possible` says whether the guess can be the secret.
    """

    guess: Code
    expected: float
    proven: bool
    risk: float | None
    possible: bool

    @property
    def remarks(self) -> str:
        said = ["proven" if self.proven else "estimate"]
        said += [f"could be the {self.guess.board.spelling.noun}"] * self.possible
        if self.risk is None or self.risk >= 0.005:
            said += [f"loses {self.risk:.0%} of games" if self.risk else "may lose"]
        return ", ".join(said)


class Ranking(NamedTuple):
    best: list[RankedGuess]
    own: RankedGuess | None


def rank_guesses(
    board: Board,
    clues: Iterable[ClueLike],
    top: int,
    own: Code | None = None,
    *,
    terms: Terms = FREE_PLAY,
    time_limit: float | None = None,
) -> Ranking:
    """The `top` best of the promising guesses, starting with the hint's, and the value of `own`."""
    candidates = fitting(board, as_clues(board, clues), time_limit)
    analyser = Analyser(board, "best", terms, time_limit, HINT_WORK)
    hint, weighted = hinted(analyser, candidates).guess, board.rules.weighted
    spare = _SPARE_IF_FEW if candidates.count <= _FEW else _SPARE
    rivals = (
        analyser.shortlist(candidates, top + _SPARE if weighted else 2 * top + spare)
        if top > 1
        else []
    )
    rivals = [*dict.fromkeys([hint, *rivals])]
    analyser = replace(
        analyser, work=HINT_WORK / 3, time_limit=time_limit and time_limit / len(rivals)
    )
    first = _valued(analyser, candidates, hint, None)
    others = [_valued(analyser, candidates, guess, first) for guess in rivals[1:]]
    if weighted:
        # A guess that is quicker than the hint's was passed over for a risk too small to show.
        others = [own for own in others if _order(own) >= _order(first)[:3]]
    others.sort(key=_order)
    rated = _valued(analyser, candidates, own, first) if own else None
    return Ranking([first, *others][:top], rated)


def _order(own: RankedGuess) -> tuple[float, ...]:
    return own.risk is None, round(own.risk or 0, 2), own.expected, not own.possible


def _valued(
    analyser: Analyser, candidates: Candidates, guess: Code, first: RankedGuess | None
) -> RankedGuess:
    """A value that is not proven is the `first` guess's, with an estimate of the difference."""
    possible = guess.can_be_secret and not contradicted(candidates.clues, guess)
    risk: float | None = analyser.risk(candidates, guess)
    weighted = analyser.board.rules.weighted
    for own in (analyser, analyser.unlimited()) if weighted or is_guess(guess) else ():
        try:
            value = small_boards.searched(own, candidates, guess)
        except ImpossibleError:
            risk = risk or None
            continue
        except OutOfTimeError:
            break
        if weighted or not value.estimated:
            mean = value.total / candidates.weight
            return RankedGuess(guess, mean, not value.estimated, risk, possible)
        break
    mean, best = analyser.estimates(candidates, [guess, first.guess if first else guess])
    mean = first.expected + max(mean - best, 0) if first else mean
    return RankedGuess(guess, mean, False, risk, possible)
