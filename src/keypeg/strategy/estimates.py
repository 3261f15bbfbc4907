"""The worth of a guess where the search cannot finish: played out, or judged from its groups."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from keypeg.engine import workers
from keypeg.engine.answers import answers, answers_to, win_number
from keypeg.engine.arrays import Ranks, Rows, as_rows, rank, unrank
from keypeg.engine.candidates import Candidates, Listed
from keypeg.engine.costs import costs_of, mean_guesses
from keypeg.engine.splits import group_sizes
from keypeg.rules import Board, Code, Terms
from keypeg.strategy.onestep.sampling import guesses_needed
from keypeg.strategy.size_limits import searchable

_PLAYED_PAIRS = 40_000_000  # of guess and candidate, which take about half a second
_PLAYED_WIDTH = 4
_TABLE_BYTES = 8 * 2**20


def error(candidates: Candidates) -> float:
    """Estimates that differ by less are about equal. `benchmarks/estimates.py` measures it."""
    return 0.02 if candidates.board.rules.weighted else 0.01 if playable(candidates) else 0.05


def playable(candidates: Candidates) -> Listed | None:
    """The candidates, if their guesses are estimated by playing them out.

    Under marks the sizes of the groups mislead, since they do not show traps such as _IGHT. But
    the groups are so small that a narrow search of them all is quick, and close to the best.
    """
    rules = candidates.board.rules
    fits = candidates.count * rules.guess_count <= _PLAYED_PAIRS and searchable(rules)
    marked = rules.rule.shape.by_peg and rules.rule.colors_alike and not rules.weighted
    return candidates if fits and marked and isinstance(candidates, Listed) else None


@lru_cache(maxsize=32)
def played_mean(candidates: Listed, terms: Terms, guess: Code) -> float:
    """The mean length of the game by a narrow search. `guess` may be a word that the list lacks."""
    rules = candidates.board.rules
    given = answers_to(rules, np.array(guess.colors, np.uint8), candidates.ranks)
    groups = [candidates.ranks[given == own] for own in set(given.tolist()) - {win_number(rules)}]
    guesses = [*(clue.guess for clue in candidates.clues), guess]
    found = workers.interruptibly(partial(_narrowly, candidates.board, terms, guesses, groups))
    return 1 + sum(total for total, _ in found) / candidates.count


@lru_cache(maxsize=32)
def best_played_out(candidates: Listed, terms: Terms) -> Code:
    board, guesses = candidates.board, [clue.guess for clue in candidates.clues]
    [(_, guess)] = workers.interruptibly(
        partial(_narrowly, board, terms, guesses, [candidates.ranks])
    )
    return unrank(board, guess)


def _narrowly(
    board: Board, terms: Terms, guesses: list[Code], groups: list[Ranks], stop: workers.Stop
) -> list[tuple[int, int]]:
    """The total and the guess of each of the `groups` that the `guesses` have left."""
    from keypeg.engine.search.searcher import Searcher, TranspositionTable

    searcher = Searcher(board.rules, terms, TranspositionTable(_TABLE_BYTES), guesses)
    played = [*map(rank, guesses)] if board.rules.symmetries.colors else []
    return [searcher.solve(group, played, stop, width=_PLAYED_WIDTH) for group in groups]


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
