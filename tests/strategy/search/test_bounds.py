"""Each bound of `docs/bounds.md`, on sets that a climb has made as hard for it as it can.

Random sets leave a bound so much slack that a wrong one passes. The climb is steered by the search
without mixes, which is quick, and the set at its top is judged by plain exhaustive search.
`KEYPEG_CLIMBS=20` runs every test from twenty seeds.
"""

import math
import os
import random

import numpy as np
import pytest
from climbing import Probe, climb, groups_of, plain_totals, rows_of
from variants import random_words

from keypeg import Board
from keypeg.engine import arrays, symmetry
from keypeg.engine.answers import split_by
from keypeg.engine.compiler import call_at
from keypeg.engine.costs import costs_of
from keypeg.engine.search.searcher import IMPOSSIBLE

# Each has over 2,000 codes, which switches on mixes and renaming.
THREE, FOUR, FIVE = Board(3, 13), Board(4, 7), Board(5, 5)
WORDS = random_words(1, "per-peg", length=4, letters="abcé", secrets=120, guesses=60)
ANAGRAMS = Board(3, 4, rule="total-only")
ANY = math.inf


@pytest.fixture(params=range(int(os.environ.get("KEYPEG_CLIMBS", "1"))))
def rng(request):
    return random.Random(request.param)


def size(probe, ranks, depth):
    costs = costs_of(probe.board.rules)
    return ANY if depth < ANY and len(ranks) > costs.capacity(depth) else costs.floor[len(ranks)]


def groups(probe, ranks, depth):
    return probe.lowest_score("next_guess", ranks, depth)


def members(probe, ranks, depth):
    """No code has the first colour, so the first guess leaves them all in one group."""
    count = len(ranks)
    return probe.solve(ranks, depth + 1, guess=0, budget=3 * count) - count


def deadline(probe, ranks, depth):
    count = len(ranks)
    return probe.solve(ranks, depth + 1, guess=0, budget=count + depth * count + 1) - count


def reach(probe, ranks, depth):
    mixes, codes = probe.search.mixes, np.array(ranks, np.int32)
    tables = mixes["of_code"], mixes["match_bits"], mixes["blocks"]
    return 3 * len(ranks) - call_at(mixes["reacher"], codes.ctypes.data, len(ranks), 99, *tables)


def crowding(probe, ranks, depth):
    return probe.lowest_score("next_by_mix", ranks, depth)


def table(probe, ranks, depth):
    """With a budget of 1, the search only asks the table."""
    for other in (2, ANY, depth):
        probe.solve(ranks, other, budget=2 * len(ranks) + 6)
    return probe.solve(ranks, depth, budget=1)


def renaming(probe, ranks, depth):
    board, rows = probe.board, rows_of(probe.board)
    order, names = [*range(1, board.pegs), 0], [*range(board.colors)][::-1]
    image = [arrays.rank(board.code([names[rows[rank][peg]] for peg in order])) for rank in ranks]
    probe.search.table.set(renamed_from=3, looked_up_from=3)
    probe.solve(image, depth)
    return probe.solve(ranks, depth, budget=1)


def total(probe, ranks, depth):
    """Twins and anagrams have no value of their own. The costlier a set, the more it has."""
    return probe.solve(ranks, depth)


def top(bound, board, count, depth, consistent_only, rng):
    """A set on which the bound is broken, or else tight and as far above the floor as may be."""
    probe = Probe(board, consistent_only)
    guide = Probe(board, consistent_only, mixes={"limit": 0}, table={"renamed_from": IMPOSSIBLE})

    def height(ranks):
        claim, lowest = bound(probe, ranks, depth), guide.solve(ranks, depth)
        return (
            -ANY
            if lowest == ANY
            else ANY
            if claim > lowest
            else claim - 0.6 * lowest
            if bound is not size
            else -lowest
        )

    pool = arrays.secret_ranks(board.rules).tolist()
    if bound in (members, deadline):
        pool = [rank for rank in pool if 0 not in rows_of(board)[rank]]
    if bound is size:  # only codes that share most of their colours can give every answer
        pool = [rank for rank in pool if max(rows_of(board)[rank]) < 4]
    return climb(height, pool, count, 250, rng)


def check_the_search(board, ranks, depth, consistent_only=False):
    """Every score and every result against plain search. Returns the lowest total."""
    ranks, probe = sorted(ranks), Probe(board, consistent_only)
    totals = plain_totals(board, ranks, depth, consistent_only)
    allowed = ranks if consistent_only else range(len(totals))
    by_mix = probe.search.mixes["limit"] and not consistent_only
    for step in ["next_guess", "next_by_mix"] if by_mix else ["next_guess"]:
        scores = dict(probe.handed_out(step, ranks, depth))
        assert not [guess for guess in allowed if scores.get(guess, ANY) > totals[guess]], step
    lowest = totals[allowed].min()
    for guess in (None, 0, *ranks[:2], int(totals.argmin())):
        true = lowest if guess is None else totals[guess]
        for budget in (true - 1, true, true + 1) if true < ANY else (IMPOSSIBLE,):
            found = probe.solve(ranks, depth, guess=guess, budget=int(budget))
            assert found == true if true < budget else budget <= found <= true
    return lowest


CLIMBS = {
    "size": [(size, THREE, 10, ANY, False), (size, THREE, 10, 3, True)],
    "groups": [
        (groups, FOUR, 9, ANY, False),
        (groups, THREE, 8, 3, True),
        (groups, WORDS, 9, 3, False),
    ],
    "members": [(members, FOUR, 6, ANY, False), (members, THREE, 5, 3, True)],
    "deadline": [(deadline, FOUR, 5, 2, False), (deadline, THREE, 4, 2, True)],
    "reach": [
        (reach, FIVE, 9, ANY, False),
        (reach, FOUR, 9, 3, False),
        (reach, THREE, 8, ANY, True),
    ],
    "crowding": [(crowding, THREE, 11, ANY, False), (crowding, FOUR, 10, 4, False)],
    "three guesses": [(crowding, THREE, 14, 3, False), (crowding, FIVE, 10, 3, False)],
    "table": [(table, THREE, 8, 3, False), (table, FOUR, 8, ANY, True)],
    "renaming": [(renaming, FOUR, 8, ANY, False), (renaming, THREE, 8, 3, True)],
    "twins": [
        (total, WORDS, 10, ANY, False),
        (total, WORDS, 10, 3, False),
        (total, WORDS, 9, 4, True),
    ],
    "anagrams": [(total, ANAGRAMS, 8, ANY, False), (total, ANAGRAMS, 7, 4, True)],
}


@pytest.mark.parametrize(
    ("bound", "board", "count", "depth", "consistent_only"),
    [
        pytest.param(
            *case, id=f"{name}-{case[1].pegs} pegs-depth {case[3]}{'-consistent' * case[4]}"
        )
        for name, cases in CLIMBS.items()
        for case in cases
    ],
)
def test_a_bound_is_tight_but_holds(bound, board, count, depth, consistent_only, rng):
    ranks = top(bound, board, count, depth, consistent_only, rng)
    lowest = check_the_search(board, ranks, depth, consistent_only)
    claim = bound(Probe(board, consistent_only), ranks, depth)
    assert claim == lowest < ANY


@pytest.mark.parametrize(("board", "count"), [(THREE, 19), (FOUR, 60)], ids=str)
def test_kinds(board, count, rng):
    """The climb is towards classes whose reach is under that of the whole set."""
    probe, rows = Probe(board), np.array(rows_of(board))

    def reaches(ranks):
        first = [
            guess
            for _, (guess, _) in zip(
                range(40), probe.handed_out("next_by_mix", ranks, ANY), strict=False
            )
        ]
        of_code, own = probe.search.mixes._arrays["of_code"], probe.node.mixes._arrays
        return {guess: own["class_reach"][0, of_code[guess]].tolist() for guess in first}

    def height(ranks):
        return sum(probe.node.mixes["reach"] - min(own) for own in reaches(ranks).values())

    ranks = sorted(climb(height, range(len(rows)), count, 60, rng))
    masks, tight = groups_of(board, ranks), 0
    copies = (rows[:, :, None] == np.arange(board.colors)).sum(1)
    for guess, claims in reaches(ranks).items():
        matches = np.minimum(copies[ranks], copies[guess]).sum(1)
        for k in set(matches.tolist()):
            bits = np.flatnonzero(matches == k)
            most = np.count_nonzero(masks & (1 << bits).sum(), axis=1)
            most[np.array(ranks)[bits]] += 2
            assert most.max() <= claims[k]
            tight += most.max() == claims[k] < probe.node.mixes["reach"]
    assert tight
    if board is THREE:
        check_the_search(board, ranks, 3)


@pytest.mark.parametrize(
    ("board", "depth", "consistent_only"),
    [
        (THREE, 3, False),
        (FOUR, ANY, False),
        (Board(4, 9, repeats=False), 4, False),
        (FOUR, 4, True),
    ],
    ids=str,
)
def test_symmetry(board, depth, consistent_only, rng):
    """The climb is over a secret and three guesses, towards a position with many symmetries."""
    probe = Probe(board, consistent_only)
    steps = ["next_guess"] if consistent_only else ["next_guess", "next_by_mix"]

    def left(game):
        ranks, (secret, *played) = arrays.secret_ranks(board.rules), game
        for guess in played:
            split = split_by(board.rules, guess, ranks).values()
            ranks = next((group for group in split if secret in group), ranks[:0])
        return ranks.tolist()

    def height(game):
        count, unplayed = (
            len(left(game)),
            board.colors - len({c for g in game[1:] for c in rows_of(board)[g]}),
        )
        symmetries = len(symmetry.symmetries(board.rules, game[1:]))
        return -abs(count - 8) // 3, min(unplayed, 2) + min(symmetries, 4)

    game = climb(height, range(board.guess_count), 4, 200, rng)
    ranks = left(game)
    totals = plain_totals(board, ranks, depth, consistent_only)
    allowed = ranks if consistent_only else range(len(totals))
    for step in steps:
        tried = [guess for guess, _ in probe.handed_out(step, ranks, depth, game[1:])]
        assert len(tried) < len(allowed)
        # Each guess that is skipped has a lower one with the same total.
        for value in set(totals[allowed].tolist()) - {ANY}:
            assert min(guess for guess in allowed if totals[guess] == value) in tried


@pytest.mark.parametrize(
    ("codes", "lowest"),
    [
        ("AGE BJM DGC DIA EBF HDF HML IBG IMF JFG JHC KAB KCE LAC LDK", 40),
        ("ACJ AEG AMD BGI BLM CFB CLI DFL DHB EIJ EKC GJM HAK HGL IFH KGD MEF MKI", 52),
    ],
)
def test_two_guesses_find_as_many_codes_as_the_reach_if_the_first_is_an_outsider(codes, lowest):
    ranks = [arrays.rank(THREE.code(code)) for code in codes.split()]
    assert check_the_search(THREE, ranks, 3) == lowest
