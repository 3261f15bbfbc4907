"""What a group of codes costs to solve, judged without solving it: a floor and an estimate."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from keypeg.engine import arrays
from keypeg.engine.answers import answers, groups, is_counted
from keypeg.rules import Rules

# The most guesses that a limited search tries on one set. It sizes a buffer of the kernel's, and
# stands here so that a width can be checked without loading the kernels.
WIDTH_LIMIT = 4096

# What `tools/costs.py` prints. The means are the guesses that the search needs for sets of these
# sizes on 5x8, where a guess has 19 answers that do not win. Other boards stretch the sizes by
# their own number of answers.
MEANS = {
    1: 1.0,
    2: 1.5,
    3: 1.672,
    4: 1.805,
    6: 1.914,
    10: 2.084,
    16: 2.255,
    24: 2.452,
    36: 2.612,
    64: 2.808,
    128: 3.038,
    256: 3.357,
    512: 3.654,
    1024: 3.866,
    4096: 4.524,
    32768: 5.425,
}
# What each code beyond two adds, by the surprise of its answer and by that squared.
SURCHARGE = (-0.008, 0.012)
_ANSWERS = 19


class Costs(NamedTuple):
    branches: int  # the most answers, the win aside, that one guess can have
    floor: NDArray[np.int64]  # [size]: no set of that size costs less
    estimate: NDArray[np.float64]  # [size]
    surcharge: NDArray[np.float64]  # [group]: added to the estimate for each code beyond two

    def capacity(self, depth: int) -> int:
        """The most codes that `depth` guesses can find."""
        return sum(self.branches**level for level in range(depth))

    def floors(self, sizes: NDArray[np.int32]) -> NDArray[np.int64]:
        """The least that each guess can cost, from `sizes[guess, group]`; the win is last."""
        return np.asarray(sizes.sum(1) + self.floor[sizes[:, :-1]].sum(1))

    def estimates(self, sizes: NDArray[np.int32]) -> NDArray[np.float64]:
        """What each guess is likely to cost."""
        extra = (np.maximum(sizes - 2, 0) * self.surcharge).sum(1)
        return np.asarray(sizes.sum(1) + self.estimate[sizes[:, :-1]].sum(1) + extra)


@lru_cache(maxsize=16)
def costs_of(rules: Rules) -> Costs:
    branches = _branches(rules)
    sizes = np.arange(rules.guess_count + 1, dtype=np.int64)
    # At best one code is found by the first guess, `branches` by the second, and so on.
    floor, found, level = np.zeros_like(sizes), 0, 1
    while found < rules.guess_count:
        floor += np.maximum(sizes - found, 0)
        found, level = found + level, level * branches
    means = mean_guesses(rules, sizes)
    return Costs(branches, floor, np.maximum(means * sizes, floor), _surcharges(rules))


def mean_guesses(rules: Rules, sizes: ArrayLike) -> NDArray[np.float64]:
    """About how many guesses it takes to win among so many codes, for each of `sizes`."""
    logs = np.log(np.maximum(sizes, 1))
    stretch = np.log(_ANSWERS) / np.log(max(_branches(rules), 2))
    # Where there are many answers, the later guesses get few of them.
    stretch = np.sqrt(stretch) if rules.rule.shape.by_peg and stretch < 1 else stretch
    stretched = np.minimum(logs, np.log(2)) + np.maximum(logs - np.log(2), 0) * stretch
    known = np.log([*MEANS])
    beyond = np.maximum(stretched - known[-1], 0) * 0.44
    return np.asarray(np.interp(stretched, known, [*MEANS.values()]) + beyond)


@lru_cache(maxsize=16)
def _branches(rules: Rules) -> int:
    if not rules.symmetries.positions:
        return len(rules.rule.shape.answers(rules.pegs)) - 1
    rivals = (rules.allowed_answers(guess) for guess in _patterns(rules))
    return max(sum(not answer.wins for answer in own) for own in rivals)


def _surcharges(rules: Rules) -> NDArray[np.float64]:
    """Codes that share a rare answer resemble each other, which makes them slower to tell apart."""
    if not is_counted(rules):
        return np.zeros(1)
    surprise = np.array(list(surprises(rules).values()))
    return np.asarray(SURCHARGE[0] * surprise + SURCHARGE[1] * surprise**2)


def surprises(rules: Rules) -> dict[tuple[int, int], float]:
    """How rare each of the `groups` is: 0 for a share of 1/e², and at most 6."""
    codes = arrays.secret_rows(rules)
    guesses, secrets = (codes[np.arange(1, 301) * step % len(codes)] for step in (7919, 104729))
    given = answers(rules, guesses[:, None], secrets[None]).ravel()
    numbers = [exact * rules.pegs + every for exact, every in groups(rules.pegs)]
    shares = (np.bincount(given, minlength=numbers[-1] + 1)[numbers] + 1) / len(given)
    return dict(zip(groups(rules.pegs), np.minimum(-np.log(shares) - 2, 6).tolist(), strict=True))


def _patterns(rules: Rules) -> list[tuple[int, ...]]:
    """Guesses that share the pegs among colours in every way: 1111, 1112, 1122, 1123, 1234, …"""
    rows: list[tuple[int, ...]] = [(0,)]
    for _ in range(rules.pegs - 1):
        rows = [(*row, row[-1] + step) for row in rows for step in (0, 1) if step or rules.repeats]
    return [row for row in rows if row[-1] < rules.colors]
