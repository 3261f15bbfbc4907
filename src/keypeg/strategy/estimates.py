"""The worth of a guess where the search cannot finish, judged from its groups alone."""

from collections.abc import Sequence

import numpy as np

from keypeg.engine.answers import answers, win_number
from keypeg.engine.arrays import Rows, as_rows
from keypeg.engine.costs import costs_of, mean_guesses
from keypeg.engine.splits import group_sizes
from keypeg.rules import Board, Code
from keypeg.strategy.onestep.sampling import guesses_needed


def fine_means(guesses: Sequence[Code], secrets: Rows) -> list[float]:
    """The mean length of the game with each guess, by the search's own estimate.

    `secrets` are all the candidates. It needs a table as long as the board has codes.
    """
    board = guesses[0].board
    sizes = group_sizes(board.rules, as_rows(board, guesses), secrets)
    return list(map(float, costs_of(board.rules).estimates(sizes) / len(secrets)))


def floors(board: Board, secrets: Rows) -> list[int]:
    """For each of `secrets` as the next guess, a total that no way of playing on can beat."""
    sizes = group_sizes(board.rules, secrets, secrets)
    return list(map(int, costs_of(board.rules).floors(sizes)))


def coarse_means(guesses: Sequence[Code], secrets: Rows, count: int) -> list[float]:
    """The same on any board. `secrets` are the `count` candidates, or a sample of them."""
    return [_coarse_mean(guess, secrets, count) for guess in guesses]


def anagram_means(guesses: Sequence[Code], secrets: Rows, count: int) -> list[float]:
    """The same where no answer tells anagrams apart, so that they have to be tried one by one.

    A game is the guesses that find the right set of anagrams, and then half of the rest of it.
    """
    board = guesses[0].board
    _, first, sizes = np.unique(np.sort(secrets), axis=0, return_index=True, return_counts=True)
    # Each pair of anagrams costs one trial. In a sample, pairs are rarer by its share squared.
    trials = float(sizes @ (sizes - 1)) / 2 * count / len(secrets) ** 2
    means = []
    for guess in guesses:
        row = np.array(guess.colors, np.uint8)
        own = (np.sort(secrets[first]) == np.sort(row)).all(axis=1)
        given, weights = answers(board.rules, row, secrets[first[~own]]), sizes[~own]
        # The larger sets are looked for first, so a group of unequal sets counts as fewer.
        squares = np.maximum(np.bincount(given, weights**2.0), 1)
        needed = mean_guesses(board.rules, np.bincount(given, weights) ** 2 / squares)
        # The guess's own anagrams need no finding, and it is their first trial if it is possible.
        wasted = 0 if (secrets == row).all(axis=1).any() else sizes[own].sum()
        means.append(1 + float(weights @ needed[given] + wasted) / len(secrets) + trials)
    return means


def _coarse_mean(guess: Code, secrets: Rows, count: int) -> float:
    board = guess.board
    given = answers(board.rules, np.array(guess.colors, np.uint8), secrets)
    sizes = np.bincount(given)[: win_number(board.rules)]
    shares = sizes[sizes > 0] / len(secrets)
    # The sampler's rule of thumb was fitted to two counts, and expects far too much of marks.
    needed = guesses_needed if board.rule.shape.numbers == 2 else mean_guesses
    return 1 + float(shares @ needed(board.rules, np.maximum(shares * count, 1)))
