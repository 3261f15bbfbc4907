from collections import Counter

import numpy as np
import oracles
import pytest

from keypeg import Board
from keypeg.engine import arrays, splits, symmetry
from keypeg.engine.answers import groups
from keypeg.engine.candidates import Listed
from keypeg.engine.workers import Stop
from keypeg.rules.scoring import RULES


def random_rows(board, count, rng):
    return rng.integers(board.colors, size=(count, board.pegs), dtype=np.uint8)


@pytest.mark.parametrize(
    ("pegs", "colors"), [(1, 3), (2, 26), (3, 4), (4, 6), (5, 8), (6, 2), (8, 12), (10, 26)]
)
def test_group_sizes_match_a_plain_count(pegs, colors):
    board, rng = Board(pegs, colors), np.random.default_rng(pegs)
    # Either side of a batch of secrets, of a byte's range, and of a block of guesses.
    for guess_count, secret_count in [(1, 1), (513, 9), (20, 255), (20, 256), (3, 1000)]:
        guesses, secrets = (random_rows(board, n, rng) for n in (guess_count, secret_count))
        expected = []
        for guess in guesses.tolist():
            found = oracles.groups(guess, secrets.tolist())
            expected.append([len(found[e, a - e]) for e, a in groups(pegs)])
        assert splits.group_sizes(board.rules, guesses, secrets).tolist() == expected


@pytest.mark.parametrize("rule", oracles.RULES)
@pytest.mark.parametrize("count", [3, 8, 40, 300])
def test_the_best_guess_follows_the_tie_rule(rule, count):
    board, rng = Board(4, 5), np.random.default_rng(count)
    codes = arrays.all_codes(board)
    chosen = np.zeros(board.size, bool)
    chosen[rng.choice(board.size, count, replace=False)] = True
    found = splits.best_guess(board.rules, codes, codes[chosen], rule, chosen)
    assert codes[found].tolist() == oracles.one_step(rule, codes.tolist(), codes[chosen].tolist())


@pytest.mark.parametrize("rule", oracles.RULES)
@pytest.mark.parametrize(
    "board",
    [Board(5, 6), Board(5, 7, repeats=False), Board(5, 6, symbols="012345", leading_zero=False)],
    ids=str,
)
def test_sets_that_lack_colours_get_the_same_guesses_in_one_call(board, rule):
    rng, codes, sets = np.random.default_rng(2), arrays.guess_rows(board.rules), []
    for _ in range(12):
        colors = rng.choice(board.colors, 3 if board.repeats else 5, replace=False)
        within = np.flatnonzero(np.isin(codes, colors).all(axis=1))
        sets.append(np.sort(rng.choice(within, 25, replace=False)).astype(np.int32))
    starts, chosen = 25 * np.arange(13), np.arange(12, dtype=np.int32)
    found = splits.best_guesses(board.rules, np.concatenate(sets), starts, chosen, rule, Stop())
    for ranks, guess in zip(sets, found, strict=True):
        members = np.isin(np.arange(len(codes)), ranks)
        assert guess == splits.best_guess(board.rules, codes, codes[ranks], rule, members)


def wheel(guess, secret):
    """A rule in which the colours are not alike: near is one step round the colour wheel."""
    steps = [(a - b) % 4 for a, b in zip(guess, secret, strict=True)]
    return steps.count(0), steps.count(1)


def family(rule):
    rng = np.random.default_rng(0)
    words = ["".join(rng.choice(list("abcdeéßøж"), 5)) for _ in range(160)]
    return [
        Board(3, 4, rule=rule),
        Board(4, 4, rule=rule, secrets="distinct", symbols="1023", leading_zero=False),
        Board(7, 2, rule=rule),
        *([] if callable(rule) else [Board.from_words(words[:70], words[70:], rule=rule)]),
    ]


@pytest.mark.parametrize("board", [b for rule in [*RULES, wheel] for b in family(rule)], ids=str)
def test_every_game_is_split_as_plain_scoring_splits_it(board, monkeypatch):
    monkeypatch.setattr(splits, "_GRID", 3000)
    rng, guesses = np.random.default_rng(1), arrays.guess_rows(board.rules)
    for count in (1, 4, board.size):
        ranks = np.sort(rng.choice(arrays.secret_ranks(board.rules), count, replace=False))
        secrets, possible = guesses[ranks], np.isin(np.arange(len(guesses)), ranks)
        plain = [
            sorted(Counter(board.rule.score(guess, secret) for secret in secrets.tolist()).values())
            for guess in guesses.tolist()
        ]
        sizes = splits.group_sizes(board.rules, guesses, secrets)
        assert [sorted(filter(None, row)) for row in sizes.tolist()] == plain
        assert sizes[:, -1].tolist() == possible.tolist()
        for name, score in oracles.RULES.items():
            best = min(range(len(guesses)), key=lambda i: (score(plain[i]), not possible[i], i))
            assert splits.best_guess(board.rules, guesses, secrets, name, possible) == best


def test_splits_of_equal_entropy_tie_exactly():
    from keypeg.engine.scorings import scoring

    cost = scoring("entropy", 100).cost
    assert cost[[4, 1, 1, 1, 1]].sum() == cost[[2, 2, 2, 2]].sum()
    assert cost[[6, 1, 1, 1, 1, 1, 1]].sum() == cost[[2, 2, 2, 3, 3]].sum()


@pytest.mark.parametrize("board", [Board(4, 6), Board(3, 7, repeats=False), Board(5, 3)], ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_symmetry_keeps_the_lowest_guess_of_every_kind_of_split(board, seed):
    rng, codes = np.random.default_rng(seed), list(board.codes())
    secret, *guesses = (codes[index] for index in rng.integers(board.size, size=1 + seed))
    listed = Listed.of(board, [board.clue(g, *board.score(g, secret)[:2]) for g in guesses])
    rows = arrays.all_codes(board)
    sizes = splits.group_sizes(board.rules, rows, rows[listed.ranks])
    lowest = np.unique(sizes, axis=0, return_index=True)[1]
    kept = symmetry.distinct_guesses(board.rules, map(arrays.rank, guesses), listed.ranks)
    assert set(lowest) <= set(kept)
    if not guesses:
        assert len(kept) == len(lowest)
