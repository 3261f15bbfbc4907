"""Which guesses hard mode allows in a node.

A code has a *row* for each of its (peg, colour) and for each of its (colour, nth copy). A clue
reveals just the rows that its guess shares with the secret, and an allowed guess has every row that
has been revealed. All members of a node gave the same clues, so any one can stand for the secret.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import arrays, splits
from keypeg.engine.compiler import helper
from keypeg.engine.kernels.structs import Filled, advanced
from keypeg.engine.kernels.vectors import lowest_bit, wrapping_add
from keypeg.engine.search.masks import ROW_SHIFT
from keypeg.engine.search.state import IMPOSSIBLE, LEVELS, Node, Search, node_at
from keypeg.rules import Code, Rules


class HardMode:
    """One thread's part in it. The `earlier` guesses count as played in every search."""

    def __init__(
        self, rules: Rules, earlier: Sequence[Code], seed: int, search: Filled, nodes: Filled
    ) -> None:
        codes = np.array([guess.colors for guess in earlier], np.uint8).reshape(-1, rules.pegs)
        self._earlier = splits.row_offsets(rules, codes) >> ROW_SHIFT
        self._rows, having = _rows_of(rules)
        self._played = np.zeros((LEVELS, -(-len(having) // 64)), np.int64)
        search.hard.set(
            rows=self._rows,
            having=having,
            keys=np.random.PCG64([0, seed]).random_raw((len(having), 2)).view(np.int64),
            row_words=self._played.shape[1],
            guess_words=having.shape[1],
            allowed=np.empty(having.shape[1], np.int64),
        )
        # A set that is renamed would have to have its rows renamed too.
        search.table.set(renamed_from=IMPOSSIBLE)
        allowed = np.empty((LEVELS, rules.guess_count), np.int32)
        nodes.hard.set_each(played=self._played, allowed=allowed)

    def set_root(self, played: Sequence[int]) -> None:
        had = np.zeros(64 * self._played.shape[1], bool)
        had[self._earlier] = had[self._rows[[*played]]] = True
        self._played[0] = _words(had)


@lru_cache(maxsize=4)
def _rows_of(rules: Rules) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """Each guess's rows, and for each row a bit for each guess that has it."""
    rows = splits.row_offsets(rules, arrays.guess_rows(rules)) >> ROW_SHIFT
    having = np.zeros((2 * rules.pegs * rules.colors, -(-len(rows) // 64) * 64), bool)
    having[rows, np.arange(len(rows))[:, None]] = True
    return rows, _words(having)


def _words(bits: NDArray[Any]) -> NDArray[np.int64]:
    return np.packbits(bits, axis=-1, bitorder="little").view("<i8").astype(np.int64)


@helper
def pass_on_rows(search: Search, node: Node, guess: int) -> None:
    """Give the child the rows that have been played, with those of the guess."""
    played, width = node_at(node.child).hard.played, 2 * search.game.pegs
    for word in range(search.hard.row_words):
        played[word] = node.hard.played[word]
    for place in range(guess * width, (guess + 1) * width):
        row = search.hard.rows[place] + 0
        played[row >> 6] |= 1 << (row & 63)


@helper
def revealed_key(search: Search, node: Node, member: int) -> tuple[int, int]:
    """The sum of the keys of the rows that have been revealed, if `member` is in the node."""
    low, high, keys, width = 0, 0, search.hard.keys, 2 * search.game.pegs
    for place in range(member * width, (member + 1) * width):
        row = search.hard.rows[place] + 0
        revealed = -(node.hard.played[row >> 6] >> (row & 63) & 1)
        low = wrapping_add(low, keys[2 * row] & revealed)
        high = wrapping_add(high, keys[2 * row + 1] & revealed)
    return low, high


@helper
def list_allowed(search: Search, node: Node) -> None:
    """Make the allowed guesses the ranking's choices, unless nothing has been revealed."""
    hard, width, member, revealed = search.hard, 2 * search.game.pegs, node.members[0], 0
    allowed, words = hard.allowed, hard.guess_words
    for place in range(member * width, (member + 1) * width):
        row = hard.rows[place] + 0
        if node.hard.played[row >> 6] >> (row & 63) & 1:
            having = advanced(hard.having, row * words)
            for word in range(words):
                allowed[word] = having[word] & allowed[word] if revealed else having[word]
            revealed += 1
    if revealed:
        order, count = node.hard.allowed, 0
        for word in range(words):
            mask = allowed[word]
            while mask:
                order[count], count = word << 6 | lowest_bit(mask), count + 1
                mask &= wrapping_add(mask, -1)
        node.ranking.order, node.ranking.choices = order, count
        search.effort.work += revealed * words // 2 + 2 * count
