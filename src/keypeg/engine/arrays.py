"""Codes as NumPy arrays, one row of colour numbers a code.

A code's rank is its place among all the codes that may be guessed, lowest first. The possible
secrets are some of those ranks: all of them in classic Mastermind.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from keypeg.rules import Board, Code, IllegalError, Rules, TooLargeError
from keypeg.rules.board import checked_board

Rows = NDArray[np.uint8]
Ranks = NDArray[np.int32]

LIST_LIMIT = 3_000_000


def check_size(rules: Rules, limit: int, purpose: str) -> None:
    if rules.guess_count > limit:
        raise TooLargeError(
            f"{rules} has {rules.guess_count:,} codes, too many {purpose}: the limit is {limit:,}"
        )


@lru_cache(maxsize=8)
def guess_rows(rules: Rules) -> Rows:
    """Every code that may be guessed, by rank, as a read-only array."""
    check_size(rules, LIST_LIMIT, "to list")
    if words := rules.words:
        return _frozen(np.array(list(words.guess_rows), np.uint8))
    codes = np.zeros((1, 0), np.uint8)
    for peg in range(rules.pegs):
        allowed = np.ones((len(codes), rules.colors), bool)
        if not rules.repeats:
            np.put_along_axis(allowed, codes, False, axis=1)
        if peg == 0 and rules.barred_first is not None:
            allowed[:, rules.barred_first] = False
        prefix, color = np.nonzero(allowed)
        codes = np.column_stack([codes[prefix], color.astype(np.uint8)])
    return _frozen(codes)


def secret_ranks(rules: Rules) -> Ranks:
    """The ranks of the possible secrets, in order."""
    if rules.size == rules.guess_count:
        return np.arange(len(guess_rows(rules)), dtype=np.int32)
    return _secret_ranks(rules).copy()


@lru_cache(maxsize=8)
def _secret_ranks(rules: Rules) -> Ranks:
    if words := rules.words:
        return np.array([words.guess_rows[row] for row in words.secret_rows], np.int32)
    return np.flatnonzero(~repeating(guess_rows(rules))).astype(np.int32)


@lru_cache(maxsize=8)
def weights_by_rank(rules: Rules) -> NDArray[np.int64]:
    """How likely each code is to be the secret: 0 if it cannot be, and 1 if none is likelier."""
    weights = np.zeros(rules.guess_count, np.int64)
    given = rules.words and rules.words.weights
    weights[secret_ranks(rules)] = [*given.values()] if given else 1
    return weights


def likeliest_first(rules: Rules, ranks: Ranks) -> Ranks:
    if not rules.weighted:
        return ranks
    return ranks[np.argsort(-weights_by_rank(rules)[ranks], kind="stable")]


def secret_rows(rules: Rules) -> Rows:
    rows = guess_rows(rules)
    return rows if rules.size == len(rows) else _frozen(rows.take(secret_ranks(rules), axis=0))


def all_codes(board: Board) -> Rows:
    """Every possible secret, lowest first, as a read-only array of shape (size, pegs)."""
    return secret_rows(checked_board(board).rules)


def repeating(rows: Rows) -> NDArray[np.bool_]:
    """Which rows repeat a colour."""
    return np.asarray((np.diff(np.sort(rows)) == 0).any(-1))


def rank(code: Code) -> int:
    """The index of `code` in `guess_rows`."""
    board, index = code.board, 0
    if words := board.words:
        if code.colors not in words.guess_rows:
            raise IllegalError(f"{code} is not in the word list")
        return words.guess_rows[code.colors]
    barred = board.barred_first
    for peg, color in enumerate(code.colors):
        if peg == 0:
            index = color - (barred is not None and barred < color)
        elif board.repeats:
            index = index * board.colors + color
        else:
            index = index * (board.colors - peg) + color - sum(c < color for c in code.colors[:peg])
    return index


def unrank(board: Board, index: int) -> Code:
    return Code(board, tuple(guess_rows(board.rules)[index].tolist()))


def as_codes(board: Board, rows: Rows) -> list[Code]:
    return [Code(board, tuple(row)) for row in rows.tolist()]


def as_rows(board: Board, codes: Iterable[Code]) -> Rows:
    return np.array([code.colors for code in codes], np.uint8).reshape(-1, board.pegs)


def _frozen(rows: Rows) -> Rows:
    rows.flags.writeable = False
    return rows
