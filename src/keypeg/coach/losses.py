"""What one guess gave away against best play, under the terms of its game.

Under a limit, a lost game counts as one guess more than the limit.
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from keypeg.coach import small_boards
from keypeg.coach.hints import hinted
from keypeg.coach.position import contradicted, groups, is_guess
from keypeg.engine.candidates import Candidates, Listed
from keypeg.rules import Code, ImpossibleError, OutOfTimeError
from keypeg.rules.english import counted
from keypeg.strategy import estimates
from keypeg.strategy.analyser import Analyser, pool

# A guess that is not the hint's is searched this many times as hard, for a proof of its loss.
_HARDER = 3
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
    """`analyser` is the hint's. With no guess `played`, the position alone is rated."""
    board, left = analyser.board, analyser.left(candidates)
    if left == 0 or (candidates.count == 1 and not candidates.estimated):
        secret = candidates.codes(1)[0]
        return Rating(secret, 1.0, True, float(played not in (None, secret)))
    if left and left <= 2:
        return _by_chance(analyser, candidates, played, left)
    rating = _by_value(analyser, candidates, played)
    if analyser.terms.consistent_only and board.size < board.guess_count and candidates.count > 2:
        # Strict play also allows guesses that fit but cannot be the secret, and none was tried.
        return rating._replace(proven=False, estimated=True, reason="")
    return rating


def _by_value(analyser: Analyser, candidates: Candidates, played: Code | None) -> Rating:
    """The loss in guesses. Under a limit, best play is sure to win in time if any play is."""
    weight, left = candidates.weight, analyser.left(candidates)
    harder, best = replace(analyser, work=_HARDER * analyser.work), None
    with suppress(ImpossibleError, OutOfTimeError):
        best = small_boards.searched(analyser, candidates, None)
    if best is None and left:
        # The values without the limit will have to do, though a lost game ends sooner.
        rating = _by_value(analyser.unlimited(), candidates, played)
        return rating._replace(expected=min(rating.expected, left + 1), proven=False)
    hint = best.guess if best else hinted(analyser, candidates).guess
    played = played or hint
    with suppress(ImpossibleError, OutOfTimeError):
        if played != hint and (best is None or best.estimated):
            best = small_boards.searched(harder, candidates, None)

    own, late = best if best and played == best.guess else None, False
    try:
        if best and not own and is_guess(played) and (left or not best.estimated):
            own = small_boards.searched(harder, candidates, played)
    except (ImpossibleError, OutOfTimeError) as error:
        late = isinstance(error, ImpossibleError)
    if best is None or best.estimated:
        rating = estimated(analyser, candidates, played, hint, open_to_better=played != hint)
    elif own and not own.estimated:
        rating = Rating(best.guess, best.total / weight, True, (own.total - best.total) / weight)
    else:
        rating = estimated(analyser, candidates, played, best.guess)
        rating = rating._replace(best=best.guess, expected=best.total / weight, proven=True)
    if best and left and late:
        limit = counted(left, "guess", "guesses")
        reason = f"it could make sure of a win within the {limit} left, and this guess could not"
        return rating._replace(best=best.guess, lost=max(rating.lost, 1 / weight), reason=reason)
    return rating._replace(lost=max(rating.lost, 0.0))


def estimated(
    analyser: Analyser,
    candidates: Candidates,
    played: Code,
    best: Code,
    open_to_better: bool = False,
) -> Rating:
    """`played` against `best` by estimate. A difference within its error is no loss."""
    if open_to_better and (listed := estimates.playable(candidates)):
        best = estimates.best_played_out(listed, analyser.terms.unlimited())
    mean, own = analyser.estimates(candidates, [best, played])
    error = estimates.error(candidates)
    if own <= mean - error:
        return Rating(played, own, False, 0.0, True)
    return Rating(best, mean, False, own - mean if own - mean >= error else 0.0, True)


def _by_chance(
    analyser: Analyser, candidates: Candidates, played: Code | None, left: int
) -> Rating:
    """With a guess or two left, what counts is against how many codes a guess can still win.

    The loss is the chance of that which was given away, and of winning at once.
    """
    best, sampled = hinted(analyser, candidates)
    played, noun = played or best, candidates.board.spelling.noun
    (most, at_once), (own, own_at_once) = (_wins(candidates, it, left) for it in (best, played))
    if (own, own_at_once) >= (most, at_once):
        best, most, at_once = played, own, own_at_once
    weight, weighted = candidates.weight, candidates.board.rules.weighted
    rough = left == 2 and not isinstance(candidates, Listed) and not pool(candidates, 1)[1]
    unsure = candidates.estimated or rough or (left == 2 and (sampled or weighted))
    sooner = (left - 1) * max(at_once - own_at_once, 0)
    expected = left + 1 - (most + (left - 1) * at_once) / weight
    rating = Rating(best, expected, not unsure, (most - own + sooner) / weight, unsure)
    if own == most:
        return rating
    if not own and left == 1:
        return rating._replace(reason=f"on the last guess, only a possible {noun} can win")
    if weighted:
        chances = f"{most / weight:.1%}, and with this guess {own / weight:.1%}"
        return rating._replace(reason=f"with it the chance of winning in time is {chances}")
    about = "about " * rough
    return rating._replace(
        reason=f"with two guesses left it wins against {about}{most:,} of the {noun}s, "
        f"and this guess against {about}{own:,}"
    )


def _wins(candidates: Candidates, guess: Code, left: int) -> tuple[int, int]:
    """The weight of the games that `guess` wins within the limit, and of those won at once."""
    if isinstance(candidates, Listed):
        return candidates.winnable(guess, left), candidates.winnable(guess, 1)
    at_once = int(guess.can_be_secret and not contradicted(candidates.clues, guess))
    return at_once if left == 1 else len(groups(guess, pool(candidates, _SAMPLE)[0])), at_once
