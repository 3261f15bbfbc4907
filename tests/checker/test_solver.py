"""The checker's game and its plain solver, against the oracles."""

import math
import random
from functools import cache

import numpy as np
import pytest
from oracles import ANSWERS, hard_mode_allows, lowest_total, per_peg

from keypeg import Board
from keypeg.checker.game import Game, Position
from keypeg.checker.reading import IMPOSSIBLE
from keypeg.checker.solver import Solver

TRAPS = "bill dill fill gill hill kill bald fold gold hold half bask husk disk fish".split()  # noqa: SIM905
BOARDS = [
    *(Board(3, 3, rule=rule) for rule in ANSWERS),
    Board(2, 5),
    Board(3, 4, repeats=False),
    Board(3, 4, secrets="distinct"),
    Board(2, 4, leading_zero=False, symbols="0123"),
    Board(6, 2),
    Board.from_words(TRAPS[:10], TRAPS[10:], rule="per-peg"),
]


def lowest(game, codes, first=None, **terms):
    secrets, first = [game.rows[code] for code in codes], first is not None and game.rows[first]
    return min(
        lowest_total(game.rows, secrets, first=first, rule=game.rules.rule.name, **terms),
        IMPOSSIBLE,
    )


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_answers_in_bulk_are_those_of_the_rule(board):
    game = Game(board.rules)
    plain = [[game.score(guess, secret) for guess in game.every] for secret in game.secrets]
    assert game.answers(game.secrets, game.every).tolist() == plain
    assert game.answers(game.secrets[-1:], game.every).tolist() == plain[-1:]


@pytest.mark.parametrize("allowed", ["any", "consistent"])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_totals_under_every_budget(board, allowed):
    game, chance = Game(board.rules, allowed), random.Random(1)
    solver = Solver(game)
    for size, left in [(3, 2), (4, 2), (5, 1), (6, 3), (7, math.inf), (9, 3), (10, 4)]:
        position = Position(tuple(sorted(chance.sample(game.secrets, size))), left)
        terms = {"depth": left, "consistent_only": allowed == "consistent"}
        total, guess = lowest(game, position.codes, **terms), position.codes[1]
        for budget in (total - 2, total):
            assert budget <= min(solver.total(position, budget), IMPOSSIBLE) <= total
        assert min(solver.total(position, IMPOSSIBLE), IMPOSSIBLE) == total
        after = min(solver.after(position, guess, IMPOSSIBLE), IMPOSSIBLE)
        assert after == lowest(game, position.codes, guess, **terms)


@pytest.mark.parametrize(
    ("board", "left", "total"),
    [
        (Board(2, 6), math.inf, 132),
        (Board(3, 4), math.inf, 206),
        (Board(4, 3), math.inf, 246),
        (Board(4, 4), 4, 905),
        (Board(4, 4), 3, IMPOSSIBLE),
        (Board(3, 4, rule="per-peg"), math.inf, 170),
        (Board(3, 4, rule="loose"), math.inf, 202),
        (Board(2, 4, rule="exact-only"), math.inf, 56),
        (Board(2, 4, rule="total-only"), math.inf, 51),
    ],
    ids=str,
)
def test_whole_boards_whose_symmetries_and_large_floors_count(board, left, total):
    game = Game(board.rules)
    assert min(Solver(game).total(Position(game.secrets, left), IMPOSSIBLE), IMPOSSIBLE) == total


def test_the_sets_on_which_a_bound_of_the_search_was_once_too_high():
    board = Board(3, 13, symbols="ABCDEFGHIJKLM")
    game = Game(board.rules)
    for text, total in [
        ("AGE BJM DGC DIA EBF HDF HML IBG IMF JFG JHC KAB KCE LAC LDK", 40),
        ("ACJ AEG AMD BGI BLM CFB CLI DFL DHB EIJ EKC GJM HAK HGL IFH KGD MEF MKI", 52),
    ]:
        codes = tuple(game.rows.index(board.code(word).colors) for word in text.split())
        assert Solver(game).total(Position(codes, 3), IMPOSSIBLE) == total


def test_hard_mode():
    @cache
    def plain(guesses, secrets):
        def cost(guess):
            groups = {}
            for secret in set(secrets) - {guess}:
                groups.setdefault(per_peg(guess, secret), []).append(secret)
            if len(secrets) in map(len, groups.values()):
                return math.inf
            return len(secrets) + sum(
                plain(tuple(g for g in guesses if hard_mode_allows(g, guess, own[0])), tuple(own))
                for own in groups.values()
            )

        return min(map(cost, guesses))

    chance, harder = random.Random(2), 0
    for _ in range(3):
        words = {
            "".join(chance.choices("abcdefg", k=2) + chance.choices("ab", k=2)) for _ in range(4)
        }
        words |= {f"{letter}aab" for letter in "abcdefg"}
        rules = Board.from_words(sorted(words), ["cdef", "cdab", "faeb"], rule="per-peg").rules
        game = Game(rules, "hard")
        start = Position(game.secrets, math.inf)
        total = plain(tuple(game.rows), tuple(game.rows[code] for code in game.secrets))
        assert Solver(game).total(start, IMPOSSIBLE) == total
        harder += total > Solver(Game(rules)).total(start, IMPOSSIBLE)
    assert harder


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_guesses_of_a_class_cost_the_same(board):
    game = Game(board.rules)
    for opening in (1, 5):
        groups = game.split(Position(game.secrets, math.inf), opening).values()
        for codes in [group.codes for group in groups if 3 <= len(group.codes) <= 5][:1]:
            totals = np.array([lowest(game, codes, guess) for guess in game.every])
            assert (totals == totals[game.classes(opening, codes)]).all()


def test_the_classes_of_openings():
    game = Game(Board(4, 6).rules)
    lowest = np.unique(game.classes(None, game.secrets))
    shown = ["".join(str(peg + 1) for peg in game.rows[code]) for code in lowest]
    assert shown == ["1111", "1112", "1122", "1123", "1234"]
