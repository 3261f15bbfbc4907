"""Which mixes of colours on the left go with which on the right, as rows of bits."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.arrays import Ranks, Rows
from keypeg.engine.large.halves import Side, distinct
from keypeg.rules import Clue, Rules


class Condition(NamedTuple):
    """Left group g meets it with right group h if bit h of `allowed[demands[g]]` is set."""

    demands: Ranks
    allowed: NDArray[np.uint64]


def groups(rules: Rules, clues: Sequence[Clue], side: Side) -> tuple[Ranks, Rows]:
    """The group of each half, and a mix for each group. No clue tells a group's mixes apart."""
    mix_of = side.catalogue.mix_of.take(side.ranks)
    mixes = side.catalogue.mixes
    used = np.flatnonzero(np.bincount(mix_of))
    # Copies of a colour beyond the most that any guess had can never be matched.
    most = np.full(rules.colors, rules.distinct_secrets, np.uint8)
    for clue in clues:
        np.maximum(most, _copies(rules, clue), out=most)
    numbers, seen = distinct(np.minimum(mixes[used], most))
    # In a scattered order, the groups that a count gets through are a fair sample of them all.
    order = np.random.default_rng(0).permutation(len(seen))
    group_of = np.zeros(len(mixes), np.int32)
    group_of[used] = np.argsort(order)[numbers]
    return group_of.take(mix_of), seen[order]


def conditions(rules: Rules, clues: Sequence[Clue], left: Rows, right: Rows) -> Iterator[Condition]:
    """All that a pair of groups must meet, given the mixes of the groups on each side."""
    yield Condition(np.zeros(len(left), np.int32), _bits(np.ones((1, len(right)), bool)))
    if rules.distinct_secrets:
        lacking = _bits(right.T == 0)
        for colors in np.nonzero(left)[1].reshape(len(left), -1).T:
            yield Condition(colors.astype(np.int32), lacking)
    # Guesses that only reorder the same pegs put the same condition on the colours.
    for clue in {(*sorted(c.guess.colors), c.feedback.miss): c for c in clues}.values():
        yield _all_matches(_copies(rules, clue), rules.pegs - clue.feedback.miss, left, right)


def _all_matches(copies: Rows, wanted: int, left: Rows, right: Rows) -> Condition:
    played = np.flatnonzero(copies)
    (demands, ours), (offers, theirs) = (
        distinct(np.minimum(mixes[:, played], copies[played])) for mixes in (left, right)
    )
    matches = np.zeros((len(ours), len(theirs)), np.uint8)
    for our, their, most in zip(ours.T, theirs.T.copy(), copies[played], strict=True):
        matches += np.minimum(our[:, None] + their, np.full(len(their), most))
    return Condition(demands, _bits((matches == wanted).take(offers, axis=1)))


def _copies(rules: Rules, clue: Clue) -> Rows:
    return np.bincount(clue.guess.colors, minlength=rules.colors).astype(np.uint8)


def _bits(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    packed = np.packbits(flags, axis=1, bitorder="little")
    words = np.zeros((len(packed), -(-packed.shape[1] // 8)), "<u8")
    words.view(np.uint8)[:, : packed.shape[1]] = packed
    return words
