"""Slow and plain ways to the right answers, sharing no code with the package."""

import itertools
import math
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, lru_cache


def cross_out(guess, secret):
    """(exact, near), as a person scores: strike out the exact pegs, then pair off the rest."""
    loose = [(a, b) for a, b in zip(guess, secret, strict=True) if a != b]
    left, near = [b for _, b in loose], 0
    for color, _ in loose:
        if color in left:
            left.remove(color)
            near += 1
    return len(guess) - len(loose), near


def per_peg(guess, secret):
    """Near, if the secret has more unmatched copies of the colour than the row had before."""
    loose = [place for place in range(len(guess)) if guess[place] != secret[place]]

    def mark(place):
        spare = sum(secret[other] == guess[place] for other in loose)
        earlier = sum(guess[other] == guess[place] for other in loose if other < place)
        return "exact" if place not in loose else "near" if earlier < spare else "miss"

    return tuple(map(mark, range(len(guess))))


def hard_mode_allows(guess, earlier, secret):
    """Wordle's hard mode, after the guess `earlier` was marked against `secret`."""
    spare = list(guess)
    for place, mark in enumerate(per_peg(earlier, secret)):
        if mark == "exact" and guess[place] != earlier[place]:
            return False
        if mark != "miss":
            if earlier[place] not in spare:
                return False
            spare.remove(earlier[place])
    return True


def loosely(guess, secret):
    exact = cross_out(guess, secret)[0]
    return exact, sum(a != b and a in secret for a, b in zip(guess, secret, strict=True))


# For each rule, its answer as (exact, near) or as marks.
ANSWERS = {
    "counts": cross_out,
    "per-peg": per_peg,
    "exact-only": lambda guess, secret: (cross_out(guess, secret)[0], 0),
    "total-only": lambda g, s: (len(g), 0) if tuple(g) == tuple(s) else (0, sum(cross_out(g, s))),
    "loose": loosely,
}


def groups(guess, secrets):
    found = defaultdict(list)
    for secret in secrets:
        found[cross_out(guess, secret)].append(secret)
    return found


RULES = {
    "knuth": max,
    "expected-size": lambda sizes: Fraction(sum(size**2 for size in sizes), sum(sizes)),
    # The product of n^n orders splits as the sum of n·log n does, with no rounding.
    "entropy": lambda sizes: math.prod(size**size for size in sizes),
    "most-parts": lambda sizes: -len(sizes),
}


def one_step(rule, guesses, secrets):
    def order(guess):
        sizes = list(Counter(cross_out(guess, secret) for secret in secrets).values())
        return RULES[rule](sizes), guess not in secrets, guess

    return min(guesses, key=order)


def lowest_total(
    guesses,
    secrets,
    *,
    first=None,
    depth=math.inf,
    consistent_only=False,
    hard=False,
    rule="counts",
):
    """Try every guess at every turn, with no bounds and no symmetry. Infinite if impossible."""
    best = _plain_search(tuple(guesses), consistent_only, hard, rule)
    return best(tuple(secrets), depth, None, first)


@lru_cache(maxsize=2)
def _plain_search(guesses, consistent_only, hard, rule):
    """What it has worked out is kept for every later question about the same game."""
    answers, allows = cache(ANSWERS.get(rule, rule)), cache(hard_mode_allows)

    def split(guess, left, allowed):
        """Each group that the guess leaves, with the guesses that are then allowed."""
        parts = defaultdict(list)
        for secret in left:
            if secret != guess:
                parts[answers(guess, secret)].append(secret)
        return frozenset(
            (
                tuple(part),
                hard and tuple(g for g in allowed or guesses if allows(g, guess, part[0])),
            )
            for part in parts.values()
        )

    @cache
    def splits(left, allowed):
        every = {split(g, left, allowed) for g in (left if consistent_only else allowed or guesses)}
        return [parts for parts in every if all(part != left for part, _ in parts)]

    @cache
    def best(left, depth, allowed, first=None):
        if depth == 0:
            return math.inf
        return len(left) + min(
            sum(best(part, depth - 1, later) for part, later in parts)
            for parts in ([split(first, left, allowed)] if first else splits(left, allowed))
        )

    return best


def games_of(tree):
    """Each secret, with the guesses that the tree plays against it."""
    for secret in tree.board.codes():
        node, guesses = tree, [tree.guess.colors]
        while node.guess != secret:
            node = node.branches[tree.board.score(node.guess, secret)]
            guesses.append(node.guess.colors)
        yield secret.colors, guesses


def keeps_to_hard_mode(secret, guesses):
    pairs = itertools.combinations(guesses, 2)
    return all(hard_mode_allows(later, earlier, secret) for earlier, later in pairs)
