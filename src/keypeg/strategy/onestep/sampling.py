"""Guesses for boards where not every guess can be weighed against every candidate.

Many guesses climb towards a better split of a small sample of the candidates. The best of them go
on to a larger sample, and then a larger still, so that the costly samples settle the close calls.
Once the candidates are few, the best guesses are told apart by looking one guess further.
Under a rule other than `counts`, guesses go through the same rounds as they are, with no climbing.
"""

from collections import defaultdict
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import arrays, splits
from keypeg.engine.allowed import keeps_to_hard_mode
from keypeg.engine.answers import answers, fitting, is_counted
from keypeg.engine.arrays import Rows
from keypeg.engine.code_sets import Candidates
from keypeg.engine.large import unlisted
from keypeg.engine.large.climbing import Climber, Floats
from keypeg.engine.large.clock import Clock
from keypeg.engine.large.draws import random_guesses, random_secrets
from keypeg.rules import Code, NoSuchCodeError, Rules, Terms
from keypeg.strategy.onestep.weighing import Scorer, best_by

# For each round, the secrets that it weighs guesses on, and how many guesses climb. The work is
# fixed, and not set by the clock, so that a seed repeats a game.
ROUNDS = ((400, 128), (1600, 48), (6400, 12))
LOOK_AHEAD = 1600  # the most candidates for which `best` looks a guess further

_RANKED = 64  # guesses that are scored as they stand, for each one that climbs
_FINALISTS = 16  # the different splits that are looked into
_OPENING_SAMPLE = 40_000
_JUDGED = 1000  # the most guesses from each source that a one-step rule chooses among


def sampled_guess(
    candidates: Candidates,
    scorer: str | Scorer,
    *,
    terms: Terms,
    rng: np.random.Generator,
    time_limit: float | None = None,
) -> Code:
    """A good guess by `scorer`: "best", a scored rule's name, or a function of group sizes.

    `time_limit` can cut the work short, and never adds to it.
    """
    board, rules, count = candidates.board, candidates.board.rules, candidates.count
    if not count:
        raise NoSuchCodeError
    if count <= 2:
        return candidates.codes(1)[0]
    if not candidates.clues and all(rules.symmetries):
        return board.code(_opening(rules, scorer, terms))
    warm_up(rules)
    # The count that came before this has had its share of the move's time.
    clock = Clock(time_limit and time_limit / 2)
    most = ROUNDS[-1][0]
    whole = count <= most and not candidates.estimated
    secrets = rng.permutation(candidates.rows(count)) if whole else candidates.sample(most, rng)
    guesses = _promising(candidates, secrets, terms, rng, clock)
    if scorer == "best":
        few = whole and count <= LOOK_AHEAD and is_counted(rules)
        if few and not _splits_perfectly(rules, guesses[0], secrets):
            guesses = _looked_into(rules, guesses, secrets, terms, rng, clock)
        return board.code(guesses[0].tolist())
    judged = _afforded(rules, _JUDGED)
    guesses = np.unique(np.vstack([guesses[:judged], secrets[:judged]]), axis=0)
    possible = fitting(guesses, candidates.clues) & _can_be_secrets(rules, guesses)
    return board.code(guesses[best_by(rules, guesses, secrets, scorer, possible)].tolist())


def guesses_needed(rules: Rules, codes: Floats) -> Floats:
    """An estimate of the mean number of guesses that it takes to win among so many codes.

    A handful can be told apart by one of themselves, which takes 2 - 1/n. Beyond that, each
    further guess divides them by about half the number of answers.
    """
    answers = len(rules.rule.shape.answers(rules.pegs)) - 1
    handful, divisor = answers / 8, 1 + answers / 2.2
    further: Floats = np.log1p(((codes - 1) / handful) ** 2) / (2 * np.log(divisor))
    return 2 - 1 / codes + further


def _group_costs(rules: Rules, secrets: Rows, count: int) -> tuple[Floats, float]:
    """What a group of each size costs, and what a chance to win saves.

    Both are in guesses still to come, summed over `secrets`, which stand for `count` codes.
    """
    sizes, scale = np.arange(len(secrets) + 1), count / len(secrets)
    needed = guesses_needed(rules, np.maximum(sizes * scale, 1))
    return sizes * needed, -1 / scale


def _climber(rules: Rules, secrets: Rows, count: int) -> Climber:
    return Climber.of(rules, secrets, *_group_costs(rules, secrets, count))


def _ranked(rules: Rules, guesses: Rows, secrets: Rows, count: int) -> Rows:
    """`guesses` in order of how well they split `secrets`, the best first."""
    if is_counted(rules):
        costs = _climber(rules, secrets, count).costs(guesses)
    else:
        group_costs, win_cost = _group_costs(rules, secrets, count)
        sizes = splits.group_sizes(rules, guesses, secrets)
        costs = group_costs.take(sizes).sum(axis=1) + win_cost * (sizes[:, -1] > 0)
    return guesses[np.argsort(costs, kind="stable")]


def _promising(
    candidates: Candidates,
    secrets: Rows,
    terms: Terms,
    rng: np.random.Generator,
    clock: Clock,
) -> Rows:
    """Guesses that split `secrets` well, the best first."""
    rules, count, guesses = candidates.board.rules, candidates.count, secrets[:0]
    for size, climbers in ROUNDS:
        sample, most = secrets[:size], _afforded(rules, _RANKED * climbers)
        if terms.consistent_only or not is_counted(rules):
            if not len(guesses):
                others = 0 if terms.consistent_only else most - min(len(secrets), most // 2)
                drawn = np.unique(random_guesses(rules, others, rng), axis=0)
                if terms.hard:
                    drawn = drawn[keeps_to_hard_mode(drawn, candidates.clues)]
                guesses = np.vstack([secrets[: most - others], drawn])
            guesses = _ranked(rules, guesses[:most], sample, count)
        else:
            if len(guesses):
                starts = _ranked(rules, guesses, sample, count)[:climbers]
            else:
                # Half start from good candidates, which may also win outright.
                likely = _ranked(rules, secrets[:most], sample, count)[: climbers // 2]
                if len(secrets) == count and _splits_perfectly(rules, likely[0], secrets):
                    return likely
                wild = random_guesses(rules, climbers - len(likely), rng)
                starts = np.vstack([likely, wild])
            climbed, costs = _climber(rules, sample, count).climb(starts, _steps(rules), rng)
            guesses = climbed[np.argsort(costs, kind="stable")]
        if size >= len(secrets) or clock.past():
            break
    return guesses


def _afforded(rules: Rules, guesses: int) -> int:
    """A user's own rule is scored one pair at a time, so it weighs far fewer guesses."""
    return guesses if rules.rule.colors_alike else guesses // 64


def _steps(rules: Rules) -> int:
    """Enough for a climber to try every change of a peg, and every swap, three times."""
    return 3 * rules.pegs * (rules.colors + rules.pegs // 2)


def _looked_into(
    rules: Rules,
    guesses: Rows,
    secrets: Rows,
    terms: Terms,
    rng: np.random.Generator,
    clock: Clock,
) -> Rows:
    """The first few of `guesses`, ranked again by how well each of their groups can be split.

    Size says too little of a small group: codes that differ in one peg alone are slow to tell
    apart, while as many that differ all over may be settled by one guess.
    """

    @cache
    def cost(group: tuple[int, ...]) -> float:
        size = len(group)
        if size <= 2:
            return 2 * size - 1
        members = secrets[list(group)]
        climber = _climber(rules, members, size)
        costs = climber.costs(members)
        if not terms.consistent_only and costs.min() > size:
            starts = members[np.argsort(costs, kind="stable")[:2]]
            costs = climber.climb(starts, _steps(rules), rng)[1]
        return size + float(costs.min())

    totals: dict[tuple[tuple[int, ...], ...], tuple[float, int]] = {}
    for index, guess in enumerate(guesses[: 8 * _FINALISTS]):
        split = _groups(rules, guess, secrets)
        totals.setdefault(split, (sum(map(cost, split)), index))
        if len(totals) == _FINALISTS or clock.past():
            break
    return guesses[[index for _, index in sorted(totals.values())]]


def _groups(rules: Rules, guess: Rows, secrets: Rows) -> tuple[tuple[int, ...], ...]:
    """The indexes of the secrets that share each answer but the win, in order of their first."""
    groups = defaultdict(list)
    for index, answer in enumerate(answers(rules, guess, secrets).tolist()):
        groups[answer].append(index)
    groups.pop(int(answers(rules, guess, guess[None])[0]), None)
    return tuple(map(tuple, groups.values()))


def _can_be_secrets(rules: Rules, guesses: Rows) -> NDArray[np.bool_]:
    return np.array([rules.can_be_secret(tuple(row)) for row in guesses.tolist()])


def _splits_perfectly(rules: Rules, guess: Rows, secrets: Rows) -> bool:
    return bool(np.bincount(answers(rules, guess, secrets)).max() == 1)


def _opening(rules: Rules, scorer: str | Scorer, terms: Terms) -> list[int]:
    # A user's function may not be hashable, nor give the same scores next time.
    choose = _weighed_opening if callable(scorer) else _remembered_opening
    return choose(rules, scorer, terms)


def _weighed_opening(rules: Rules, scorer: str | Scorer, terms: Terms) -> list[int]:
    """With no clue yet, only the numbers of copies matter: AABBC is as good as CDEDC."""
    repeats = not rules.distinct_secrets if terms.consistent_only else rules.repeats
    patterns = _patterns(rules.pegs, rules.pegs if repeats else 1)
    rows = [np.repeat(range(len(own)), own) for own in patterns if len(own) <= rules.colors]
    guesses = np.array(rows, np.uint8)
    secrets = random_secrets(rules, _OPENING_SAMPLE, np.random.default_rng(0))
    if scorer == "best":
        return list(map(int, _ranked(rules, guesses, secrets, rules.size)[0]))
    index = best_by(rules, guesses, secrets, scorer, _can_be_secrets(rules, guesses))
    return list(map(int, guesses[index]))


_remembered_opening = lru_cache(maxsize=64)(_weighed_opening)


def _patterns(pegs: int, most: int) -> list[tuple[int, ...]]:
    """The ways to share `pegs` among colours that take at most `most` each, largest share first."""
    if not pegs:
        return [()]
    shares = range(min(pegs, most), 0, -1)
    return [(share, *rest) for share in shares for rest in _patterns(pegs - share, share)]


def warm_up(rules: Rules) -> None:
    """Load or compile what `best` needs on `board`, so that no time limit has to pay for it."""
    if rules.guess_count > arrays.LIST_LIMIT:
        unlisted.warm_up()
    row = np.zeros((1, rules.pegs), np.uint8)
    _ranked(rules, row, row, 1)
