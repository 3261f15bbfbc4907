"""The search under hard mode, beside plain exhaustive search and the published totals."""

import math
import random
from pathlib import Path

import oracles
import pytest
from variants import random_words, secrets_of

from keypeg import Board, Clue, ImpossibleError, Terms, build_tree
from keypeg.engine import arrays
from keypeg.engine.answers import split_by
from keypeg.engine.candidates import candidates_for
from keypeg.engine.search.searcher import IMPOSSIBLE, Searcher, TranspositionTable
from keypeg.engine.workers import Stop
from keypeg.strategy.analyser import Analyser

WORDS = Path(__file__).parents[4] / "shared" / "words"
HARD = Terms(allowed="hard")
# Hard mode costs most where the words differ in one place.
RHYMES = ["bat", "cat", "fat", "hat", "mat", "pat"]


def rhyming(seed, ending=""):
    rng, letters = random.Random(seed), "bcfhmpat"
    words = [first + end for end in ("at", "am", "ht") for first in letters[:6]]
    others = sorted({"".join(rng.choices(letters, k=3)) for _ in range(16)} - {*words})
    secrets = [word + ending for word in rng.sample(words, 11)]
    return Board.from_words(secrets, [word + ending for word in others], rule="per-peg")


def rows_of(board):
    return [tuple(row) for row in arrays.guess_rows(board.rules).tolist()]


@pytest.mark.parametrize(
    "board",
    [
        *map(rhyming, range(6)),
        rhyming(6, "ata"),  # with six letters, an answer takes two bytes
        random_words(1, "per-peg"),
        Board(2, 5, rule="per-peg"),
        Board(2, 5, rule="per-peg", repeats=False),
        Board(2, 4, rule="per-peg", symbols="1023", leading_zero=False),
    ],
    ids=str,
)
def test_whole_games_at_any_depth(board):
    for depth in (3, 4, None):
        options = {"depth": depth or math.inf, "hard": True, "rule": "per-peg"}
        lowest = oracles.lowest_total(rows_of(board), secrets_of(board), **options)
        if lowest == math.inf:
            with pytest.raises(ImpossibleError, match="hard-mode"):
                build_tree(board, "optimal", max_depth=depth, hard=True, threads=1)
            continue
        tree = build_tree(board, "optimal", max_depth=depth, hard=True, threads=1)
        assert (tree.total, tree.proven) == (lowest, True)
        assert all(oracles.keeps_to_hard_mode(*game) for game in oracles.games_of(tree))
    narrow = build_tree(board, "search", width=1, hard=True, threads=1)
    assert narrow.total >= lowest
    assert all(oracles.keeps_to_hard_mode(*game) for game in oracles.games_of(narrow))


def test_the_table_keeps_apart_one_set_with_two_pasts():
    board, differed = rhyming(0), 0
    rows, searcher = rows_of(board), Searcher(board.rules, HARD, TranspositionTable(1 << 16))
    for guess, row in enumerate(rows):
        for ranks in split_by(board.rules, guess, arrays.secret_ranks(board.rules)).values():
            secrets, totals = [rows[rank] for rank in ranks], set()
            allowed = [own for own in rows if oracles.hard_mode_allows(own, row, secrets[0])]
            for played, guesses in (([], rows), ([guess], allowed)):
                lowest = oracles.lowest_total(guesses, secrets, hard=True, rule="per-peg")
                for budget in (lowest - 1, lowest, IMPOSSIBLE):
                    total, _ = searcher.solve(ranks, played, Stop(), budget=budget)
                    assert total == lowest if lowest < budget else budget <= total <= lowest
                totals.add(lowest)
            differed += len(totals) > 1
    assert differed


def test_two_guesses_that_split_alike_are_no_twins_if_they_reveal_different_things():
    """Both `fpt` and `pff` find an f or a p, but every guess after `fpt` has to end in t."""
    board = Board.from_words(RHYMES, ["cam", "fpt", "pff"], rule="per-peg")
    lowest = oracles.lowest_total(rows_of(board), secrets_of(board), hard=True, rule="per-peg")
    searcher = Searcher(board.rules, HARD, TranspositionTable(1 << 16))
    assert searcher.solve(arrays.secret_ranks(board.rules), [], Stop()).total == lowest == 17


def test_a_position_heeds_a_guess_that_the_list_lacks():
    board = Board.from_words(RHYMES, ["bcf", "hmp"], rule="per-peg")
    clue = Clue(board.row("tat"), board.rule.answer("MEE", 3))
    position = candidates_for(board, [clue])
    values = [Analyser(board, terms=terms).value(position) for terms in (Terms(), HARD)]
    free = oracles.lowest_total(rows_of(board), secrets_of(board), rule="per-peg")
    # Only the six secrets end in -at, so they have to be tried one by one.
    assert [(value.total, value.estimated) for value in values] == [(free, False), (21, False)]
    assert free < 21


@pytest.mark.skipif(not WORDS.is_dir(), reason="the published word lists are not ours to ship")
def test_the_published_optima_within_six():
    """From github.com/alex1770/wordle."""
    lists = ((WORDS / name).read_text().split() for name in ("secrets.txt", "guesses.txt"))
    board = Board.from_words(*lists, rule="per-peg")
    for first, total in (("salet", 8122), ("least", 8127), ("reast", 8134)):
        tree = build_tree(board, "optimal", first=first, max_depth=6, hard=True, threads=1)
        assert (tree.total, tree.proven) == (total, True)
    assert all(oracles.keeps_to_hard_mode(*game) for game in oracles.games_of(tree))
