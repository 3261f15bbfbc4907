"""Scoring arrays of codes under any rule. An answer is held as its `answer_number`.

Under most rules, each colour earns its share of the answer on its own, and that share
depends only on the positions that the colour has in the guess and in the secret. So a small table
of shares, filled by the rule's own `score`, gives any number of answers by look-up and addition.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from keypeg.engine import arrays
from keypeg.engine.arrays import Ranks, Rows
from keypeg.rules import Board, Clue, Feedback, IllegalError, MalformedError, Rules
from keypeg.rules.feedback import answer_number
from keypeg.rules.scoring import COUNTS, Rule

# Bytes, or 16 bits where more than five pegs are marked.
Answers = NDArray[Any]

TABLE_LIMIT = 8192
# Up to here the whole table takes less time to compute than a game spends scoring without it.
_QUICK_TABLE = 1296


def is_counted(rules: Rules) -> bool:
    """Whether the game is pegs answered by two counts, for which the kernels have a faster way."""
    return rules.rule == COUNTS and not rules.words


def win_number(rules: Rules) -> int:
    """The highest answer number."""
    return rules.rule.shape.win_number(rules.pegs)


def answer_type(rules: Rules) -> type[np.uint8 | np.uint16]:
    return np.uint8 if win_number(rules) < 256 else np.uint16


def answer_feedback(rules: Rules, number: int) -> Feedback:
    return rules.rule.shape.numbered(number, rules.pegs)


def groups(pegs: int) -> list[tuple[int, int]]:
    """Under `counts`, the (exact, all matches) of each group that can occur. The win is last."""
    pairs = [(exact, every) for exact in range(pegs + 1) for every in range(exact, pegs + 1)]
    return [pair for pair in pairs if pair != (pegs - 1, pegs)]


def answers(rules: Rules, guesses: Rows, secrets: Rows) -> Answers:
    """The answer of each pair of two arrays of shape (..., pegs), which broadcast."""
    shape = np.broadcast_shapes(guesses.shape[:-1], secrets.shape[:-1])
    if not rules.rule.colors_alike:
        pairs = (np.broadcast_to(rows, (*shape, rules.pegs)) for rows in (guesses, secrets))
        called = map(rules.rule.score, *(rows.reshape(-1, rules.pegs).tolist() for rows in pairs))
        return np.fromiter(map(answer_number, called), answer_type(rules)).reshape(shape)
    left, right = (np.moveaxis(rows, -1, 0).copy() for rows in (guesses, secrets))
    colors = np.flatnonzero(np.bincount(min(left, right, key=np.size).ravel())).tolist()
    given = np.zeros(shape, answer_type(rules))
    if rules.rule == COUNTS:
        # The same sum with no look-ups, which the large boards need for speed.
        for peg in range(rules.pegs):
            given += left[peg] == right[peg]
        given *= rules.pegs
        for color in colors:
            given += np.minimum(*((rows == color).sum(0, np.uint8) for rows in (left, right)))
        return given
    for color in colors:
        given += _shares(rules, _places(left, color), _places(right, color))
    return _with_wins(rules, given, guesses, secrets)


def answer_grid(rules: Rules, guesses: Rows, secrets: Rows) -> Answers:
    """`grid[secret, guess]`, for many guesses at once."""
    if not rules.rule.colors_alike:
        return answers(rules, guesses[None], secrets[:, None])
    grid = np.zeros((len(secrets), len(guesses)), answer_type(rules))
    played, hidden = np.ascontiguousarray(guesses.T), np.ascontiguousarray(secrets.T)
    for color in np.flatnonzero(np.bincount(hidden.ravel())).tolist():
        in_guesses, in_secrets = _places(played, color), _places(hidden, color)
        for places in np.flatnonzero(np.bincount(in_secrets)).tolist():
            if places:
                shares = _share_row(rules.rule, rules.pegs, places).take(in_guesses)
                grid[np.flatnonzero(in_secrets == places)] += shares
    return _with_wins(rules, grid, guesses[None], secrets[:, None])


def _places(columns: Rows, color: int) -> NDArray[np.uint16]:
    """For codes of shape (pegs, ...), a bit for each position that holds `color`."""
    places = np.zeros(columns.shape[1:], np.uint16)
    for column in columns[::-1]:
        places += places
        places += column == color
    return places


def _shares(rules: Rules, in_guess: NDArray[np.uint16], in_secret: NDArray[np.uint16]) -> Answers:
    table = np.zeros((1 << rules.pegs, 1 << rules.pegs), answer_type(rules))
    for places in np.flatnonzero(np.bincount(in_secret.ravel())).tolist():
        table[places] = _share_row(rules.rule, rules.pegs, places)
    return np.asarray(table[in_secret, in_guess])


@lru_cache(maxsize=4096)
def _share_row(rule: Rule, pegs: int, in_secret: int) -> Answers:
    """What one colour earns, by its positions in the guess, when no other colour matches."""

    def row(places: int, other: int) -> list[int]:
        return [0 if places >> peg & 1 else other for peg in range(pegs)]

    secret = row(in_secret, 1)
    numbers = [answer_number(rule.score(row(places, 2), secret)) for places in range(1 << pegs)]
    return np.array(numbers, np.uint8 if rule.shape.win_number(pegs) < 256 else np.uint16)


def _with_wins(rules: Rules, given: Answers, guesses: Rows, secrets: Rows) -> Answers:
    """Where no peg is exact, the shares cannot tell the secret from its anagrams."""
    if not rules.rule.shape.tells_exact:
        same = given == rules.pegs
        for peg in range(rules.pegs):
            same &= guesses[..., peg] == secrets[..., peg]
        given[same] = win_number(rules)
    return given


def answers_to(rules: Rules, guess: int | Rows, ranks: Ranks) -> Answers:
    """The answer that each of the ranked codes gives to `guess`: a rank, or any row."""
    codes = arrays.guess_rows(rules)
    if isinstance(guess, np.ndarray):
        return answers(rules, guess, codes.take(ranks, axis=0))
    if is_counted(rules) and rules.size == len(codes) <= _QUICK_TABLE:
        return np.asarray(_answer_table(rules)[guess][ranks])
    return answers(rules, codes[guess], codes.take(ranks, axis=0))


def fitting(rows: Rows, clues: Iterable[Clue]) -> NDArray[np.bool_]:
    """Which of `rows` would have given every clue its answer."""
    fits = np.ones(len(rows), bool)
    for guess, feedback in clues:
        given = answers(guess.board.rules, np.array(guess.colors, np.uint8), rows)
        # An answer with more key pegs than positions would share its number with a real one.
        fits &= given == answer_number(feedback) if min(feedback) >= 0 else False
    return fits


def split_by(rules: Rules, guess: int, ranks: Ranks) -> dict[int, Ranks]:
    """The groups that the ranked guess makes of `ranks`, by answer number, without the win."""
    given = answers_to(rules, guess, ranks)
    numbers = np.flatnonzero(np.bincount(given)[: win_number(rules)]).tolist()
    return {number: ranks[given == number] for number in numbers}


def score_arrays(board: Board, guesses: ArrayLike, secrets: ArrayLike) -> Rows:
    """Score arrays of shape (..., pegs) that broadcast; the last axis is (exact, near, miss).

    Under a rule that marks each peg, it is the marks instead: 0 miss, 1 near and 2 exact.
    """
    left, right = _checked(board, guesses), _checked(board, secrets)
    try:
        np.broadcast_shapes(left.shape, right.shape)
    except ValueError:
        raise MalformedError(f"shapes {left.shape} and {right.shape} do not broadcast") from None
    given = answers(board.rules, left, right)
    if board.rule.shape.by_peg:
        digits = [given // 3**place % 3 for place in reversed(range(board.pegs))]
        return np.stack(digits, axis=-1).astype(np.uint8)
    exact, near = np.divmod(given, np.uint8(board.pegs + 1))
    return np.stack([exact, near, np.uint8(board.pegs) - exact - near], axis=-1)


def _checked(board: Board, codes: ArrayLike) -> Rows:
    rows = np.asarray(codes)
    if rows.dtype.kind not in "iu" or rows.shape[-1:] != (board.pegs,):
        raise MalformedError(f"codes must be an integer array of shape (..., {board.pegs})")
    if rows.size and not 0 <= rows.min() <= rows.max() < board.colors:
        raise IllegalError(f"colour numbers run from 0 to {board.colors - 1} on this board")
    if not board.repeats and arrays.repeating(rows).any():
        raise IllegalError("a code repeats a colour, and this board has no repeats")
    if board.barred_first is not None and (rows[..., 0] == board.barred_first).any():
        raise IllegalError("a code has a leading zero, and on this board no code does")
    return rows.astype(np.uint8)


def answer_table(board: Board) -> Answers:
    """The answer number of every pair of `all_codes`, guess first; read-only, and computed once.

    It is `exact * (pegs + 1) + near`, or the marks of `score_arrays` as digits in base 3.
    """
    if board.size > TABLE_LIMIT:
        arrays.check_size(board.rules, TABLE_LIMIT, "for a table of answers")
    return _answer_table(board.rules)


@lru_cache(maxsize=4)
def _answer_table(rules: Rules) -> Answers:
    codes = arrays.secret_rows(rules)
    table = np.ascontiguousarray(answer_grid(rules, codes, codes).T)
    table.flags.writeable = False
    return table
