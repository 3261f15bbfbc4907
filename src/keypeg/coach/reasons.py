"""Why a guess is worth playing, above all when it cannot be the secret.

A reason names no code but the guess, so that a hint offers one row and no rival to it.
"""

import time
from dataclasses import replace

import numpy as np

from keypeg.coach import wording
from keypeg.coach.evidence import known_bounds
from keypeg.coach.position import groups
from keypeg.engine.arrays import Rows, weights_by_rank
from keypeg.engine.candidates import Candidates, Listed
from keypeg.rules import Code, ImpossibleError, OutOfTimeError
from keypeg.rules.english import counted
from keypeg.rules.messages import Message
from keypeg.strategy.analyser import Analyser, pairs_a_second, pool

# A worst case has to be this much smaller than a possible code's to be given as the reason.
_CLEARLY = 0.97
_SECONDS = 0.06  # of work, for each comparison
_MOST_CODES, _MOST_RIVALS = 100, 50
_NEAR_THE_END = 4  # with more guesses left than this, the limit is not worth a sentence


def worst_case(guess: Code, secrets: Rows) -> int:
    return max(groups(guess, secrets).values())


def only(guess: Code) -> Message:
    """Of the one candidate. No more is claimed than the list can show."""
    board, noun = guess.board, guess.board.spelling.noun
    if board.rules.weighted:
        return Message(guess, " is the only word that I know that fits every row.")
    if board.size < board.guess_count:
        return Message(guess, f" is the only possible {noun} that fits every row.")
    return Message("Only ", guess, f" fits every row, so it is the {noun}.")


def chance(guess: Code, candidates: Candidates) -> str:
    """A clause on how likely a candidate is, where some are likelier than others."""
    if not (guess.board.rules.weighted and isinstance(candidates, Listed)):
        return ""
    share = candidates.winnable(guess, 1) / candidates.weight
    return f", with a chance of {wording.percent(share)}" * (share >= 0.01)


def rarity(candidates: Candidates) -> str | None:
    """A large vocabulary has a word for many a mistaken answer."""
    if not (candidates.board.rules.weighted and isinstance(candidates, Listed)):
        return None
    from keypeg.strategy.weighted import OBSCURE

    rare = candidates.weights[0] * OBSCURE < weights_by_rank(candidates.board.rules).max()
    won = any(clue.feedback.wins for clue in candidates.clues)
    return "Only very rare words fit, so check the answers." if rare and not won else None


def against_the_likeliest(analyser: Analyser, guess: Code, candidates: Candidates) -> str | None:
    """Where there are weights, a count of the groups would mislead, so both are played out."""
    if analyser.strategy != "best":
        return None
    [likeliest] = candidates.codes(1)
    own, other = analyser.estimates(candidates, [guess, likeliest])
    if f"{own:.2f}" >= f"{other:.2f}":
        safer = analyser.risk(candidates, guess) < analyser.risk(candidates, likeliest)
        return "It runs less risk of losing than the likeliest word does." if safer else None
    return (
        f"Played to the end, it takes about {own:.2f} guesses on average, "
        f"where the likeliest word takes about {other:.2f}."
    )


def promise(guess: Code, secrets: Rows, whole: bool) -> str:
    """What a candidate achieves. `secrets` are the `whole` of the candidates, or a sample."""
    worst, count, noun = worst_case(guess, secrets), len(secrets), guess.board.spelling.noun
    if not whole:
        return f"Whatever the answer, it leaves at most about {worst / count:.1%} of the {noun}s."
    if worst == 1:
        return "If it is not, its answer tells you which one is."
    return f"Whatever the answer, it leaves at most {worst:,} of the {count:,} {noun}s."


def advantage(guess: Code, secrets: Rows, whole: bool) -> str | None:
    """The plainest measure by which `guess` splits the codes better than any of them does."""
    from keypeg.engine.splits import group_sizes

    board, count, noun = guess.board, len(secrets), guess.board.spelling.noun
    rivals = secrets[:: max(1, int(count * count / (_SECONDS * pairs_a_second(board))))]
    tried = "" if whole and len(rivals) == count else " that was tried"
    each = f"every possible {noun}{tried}"

    sizes = group_sizes(board.rules, rivals, secrets).astype(np.int64)

    def share(size: float) -> str:
        return f"{size:,.2f}".removesuffix(".00") if whole else f"about {size / count:.1%}"

    among = f"of the {count:,} {noun}s" if whole else f"of the {noun}s"
    worst, limit = worst_case(guess, secrets), int(sizes.max(axis=1).min())
    if share(worst) != share(limit) and worst < _CLEARLY * limit:
        return (
            f"It leaves at most {share(worst)} {among}, "
            f"where {each} can leave {share(limit)} or more."
        )
    mean, bar = _average(guess, secrets), int((sizes * sizes).sum(axis=1).min()) / count
    if share(mean) != share(bar) and mean < bar:
        return (
            f"On average it leaves {share(mean)} {among}, where {each} leaves {share(bar)} or more."
        )
    parts = len(groups(guess, secrets))
    if whole and parts > (most := int((sizes > 0).sum(axis=1).max())):
        return (
            f"It sorts the {count:,} {noun}s into {parts} groups, "
            f"where {each} makes {most} or fewer."
        )
    return None


def foresight(analyser: Analyser, guess: Code, candidates: Candidates) -> str | None:
    """For the search's choice, where no one split shows its merit: the games played to the end."""
    from keypeg.strategy.estimates import floors

    if analyser.strategy != "best" or candidates.count > _MOST_CODES or candidates.estimated:
        return None
    count, noun = candidates.count, guess.board.spelling.noun
    quick = replace(analyser.unlimited(), time_limit=None, work=_SECONDS / 4)
    totals: list[int] = []
    try:
        own = quick.searched(candidates, guess)
        rivals = floors(guess.board, candidates.rows(count)), candidates.codes(count)
        # A possible code whose floor is no lower than another's total cannot be the best of them.
        for floor, code in sorted(zip(*rivals, strict=True)):
            if totals and floor >= min(totals):
                break
            value = quick.searched(candidates, code)
            if own.estimated or value.estimated or len(totals) > _MOST_RIVALS:
                return None
            totals.append(value.total)
    except OutOfTimeError:
        return None
    other = min(totals)
    if own.total == other:
        return f"On average it finishes just as soon as the best of the possible {noun}s."
    if own.total > other:
        return None
    return (
        f"Played to the end, it takes {own.total / count:.3f} guesses on average, "
        f"where every possible {noun} takes {other / count:.3f} or more."
    )


def prospects(analyser: Analyser, guess: Code, candidates: Candidates, left: int) -> str | None:
    """How `guess` stands to win with `left` guesses, itself included."""
    count, noun = candidates.count, guess.board.spelling.noun
    among = wording.amount(count, candidates.estimated)
    if guess.board.rules.weighted:
        return _prospects_by_weight(analyser, guess, candidates, left)
    if left == 1:
        return Message(
            f"This is the last guess, so only a possible {noun} can win, and each of the ",
            among,
            " is as likely as the next.",
        )
    secrets, whole = pool(candidates, 1)
    if not whole or left > _NEAR_THE_END:
        return None
    if left == 2 and (found := len(groups(guess, secrets))) < count:
        return f"With two guesses left, it wins against {found:,} of the {count:,} {noun}s."
    if left > 2 and not (analyser.strategy == "best" and _is_sure(analyser, guess, candidates)):
        return None
    return f"Played on well, it is sure to win within the {counted(left, 'guess', 'guesses')} left."


def _prospects_by_weight(
    analyser: Analyser, guess: Code, candidates: Candidates, left: int
) -> str | None:
    if left == 1:
        return "This is the last guess, and no word is likelier."
    if left > (_NEAR_THE_END if analyser.strategy == "best" else 2):
        return None
    within = f"within the {counted(left, 'guess', 'guesses')} left"
    if risk := analyser.risk(candidates, guess):
        return f"Played on well, its chance to win {within} is {wording.percent(1 - risk)}."
    return f"Played on well, it finds any word that I know {within}."


def _is_sure(analyser: Analyser, guess: Code, candidates: Candidates) -> bool:
    try:
        return analyser.searched(candidates).guess == guess
    except (ImpossibleError, OutOfTimeError):
        return False


def blanks(guess: Code, candidates: Candidates, palette: wording.Palette) -> Message | None:
    """Why `guess` uses colours that are ruled out, if it does."""
    if guess.board.words or not guess.board.rule.colors_alike:
        return None
    bounds, _ = known_bounds(candidates, time.monotonic() + 2 * _SECONDS)
    absent = sorted({color for color in guess.colors if not bounds.most[color]})
    if not absent:
        return None
    return Message(
        "It uses ",
        palette.named(absent),
        ", already ruled out, as padding: that earns nothing, "
        "so the answer speaks of the other pegs alone.",
    )


def _average(guess: Code, secrets: Rows) -> float:
    return sum(size * size for size in groups(guess, secrets).values()) / len(secrets)
