"""What one guess gave away against best play, under the terms of its game."""

from dataclasses import replace
from typing import NamedTuple

from keypeg.coach.hints import hinted
from keypeg.coach.position import contradicted, groups, is_guess
from keypeg.engine.answers import is_counted
from keypeg.engine.candidates import Candidates
from keypeg.rules import Code, ImpossibleError, OutOfTimeError
from keypeg.rules.english import counted
from keypeg.strategy.analyser import Analyser, Value, pool

# A guess that is not the hint's is searched this many times as hard, for a proof of its loss.
_HARDER = 3
# On a board of up to this many codes, the search is given ample work to prove all of 4x6.
_SMALL_BOARD, _SMALL_WORK = 1296, 4.0
# An estimated loss below this is within the error of the estimate.
_NOISE = 0.02
_SAMPLE = 8000


class Rating(NamedTuple):
    """A position and the guess played in it. `expected` is the mean number of guesses still to
    come under best play, and `reason` why `best` was better, where the guess limit decided it."""

    best: Code
    expected: float
    proven: bool
    lost: float = 0.0
    estimated: bool = False
    reason: str = ""


def rated(analyser: Analyser, candidates: Candidates, played: Code | None) -> Rating:
    """`analyser` is the hint's."""
    board, left = analyser.board, analyser.left(candidates)
    if candidates.count == 1 and not candidates.estimated:
        secret = candidates.codes(1)[0]
        return Rating(secret, 1.0, True, float(played not in (None, secret)))
    hint, sampled = hinted(analyser, candidates)
    by_chance = left is not None and left <= 2
    analyser = analyser.unlimited() if by_chance else analyser
    harder = analyser
    if is_counted(board.rules) and board.guess_count <= _SMALL_BOARD:
        harder = replace(analyser, work=_SMALL_WORK)
    elif played not in (None, hint):
        harder = replace(analyser, work=_HARDER * analyser.work)
    best = _value(analyser, candidates, None)
    if best is None or best.estimated:
        best = _value(harder, candidates, None)
    if best is None and harder.terms.limit:
        harder = harder.unlimited()
        best = _value(harder, candidates, None)
    if played and left and by_chance:
        proven = bool(best and not best.estimated)
        mean = best.total / candidates.count if best else analyser.estimates(candidates, [hint])[0]
        rating = Rating(hint, mean, proven, estimated=sampled)
        return _by_chance(rating, candidates, played, left)
    rating = _by_value(harder, candidates, played or hint, hint, best)
    if analyser.terms.consistent_only and board.size < board.guess_count and candidates.count > 2:
        # Strict play also allows guesses that fit but cannot be the secret, and none was tried.
        return rating._replace(proven=False, estimated=True, reason="")
    return rating


def _by_value(
    analyser: Analyser, candidates: Candidates, played: Code, hint: Code, best: Value | None
) -> Rating:
    """The loss in guesses. Under a limit, `best` is sure to win in time."""
    count, left = candidates.count, analyser.left(candidates)
    if best and not best.estimated:
        rating = Rating(best.guess, best.total / count, True)
        own = best if played == best.guess else _value(analyser, candidates, played)
        if own and not own.estimated:
            return rating._replace(lost=max(own.total - best.total, 0) / count)
        _, lost = estimated_loss(analyser, candidates, played, best.guess)
        rating = rating._replace(lost=lost, estimated=True)
    else:
        mean, lost = estimated_loss(analyser, candidates, played, hint)
        rating = Rating(hint, mean, False, lost, True)
    if best and left and played != hint and _is_late(analyser, candidates, played):
        lost = max(rating.lost, 1 / count)
        return rating._replace(best=best.guess, lost=lost, reason=_late(left))
    return rating


def _value(analyser: Analyser, candidates: Candidates, guess: Code | None) -> Value | None:
    """The search's value, if it finds one. A word that the list lacks cannot be searched."""
    try:
        return None if guess and not is_guess(guess) else analyser.searched(candidates, guess)
    except (ImpossibleError, OutOfTimeError):
        return None


def _is_late(analyser: Analyser, candidates: Candidates, played: Code) -> bool:
    """Whether it is proven that after `played` some code cannot be found in time."""
    try:
        if is_guess(played):
            analyser.searched(candidates, played)
    except (ImpossibleError, OutOfTimeError) as error:
        return isinstance(error, ImpossibleError)
    return False


def _late(left: int) -> str:
    limit = counted(left, "guess", "guesses")
    return f"it could make sure of a win within the {limit} left, and this guess could not"


def _by_chance(rating: Rating, candidates: Candidates, played: Code, left: int) -> Rating:
    """With a guess or two left, what counts is against how many codes a guess can still win.

    The loss is the chance given away, as if a lost game took one guess more than the limit.
    """
    secrets, whole = pool(candidates, _SAMPLE)
    count, noun = candidates.count, candidates.board.spelling.noun

    def wins(guess: Code) -> tuple[int, int]:
        """The games won within the limit, and those won at once."""
        at_once = int(guess.can_be_secret and not contradicted(candidates.clues, guess))
        return at_once if left == 1 else len(groups(guess, secrets)), at_once

    (most, at_once), (own, own_at_once) = wins(rating.best), wins(played)
    estimated = left == 2 and (rating.estimated or not whole)
    rating = rating._replace(estimated=estimated or candidates.estimated)
    if own >= most:
        return rating._replace(lost=(own == most and at_once > own_at_once) / count)
    if left == 1:
        reason = f"on the last guess, only a possible {noun} can win"
        return rating._replace(lost=1 / count, reason=reason)
    about = "about " * (not whole)
    reason = (
        f"with two guesses left it wins against {about}{most:,} of the {noun}s, "
        f"and this guess against {about}{own:,}"
    )
    return rating._replace(lost=(most - own + max(at_once - own_at_once, 0)) / count, reason=reason)


def estimated_loss(
    analyser: Analyser, candidates: Candidates, played: Code, best: Code
) -> tuple[float, float]:
    """About how many guesses are still to come with `best`, and how many more with `played`."""
    mean, own = analyser.estimates(candidates, [best, played])
    return mean, own - mean if own - mean >= _NOISE else 0.0
