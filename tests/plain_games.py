"""Random games, and what can be said of them by looking at every code."""

import math
import random
from collections import defaultdict
from functools import cache

import variants

from keypeg import Board, Clue
from keypeg.rules.scoring import RULES

KNUTH = [("1122", 1, 0), ("1344", 0, 1), ("3526", 1, 2), ("1462", 1, 1), ("3632", 4, 0)]
SMALL_BOARDS = [Board(4, 6), Board(3, 5), Board(5, 3), Board(4, 6, repeats=False), Board(2, 4)]

# Under every rule: plain pegs, distinct secrets, no leading zero, and words with further guesses.
VARIED_BOARDS = [
    board
    for rule in RULES
    for board in (
        Board(3, 4, rule=rule),
        Board(3, 4, rule=rule, secrets="distinct"),
        Board(3, 4, rule=rule, symbols="0123", leading_zero=False),
        variants.random_words(3, rule, secrets=24, guesses=16),
    )
]


@cache
def every_guess(board):
    return [board.code(row) for row in variants.guesses_of(board)]


def varied_game(board, rows, seed):
    """As `random_game`, on a small board under any terms. No row wins."""
    rng = random.Random(seed)
    secret = rng.choice(every_code(board))
    guesses = rng.sample([guess for guess in every_guess(board) if guess != secret], rows)
    return secret, [Clue(guess, board.score(guess, secret)) for guess in guesses]


@cache
def every_code(board):
    return list(board.codes())


def fitting(board, clues):
    return [code for code in every_code(board) if all(clue.fits(code) for clue in clues)]


def random_code(board, rng):
    draw = rng.choices if board.repeats else rng.sample
    return board.code(draw(range(board.colors), k=board.pegs))


def random_game(board, rows, seed):
    """A secret, and `rows` random guesses with their true answers."""
    rng = random.Random(seed)
    secret, *guesses = (random_code(board, rng) for _ in range(rows + 1))
    return secret, [Clue(guess, board.score(guess, secret)) for guess in guesses]


def parts(guess, codes):
    """The groups of `codes` that `guess` leaves."""
    groups = defaultdict(list)
    for code in codes:
        if code != guess:
            groups[guess.board.rule.score(guess.colors, code.colors)].append(code)
    return [*map(tuple, groups.values())]


def total_with(guess, codes, left=math.inf):
    return len(codes) + sum(least_total(part, left - 1) for part in parts(guess, codes))


@cache
def least_total(codes, left=math.inf):
    """Infinite if `left` guesses cannot be sure to find the code."""
    if len(codes) < 3 or left < 2:
        return 2 * len(codes) - 1 if len(codes) <= left else math.inf
    telling = (guess for guess in every_guess(codes[0].board) if parts(guess, codes) != [codes])
    return min(total_with(guess, codes, left) for guess in telling)


def misscored(clues, mistakes, seed):
    """The game with other answers, each possible in itself, in some of its rows."""
    rng, clues = random.Random(seed), list(clues)
    for row in rng.sample(range(len(clues)), mistakes):
        guess, feedback = clues[row]
        clues[row] = Clue(guess, rng.choice(sorted(guess.board.answers(guess) - {feedback})))
    return clues


def holds(deduction, code):
    """Whether a `Deduction` is true of `code`."""
    copies = sum(color in deduction.colors for color in code.colors)
    placed = [code.colors[position - 1] in deduction.colors for position in deduction.positions]
    return {
        "absent": copies == 0,
        "at": all(placed),
        "not-at": not any(placed),
        "exactly": copies == deduction.count,
        "at-least": copies >= deduction.count,
        "at-most": copies <= deduction.count,
        "one-of": all(placed) and copies > 0,
        "among": deduction.count <= len({*deduction.colors} & {*code.colors}) <= deduction.most,
    }[deduction.kind]
